package syntax_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/syntax"
	"github.com/qagen/qagen/internal/lexer"
)

// valid holds sources that each call found() once, after a form that is easy to misread.
var valid = map[string][]string{
	"a.ts": {
		"import a, { type B, c as d } from './x'\nimport * as e from 'y'\nexport { d as f }\nexport * from 'z'\nfound()",
		"interface A<T> extends B<{ a: T }> { b(): void }\ntype C<T> = T extends A<infer U> ? U[] : (a: T) => void\nfound()",
		"declare global { namespace A {} }\nexport const enum B { C = 1, D }\nfound()",
		"export default abstract class A<T> extends B<T> implements C, D { static #a?: Map<string, T>; @step() async *b<U>(c: U): Promise<void> { found() } }",
		"class A { constructor(private readonly b: B, c = 1) { super() } get d(): { e: 1 } { return found() } f(): void; get = 1 }",
		"const a = async <T,>({ b = 1, ...c }: D, [, e]: F): Promise<G | null> => b ? (c) : found<T>()",
		"a: for await (const [b, c] of d!.e?.[0] as F[]) { if (b < c && c > 1) continue a; else do g >>= 1; while (found()) }",
		"switch (a) { case 1: default: try { b } catch (e: unknown) { `${found()}` } finally { /}/.test(c) } }",
	},
	"a.jsx": {"const a = <B c={found()}>it's</B>"},
	"a.py": {
		"import a.b as c\nfrom . import (d, e as f)\nfound()",
		"@a.b(c=1)\nasync def d(e, /, *f, g: dict[str, int] = {}, **h) -> None:\n    async with i as (j, k), l: await found()",
		"a, *b = c[1:, ::2] if not d is not e else lambda f=1: {g: found() for g in h if g}",
		"try:\n    a: int = 1\nexcept (B, C) as e:\n    raise D from e\nelse:\n    print(f'{found()!r:>{w}}' 'x')",
		"match = 1\nmatch a:\n    case [b, *_] if b: pass\n    case {'c': C(d=1) as e}:\n        while (f := found()): del g",
	},
}

func TestParse(t *testing.T) {
	for name, sources := range valid {
		for _, source := range sources {
			file := syntax.Parse(name, []byte(source))
			require.NoError(t, file.Err, source)
			found := 0
			for n := range file.Root.All() {
				if n.Callee() == "found" && strings.HasPrefix(n.Text(), "found") && strings.HasSuffix(n.Text(), "()") {
					found++
				}
			}
			assert.Equal(t, 1, found, source)
		}
	}
}

func TestNoTokenEscapesTheComparison(t *testing.T) {
	for name, language := range map[string]lexer.Language{"a.ts": lexer.JavaScript, "a.py": lexer.Python} {
		for _, source := range valid[name] {
			original := syntax.Parse(name, []byte(source))
			tokens, _ := lexer.Scan(language, []byte(source))
			for _, token := range tokens {
				if token.Text == "" || token.Is(";", ",") {
					continue
				}
				for _, replacement := range []string{"", "other"} {
					mutant := source[:token.Offset] + replacement + source[token.Offset+len(token.Text):]
					file := syntax.Parse(name, []byte(mutant))
					assert.True(t, file.Err != nil || !syntax.Alike(original.Root, file.Root), mutant)
				}
			}
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"a.ts", "go()\na b", "a.ts:2:3: expected the end of the statement"},
		{"a.py", "if a:\ngo()", "a.py:2:1: expected an indented block"},
		{"a.py", "go('", "a.py:1:"},
		{"a.ts", strings.Repeat("(", 5000) + strings.Repeat(")", 5000), "too deep"},
		{"a.ts", "a" + strings.Repeat(".b", 5000), "too deep"},
		{"a.json", "{}", "not TypeScript"},
	} {
		assert.ErrorContains(t, syntax.Parse(c.name, []byte(c.source)).Err, c.want)
	}
}

func FuzzParse(f *testing.F) {
	for name, sources := range valid {
		for _, source := range sources {
			f.Add(name, source)
		}
	}
	f.Fuzz(func(t *testing.T, name, source string) {
		for n := range syntax.Parse(name, []byte(source)).Root.All() {
			assert.NotEmpty(t, n.Shape()+n.Text())
		}
	})
}
