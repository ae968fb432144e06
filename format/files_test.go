package format_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

func TestFileNames(t *testing.T) {
	rows := []struct{ document, id, name, want string }{
		{"shop", "A-1", "Create an account", "shop/create-an-account.x"},
		{"blog", "A-2", "Create an account", "blog/create-an-account.x"},
		{"shop", "A-3", "Sign in", "shop/sign-in-a-3.x"},
		{"shop", "A-4", "SIGN IN!", "shop/sign-in-a-4.x"},
		{"shop", "A.4", "Sign in", "shop/sign-in-a-4-2.x"},
		{"shop", "A-5", "Pay", "shop/pay-a-5.x"},
		{"shop", "A-6", "Pay", ""}, // It has no scenario, and still counts for the name above.
		{"../..", "A-7", "../../etc/passwd", "etc-passwd.x"},
		{"shop", "A-8", "?", "shop/a-8.x"},
		{"aux", "A-9", "COM1", "aux_/com1_.x"},
		{"shop", "A-10", "Gro\u0308ße wählen", "shop/größe-wählen.x"},
		{"shop", "A-11", "See a user's cart", "shop/see-a-users-cart.x"},
		{"shop", "A-12", strings.Repeat("検索", 50), "shop/" + strings.Repeat("検索", 10) + ".x"},
		{"shop", "A-13", strings.Repeat("longer ", 50), "shop/" + strings.Repeat("longer-", 7) + "longer.x"},
	}
	input := format.Input{Plan: coverage.Plan{Documents: []parse.Document{{Key: "shop", Path: "docs/shop.md"}}}}
	var want []string
	for _, row := range rows {
		feature := scenario.Feature{Document: row.document, Requirement: row.id, Name: row.name, Rules: []scenario.Rule{{}}}
		if row.want != "" {
			feature.Scenarios, want = []scenario.Scenario{{}}, append(want, row.want)
		}
		input.Features = append(input.Features, feature)
	}

	output, err := format.PerFeature(t.Context(), input, ".x", func(scenario.Feature) ([]byte, error) { return nil, nil })
	require.NoError(t, err)
	var got []string
	for _, file := range output.Files {
		got = append(got, file.Path)
	}
	assert.Equal(t, want, got)
	assert.Equal(t, "docs/shop.md", output.Files[0].Source)
	assert.Equal(t, "A-1", output.Files[0].Requirement)
}
