package sample_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/scenario/sample"
	"github.com/qagen/qagen/scenario/sample/fake"
)

var seeded = sample.Options{Source: fake.Source{}, Seed: 1}

type sourceFunc func(sample.Request) ([]parse.Value, error)

func (f sourceFunc) Values(_ context.Context, request sample.Request) ([]parse.Value, error) {
	return f(request)
}

func always(value parse.Value) sample.Options {
	return sample.Options{Source: sourceFunc(func(request sample.Request) ([]parse.Value, error) {
		return slices.Repeat([]parse.Value{value}, len(request.Needs)), nil
	})}
}

func requirement(id string, criteria ...string) string {
	text := "## " + id + " Open an account\n\nAcceptance criteria:\n"
	for i, criterion := range criteria {
		text += fmt.Sprintf("%d. %s\n", i+1, criterion)
	}
	return text + "\n"
}

func generate(t require.TestingT, options coverage.Options, markdown string) (coverage.Plan, scenario.Suite) {
	ctx := context.Background()
	document, _, err := parse.Markdown{}.Parse(ctx, parse.Source{Name: "rules.md", Content: []byte(markdown)})
	require.NoError(t, err)
	engine, err := coverage.NewEngine(options)
	require.NoError(t, err)
	plan, err := engine.Analyze(ctx, []parse.Document{document})
	require.NoError(t, err)
	suite, err := scenario.RuleGenerator{}.Generate(ctx, plan)
	require.NoError(t, err)
	return plan, suite
}

func examples(t *testing.T, options sample.Options, criteria ...string) (before, after scenario.Suite) {
	t.Helper()
	plan, suite := generate(t, coverage.Options{}, requirement("R-1", criteria...))
	filled, err := sample.Examples(t.Context(), plan, suite, options)
	require.NoError(t, err)
	return suite, filled
}

// valuesOf gives each case's one value, by title, for the requirement R-1.
func valuesOf(t require.TestingT, options sample.Options, plan coverage.Plan, suite scenario.Suite) map[string]parse.Value {
	fixtures, _, err := sample.Fixtures(context.Background(), plan, suite, options)
	require.NoError(t, err)
	values := map[string]parse.Value{}
	for _, fixture := range fixtures {
		for title, c := range fixture.Cases {
			for _, value := range c.Values {
				if fixture.Requirement == "R-1" {
					values[title] = value
				}
			}
		}
	}
	return values
}

func codesOf(diagnostics []parse.Diagnostic) []string {
	var codes []string
	for _, diagnostic := range diagnostics {
		codes = append(codes, diagnostic.Code)
	}
	return codes
}

var manyFields = []string{
	"The password must be 8 to 64 characters long.", "The password must contain at least one digit.", "The password must include an uppercase letter.",
	"The email is required.", "The email must be a valid email address.", "The email must be unique.", "The email must not exceed 254 characters.",
	"The username may contain only letters and digits.", "The username must be 3 to 20 characters.", "Title (required, max 80 characters)",
	"The PIN must be exactly 4 digits.", "The age is required.", "The age must be at least 70.", "The bio must be 5 to 300 characters long.",
	"The summary must be 3 to 10 words long.", "The start date is required.", "The start date cannot be in the past.", "The delivery address is optional.",
}

func TestFilledScenariosStillMeetTheirObligations(t *testing.T) {
	plan, suite := generate(t, coverage.Options{Level: coverage.Exhaustive}, requirement("R-1", manyFields...))
	untouched, err := json.Marshal(suite)
	require.NoError(t, err)
	filled, err := sample.Examples(t.Context(), plan, suite, seeded)
	require.NoError(t, err)

	verdict, err := scenario.Verify(t.Context(), plan, filled.Features...)
	require.NoError(t, err)
	assert.Empty(t, verdict.Unmet)
	assert.Empty(t, verdict.Faults)
	assert.NotEqual(t, suite.Features, filled.Features)
	ids := map[string]bool{}
	for _, c := range filled.Features[0].Cases() {
		ids[c.ID] = true
	}
	assert.Len(t, ids, len(plan.Obligations))
	after, err := json.Marshal(suite)
	require.NoError(t, err)
	assert.Equal(t, untouched, after, "the caller's suite is not changed")
}

func TestAValueMeetsTheLimitsOfOtherCriteria(t *testing.T) {
	plan, suite := generate(t, coverage.Options{}, requirement("R-1", manyFields...))
	values := valuesOf(t, seeded, plan, suite)
	for title, pattern := range map[string]string{
		"A password of 7 characters is refused":         `^(\S{7})$`,
		"A password of 0 digits is refused":             `^\D{8,64}$`,
		"The password has no uppercase letter: refused": `^[^A-Z]*\d[^A-Z]*$`,
		"The email is filled in: accepted":              `^[a-z.]+@example\.com$`,
		"An email of 255 characters is refused":         `^[a-z]{1,64}@([a-z]{1,63}\.)+test$`,
		"A username of 21 characters is refused":        `^[a-z0-9]{21}$`,
		"A PIN of 5 digits is refused":                  `^\d{5}$`,
		"The age is filled in: accepted":                `^([7-9]\d|1\d\d)$`,
		"A summary with 11 words is refused":            `^(\S+ ){10}\S+$`,
		"The title is left empty: refused":              `^$`,
	} {
		require.Contains(t, values, title)
		assert.Regexp(t, pattern, values[title].String(), title)
	}
	assert.Equal(t, parse.NumberType, values["The age is filled in: accepted"].Type())
	assert.Equal(t, parse.TextType, values["A PIN of 4 digits is accepted"].Type())
	assert.NotContains(t, values, "The start date is filled in: accepted", "a date in the future would depend on the clock")
}

