package parse_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/parsetest"
	"github.com/qagen/qagen/parse"
)

func TestIDsAcrossDocuments(t *testing.T) {
	const text = "## Requirement 1\nAcceptance criteria:\n1. It opens.\n\n## PAY-3 Refund\nAcceptance criteria:\n1. It is paid.\n"
	var documents []parse.Document
	for _, name := range []string{"web/cart.md", "app/cart.md", "specs/checkout/requirements.md"} {
		document, _, err := parse.Markdown{}.Parse(t.Context(), parse.Source{Name: name, Content: []byte(text)})
		require.NoError(t, err)
		documents = append(documents, document)
	}
	ids := func() []string {
		var all []string
		for _, document := range documents {
			for _, criterion := range parsetest.Criteria(document) {
				all = append(all, criterion.ID)
			}
		}
		return all
	}
	want := []string{"cart-1.1", "PAY-3.1", "app-cart-1.1", "app-cart-PAY-3.1", "checkout-1.1", "checkout-PAY-3.1"}

	diagnostics := parse.AssignIDs(documents)
	assert.Equal(t, want, ids())
	require.Len(t, diagnostics, 2)
	assert.Equal(t, "duplicate-id", diagnostics[0].Code)
	assert.Equal(t, "app/cart.md:5:4", diagnostics[0].Position.String())

	assert.Empty(t, parse.AssignIDs(documents), "a second call")
	assert.Equal(t, want, ids(), "a second call")
}

func TestEarlierNamesAreKept(t *testing.T) {
	const text = "## FR-1 Login\nAcceptance criteria:\n1. It opens.\n\n## FR-2 Logout\nAcceptance criteria:\n1. It closes.\n"
	absent := parse.Naming{Key: "auth"}
	b := parse.Naming{Path: "b/auth.md", Key: "b-auth", KeyedIDs: []string{"b-auth-FR-1"}}
	for name, row := range map[string]struct {
		paths   []string
		earlier []parse.Naming
		want    []string
	}{
		"the other side of the clash is not in the run": {[]string{"b/auth.md"}, []parse.Naming{absent, b}, []string{"b-auth", "b-auth-FR-1.1", "FR-2.1"}},
		"the clash has gone":                            {[]string{"b/auth.md"}, []parse.Naming{b}, []string{"b-auth", "FR-1.1", "FR-2.1"}},
		"the key belongs to another":                    {[]string{"c/auth.md"}, []parse.Naming{absent}, []string{"c-auth", "FR-1.1", "FR-2.1"}},
		"a newcomer stands first": {
			[]string{"a/auth.md", "b/auth.md"}, []parse.Naming{{Path: "b/auth.md", Key: "auth"}},
			[]string{"a-auth", "a-auth-FR-1.1", "a-auth-FR-2.1", "auth", "FR-1.1", "FR-2.1"},
		},
		"the order is reversed": {
			[]string{"b/auth.md", "a/auth.md"}, []parse.Naming{{Path: "a/auth.md", Key: "auth", KeyedIDs: []string{"auth-FR-2"}}, b},
			[]string{"b-auth", "b-auth-FR-1.1", "FR-2.1", "auth", "FR-1.1", "auth-FR-2.1"},
		},
		"a key from a file is made safe": {[]string{"b/auth.md"}, []parse.Naming{{Path: "b/auth.md", Key: "../x y"}}, []string{"x-y", "FR-1.1", "FR-2.1"}},
	} {
		var documents []parse.Document
		for _, path := range row.paths {
			document, _, err := parse.Markdown{}.Parse(t.Context(), parse.Source{Name: path, Content: []byte(text)})
			require.NoError(t, err)
			documents = append(documents, document)
		}
		for range 2 {
			parse.AssignIDs(documents, row.earlier...)
			var got []string
			for _, document := range documents {
				got = append(got, document.Key)
				for _, criterion := range parsetest.Criteria(document) {
					got = append(got, criterion.ID)
				}
			}
			assert.Equal(t, row.want, got, name)
		}
	}
}

func TestIDsAreSafeAsTagsAndFileNames(t *testing.T) {
	documents := []parse.Document{{Path: "a.md", Requirements: []parse.Requirement{
		{ID: "../x y@z", Criteria: []parse.Criterion{{}}},
		{ID: "X-Y-Z"},
		{Title: "Export the list of all overdue loans to a spreadsheet"},
		{Title: "?!"},
	}}}
	parse.AssignIDs(documents)
	requirements := documents[0].Requirements
	assert.Equal(t, "x-y-z.1", requirements[0].Criteria[0].ID)
	assert.Equal(t, "X-Y-Z-2", requirements[1].ID, "file systems may ignore case")
	assert.Equal(t, "export-list-all-overdue", requirements[2].ID)
	assert.Equal(t, "a", requirements[3].ID)
}
