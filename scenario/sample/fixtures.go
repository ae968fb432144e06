package sample

import (
	"context"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

const fixtureVersion = 1

// Fixture is the test data of one requirement.
type Fixture struct {
	// Version is 1. It rises when a field goes away or changes its meaning.
	Version int `json:"version"`
	// Document and Requirement are those of the [scenario.Feature].
	Document    string `json:"document"`
	Requirement string `json:"requirement"`
	Seed        uint64 `json:"seed"`
	// Cases are keyed by title: the scenario's name, with a row's values filled in. It
	// is unique in a feature, and is what a running test knows of itself.
	Cases map[string]FixtureCase `json:"cases"`
}

// FixtureCase is the test data of one [scenario.Case].
type FixtureCase struct {
	ID          string   `json:"id"`
	Obligations []string `json:"obligations"`
	// Values are keyed by field. A number is in the unit that the requirement uses.
	Values map[string]parse.Value `json:"values"`
}

// JSON gives the content of the fixture's file.
func (f Fixture) JSON() ([]byte, error) { return jsontext.Marshal(f) }

// Fixtures gives a fixture for each feature in which a case enters something, in
// the suite's order. Only a cancelled context makes it fail.
func Fixtures(ctx context.Context, plan coverage.Plan, suite scenario.Suite, options Options) ([]Fixture, []parse.Diagnostic, error) {
	supplied, err := gather(ctx, plan, suite, options)
	if err != nil {
		return nil, nil, err
	}
	var fixtures []Fixture
	for _, feature := range suite.Features {
		fixture := Fixture{Version: fixtureVersion, Document: feature.Document, Requirement: feature.Requirement, Seed: options.Seed, Cases: map[string]FixtureCase{}}
		for _, c := range feature.Cases() {
			values := map[string]parse.Value{}
			for _, id := range c.Obligations {
				if value, found := supplied.values[id]; found {
					values[supplied.obligations[id].Entry.Field] = value
				}
			}
			if len(values) == 0 {
				continue
			}
			key := c.Title
			if _, taken := fixture.Cases[key]; taken { // Another generator may repeat a name.
				key += " (" + c.ID + ")"
			}
			fixture.Cases[key] = FixtureCase{c.ID, c.Obligations, values}
		}
		if len(fixture.Cases) > 0 {
			fixtures = append(fixtures, fixture)
		}
	}
	return fixtures, supplied.diagnostics, nil
}