func TestAValueMeetsTheLimitsOfTheDomain(t *testing.T) {
	knowledge := coverage.Knowledge{Entities: []coverage.Entity{{Name: "account", Fields: []coverage.Field{{Name: "nickname", MinLength: 30}}}}}
	plan, suite := generate(t, coverage.Options{Domain: knowledge}, requirement("R-0", "The nickname is optional.")+requirement("R-1", "The nickname is required."))
	assert.GreaterOrEqual(t, len(valuesOf(t, seeded, plan, suite)["The nickname is filled in: accepted"].String()), 30)
}

func TestAValueDependsOnlyOnTheSeedAndItsObligation(t *testing.T) {
	plan, suite := generate(t, coverage.Options{}, requirement("R-1", manyFields...))
	want := valuesOf(t, seeded, plan, suite)
	assert.NotEqual(t, want, valuesOf(t, sample.Options{Source: fake.Source{}, Seed: 2}, plan, suite))

	reversed := slices.Clone(manyFields)
	slices.Reverse(reversed)
	plan, suite = generate(t, coverage.Options{}, requirement("R-0", "The email is required.", "The username must be 9 characters long.")+requirement("R-1", reversed...))
	assert.Equal(t, want, valuesOf(t, seeded, plan, suite))
}

func TestLongValuesStayOutOfTheTable(t *testing.T) {
	_, filled := examples(t, seeded, "The bio must be 5 to 300 characters long.")
	outlines := filled.Features[0].Rules[0].Scenarios
	require.Len(t, outlines, 2)
	assert.Equal(t, []string{"length", "result", "bio"}, outlines[0].Examples.Columns)
	assert.Equal(t, []string{"length", "result"}, outlines[1].Examples.Columns)
	assert.Equal(t, []string{"test-data-not-shown"}, codesOf(filled.Diagnostics))
}

func TestTheAuthorsOwnStepsStayAsTheyAre(t *testing.T) {
	before, after := examples(t, seeded, "Given a name of more than 10 characters, when the visitor saves it, then the name is refused.")
	assert.Equal(t, before, after)
}

func TestValuesFromAnySourceAreChecked(t *testing.T) {
	for value, code := range map[parse.Value]string{
		parse.Text("too long a name"): "test-data-unfit",
		parse.Text("a\nThen"):         "test-data-unfit",
		parse.Text("\xff"):            "test-data-unfit",
		parse.Boolean(true):           "test-data-unfit",
		{}:                            "test-data-lacking",
		parse.Text("<result>"):        "test-data-not-shown",
		parse.Text(`a"b`):             "test-data-not-shown",
	} {
		before, after := examples(t, always(value), "The name is required.", "The name must be at most 10 characters long.")
		assert.Equal(t, before.Features, after.Features, value)
		assert.Contains(t, codesOf(after.Diagnostics), code, value)
	}
}

func TestLengthsCountCharacters(t *testing.T) {
	plan, suite := generate(t, coverage.Options{}, requirement("R-1", "The name must be at most 3 characters long."))
	value := valuesOf(t, always(parse.Text("Zoë")), plan, suite)["A name of 3 characters is accepted"]
	assert.Equal(t, 3, utf8.RuneCountInString(value.String()))
}

func TestTheSuiteIsUnchangedWhenTheSourceFails(t *testing.T) {
	for cause, source := range map[string]func(stall <-chan bool) ([]parse.Value, error){
		"connection refused":           func(<-chan bool) ([]parse.Value, error) { return nil, errors.New("connection refused") },
		"it panicked: lost":            func(<-chan bool) ([]parse.Value, error) { panic("lost") },
		"it gave no answer in 30s":     func(stall <-chan bool) ([]parse.Value, error) { <-stall; return nil, nil },
		"it gave 0 values for 1 field": func(<-chan bool) ([]parse.Value, error) { return nil, nil },
	} {
		synctest.Test(t, func(t *testing.T) {
			stall := make(chan bool)
			defer close(stall)
			options := sample.Options{Source: sourceFunc(func(sample.Request) ([]parse.Value, error) { return source(stall) })}
			before, after := examples(t, options, "The name is required.")
			assert.Equal(t, before.Features, after.Features)
			require.Equal(t, []string{"test-data-failed"}, codesOf(after.Diagnostics))
			assert.True(t, strings.HasSuffix(after.Diagnostics[0].Message, cause), after.Diagnostics[0].Message)
		})
	}
}

func TestAMissingSourceIsNamed(t *testing.T) {
	_, after := examples(t, sample.Options{}, "The name is required.")
	require.Len(t, after.Diagnostics, 1)
	assert.Contains(t, after.Diagnostics[0].Message, "no Source is given")
}

func TestCancellationIsAnError(t *testing.T) {
	plan, suite := generate(t, coverage.Options{}, requirement("R-1", "The name is required."))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := sample.Examples(ctx, plan, suite, seeded)
	require.ErrorIs(t, err, context.Canceled)
	_, _, err = sample.Fixtures(ctx, plan, suite, seeded)
	require.ErrorIs(t, err, context.Canceled)
}
