package coder_test

import (
	"bytes"
	"context"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/plugin/coder"
)

var (
	goAdds  = body{Code: "w.cart.Add(quantity)\nreturn nil", Imports: from("example.com/host/shop"), State: []field{{"cart", "shop.Cart"}}}
	goHolds = body{Code: "if w.cart.Count != count {\n  return fmt.Errorf(\"the cart holds %d, not %d\", w.cart.Count, count)\n}\nreturn nil"}
)

func TestGoBodiesAreMendedAndThenRun(t *testing.T) {
	p := newProject(t, "go")
	toolchain.GoModule(t, p.dir)
	guess := goAdds
	guess.Code = "w.cart.Put(quantity)\nreturn nil"
	model := &script{replies: map[string][]body{"adds": {guess, goAdds}, "holds": {{Code: "w.n = count\nreturn nil"}, goHolds}}}
	output, err := p.emit(t, model, coder.Options{})
	require.NoError(t, err)
	assert.Contains(t, said(output.Diagnostics), "the model wrote 2 of 4 bodies, 2 of them at a further try")
	assert.Contains(t, said(output.Diagnostics), "2 bodies left unwritten (start, begun)")
	assert.NotContains(t, said(output.Diagnostics), "partly-type-checked")

	require.Len(t, model.prompts, 2)
	assert.Contains(t, model.prompts[0], `used in: "CART-1.1: Add\nWhen the customer adds 2 products`)
	assert.Contains(t, model.prompts[0], `import path: "example.com/host/shop"`)
	assert.Contains(t, model.prompts[1], "has no field or method Put), in: w.cart.Put(quantity)")
	assert.Contains(t, model.prompts[1], "has no assertion that can fail")

	assert.Contains(t, string(output.Files[0].Content), "\tn int // a person's\n\n\tcart shop.Cart // qagen:model\n}")
	assert.Equal(t, 2, strings.Count(string(output.Files[1].Content), "// qagen:model"))
	for _, file := range output.Files {
		p.write(t, filepath.Join("out", file.Path), file.Content)
	}
	assert.Empty(t, toolchain.Must(t, p.dir, nil, "gofmt", "-l", "out"))
	toolchain.Must(t, p.dir, nil, "go", "test", "./out/...")
}

func TestOutsideAModuleGoIsCheckedInPart(t *testing.T) {
	p := newProject(t, "go")
	model := &script{replies: map[string][]body{"adds": {{Code: "w.n = strconv.Itoa(quantity)\nreturn nil"}, {Code: "unused := 1\nw.n = quantity\nreturn nil"}, {Code: "w.n = quantity\nreturn nil"}}}}
	output, err := p.emit(t, model, coder.Options{})
	require.NoError(t, err)
	assert.Len(t, model.prompts, 3)
	assert.Contains(t, said(output.Diagnostics), "the model wrote 1 of 4 bodies")
	assert.Contains(t, said(output.Diagnostics), "github.com/cucumber/godog [partly-type-checked]")
}

func TestScriptBodiesGetTheirImportsAndKeepLineEnds(t *testing.T) {
	for language, c := range map[string]struct {
		replies map[string][]body
		want    []string
	}{
		"python": {
			map[string][]body{
				"adds":         {{Code: "    self.cart = Cart()\n    self.cart.count = math.floor(quantity)\n    self.note = '''a\n b'''", Imports: append(from("shop.cart", "Cart", "Unused"), from("math")...)}},
				"expect_count": {{Code: "assert self.cart.count == count"}},
			},
			[]string{"import math\n\nfrom shop.cart import Cart\n\n\nclass", "        self.note = '''a\n b'''\n", "        assert self.cart.count == count\n"},
		},
		"typescript": {
			map[string][]body{
				"adds":        {{Code: "this.cart = new Cart();\nthis.cart.count = quantity;", Imports: from("../../shop/cart.js", "Cart"), State: []field{{"cart", "Cart"}}}},
				"expectCount": {{Code: "expect(this.cart.count).toBe(count);", Imports: from("@playwright/test", "expect"), State: []field{{"cart", "Cart"}}}},
			},
			[]string{"import { expect } from '@playwright/test';\nimport { Cart } from '../../shop/cart.js';\n", "{\n  private cart!: Cart; // qagen:model\n\n  // Step"},
		},
	} {
		t.Run(language, func(t *testing.T) {
			p := newProject(t, language)
			p.files[0].Content = bytes.ReplaceAll(p.files[0].Content, []byte("\n"), []byte("\r\n"))
			model := &script{replies: c.replies}
			output, err := p.emit(t, model, coder.Options{})
			require.NoError(t, err)
			assert.Contains(t, said(output.Diagnostics), "the model wrote 2 of 2 bodies [model-code]")
			assert.Contains(t, model.prompts[0], "This is a check.\nused in: \"CART-1.1")
			for _, want := range c.want {
				assert.Contains(t, string(output.Files[0].Content), strings.ReplaceAll(want, "\n", "\r\n"))
			}
		})
	}
}

