package coverage_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/leaktest"
	"github.com/qagen/qagen/parse"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	leaktest.Main(m)
}

func documentOf(language string, criteria ...parse.Criterion) parse.Document {
	for i := range criteria {
		criteria[i].ID = fmt.Sprint("C-", i)
	}
	return parse.Document{Key: "rules", Language: language, Requirements: []parse.Requirement{{ID: "R", Title: "Rules", Criteria: criteria}}}
}

func requireEveryCriterionServed(t require.TestingT, document parse.Document, level coverage.Level) {
	plan := analyzeDocument(t, coverage.Options{Level: level}, document)
	served, ids := map[string]bool{}, map[string]bool{}
	for _, o := range plan.Obligations {
		require.False(t, ids[o.ID], "the ID %s is used twice", o.ID)
		require.True(t, slices.ContainsFunc(o.Sketch.Steps, func(step parse.Step) bool { return step.Keyword == parse.Then }), "no Then in %v", o.Sketch)
		served[o.Criterion], ids[o.ID] = true, true
	}
	for _, q := range plan.Questions {
		served[q.Criterion] = true
	}
	for _, criterion := range criteriaOf(plan) {
		require.True(t, served[criterion.ID], "nothing for %+v", criterion)
	}
	require.Equal(t, plan, analyzeDocument(t, coverage.Options{Level: level}, document))
}

var vocabulary = strings.Split("if|when|unless|only|while|otherwise|then|and|or|not|no|,|;|:|(|)|.|?|the user|the order|it|users can|must|shall|is|are|be|rejects|accepts|shows|moves from|to|"+
	"at least|more than|between|within|after|exactly|max|1|0|5|2.5|10 MB|$20|8 characters|days|%|one of|PDF|red|valid|required|fast|TBD|etc|<x>|`a`|\"b\"|with|of|for|that|pressing|mindestens|über|wenn|以上|", "|")

func TestEveryCriterionHasAnObligationOrAQuestion(t *testing.T) {
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(vocabulary), 1, 16), func(words []string) string { return strings.Join(words, " ") })
	cell := rapid.SampledFrom([]string{"", "yes", "no", "From", "To", "Result", "Values", "Admin", "1-5", "> 5", "a, b"})
	criterion := rapid.Custom(func(t *rapid.T) parse.Criterion {
		c := parse.Criterion{Text: text.Draw(t, "text")}
		switch width := rapid.IntRange(1, 4).Draw(t, "width"); rapid.IntRange(0, 5).Draw(t, "shape") {
		case 0:
			c.Items = rapid.SliceOfN(text, 1, 3).Draw(t, "items")
		case 1:
			c.Steps = []parse.Step{{Keyword: parse.Given, Text: text.Draw(t, "given")}, {Keyword: parse.Then, Text: text.Draw(t, "then")}}
		case 2:
			row := rapid.SliceOfN(cell, width, width)
			c.Table = &parse.Table{Header: row.Draw(t, "header"), Rows: rapid.SliceOfN(row, 0, 3).Draw(t, "rows")}
		}
		return c
	})
	rapid.Check(t, func(t *rapid.T) {
		language := rapid.SampledFrom([]string{"", "", "", "de", "ja"}).Draw(t, "language")
		level := rapid.SampledFrom([]coverage.Level{coverage.Quick, coverage.Standard, coverage.Exhaustive}).Draw(t, "level")
		requireEveryCriterionServed(t, documentOf(language, rapid.SliceOfN(criterion, 1, 12).Draw(t, "criteria")...), level)
	})
}

func FuzzAnalyze(f *testing.F) {
	for _, seed := range []string{lengthRule, doorRule, "Only admins can pay, unless (a or b) > 5", "Wenn es über 5 € kostet, gilt es", ""} {
		f.Add(seed, "")
		f.Add(seed, "de")
	}
	f.Fuzz(func(t *testing.T, text, language string) {
		requireEveryCriterionServed(t, documentOf(language, parse.Criterion{Text: text}), coverage.Exhaustive)
	})
}

func TestEachConditionChangesTheOutcomeOnItsOwn(t *testing.T) {
	things := strings.Fields("door hatch lid valve gate vent flap")
	rapid.Check(t, func(t *rapid.T) {
		// Groups joined by ", or if" hold conditions joined by "and".
		sizes := rapid.SliceOfN(rapid.IntRange(1, 2), 2, 3).Draw(t, "groups")
		var groups []string
		var members [][]int
		n := 0
		for _, size := range sizes {
			var clauses []string
			members = append(members, nil)
			for ; size > 0; size, n = size-1, n+1 {
				clauses, members[len(members)-1] = append(clauses, "the "+things[n]+" is open"), append(members[len(members)-1], n)
			}
			groups = append(groups, strings.Join(clauses, " and "))
		}
		plan := analyzeDocument(t, coverage.Options{}, documentOf("", parse.Criterion{Text: "The lamp is shown if " + strings.Join(groups, ", or if ") + "."}))
		require.Len(t, plan.Obligations, n+1)
		outcomes := map[string]bool{}
		for _, o := range plan.Obligations {
			holds := slices.ContainsFunc(members, func(group []int) bool {
				return !slices.ContainsFunc(group, func(i int) bool { return !o.Conditions[i] })
			})
			require.Equal(t, holds, o.Expect == coverage.Success, o.Conditions)
			outcomes[fmt.Sprint(o.Conditions)] = holds
		}
		for condition := range n {
			require.True(t, slices.ContainsFunc(plan.Obligations, func(o coverage.Obligation) bool {
				flipped := slices.Clone(o.Conditions)
				flipped[condition] = !flipped[condition]
				other, listed := outcomes[fmt.Sprint(flipped)]
				return listed && other != outcomes[fmt.Sprint(o.Conditions)]
			}), "condition %d never decides", condition)
		}
	})
}

func TestCombinationsCoverEveryPairThatIsAllowed(t *testing.T) {
	names := strings.Fields("size colour fabric fit collar")
	rapid.Check(t, func(t *rapid.T) {
		levels := rapid.SliceOfN(rapid.IntRange(2, 3), 3, 5).Draw(t, "levels")
		value := func(option, i int) string { return fmt.Sprintf("%s%c", strings.ToUpper(names[option]), 'A'+i) }
		var criteria []parse.Criterion
		for option, count := range levels {
			var values []string
			for i := range count {
				values = append(values, value(option, i))
			}
			criteria = append(criteria, parse.Criterion{Text: fmt.Sprintf("The %s must be one of %s.", names[option], strings.Join(values, " or "))})
			criteria[option].Text = strings.Replace(criteria[option].Text, " or ", ", ", count-2)
		}
		criteria = append(criteria, parse.Criterion{Text: value(0, 0) + " is not available in " + value(1, 0) + "."})
		pairs := map[[2]string]bool{}
		for _, o := range analyzeDocument(t, coverage.Options{}, documentOf("", criteria...)).Obligations {
			for _, a := range o.Values {
				for _, b := range o.Values {
					pairs[[2]string{a.String(), b.String()}] = true
				}
			}
		}
		for a := range levels {
			for b := a + 1; b < len(levels); b++ {
				for i := range levels[a] * levels[b] {
					pair := [2]string{value(a, i/levels[b]), value(b, i%levels[b])}
					require.Equal(t, b != 1 || i != 0, pairs[pair], pair)
				}
			}
		}
	})
}
