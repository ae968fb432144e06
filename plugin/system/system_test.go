package system_test

import (
	"context"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/integration"
	"github.com/qagen/qagen/plugin/system"
)

func generate(ctx context.Context, config qagen.Config, inputs ...qagen.Input) (*qagen.Result, error) {
	config.Plugins = plugin.Registry{Emitters: []plugin.Emitter{system.Go(), integration.Go()}}
	pipeline, err := qagen.New(config)
	if err != nil {
		return nil, err
	}
	return pipeline.Generate(ctx, inputs...)
}

const bank = `## B-1 Open an account

As a customer, I want to open an account so that I can deposit money.

Acceptance criteria:

1. WHEN the customer opens an account THEN the system SHALL show a balance of 0 EUR.
2. The unit tests pass.

## B-2 Deposit money

As a customer, I want to deposit money so that it is safe.

Acceptance criteria:

1. WHEN the customer deposits 5 EUR THEN the system SHALL show a balance of 5 EUR.
2. The amount must be between 1 and 9.
`

// host is a module with a folder of features.
type host struct {
	*testing.T
	dir string
}

func newHost(t *testing.T) host {
	t.Helper()
	h := host{t, t.TempDir()}
	toolchain.GoModule(t, h.dir)
	return h
}

func (h host) path(name string) string { return filepath.Join(h.dir, "features", name) }

func (h host) read(name string) string {
	content, err := os.ReadFile(h.path(name))
	require.NoError(h, err)
	return string(content)
}

func (h host) write(name, content string) {
	require.NoError(h, os.MkdirAll(filepath.Dir(h.path(name)), 0o700))
	require.NoError(h, os.WriteFile(h.path(name), []byte(content), 0o600))
}

func (h host) replace(name, old, with string) {
	require.Contains(h, h.read(name), old)
	h.write(name, strings.Replace(h.read(name), old, with, 1))
}

func (h host) fill(name, method, body string) {
	h.replace(name, method+" error {\n\treturn godog.ErrPending // qagen:unwritten", method+" error {\n\t"+body)
}

func (h host) generate(kind string, inputs ...qagen.Input) (*qagen.Result, suite.Report) {
	result, err := generate(h.Context(), qagen.Config{Emitter: kind, Out: h.path(".")}, inputs...)
	require.NoError(h, err)
	report, err := result.Write(h.Context(), h.path("."))
	require.NoError(h, err)
	return result, report
}

func (h host) bank(text string) qagen.Input {
	h.write("../bank.md", text)
	return qagen.Path(h.path("../bank.md"))
}

var verdict = regexp.MustCompile(`(?m)^        --- (\w+): `)

// test counts the verdicts of the scenarios.
func (h host) test(env map[string]string, args ...string) (map[string]int, string) {
	output, _ := toolchain.Run(h, h.dir, env, "go", append([]string{"test", "-v", "./features/..."}, args...)...)
	counts := map[string]int{}
	for _, found := range verdict.FindAllStringSubmatch(output, -1) {
		counts[found[1]]++
	}
	return counts, output
}

func TestUnwrittenSuitesAreSkipped(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	inputs := []qagen.Input{qagen.Path("../../examples/shop/requirements.md"), qagen.Path("../emittertest/samples/hostile.md")}
	h.generate("integration", inputs...)
	result, _ := h.generate("system", inputs...)
	for _, file := range result.Files {
		if filepath.Ext(file.Path) == ".go" {
			formatted, err := format.Source(file.Content)
			require.NoError(t, err)
			assert.Equal(t, string(formatted), string(file.Content))
		}
	}

	counts, output := h.test(map[string]string{"QAGEN_BASE_URL": "http://127.0.0.1:1"})
	const flows = 3
	assert.Equal(t, map[string]int{"SKIP": 2*result.Summary().Scenarios + flows}, counts, output)
	assert.NotContains(t, output, "has no definition")
	assert.NotContains(t, output, "FAIL")
}