func TestNamesThatABodyBindsAreDefined(t *testing.T) {
	for language, code := range map[string]string{
		"python": `first, (second, *rest) = 1, [2, 3]
total: int = sum(n for n in rest if (double := n * 2))
for key, value in dict(a=first).items():
    self.note = f"{key}{value!r:>{second}}{double}"
with pytest.raises(ValueError) as caught:
    self.n = sorted(rest, key=lambda item, by=1: item * by)
match Steps():
    case [one]:
        self.n = one + total + quantity + len(caught.value.args)`,
		"typescript": `const { a, b: [c] } = { a: quantity, b: [1] };
const rows: Array<Record<string, number>> = [a, c].map((size) => ({ size }));
for (const row of rows) this.n = Math.max(row['size'] as number, Number(this instanceof Steps));
await test.step('a', () => fetch(new URL('/', process.env.QAGEN_BASE_URL)));`,
	} {
		t.Run(language, func(t *testing.T) {
			model := &script{replies: map[string][]body{"adds": {{Code: code}}}}
			output, err := newProject(t, language).emit(t, model, coder.Options{})
			require.NoError(t, err)
			assert.Contains(t, said(output.Diagnostics), "the model wrote 1 of 2 bodies", model.prompts[len(model.prompts)-1])
		})
	}
}

// Each reply is a sound check but for one fault, which the next prompt must name.
func TestBadRepliesChangeNothing(t *testing.T) {
	type bad struct {
		body
		finding string
	}
	const goCheck, pyCheck, tsCheck = "\nif w.n != count { return errors.New(\"no\") }\nreturn nil", "\nassert self.n == count", "\nexpect(this.n).toBe(count);"
	for language, c := range map[string]struct {
		function string
		replies  []bad
	}{
		"go": {"holds", []bad{
			{body{Code: " "}, "is empty"},
			{body{Code: "return nil"}, "hard-coded"},
			{body{Code: "return godog.ErrSkip"}, "skips the test"},
			{body{Code: "return w.adds(count)"}, "calls a function that skips"},
			{body{Code: "return nil }\nfunc (w *world) more(count int) error {" + goCheck}, "stay within the function"},
			{body{Code: "os.RemoveAll(\"x\")" + goCheck}, "changes the file system"},
			{body{Code: "os.RemoveAll(\"x\") // qagen:allow files: needed" + goCheck}, `may not hold \"qagen:\"`},
			{body{Code: "os.Getenv(\"HOME\")" + goCheck}, "uses the environment"},
			{body{Code: "exec.Command(\"x\")" + goCheck, Imports: from("os/exec")}, "may not be imported"},
			{body{Code: "other.Do()" + goCheck, Imports: from("example.org/other")}, "may not be imported"},
			{body{Code: "//go:generate x" + goCheck}, "meant for a tool"},
			{body{Code: goCheck, State: []field{{"x", "int }; func init() {"}}}, "plain Go type"},
			{body{Code: "w.missing()" + goCheck}, "has no field or method missing"},
		}},
		"python": {"expect_count", []bad{
			{body{Code: "pass"}, "hard-coded"},
			{body{Code: "self.n = count\nassert True"}, "no assertion"},
			{body{Code: "assert self.n == 2"}, "ignores its parameter count"},
			{body{Code: "self.n = 1)" + pyCheck}, "stay within the function"},
			{body{Code: "def never():" + strings.ReplaceAll(pyCheck, "\n", "\n    ")}, `may not hold \"def\"`},
			{body{Code: "x = 1\n\fy = 2" + pyCheck}, "control character"},
			{body{Code: "yield" + pyCheck}, `may not hold \"yield\"`},
			{body{Code: "os.system('x')" + pyCheck, Imports: from("os")}, "starts or signals a process"},
			{body{Code: "print(f'{open(\"x\").read()}')" + pyCheck}, "uses files"},
			{body{Code: "x = 1" + pyCheck, Imports: from("json; import os")}, "may not be imported"},
			{body{Code: "self.count_rows()" + pyCheck}, "has no method count_rows"},
			{body{Code: "page.click('a')" + pyCheck}, "the name page is not defined"},
			{body{Code: "assert re.match(f'{total}', str(count))"}, "the name re is not defined"},
			{body{Code: "assert quantity == self.adds(count)"}, "the name quantity is not defined"},
			{body{Code: "assert self.total == count"}, "Steps has no field total"},
			{body{Code: "pytest.xfail()" + pyCheck}, "skips the test"},
		}},
		"typescript": {"expectCount", []bad{
			{body{Code: tsCheck + "\n}\nmore() {"}, "stay within the function"},
			{body{Code: tsCheck + "\n/*"}, "stay within the function"},
			{body{Code: "try {" + tsCheck + "} catch {}"}, "swallow"},
			{body{Code: "expect(this.page.locator('a')).toHaveCount(count);"}, "not awaited"},
			{body{Code: "await page.click('a');" + tsCheck}, "the name page is not defined"},
			{body{Code: "this.page.getByLabel('a').fill('b');" + tsCheck}, "fill is not awaited"},
			{body{Code: "this.adds(count);" + tsCheck}, "adds is not awaited"},
			{body{Code: "expect(this.total).toBe(count);"}, "Steps has no field total"},
			{body{Code: "test.skip();" + tsCheck}, "skips the test"},
			{body{Code: "(0, eval)('x');" + tsCheck}, "cannot see"},
			{body{Code: `\u0065val('x');` + tsCheck}, "escape"},
			{body{Code: "await import('fs');" + tsCheck}, `may not hold \"import\"`},
			{body{Code: "// @ts-ignore" + tsCheck}, "meant for a tool"},
			{body{Code: tsCheck, State: []field{{"n", "number = run()"}}}, "plain type"},
			{body{Code: tsCheck, Imports: from("../../../elsewhere.js", "expect")}, "may not be imported"},
		}},
	} {
		t.Run(language, func(t *testing.T) {
			p, model := newProject(t, language), &script{replies: map[string][]body{}}
			for _, reply := range append(c.replies, c.replies[0]) {
				model.replies[c.function] = append(model.replies[c.function], reply.body)
			}
			output, err := p.emit(t, model, coder.Options{Rounds: len(c.replies) + 1})
			require.NoError(t, err)
			assert.Equal(t, p.files, output.Files)
			assert.Regexp(t, `1 body left unwritten \(`+c.function+`\): the model's code failed the review in \d+ rounds`, said(output.Diagnostics))
			require.Len(t, model.prompts, len(c.replies)+1)
			for i, reply := range c.replies {
				_, findings, _ := strings.Cut(model.prompts[i+1], "finding to mend")
				assert.Contains(t, findings, reply.finding, reply.Code)
			}
		})
	}
}

