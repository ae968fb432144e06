package contract_test

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"testing/fstest"

	"github.com/cucumber/godog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/plugin/contract"
)

const (
	description = "testdata/dice.yaml"
	token       = "secret"
)

// dice keeps to the description if most is 20.
func dice(most int) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /roll", func(w http.ResponseWriter, r *http.Request) {
		switch sides, err := strconv.Atoi(r.URL.Query().Get("sides")); {
		case r.Header.Get("Authorization") != "Bearer "+token:
			w.WriteHeader(http.StatusUnauthorized)
		case err != nil || sides < 2 || sides > most:
			w.WriteHeader(http.StatusBadRequest)
		default:
			w.WriteHeader(http.StatusNoContent)
		}
	})
	return mux
}

func TestACorrectServicePasses(t *testing.T) {
	standard := contract.Test(t, description, dice(20), contract.Options{Token: token})
	quick := contract.Test(t, description, dice(20), contract.Options{Token: token, Level: coverage.Quick})
	assert.Less(t, quick.Counts().Passed, standard.Counts().Passed)
}

func TestARecordedFaultIsKnown(t *testing.T) {
	options := contract.Options{Token: token, Baseline: filepath.Join(t.TempDir(), "baseline.yaml"), UpdateBaseline: true}
	contract.Test(t, description, dice(21), options)
	options.UpdateBaseline = false
	assert.Positive(t, contract.Test(t, description, dice(21), options).Counts().Known)
	assert.NotEmpty(t, contract.Test(t, description, dice(20), options).Fixed)
}

func TestOwnFeaturesUseBothKindsOfStep(t *testing.T) {
	shaken := false
	run := contract.Test(t, description, dice(20), contract.Options{
		Token: token, Tags: "@own",
		Features: fstest.MapFS{"cup.feature": {Data: []byte(`@own
Feature: The cup
  Scenario: A shaken die is rolled
    Given the cup is shaken
    And I am authorized
    And a request to "GET /roll"
    When I send it with "sides" set to 6
    Then the status is 204
`)}},
		Steps: func(sc *godog.ScenarioContext) { sc.Step(`^the cup is shaken$`, func() { shaken = true }) },
	})
	assert.Equal(t, "1 scenario: 1 passed", run.Counts().String())
	assert.True(t, shaken)
}

// TestWhatFails starts itself again for each case, since each fails its test.
func TestWhatFails(t *testing.T) {
	const variable = "CONTRACT_FAILING_CASE"
	cases := map[string]struct {
		description string
		options     contract.Options
	}{
		"sides=21":         {description, contract.Options{Token: token}},
		"none.yaml":        {"none.yaml", contract.Options{}},
		"name one OpenAPI": {"../../examples/shop/requirements.md", contract.Options{}},
		"fixtures.yaml":    {description, contract.Options{Fixtures: "contract_test.go"}},
		"no Baseline":      {description, contract.Options{UpdateBaseline: true}},
	}
	if failing, chosen := cases[os.Getenv(variable)]; chosen {
		contract.Test(t, failing.description, dice(21), failing.options)
		return
	}
	for want := range cases {
		command := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^TestWhatFails$")
		command.Env = append(os.Environ(), variable+"="+want)
		output, err := command.CombinedOutput()
		require.Error(t, err, want)
		assert.Contains(t, string(output), want)
	}
}
