package suite_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/format/suite"
)

// largeCount is above the number of candidates that the search for a criterion or a scenario scores.
const largeCount = 400

// alikeCriteria differ in two words of twelve, so that each is like all others.
func alikeCriteria(order []int, ending string) string {
	document := "## REG-1 Account\nAcceptance criteria:\n"
	for i, n := range order {
		document += fmt.Sprintf("%d. When the clerk opens shelf %d in aisle %d, the system shows its stock list%s.\n", i+1, 100+n%20, 200+n/20, ending)
	}
	return document
}

func TestEditsFollowTheirCriteriaWhenHundredsAreRewordedAndShuffled(t *testing.T) {
	w, order := &workshop{t: t, dir: t.TempDir()}, rand.New(rand.NewPCG(1, 2)).Perm(largeCount)
	w.put("shop.md", alikeCriteria(order, ""))
	w.generate()
	w.put(account, strings.NewReplacer("Then the system", "Then our system", "Scenario: ", "Scenario: Mine: ").Replace(w.get(account)))
	slices.Reverse(order)
	w.put("shop.md", alikeCriteria(order, " today"))
	request := w.request()
	report, err := suite.Write(t.Context(), request)
	require.NoError(t, err)
	assert.Equal(t, largeCount, report.Stale)

	inventory, err := suite.Read(t.Context(), request.Dir, request.Plan)
	require.NoError(t, err)
	assert.Empty(t, inventory.Deleted)
	file := inventory.Files[0]
	require.Len(t, file.Feature.Rules, largeCount)
	for i, rule := range file.Feature.Rules {
		require.Len(t, rule.Scenarios, 1)
		assert.Equal(t, suite.Changed, file.Scenarios[rule.Scenarios[0].Source.Line].Author)
		assert.Equal(t, []string{fmt.Sprint("REG-1.", i+1)}, rule.Tags)
		assert.Contains(t, rule.Scenarios[0].Steps[0].Text, fmt.Sprintf("shelf %d in aisle %d", 100+order[i]%20, 200+order[i]/20))
	}
}
