package unit_test

import (
	"context"
	"go/format"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	qagenformat "github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/unit"
	"github.com/qagen/qagen/scenario"
)

// rowsOf gives the values of each row of the Python tests, whose rows are the shortest to compare.
func rowsOf(t *testing.T, options coverage.Options, document string) []string {
	t.Helper()
	r := run{emitter: unit.Python(), coverage: options, out: t.TempDir()}
	r.write(t, document)
	return matches(`pytest\.param\( ?(.*?), id=`, strings.Join(strings.Fields(readFile(t, r.file("test_rules.py"))), " "))
}

func TestRowsHoldRealInputs(t *testing.T) {
	const fees = "The fee depends on the weight:\n\n   | Weight | Fee |\n   |--|--|\n   | up to 500 g | free |\n   | over 500 g, up to 900 g | 4 EUR |\n   | over 2 kg | rejected |"
	const states = "The status changes as follows:\n\n   | From | Event | Guard | To |\n   |--|--|--|--|\n   | Open | close | | Shut |\n   | Shut | lock | the key is in | Locked |"
	for name, tt := range map[string]struct{ criteria, want []string }{
		"a length":         {[]string{"The title must not exceed 9 characters."}, []string{`"a" * 9, True`, `"a" * 10, False`}},
		"a required field": {[]string{"The email is required."}, []string{`"ada@example.com", True`, `"", False`}},
		"a quoted list":    {[]string{`The mode must be one of "unlisted" or "open".`}, []string{`"unlisted", True`, `"open", True`, `"unlistedx", False`}},
		"a size":           {[]string{"The file must not exceed 5 MB."}, []string{"5000000, True", "5000001, False"}},
		"a threshold":      {[]string{"Shipping is free for orders of 50 EUR or more."}, []string{"49.99, False", "50, True"}},
		"a unique field":   {[]string{"The name must be unique."}, []string{"False, True", "True, False"}},
		"a role":           {[]string{"Only an admin can delete a user."}, []string{`"admin", True`, `"unlisted", False`}},
		"amounts":          {[]string{fees}, []string{"500, True, 0", "501, True, 4", "900, True, 4", "2001, False, 0"}},
		"guards":           {[]string{states}, []string{`"Open", "close", "", "Shut"`, `"Shut", "lock", "the key is in", "Locked"`, `"Shut", "lock", "the key is not in", "Shut"`}},
		"accepted values":  {[]string{"The machine accepts valid coins (nickels, dimes, and quarters)."}, []string{`"nickels", True`, `"dimes", True`, `"quarters", True`}},
		"tiers of one amount": {
			[]string{"The fee is:\n\n   | days late | fee |\n   |--|--|\n   | 0 | 0 |\n   | 1-7 | 1.50 |\n   | more than 7 | 5 |"},
			[]string{"0, 0", "1, 1.5", "7, 1.5", "8, 5"},
		},
		"tiers with units, in the second column": {
			[]string{"The fee is:\n\n   | member | delay | fee |\n   |--|--|--|\n   | adult | 0 days | free |\n   | adult | 1 to 7 days | 1.50 EUR |"},
			[]string{`"adult", 0, 0`, `"adult", 1, 1.5`, `"adult", 7, 1.5`},
		},
		"the field's other rules": {
			[]string{"The password must be at least 8 characters long.", "The password must contain a digit."},
			[]string{`"1" + "a" * 6, False`, `"1" + "a" * 7, True`, `"Correct-horse-7", True`, `"a" * 8, False`},
		},
		"a limit among conditions": {
			[]string{"If the customer is a member and the total is over 100 EUR, the system gives a discount."},
			[]string{"True, 100, False", "True, 100.01, True", "False, 100.01, False"},
		},
		"a list among conditions": {
			[]string{"If the user is signed in and uploads a PDF or PNG file, the system shows a preview."},
			[]string{`True, True, "PDF", True`, `True, True, "PNG", True`, `False, True, "PDF", False`, `True, False, "PDF", False`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, tt.want, rowsOf(t, coverage.Options{}, story("R-1 Rules", tt.criteria...)))
		})
	}
}

func TestBothSidesOfALoneConditionStayTogether(t *testing.T) {
	document := story("R-1 Rules", "If the cart is empty, the system hides the total.")
	assert.Equal(t, []string{"True, True", "False, False"}, rowsOf(t, coverage.Options{Level: coverage.Exhaustive}, document))
	_, err := run{emitter: unit.Python()}.try(t, document)
	require.ErrorContains(t, err, "nothing in the input suits")
}

func TestATableThatAConstantWouldPassIsLeftOut(t *testing.T) {
	for _, rule := range []string{
		"Users cannot view another user's modules, assignments or grades.",
		"The system must expose endpoints for game creation, move submission, and game state retrieval.",
		"The fee depends on the zone:\n\n   | Zone | Fee |\n   |--|--|\n   | north | 4 EUR |",
		"The fee depends on the zone:\n\n   | Zone | Fee |\n   |--|--|\n   | north | 4 EUR |\n   | south | 4 EUR |",
	} {
		_, err := run{emitter: unit.Python()}.try(t, story("R-1 Rules", rule))
		assert.ErrorContains(t, err, "nothing in the input suits", rule)
	}
}