func TestASuiteThatPeopleFillIn(t *testing.T) {
	t.Parallel()
	const opening, depositing = "system/bank_open_an_account_steps_test.go", "system/bank_deposit_money_steps_test.go"
	h := newHost(t)
	h.generate("system", h.bank(bank))
	h.replace("system/hooks_test.go", "return nil, errNotWritten", `println("started"); return &application{}, nil`)
	h.replace("system/hooks_test.go", "error {\n\treturn nil\n", "error {\n\tprintln(\"stopped\")\n\treturn nil\n")
	h.replace("system/world_test.go", "app *application\n", "app *application\n\tbalance, amount int\n")
	h.replace(opening, `import "github.com/cucumber/godog"`, `import ("fmt"; "os"; "github.com/cucumber/godog")`)
	h.fill(opening, "whenTheCustomerOpensAnAccount()", "w.balance = len(os.Getenv(\"FAULT\"))\n\treturn nil")
	h.fill(opening, "thenTheSystemShowsABalanceOfEur(number int)", "if w.balance != number {\n\t\treturn fmt.Errorf(\"it is %d\", w.balance)\n\t}\n\treturn nil")
	h.fill(depositing, "whenTheCustomerDepositsEur(number int)", "w.balance += number\n\treturn nil")
	h.write(depositing, strings.ReplaceAll(h.read(depositing), "\n", "\r\n"))
	h.write("own.feature", "Feature: Own\n  Scenario Outline: Twice <n>\n    When the customer deposits <n> EUR\n    Then the system shows a balance of 2 EUR\n"+
		"    Examples:\n      | n |\n      | 2 |\n      | 3 |\n  Scenario: Odd\n    When the customer sings:\n      | la |\n")
	h.write("vendor/idle.feature", "Feature: Idle\n  Scenario: No check\n    When the customer opens an account\n")
	before, beforeDepositing := h.read(opening), h.read(depositing)

	result, report := h.generate("system", h.bank(bank+"3. WHEN the customer deposits 0.5 EUR THEN the system SHALL show a balance of 0 EUR.\n"))
	require.Empty(t, append(result.Diagnostics, report.Diagnostics...))
	assert.Equal(t, before, h.read(opening))
	assert.Equal(t, strings.Count(beforeDepositing, "sc.")+1, strings.Count(h.read(depositing), "sc."))
	assert.Contains(t, h.read(depositing), "w.balance += number\r\n")
	assert.NotRegexp(t, "[^\r]\n", h.read(depositing))
	assert.Contains(t, h.read("system/own_steps_test.go"), "whenTheCustomerSings(table *godog.Table)")

	counts, output := h.test(nil)
	assert.Equal(t, map[string]int{"PASS": 4, "FAIL": 1, "SKIP": 7}, counts, output)
	assert.Contains(t, output, "--- PASS: TestFlows/bank/Open_an_account_→_Deposit_money")
	assert.Contains(t, output, "--- FAIL: TestScenarios/own/Twice_3")
	assert.Equal(t, []string{"started", "stopped"}, regexp.MustCompile(`(?m)^(started|stopped)$`).FindAllString(output, -1))

	counts, output = h.test(map[string]string{"FAULT": "x"}, "-run", "TestFlows")
	assert.Equal(t, map[string]int{"FAIL": 1}, counts, output)
	assert.Contains(t, output, `the step "the system shows a balance of 0 EUR" failed: it is 1`)
}

func TestCodeThatDoesNotParseIsLeftAlone(t *testing.T) {
	h := host{t, t.TempDir()}
	h.generate("system", h.bank(bank))
	const name = "system/bank_deposit_money_steps_test.go"
	h.write(name, "package system\nfunc (")

	result, _ := h.generate("system", h.bank(bank))
	assert.Equal(t, "package system\nfunc (", h.read(name))
	assert.True(t, result.Failed())
	assert.Contains(t, fmt.Sprint(result.Diagnostics), name+":2:7: error: no steps were added")
}

func TestCodeThatWasMovedIsNotWrittenAgain(t *testing.T) {
	h := host{t, t.TempDir()}
	h.generate("system", h.bank(bank))
	for from, to := range map[string]string{"world": "state", "bank_deposit_money_steps": "deposit"} {
		require.NoError(t, os.Rename(h.path("system/"+from+"_test.go"), h.path("system/"+to+"_test.go")))
	}

	_, report := h.generate("system", h.bank(bank))
	assert.Equal(t, len(report.Changes), report.Count(suite.Unchanged), report.Changes)
}

func TestAStepThatGainsATableIsNamed(t *testing.T) {
	h := host{t, t.TempDir()}
	h.write("own.feature", "Feature: Own\n  Scenario: One\n    When I sing\n    And I hum\n    And I hum\n      | mm |\n")
	h.generate("system", h.bank(bank))
	assert.Contains(t, h.read("system/own_steps_test.go"), "currentStep.Argument.\nfunc (w *world) whenIHum() error")
	h.fill("system/own_steps_test.go", "whenIHum()", "return hum(currentStep.Argument)")
	h.replace("own.feature", "I sing\n", "I sing\n      | la |\n")

	result, _ := h.generate("system", h.bank(bank))
	require.Len(t, result.Diagnostics, 1)
	assert.Equal(t, `"I sing" has *godog.Table, but whenISing takes none`, result.Diagnostics[0].Message)
}

func TestGodogNeedsGherkin(t *testing.T) {
	_, err := generate(t.Context(), qagen.Config{Emitter: "system", Format: "json"}, qagen.Reader("bank.md", strings.NewReader(bank)))
	assert.ErrorContains(t, err, "the format must be gherkin")
}
