package coverage_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/coverage/domainfile"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

type sourceFunc func(context.Context) (coverage.Knowledge, error)

func (f sourceFunc) Lookup(ctx context.Context, _ coverage.DomainQuery) (coverage.Knowledge, error) {
	return f(ctx)
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func knowledgeIn(t *testing.T, path string) coverage.Knowledge {
	t.Helper()
	knowledge, err := domainfile.Read("domain.yaml", []byte(contentOf(t, path)))
	require.NoError(t, err)
	return knowledge
}

func planShop(t *testing.T, options coverage.Options) coverage.Plan {
	t.Helper()
	options.Domain = knowledgeIn(t, "../examples/shop/domain.yaml")
	return analyze(t, options, contentOf(t, "../examples/shop/requirements.md"))
}

func fromDomain(obligations []coverage.Obligation) []coverage.Obligation {
	return slices.DeleteFunc(slices.Clone(obligations), func(o coverage.Obligation) bool { return o.Technique != coverage.ByDomain })
}

func idsOf(obligations []coverage.Obligation) []string {
	var ids []string
	for _, o := range obligations {
		ids = append(ids, o.ID)
	}
	return ids
}

// matchDomain compares what the knowledge adds, and holds the rest of the plan to what it is without.
func matchDomain(t *testing.T, golden, markdown string, knowledge coverage.Knowledge) {
	t.Helper()
	plain, plan := analyze(t, coverage.Options{}, markdown), analyze(t, coverage.Options{Domain: knowledge}, markdown)
	added := coverage.Plan{Obligations: fromDomain(plan.Obligations), Questions: slices.DeleteFunc(slices.Clone(plan.Questions), func(q coverage.Question) bool { return slices.Contains(plain.Questions, q) })}
	assert.ElementsMatch(t, idsOf(slices.Concat(plain.Obligations, added.Obligations)), idsOf(plan.Obligations))

	var got strings.Builder
	for _, criterion := range criteriaOf(plan) {
		if text := transcript(added, criterion.ID); text != "" {
			fmt.Fprintf(&got, "%s %s\n%s", criterion.ID, criterion.Text, text)
		}
	}
	for _, diagnostic := range plan.Diagnostics {
		fmt.Fprintln(&got, diagnostic)
	}
	matchFile(t, golden, got.String())

	suite, err := scenario.RuleGenerator{}.Generate(t.Context(), plan)
	require.NoError(t, err)
	verdict, err := scenario.Verify(t.Context(), plan, suite.Features...)
	require.NoError(t, err)
	assert.Empty(t, verdict.Unmet)
	assert.Empty(t, verdict.Faults)
	for _, feature := range suite.Features {
		for _, c := range feature.Cases() {
			assert.Equal(t, slices.Contains(idsOf(added.Obligations), c.Obligations[0]), slices.Contains(c.Tags, "domain"), c.Title)
		}
	}
}

func TestWhatDomainKnowledgeAdds(t *testing.T) {
	eachFile(t, "testdata/domain/*.yaml", func(t *testing.T, path string, _ []byte) {
		t.Helper()
		matchDomain(t, path+".golden", contentOf(t, "testdata/domain/library.md"), knowledgeIn(t, path))
	})
	matchDomain(t, "testdata/domain/shop.golden", contentOf(t, "../examples/shop/requirements.md"), knowledgeIn(t, "../examples/shop/domain.yaml"))
}

func TestDomainObligationsUnderLevelsKindsAndCaps(t *testing.T) {
	quick := planShop(t, coverage.Options{Level: coverage.Quick})
	assert.Empty(t, fromDomain(quick.Obligations))
	assert.Contains(t, messages(quick, "domain-used"), "the level quick leaves out")

	standard := idsOf(fromDomain(planShop(t, coverage.Options{}).Obligations))
	deep := idsOf(fromDomain(planShop(t, coverage.Options{Level: coverage.Exhaustive}).Obligations))
	assert.Subset(t, deep, standard)
	assert.Greater(t, len(deep), len(standard))

	edges := fromDomain(planShop(t, coverage.Options{Kinds: []coverage.Kind{coverage.EdgeCase}}).Obligations)
	require.NotEmpty(t, edges)
	for _, o := range edges {
		assert.Equal(t, coverage.EdgeCase, o.Kind)
	}

	capped := planShop(t, coverage.Options{Max: len(quick.Obligations)})
	assert.Equal(t, standard, idsOf(fromDomain(capped.Omitted)), "each criterion's own check comes first")
}

func TestDomainIDsOutliveAReorderingAndARewording(t *testing.T) {
	knowledge := knowledgeIn(t, "../examples/shop/domain.yaml")
	slices.Reverse(knowledge.Rules)
	slices.Reverse(knowledge.Entities)
	markdown := strings.Replace(contentOf(t, "../examples/shop/requirements.md"), "address is required", "address is mandatory", 1)
	assert.ElementsMatch(t, idsOf(fromDomain(planShop(t, coverage.Options{}).Obligations)), idsOf(fromDomain(analyze(t, coverage.Options{Domain: knowledge}, markdown).Obligations)))
}

func TestAnAnswerSettlesADisputeWithTheDomain(t *testing.T) {
	options := coverage.Options{Domain: coverage.Knowledge{Rules: []coverage.BusinessRule{{Text: "The gift note must be at most 50 characters long."}}}}
	markdown := story("The gift note must be at most 80 characters long.")
	questions := analyze(t, options, markdown).Questions
	require.Len(t, questions, 1)

	options.Answers.Answers = map[string]string{questions[0].ID: "The gift note must be at most 50 characters long."}
	plan := analyze(t, options, markdown)
	assert.Empty(t, plan.Questions)
	assert.Equal(t, map[float64]coverage.Expectation{50: coverage.Success, 51: coverage.Refusal}, probesOf(plan))
}

func TestAnOperationGetsNoDomainObligations(t *testing.T) {
	knowledge := coverage.Knowledge{Rules: []coverage.BusinessRule{{Text: "The name must be unique.", Topic: coverage.Topic{Field: "name"}}}}
	plan := planAPI(t, withField("name", "{type: string}"), coverage.Options{Domain: knowledge})
	assert.Empty(t, fromDomain(plan.Obligations))
	assert.Contains(t, messages(plan, "domain-used"), `no criterion concerns the rule "The name must be unique"`)
}

func TestThePlanIsCompleteWhenTheDomainSourceFails(t *testing.T) {
	markdown := story("The title is required.")
	for cause, source := range map[string]func(stall <-chan bool) (coverage.Knowledge, error){
		"connection refused": func(<-chan bool) (coverage.Knowledge, error) {
			return coverage.Knowledge{}, errors.New("connection refused")
		},
		"it panicked: lost":        func(<-chan bool) (coverage.Knowledge, error) { panic("lost") },
		"it gave no answer in 30s": func(stall <-chan bool) (coverage.Knowledge, error) { <-stall; return coverage.Knowledge{}, nil },
		"a rule needs a text": func(<-chan bool) (coverage.Knowledge, error) {
			return coverage.Knowledge{Rules: make([]coverage.BusinessRule, 1)}.Lookup(t.Context(), coverage.DomainQuery{})
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			stall := make(chan bool)
			defer close(stall)
			plan := analyze(t, coverage.Options{Domain: sourceFunc(func(context.Context) (coverage.Knowledge, error) { return source(stall) })}, markdown)
			assert.Equal(t, analyze(t, coverage.Options{}, markdown).Obligations, plan.Obligations)
			require.Len(t, plan.Diagnostics, 1)
			assert.Equal(t, parse.SeverityWarning, plan.Diagnostics[0].Severity)
			assert.Contains(t, messages(plan, "domain-failed"), cause)
		})
	}
}

func TestCancellingTheRunDuringALookupIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	engine, err := coverage.NewEngine(coverage.Options{Domain: sourceFunc(func(ctx context.Context) (coverage.Knowledge, error) {
		cancel()
		return coverage.Knowledge{}, ctx.Err()
	})})
	require.NoError(t, err)
	_, err = engine.Analyze(ctx, nil)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestAnEdgeCaseThatIsNotDueMakesNoTable(t *testing.T) {
	known := coverage.Knowledge{EdgeCases: []coverage.KnownCase{{
		Text: "If the order is archived, the system hides the invoice.", Topic: coverage.Topic{Action: "cancel"},
	}}}
	for level, want := range map[coverage.Level][]int{coverage.Standard: {0}, coverage.Exhaustive: {1, 1}} {
		var rows []int
		for _, o := range analyze(t, coverage.Options{Level: level, Domain: known}, story("A customer can cancel an order.")).Obligations {
			if o.Technique == coverage.ByDomain {
				rows = append(rows, len(o.Rows))
			}
		}
		assert.Equal(t, want, rows, level)
	}
}
