package selftest_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cucumber/godog"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
)

const (
	vagueRule = "The page should feel fast."
	mailRule  = "When the visitor signs up, the system sends a mail."
	// mailScenario starts the last part of the feature.
	mailScenario = "  @R-1.2"
)

func planSteps(sc *godog.ScenarioContext, p *project) {
	var plan coverage.Plan
	flagOf := strings.NewReplacer("cap", "max").Replace
	sc.When(`^the (level|strength|cap|format) is (.+)$`, func(ctx context.Context, setting, value string) error {
		if strings.HasPrefix(value, "none of") {
			value = "unlisted"
		}
		return p.act(ctx, "generate", "doc.md", "--"+flagOf(setting)+"="+value)
	})
	sc.Then(`^the (?:level|strength|cap|format) is accepted$`, func() error { return p.exitsWith(0) })
	sc.Then(`^the (level|strength|cap|format) is refused$`, func(setting string) error {
		return errors.Join(p.exitsWith(2), expect(strings.Contains(p.stderr, flagOf(setting)), "the error does not name the %s: %s", setting, p.stderr))
	})
	sc.Given(`^the criterion "(.+)"$`, func(text string) { p.criteria = []string{text} })
	sc.Given(`^the criterion is (\d+) characters long$`, func(length int) {
		const opening = "The page shows the code "
		p.criteria = []string{opening + strings.Repeat("x", length-len(opening))}
	})
	sc.When(`^the tester plans the document$`, func(ctx context.Context) error {
		if err := p.prepare(ctx, "plan", "doc.md", "--json"); err != nil {
			return err
		}
		return json.Unmarshal([]byte(p.stdout), &plan)
	})
	sc.Then(`^the plan probes "(.+)"$`, func(want string) error {
		var probes []string
		for _, obligation := range plan.Obligations {
			if obligation.Probe != nil {
				probes = append(probes, fmt.Sprint(*obligation.Probe))
			}
		}
		return expect(strings.Join(probes, ", ") == want, "the probes are %v", probes)
	})
	sc.Then(`^the plan has a question and no obligation$`, func() error {
		return expect(len(plan.Questions) == 1 && len(plan.Obligations) == 0, "it has %d questions and %d obligations", len(plan.Questions), len(plan.Obligations))
	})
	sc.Then(`^the plan (has|does not have) a note that it is too long$`, func(verb string) error {
		noted := slices.ContainsFunc(plan.Diagnostics, func(d parse.Diagnostic) bool { return d.Code == "too-long" })
		return expect(noted == (verb == "has"), "the diagnostics are %v", plan.Diagnostics)
	})
}

func generateSteps(sc *godog.ScenarioContext, p *project) {
	unchanged := func() error {
		files, err := p.files()
		return errors.Join(err, expect(len(files) > 0 && maps.Equal(files, p.before), "the files were %v, and are %v", p.before, files))
	}
	sc.Given(`^the run is (not )?a dry run$`, func(not string) { p.flags = append(p.flags, fmt.Sprintf("--dry-run=%t", not == "")) })
	sc.Given(`^the document is missing$`, func() { p.criteria = nil })
	sc.When(`^the tester generates the features$`, func(ctx context.Context) error { return p.act(ctx, "generate", "doc.md") })
	sc.When(`^the tester generates the features twice$`, func(ctx context.Context) error {
		return errors.Join(p.prepare(ctx, "generate", "doc.md"), p.prepare(ctx, "generate", "doc.md"))
	})
	sc.When(`^the tester generates the features on one processor$`, func(ctx context.Context) error {
		for n := range 20 {
			p.criteria = append(p.criteria, fmt.Sprintf("%s\n\n## R-%d Part %[2]d\n\nAcceptance criteria:\n\n- The size must be at most %[2]d kg.", mailRule, n+2))
		}
		return p.run(ctx, []string{"GOMAXPROCS=1"}, "generate", "doc.md")
	})
	sc.Then(`^the files have the same bytes as on four$`, func(ctx context.Context) error {
		onOne, err := p.files()
		err = errors.Join(err, os.RemoveAll(filepath.Join(p.dir, "features")), p.run(ctx, []string{"GOMAXPROCS=4"}, "generate", "doc.md"))
		p.before = onOne
		return errors.Join(err, unchanged())
	})
	sc.Then(`^the second run changes no file$`, unchanged)
	sc.Then(`^the command (writes|does not write) the files$`, func(verb string) error {
		files, err := p.files()
		return errors.Join(err, p.exitsWith(0), expect((len(files) > 0) == (verb == "writes"), "there are %d files", len(files)))
	})
	sc.Then(`^the exit code is (\d)$`, p.exitsWith)
	sc.Then(`^the exit code is (\d) and no file changes$`, func(code int) error { return errors.Join(p.exitsWith(code), unchanged()) })
}

