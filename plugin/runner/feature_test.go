package runner_test

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/cucumber/godog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/plugin/runner"
)

const everyConstruct = `# language: fr
@a
Fonctionnalité: Tout
  Une description.

  Contexte:
    Soit un texte:
      """json
      Scénario: pas un scénario
      """
  @b
  # un commentaire
  @c @a
  Scénario: simple
    Quand une table:
      | x | y |

  @d
  Règle: une règle
    Contexte:
      Soit la règle

    Plan du scénario: ligne <n>
      Alors <n> suffit
      @e
      Exemples: premiers
        | n    |
        | 1    |
        # entre deux
        | a\nb |
      Exemples: vides
      Exemples:
        | m | n |
        | 0 | 1 |
  Règle: une autre
    Scénario: dernier
      Alors fin`

// witness writes down all that steps and hooks can see.
func witness(seen *[]string) func(*godog.ScenarioContext) {
	return func(sc *godog.ScenarioContext) {
		sc.Step(`^`, func() {})
		sc.Before(func(ctx context.Context, scenario *godog.Scenario) (context.Context, error) {
			*seen = append(*seen, scenario.Uri, scenario.Name, scenario.Language)
			for _, tag := range scenario.Tags {
				*seen = append(*seen, tag.Name)
			}
			for _, step := range scenario.Steps {
				*seen = append(*seen, step.Text, string(step.Type))
				if argument := step.Argument; argument != nil && argument.DocString != nil {
					*seen = append(*seen, argument.DocString.MediaType, argument.DocString.Content)
				} else if argument != nil {
					*seen = append(*seen, argument.DataTable.Rows[0].Cells[1].Value)
				}
			}
			return ctx, nil
		})
	}
}

func TestStepsSeeWhatTheyWouldUnderGodogAlone(t *testing.T) {
	var want []string
	require.Zero(t, godog.TestSuite{ScenarioInitializer: witness(&want), Options: &godog.Options{
		FS: toy("api/all.feature", everyConstruct).Features, Paths: []string{"api"}, Format: "progress", Output: io.Discard,
	}}.Run())

	for _, text := range []string{everyConstruct, "\ufeff" + strings.ReplaceAll(everyConstruct+"\n", "\n", "\r\n")} {
		var seen, places []string
		config := toy("api/all.feature", text)
		config.Steps = witness(&seen)
		run, err := runner.Run(t.Context(), config)
		require.NoError(t, err)
		assert.Equal(t, want, seen)
		for _, s := range run.Scenarios {
			last := s.Steps[len(s.Steps)-1]
			places = append(places, fmt.Sprintf("%d %s %s %s, %d %s", s.Line, s.Name, s.Tags, s.Status, last.Line, last.Keyword))
		}
		assert.Equal(t, []string{
			"14 simple [@a @b @c] passed, 15 Quand ",
			"28 ligne 1 [@a @d @e] passed, 24 Alors ",
			"30 ligne a\nb [@a @d @e] passed, 24 Alors ",
			"34 ligne 1 #2 [@a @d] passed, 24 Alors ",
			"36 dernier [@a] passed, 37 Alors ",
		}, places)
	}
}

func TestEachScenarioHasAnIDOfItsOwn(t *testing.T) {
	ids := map[string]bool{}
	config := toy("a.feature", feature("it passes", "it passes"), "b.feature", feature("it panics"))
	config.Steps = func(sc *godog.ScenarioContext) {
		toySteps(sc)
		sc.Before(func(ctx context.Context, scenario *godog.Scenario) (context.Context, error) {
			ids[scenario.Id] = true
			return ctx, nil
		})
	}
	_, err := runner.Run(t.Context(), config)
	require.NoError(t, err)
	assert.Len(t, ids, 3)
}

func TestEachBrokenFeatureIsNamedWithItsLine(t *testing.T) {
	config := toy(
		"a.feature", feature("it passes")+"  oops\n",
		"b.feature", feature("it passes")+"| a |\n| a | b |\n",
		"c.feature", feature("it passes")+`"""`,
		"d.feature", feature("it passes")+"Then "+strings.Repeat("x", 70_000),
		"good.feature", feature("it passes"),
	)
	config.Dir = "suite"
	config.Start = func(context.Context) error { return errGone }
	_, err := runner.Run(t.Context(), config)
	require.EqualError(t, err, `suite/a.feature:4: not valid Gherkin: "oops" cannot stand here
suite/b.feature:5: not valid Gherkin: inconsistent cell count within the table
suite/c.feature:5: not valid Gherkin: unexpected end of file
suite/d.feature:4: the line is longer than the 64 KiB that Gherkin's parser reads`)
}

func TestOnlyIncludedFeaturesAreRead(t *testing.T) {
	config := toy("api/a.feature", feature("it passes"), "story.feature", "broken", ".qagen/b.feature", "broken", "notes.txt", "broken")
	config.Include = func(path string) bool { return path != "story.feature" }
	run, err := runner.Run(t.Context(), config)
	require.NoError(t, err)
	assert.Len(t, run.Scenarios, 1)
	assert.Equal(t, []string{"story.feature"}, run.LeftOut)
}

func TestTagExpressions(t *testing.T) {
	text := "Feature:\n"
	for _, name := range []string{"a", "ab", "ac", "b", "c"} {
		text += "@" + strings.Join(strings.Split(name, ""), " @") + "\nScenario: " + name + "\nWhen it passes\n"
	}
	config := toy("a.feature", text+"@slow(1)\nScenario: s\nWhen it passes\n")
	for tags, want := range map[string]string{
		" ":                     "a ab ac b c s",
		"@a and not (@b or @c)": "a",
		"@c or @a and @b":       "ab ac c",
		"not @a and @b":         "b",
		"not not(@b)":           "ab b",
		"not @unused and @c":    "ac c",
		`@slow\(1\)`:            "s",
	} {
		config.Tags = tags
		run, err := runner.Run(t.Context(), config)
		require.NoError(t, err, tags)
		assert.Equal(t, want, strings.Join(names(run), " "), tags)
		assert.Equal(t, 6-len(run.Scenarios), run.Unselected)
	}
	for tags, want := range map[string]string{
		"@a and":    "a tag is missing at the end",
		"(@a":       `")" is missing`,
		"@a)":       `not ")"`,
		"()":        `expected a tag, not ")"`,
		"@a @b":     `expected "and" or "or", not "@b"`,
		"not slow":  `expected a tag, not "slow"`,
		"not @a,@b": "expected a tag",
		"~@a":       "expected a tag",
		`@a\`:       "expected a tag",
		"@b and @c": "select none of the 6 scenarios",
		"@slow":     "did you mean @slow(1)?",
	} {
		config.Tags = tags
		_, err := runner.Run(t.Context(), config)
		assert.ErrorContains(t, err, want, tags)
	}
}

func FuzzAnyFeatureRunsOrIsRefused(f *testing.F) {
	f.Add(everyConstruct)
	f.Add(feature("a") + "@\nScenario: b\nWhen b")
	f.Fuzz(func(t *testing.T, text string) {
		config := toy("a.feature", text)
		config.Steps = func(sc *godog.ScenarioContext) { sc.Step(`^`, func() {}) }
		run, _ := runner.Run(t.Context(), config)
		require.False(t, run.Stopped)
		for _, scenario := range run.Scenarios {
			if len(scenario.Steps) > 0 {
				require.Empty(t, scenario.Explain())
				require.EqualValues(t, "passed", scenario.Steps[len(scenario.Steps)-1].Status)
			}
		}
	})
}
