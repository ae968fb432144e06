package locator_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/plugin/codegen"
)

func TestEachStepIsWrittenInBothLanguages(t *testing.T) {
	for _, c := range []struct {
		steps              locator.Locator
		typeScript, python string
	}{
		{locator.Locator{{By: locator.Role, Role: "alert", Exact: true}}, `getByRole('alert')`, `get_by_role("alert")`},
		{
			locator.Locator{{By: locator.Role, Role: "button", Value: "Save", Exact: true}},
			`getByRole('button', { name: 'Save', exact: true })`, `get_by_role("button", name="Save", exact=True)`,
		},
		{locator.Locator{{By: locator.Label, Value: "Name", Exact: true}}, `getByLabel('Name', { exact: true })`, `get_by_label("Name", exact=True)`},
		{locator.Locator{{By: locator.TestID, Value: "total", Exact: true}}, `getByTestId('total')`, `get_by_test_id("total")`},
		{
			locator.Locator{{By: locator.CSS, Value: ".card"}, {By: locator.HasText, Value: "Tea"}, {By: locator.Nth, Index: -1}},
			`locator('.card').filter({ hasText: 'Tea' }).nth(-1)`, `locator(".card").filter(has_text="Tea").nth(-1)`,
		},
		{locator.Locator{{By: locator.Text, Value: "'\")\\\n"}}, `getByText('\'")\\\n')`, `get_by_text("'\")\\\n")`},
	} {
		assert.Equal(t, c.typeScript, c.steps.Code(codegen.TypeScript))
		assert.Equal(t, c.python, c.steps.Code(codegen.Python))
	}
}
