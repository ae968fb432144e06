package script_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/plugin/codegen"
)

func label(text string) locator.Locator { return locator.Locator{{By: locator.Label, Value: text}} }

func entering(value, field string) script.Caller {
	op := script.Op{Kind: script.Enter, Target: label(field), Value: script.Value{Text: value}}
	return script.Caller{Arguments: []string{value, field}, Body: &script.Body{Ops: []script.Op{op}}}
}

func codes(methods []script.Method) []string {
	var all []string
	for _, m := range methods {
		all = append(all, m.Code)
	}
	return all
}

func TestAParameterThatChoosesAnElementIsPinned(t *testing.T) {
	w := script.Writer{Language: codegen.TypeScript, Params: []script.Param{{Name: "text"}, {Name: "text2"}}}
	first := entering("Oslo", "City")
	first.Body.Start = []script.Op{{Kind: script.Open, Value: script.Value{Text: "/"}}}
	methods := w.Share([]script.Caller{entering("Lima", "City"), entering("Ana", "Name"), first})
	assert.Equal(t, []string{
		"await this.ui.startAt('/');\nawait this.ui.enter(this.page.getByLabel('City'), text);\n",
		"await this.ui.enter(this.page.getByLabel('Name'), text);\n",
	}, codes(methods))
	assert.Equal(t, []bool{false, true}, methods[0].Pinned)
}

func TestNoMethodServesARefusedCaller(t *testing.T) {
	w := script.Writer{Language: codegen.Python, Params: []script.Param{{Name: "text"}, {Name: "text2"}}}
	methods := w.Share([]script.Caller{entering("Lima", "City"), {Arguments: []string{"Oslo", "City"}, Refused: true}})
	require.Len(t, methods, 1)
	assert.Equal(t, "self.ui.enter(self.page.get_by_label(\"City\"), \"Lima\")\n", methods[0].Code)
}

func TestTextsStayText(t *testing.T) {
	const hostile = "UI VALUE `${a}` {b} '\"\n$5 TARGET"
	op := script.Op{Kind: script.Contains, Target: label("NOT PAGE'"), Value: script.Value{Text: hostile}}
	for language, want := range map[codegen.Language]string{
		codegen.TypeScript: "await expect(this.page.getByLabel(\"NOT PAGE'\")).toContainText(this.ui.phrase(`UI VALUE \\`\\${a}\\` {b} \\'\"\\n$${sum} TARGET`), { useInnerText: true });\n",
		codegen.Python:     "expect(self.page.get_by_label(\"NOT PAGE'\")).to_contain_text(self.ui.phrase(f\"UI VALUE `${{a}}` {{b}} '\\\"\\n${sum} TARGET\"), use_inner_text=True)\n",
	} {
		w := script.Writer{Language: language, Params: []script.Param{{Name: "sum", Argument: "5", IsNumber: true}}}
		assert.Equal(t, want, w.Ops([]script.Op{op}))
	}
}