func TestSecretsAreNotSent(t *testing.T) {
	p, model := newProject(t, "go"), &script{}
	p.write(t, "out/system/mine_test.go", []byte("package system // hunter2\n"))
	output, err := p.emit(t, model, coder.Options{Context: []string{filepath.Join(p.dir, "shop", ".env")}})
	require.NoError(t, err)
	require.Len(t, model.prompts, 1)
	assert.Contains(t, model.prompts[0], `apiKey = \"[secret]\"`)
	assert.NotContains(t, model.prompts[0], "hunter2")
	assert.Regexp(t, `\.env, .*secrets\.go \[context-withheld\]`, said(output.Diagnostics))
	assert.Contains(t, said(output.Diagnostics), "2 bodies left unwritten (adds, holds): the model saw too little")
}

func TestWhatDoesNotFitIsNamed(t *testing.T) {
	p := newProject(t, "typescript")
	p.write(t, "shop/large.ts", bytes.Repeat([]byte("// filler\n"), 5000))
	output, err := p.emit(t, &script{}, coder.Options{})
	require.NoError(t, err)
	assert.Contains(t, said(output.Diagnostics), "large.ts [context-too-large]")
}

func TestFailuresOfTheModel(t *testing.T) {
	p := newProject(t, "typescript")
	failing := func(kind llm.ErrorKind) llm.Provider {
		return llm.ProviderFunc(func(context.Context, llm.Request) (llm.Reply, error) {
			return llm.Reply{}, &llm.Error{Kind: kind, Message: "no"}
		})
	}
	output, err := p.emit(t, nil, coder.Options{})
	require.NoError(t, err)
	assert.Equal(t, p.files, output.Files)
	assert.Empty(t, output.Diagnostics)

	output, err = p.emit(t, failing(llm.Unavailable), coder.Options{})
	require.NoError(t, err)
	assert.Equal(t, p.files, output.Files)
	assert.Contains(t, said(output.Diagnostics), "warning: 2 bodies left unwritten (adds, expectCount)")

	output, err = p.emit(t, &script{}, coder.Options{NoFallback: true})
	require.NoError(t, err)
	assert.Regexp(t, `error: 2 bodies .*\[model-fallback\]`, said(output.Diagnostics))

	output, err = p.emit(t, &script{replies: map[string][]body{"adds": {{Code: "this.n = quantity;"}}}}, coder.Options{NoFallback: true})
	require.NoError(t, err)
	assert.NotContains(t, said(output.Diagnostics), "read them", "nothing is written")

	_, err = p.emit(t, failing(llm.BadSetting), coder.Options{})
	assert.True(t, llm.IsFatal(err))

	_, err = p.emit(t, &script{}, coder.Options{Prompts: fstest.MapFS{"code.tmpl": {Data: []byte("{{.Nothing}}")}}})
	assert.ErrorContains(t, err, "Nothing")
}

func TestABatchThatIsCutOffIsHalved(t *testing.T) {
	model := &script{replies: map[string][]body{"adds": {{Code: "this.n = quantity;"}}}}
	output, err := newProject(t, "typescript").emit(t, llm.ProviderFunc(func(ctx context.Context, request llm.Request) (llm.Reply, error) {
		if strings.Contains(request.Messages[0].Text, `id: "2"`) {
			return llm.Reply{Text: "{", Stop: llm.CutOff}, nil
		}
		return model.Complete(ctx, request)
	}), coder.Options{})
	require.NoError(t, err)
	assert.Contains(t, said(output.Diagnostics), "the model wrote 1 of 2 bodies [model-code]")
}