func suiteSteps(sc *godog.ScenarioContext, p *project) {
	const ownStep = "Then the clerk sees that the name is"
	deleteScenario := func(ctx context.Context) error {
		p.criteria = append(p.criteria, mailRule)
		return p.change(ctx, ".feature", func(text string) string { return text[:max(strings.Index(text, mailScenario), 0)] })
	}
	feature := func(holds func(text string) bool) func() error {
		return func() error {
			_, text, err := p.file(".feature")
			return errors.Join(err, p.exitsWith(0), expect(holds(text), "the feature is:\n%s", text))
		}
	}
	sc.Given(`^the tester has edited a scenario$`, func(ctx context.Context) error {
		return p.change(ctx, ".feature", func(text string) string { return strings.Replace(text, "Then the name is", ownStep, 1) })
	})
	sc.Then(`^the edit stays$`, feature(func(text string) bool { return strings.Contains(text, ownStep) }))
	sc.Given(`^(?:the tester has deleted a scenario|an obligation has no scenario)$`, deleteScenario)
	sc.Then(`^the scenario stays deleted$`, feature(func(text string) bool { return strings.Contains(text, "the name") && !strings.Contains(text, "mail") }))
	sc.Given(`^the author has changed a limit$`, func(ctx context.Context) error {
		defer func() { p.criteria[0] = strings.Replace(nameRule, "9", "40", 1) }()
		return p.prepare(ctx, "generate", "doc.md")
	})
	sc.Then(`^the features probe the new limit$`, feature(func(text string) bool { return strings.Contains(text, "| 41 ") && !strings.Contains(text, "| 10 ") }))
	sc.Given(`^a newer qagen has written the lock$`, func(ctx context.Context) error {
		defer func() { p.criteria = append(p.criteria, mailRule) }() // There would be something to write.
		return p.change(ctx, ".lock", func(text string) string { return strings.Replace(text, `"version":1`, `"version":99`, 1) })
	})

	sc.Given(`^(?:an obligation has a scenario|the document does not have an open question)$`, func(ctx context.Context) error {
		return p.prepare(ctx, "generate", "doc.md")
	})
	sc.Given(`^the document has an open question$`, func(ctx context.Context) error {
		p.criteria = append(p.criteria, vagueRule)
		return p.prepare(ctx, "generate", "doc.md")
	})
	sc.Given(`^the obligation is (not )?waived$`, func(ctx context.Context, not string) error {
		if not != "" {
			return nil
		}
		return p.prepare(ctx, "waive", "R-1.2", "--reason", "Another team tests the mail.")
	})
	sc.Given(`^the check is (not )?strict$`, func(not string) { p.flags = append(p.flags, fmt.Sprintf("--strict=%t", not == "")) })
	sc.When(`^the tester checks the suite$`, func(ctx context.Context) error { return p.act(ctx, "check", "doc.md", "--features", "features") })
	sc.Then(`^the check fails$`, func() error { return p.exitsWith(1) })
	sc.Then(`^the check does not fail$`, func() error { return p.exitsWith(0) })
}
