package e2e_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/e2e"
	"github.com/qagen/qagen/plugin/internal/playwright"
	"github.com/qagen/qagen/scenario"
)

var (
	field = locator.Locator{{By: locator.Label, Value: "Quantity"}}
	rest  = &script.Rest{Form: "Add", Ops: []script.Op{
		{Kind: script.Supply, Target: locator.Locator{{By: locator.Label, Value: "Email"}}, Value: script.Value{Form: script.NewEmail, Text: "a@example.com"}},
		{Kind: script.Supply, Target: locator.Locator{{By: locator.CSS, Value: "#again"}}, Value: script.Value{Form: script.SameAs, Of: field}},
	}}
)

func button(name string) locator.Locator {
	return locator.Locator{{By: locator.Role, Role: "button", Value: name}}
}

// lastWord plays a walk. It binds each step by its last word, and refuses "Pay".
func lastWord(_ context.Context, request script.Request) (script.Result, error) {
	result := script.Result{Bodies: map[script.Key]script.Body{}, Refusals: map[script.Key]script.Refusal{}}
	for _, c := range request.Cases {
		for _, step := range c.Steps {
			word := strings.Trim(step.Text[strings.LastIndex(step.Text, " ")+1:], `"`)
			value := script.Value{Text: word}
			var ops []script.Op
			switch {
			case word == "Pay":
				result.Refusals[step.Key()] = script.Refusal{Reason: "no such button"}
				continue
			case word == "accepted" || word == "refused":
				ops = []script.Op{{Kind: script.Verdict, Value: value}}
			case step.Keyword == parse.Then:
				ops = []script.Op{{Kind: script.Contains, Target: field, Value: value}}
			case strings.Contains(step.Text, "clicks"):
				ops = []script.Op{{Kind: script.AcceptDialog}, {Kind: script.Click, Target: button(word)}}
			default:
				ops = []script.Op{{Kind: script.Enter, Target: field, Value: value}, {Kind: script.Submit, Target: button("Add"), Rest: rest}}
			}
			result.Bodies[step.Key()] = script.Body{Ops: ops}
		}
	}
	return result, nil
}

func (p project) with(walk script.Walk) project {
	grounded := playwright.TypeScript
	if p.isPython() {
		grounded = playwright.Python
	}
	p.emitter = grounded(walk)
	return p
}

func clicking(name string) string {
	return `Given the quantity is 3, when the user clicks "` + name + `", then the cart shows "Done"`
}

func TestAWalkFillsTheUnwrittenMethods(t *testing.T) {
	t.Parallel()
	inBothLanguages(t, func(p project) {
		document, page := story("CART-1 Cart", quantity, clicking("Save"), clicking("Pay"), "The email is required."), p.page("shop", "cart")
		p.generate("shop", document)
		p.fill(page, "the quantity is {refused|accepted}", p.either("await this.page.getByText(result).click();", "self.page.get_by_text(result).click()"))
		p.replace(page, p.either("quantityIs(value", "def quantity_is(self, value"), p.either("order(amount", "def order(self, amount"))
		p.replace(page, p.either("import { expect } from '@playwright/test';\n", "from playwright.sync_api import expect  # noqa: F401, RUF100\n"), "")
		p.write(page, strings.ReplaceAll(p.read(page), "\n", "\r\n"))

		diagnostics := p.with(lastWord).generate("shop", document)
		written := p.read(page)
		assert.Equal(p, "bound 11 of 12 steps", withCode(diagnostics, script.CodeGrounded)[0].Message)
		require.Len(p, withCode(diagnostics, "unbound-step"), 1)
		assert.Contains(p, withCode(diagnostics, "unbound-step")[0].Message, `clicks \"Pay\"" stays unwritten: no such button`)
		assert.Contains(p, written, p.either("this.page.getByLabel('Quantity'), String(amount))", `self.page.get_by_label("Quantity"), str(amount))`))
		assert.Contains(p, written, p.either("async userClicksSave()", "def user_clicks_save(self)"))
		assert.Contains(p, written, p.either("getByText(result).click()", "get_by_text(result).click()"))
		assert.Contains(p, written, p.either("import { expect }", "import expect"))
		assert.Equal(p, 1, strings.Count(written, "qagen:unwritten"))
		assert.Equal(p, 1, strings.Count(written, p.either("async completeAddForm", "def complete_add_form")))
		assert.NotContains(p, written, "{filled in|left empty}")
		assert.Equal(p, strings.Count(written, "\n"), strings.Count(written, "\r\n"))

		before := p.files()
		p.with(lastWord).generate("shop", document)
		assert.Equal(p, before, p.files())
	})
}

func TestGroundedPagesPassTheTypeCheckers(t *testing.T) {
	t.Parallel()
	inBothLanguages(t, func(p project) {
		p.runner()
		p.with(lastWord).generate("shop", story("CART-1 Cart", quantity, clicking("Save"))+story("CART-2 Mail", `Given the email is 1, when the user clicks "Go", then it is "A"`))
		p.with(lastWord).generateFile("hostile", "testdata/hostile.md")
		p.typeCheck()
	})
}

func TestNoWalkStartsWhenAllIsWritten(t *testing.T) {
	t.Parallel()
	p, failure := newProject(t, e2e.TypeScript()), errors.New("no browser")
	failing := func(context.Context, script.Request) (script.Result, error) { return script.Result{}, failure }
	_, err := p.with(failing).emitter.Emit(t.Context(), p.input(feature("One", scenario.Step{Keyword: parse.When, Text: "it starts"})))
	require.ErrorIs(t, err, failure)

	p.with(lastWord).generate("shop", story("CART-1 Cart", quantity))
	diagnostics := p.with(failing).generate("shop", story("CART-1 Cart", quantity))
	assert.Equal(t, "no step was left to bind", withCode(diagnostics, script.CodeGrounded)[0].Message)
}