func TestRowsThatPeopleTookOutAreNeverTried(t *testing.T) {
	t.Parallel()
	host := t.TempDir()
	toolchain.GoModule(t, host)
	for folder, gone := range map[string]string{"first": "8 char", "valid": "accepted", "refusals": "refused"} {
		r := run{emitter: unit.Go(unit.Options{}), out: filepath.Join(host, folder)}
		r.write(t, story("R-1 Rules", password))
		adapters, emit := readFile(t, r.file("adapters_test.go")), r.emitter.Emit
		r.emitter.Emit = func(ctx context.Context, input plugin.Input) (qagenformat.Output, error) {
			input.Features = slices.Clone(input.Features)
			feature := &input.Features[0]
			feature.Scenarios, feature.Rules = nil, nil
			for _, o := range input.Plan.Obligations {
				if !strings.Contains(o.Summary, gone) {
					feature.Scenarios = append(feature.Scenarios, scenario.Scenario{Name: o.Summary, Obligations: []string{o.ID}})
				}
			}
			return emit(ctx, input)
		}
		assert.Empty(t, r.write(t, story("R-1 Rules", password)))
		assert.NotContains(t, readFile(t, r.file("rules_test.go")), map[string]string{"first": `"a", 8)`, "valid": `"a", 64)`, "refusals": `"a", 7)`}[folder])
		assert.Equal(t, adapters, readFile(t, r.file("adapters_test.go")))
	}
	toolchain.Must(t, host, nil, "go", "vet", "./...")
}

func TestAFilterKeepsTheValidCaseThatRefusalsNeed(t *testing.T) {
	r := run{emitter: unit.Go(unit.Options{}), coverage: coverage.Options{Kinds: []coverage.Kind{coverage.Negative}}, out: t.TempDir()}
	r.write(t, story("R-1 Rules", "The quantity must be between 1 and 20."))
	tests := readFile(t, r.file("rules_test.go"))
	assert.Equal(t, []string{"0", "21"}, matches(`quantity: (\d+)`, tests))
	assert.Contains(t, tests, "require.True(t, acceptsQuantity(t, 1), ")
}

// oddDocuments have every kind of table, in eight languages and with text that code could choke on.
func oddDocuments(t *testing.T) map[string]string {
	t.Helper()
	documents := map[string]string{"odd": readFile(t, filepath.Join("testdata", "odd.md"))}
	names, err := filepath.Glob(filepath.Join("..", "..", "coverage", "testdata", "documents", "*.md"))
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		documents[strings.TrimSuffix(filepath.Base(name), ".md")] = readFile(t, name)
	}
	return documents
}

func TestAnyTextGivesGoThatIsSkipped(t *testing.T) {
	t.Parallel()
	host := t.TempDir()
	toolchain.GoModule(t, host)
	for name, document := range oddDocuments(t) {
		r := run{emitter: unit.Go(unit.Options{}), coverage: coverage.Options{Level: coverage.Exhaustive}, out: filepath.Join(host, name)}
		r.write(t, document)
		adapters := readFile(t, r.file("adapters_test.go"))
		formatted, err := format.Source([]byte(adapters))
		require.NoError(t, err)
		assert.Equal(t, string(formatted), adapters, name)
		r.write(t, document)
		assert.Equal(t, adapters, readFile(t, r.file("adapters_test.go")), "a second run on %s", name)
	}
	toolchain.Must(t, host, nil, "go", "vet", "./...")
	output := toolchain.Must(t, host, nil, "go", "test", "-vet=off", "-v", "./odd/...")
	assert.Contains(t, output, "--- SKIP: TestODD_1_1_")
	assert.NotContains(t, output, "--- PASS")
}

func TestAnyTextGivesPythonThatIsSkipped(t *testing.T) {
	t.Parallel()
	python, host := toolchain.Python(t), t.TempDir()
	for name, document := range oddDocuments(t) {
		r := run{emitter: unit.Python(), coverage: coverage.Options{Level: coverage.Exhaustive}, out: filepath.Join(host, name)}
		r.write(t, document)
		adapters := readFile(t, r.file("adapters.py"))
		r.write(t, document)
		assert.Equal(t, adapters, readFile(t, r.file("adapters.py")), "a second run on %s", name)
		writeFile(t, filepath.Join(r.out, "__init__.py"), "")
	}
	assert.Regexp(t, `\n\d+ skipped in `, toolchain.Must(t, host, nil, python, "-m", "pytest", "-q", "-p", "no:cacheprovider"))
	toolchain.Must(t, host, nil, python, "-m", "ruff", "check", "--no-cache", ".")
	toolchain.Must(t, host, nil, python, "-m", "mypy", "--strict", ".")
}
