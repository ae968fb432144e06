package lexer_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/lexer"
)

// show spells strings by their values, and templates by their parts.
func show(tokens []lexer.Token) string {
	var words []string
	for _, t := range tokens {
		word, ok := map[lexer.Kind]string{
			lexer.String: strconv.Quote(t.Value), lexer.Regexp: "re(" + t.Value + ")", lexer.Comment: "COMMENT",
			lexer.Newline: "NL", lexer.Indent: "IN", lexer.Dedent: "OUT", lexer.Template: "T",
		}[t.Kind]
		if !ok {
			word = t.Text
		}
		for _, part := range t.Parts {
			if part.Tokens == nil {
				word += strconv.Quote(part.Text)
			} else {
				word += "{" + show(part.Tokens) + "}"
			}
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

var cases = []struct {
	lang      lexer.Language
	src, want string
}{
	{lexer.Python, "if a:\n\tb # c\n\n  # d\n\tif e: \\\n f\ng", "if a : NL IN b COMMENT NL COMMENT if e : f NL OUT g NL"},
	{lexer.Python, "\uFEFFa = (1,\r\n  2e-3)\r\n", "a = ( 1 , 2e-3 ) NL"},
	{lexer.Python, `rb'\'' u"\x41\d" '''a'#'''`, `"\\'" "A\\d" "a'#" NL`},
	{lexer.Python, `f"{{{d["k"]!r:>{w}}}} {a != b}" f'x' bar"y"`, `T"{"{d [ "k" ]}"} "{a != b} "x" bar "y" NL`},
	{lexer.JavaScript, "`a${`b${{c}.c}`}\\``", "T\"a\"{T\"b\"{{ c } . c}}\"`\""},
	{lexer.JavaScript, `a / b / c; x = /[/"]\//g; if (a) /'/.test(b); a! / 2; o.in / 3`,
		`a / b / c ; x = re([/"]\/) ; if ( a ) re(') . test ( b ) ; a ! / 2 ; o . in / 3`},
	{lexer.JavaScript, "#!node\nlet m: Map<A, B<C>> = a?.5:b?.#c /* ' */", "COMMENT let m : Map < A , B < C > > = a ? .5 : b ?. #c COMMENT"},
	{lexer.JavaScript, `'\u{1F600}\uD83D\uDE00\q'`, `"😀😀q"`},
	{lexer.JSX, `f(<a b="}" c={d}>It's <i/>{e}</a>, g < h)`, `f ( T{d}"It's "{e} , g < h )`},
	{lexer.JSX, `x = <T,>(a) => a; y = <U>(b: U) => b`, `x = < T , > ( a ) => a ; y = < U > ( b : U ) => b`},
	{lexer.Java, "s = \"\"\"\n    a \"b\"\n     c\\n\"\"\"; '\\''", `s = "a \"b\"\n c\n" ; "'"`},
	{lexer.Kotlin, "/* a /* b */ c */ \"$a/${b(\"}\")}\\$\" 1..2 `a b`", "COMMENT T{a}\"/\"{b ( \"}\" )}\"$\" 1 .. 2 `a b`"},
	{lexer.Kotlin, `"""a\""""`, `"a\\\""`},
}

func TestScan(t *testing.T) {
	for _, c := range cases {
		tokens, errs := lexer.Scan(c.lang, []byte(c.src))
		assert.Empty(t, errs, c.src)
		assert.Equal(t, c.want, show(tokens), c.src)
	}
}

func TestPositions(t *testing.T) {
	tokens, _ := lexer.Scan(lexer.JavaScript, []byte("\uFEFF`\r\né${x}`"))
	assert.Equal(t, lexer.Token{Kind: lexer.Name, Text: "x", Value: "x", Offset: 10, Line: 2, Column: 4}, tokens[0].Parts[1].Tokens[0])
}

func TestErrors(t *testing.T) {
	for _, c := range []struct {
		lang      lexer.Language
		src, want string
	}{
		{lexer.Python, "a = 'b\nc", "1:5: the string is never closed"},
		{lexer.Python, "if a:\n    b\n  c", "3:3: the indentation matches no outer block"},
		{lexer.Python, `f"{a:x"`, `1:7: the field has no "}"`},
		{lexer.JavaScript, "f(a, [b)", `1:6: "[" is never closed`},
		{lexer.JavaScript, "a = /b", "1:5: the regular expression is never closed"},
		{lexer.JSX, "a = <b>c", "1:5: the element is never closed"},
		{lexer.Java, "a }", `1:3: "}" closes nothing`},
		{lexer.Kotlin, "/* /* */", "1:1: the comment is never closed"},
	} {
		_, errs := lexer.Scan(c.lang, []byte(c.src))
		require.Len(t, errs, 1, c.src)
		assert.EqualError(t, errs[0], c.want)
	}
}

// With quadratic time or unbounded recursion, these would not end.
func TestRepetition(t *testing.T) {
	for _, piece := range []string{"`${", "=/[", "<a>", `f"{`, "(]"} {
		for lang := lexer.Python; lang <= lexer.Kotlin; lang++ {
			tokens, _ := lexer.Scan(lang, []byte(strings.Repeat(piece, 20_000)))
			assert.NotEmpty(t, tokens)
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, c := range cases {
		f.Add(c.src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		for lang := lexer.Python; lang <= lexer.Kotlin; lang++ {
			tokens, _ := lexer.Scan(lang, []byte(src))
			end := 0
			for _, token := range tokens {
				if token.Offset < end || !strings.HasPrefix(src[token.Offset:], token.Text) { // An assertion for each would take most of the time.
					require.Failf(t, "a token is out of place", "%+v after offset %d", token, end)
				}
				end = token.Offset + len(token.Text)
			}
		}
	})
}
