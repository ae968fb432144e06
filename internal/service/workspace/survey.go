package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/format/suite/check"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// Status says whether the folder of features meets an obligation.
type Status string

// The statuses.
const (
	Uncovered Status = "uncovered"
	Covered   Status = "covered"
	Waived    Status = "waived"
	// Blocked is uncovered, and stays so until somebody mends or undoes a person's edit.
	Blocked Status = "blocked"
)

// Author says whose words a scenario has.
type Author string

// The authors.
const (
	ByQagen  Author = "qagen"
	ByAgent  Author = "agent"
	ByPerson Author = "person"
)

// Standing is how the folder of features stands with one obligation.
type Standing struct {
	Status   Status `json:"status" jsonschema:"uncovered, covered, waived, or blocked by a person's edit."`
	Author   Author `json:"author,omitempty" jsonschema:"Who worded its scenario: qagen, an agent through verify, or a person."`
	Scenario string `json:"scenario,omitempty" jsonschema:"file:line of its scenario"`
	Held     string `json:"held,omitempty" jsonschema:"Why verify will save no scenario for it, and what to do."`
}

func (s Standing) isGap() bool { return s.Status == Uncovered || s.Status == Blocked }

// survey is the folder of features as "qagen check" sees it.
type survey struct {
	inventory suite.Inventory
	report    check.Report
	// standings are by obligation ID.
	standings map[string]Standing
}

// survey takes a folder that is not there for an empty one.
func (v *visit) survey(ctx context.Context, plan coverage.Plan, options check.Options) (s survey, err error) {
	if options.Dir = v.config.Out; v.out != "" {
		if s.inventory, err = suite.Read(ctx, options.Dir, plan); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return s, cmp.Or[error](ctx.Err(), fault.In("out", fault.Unusable, "%s", err))
		}
	}
	if s.report, err = check.Run(ctx, plan, s.inventory, options); err != nil {
		return s, err
	}
	held, authors := v.holds(s.inventory), v.authors(s.inventory)
	s.standings = map[string]Standing{}
	for _, criterion := range s.report.Criteria {
		for _, obligation := range criterion.Obligations {
			standing := Standing{Status: Uncovered, Held: held[obligation.ID]}
			switch {
			case obligation.Waived != "":
				standing.Status = Waived
			case len(obligation.Scenarios) == 0 && standing.Held != "":
				standing.Status = Blocked
			}
			for _, evidence := range obligation.Scenarios {
				// The lock's own scenario is the one that verify replaces.
				if at := v.place(evidence.Position); standing.Scenario == "" || evidence.By == check.ByLock {
					standing.Status, standing.Scenario, standing.Author = Covered, at, cmp.Or(authors[at], ByPerson)
				}
			}
			s.standings[obligation.ID] = standing
		}
	}
	return s, nil
}

// authors are by the place of a scenario, or of a row.
func (v *visit) authors(inventory suite.Inventory) map[string]Author {
	authors := map[string]Author{}
	for _, file := range inventory.Files {
		for _, written := range scenariosOf(file.Feature) {
			author := ByPerson
			if standing := file.Scenarios[written.Source.Line]; standing.Adopted {
				author = ByAgent
			} else if standing.Author == suite.Generated {
				author = ByQagen
			}
			for _, row := range written.Expand() {
				authors[v.placeIn(file, row.Source.Line)] = author
			}
		}
	}
	return authors
}

func (v *visit) placeIn(file suite.FeatureFile, line int) string {
	return v.place(parse.Position{File: path.Join(v.out, file.Path), Line: line})
}

// holds says for each obligation on which a person has decided what they did, and how to go on.
func (v *visit) holds(inventory suite.Inventory) map[string]string {
	command := func(verb, id string) string {
		return fmt.Sprintf("qagen %s %s --out %s", verb, words.Shell(id), words.Shell(v.out))
	}
	held := map[string]string{}
	for _, file := range inventory.Files {
		for _, line := range slices.Sorted(maps.Keys(file.Scenarios)) {
			standing := file.Scenarios[line]
			if standing.Author != suite.Changed || standing.Adopted {
				continue
			}
			for _, id := range standing.Obligations {
				held[id] = fmt.Sprintf("a person edited its scenario at %s, which stays; change it there, or confirm it with: %s", v.placeIn(file, line), command("accept", standing.ID))
			}
		}
	}
	for _, deletion := range inventory.Deleted {
		for _, id := range deletion.Obligations {
			held[id] = "its scenario was deleted from the feature file, and stays deleted; if the user wants it back, run: " + command("restore", id)
		}
	}
	for id, reason := range inventory.Waived {
		held[id] = fmt.Sprintf("it is waived (%s); if the user wants it back, run: %s", Clip(reason, longestLine), command("waive --undo", id))
	}
	return held
}
