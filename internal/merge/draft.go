package merge

import (
	"slices"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/lockfile"
)

// Draft is a feature file as it was just generated.
type Draft struct {
	Path string

	requirement        *identity.Requirement
	file               *featuretext.File
	header, background *featuretext.Part
	// headings and proposals are by the criterion's ID.
	headings  map[string]*featuretext.Part
	proposals map[string][]proposal
}

// proposal is a generated scenario.
type proposal struct {
	*featuretext.Part
	id        string
	suggested bool
	// rows has the checks of each row, or of a plain scenario.
	rows [][]lockfile.Check
}

// NewDraft gives nil for a file that cannot be merged by scenario: it is no feature, or
// does not hold the scenarios of the requirement that it claims to.
func NewDraft(file format.File, r *identity.Requirement) *Draft {
	if r == nil || len(file.Scenarios) == 0 {
		return nil
	}
	text, err := featuretext.Parse(file.Content)
	if err != nil {
		return nil
	}
	text.SplitCaptions(func(comments []featuretext.Line) int { return len(comments) })
	d := &Draft{Path: file.Path, requirement: r, file: text, headings: map[string]*featuretext.Part{}, proposals: map[string][]proposal{}}
	criteria, obligations := map[string]bool{}, map[[2]string]identity.Obligation{}
	for _, c := range r.Criteria {
		criteria[c.ID] = true
		for _, o := range c.Obligations {
			obligations[[2]string{c.ID, o.ID}] = o
		}
	}
	var heading *featuretext.Part
	traces := file.Scenarios
	for _, part := range text.Parts {
		switch part.Role {
		case featuretext.Header:
			d.header = part
		case featuretext.Background:
			d.background = part
		case featuretext.Rule, featuretext.Caption:
			heading = part
		default:
			rows := part.Rows()
			if part.Role != featuretext.Scenario || len(traces) == 0 || !criteria[traces[0].Criterion] || len(traces[0].Obligations) != len(rows) {
				return nil
			}
			id := traces[0].Criterion
			if heading != nil {
				d.headings[id], heading = heading, nil
			}
			d.proposals[id], traces = append(d.proposals[id], propose(part, rows, traces[0], obligations)), traces[1:]
		}
	}
	if len(traces) > 0 {
		return nil
	}
	return d
}

func propose(part *featuretext.Part, rows []string, trace format.Trace, obligations map[[2]string]identity.Obligation) proposal {
	p := proposal{Part: part, id: trace.ID, suggested: trace.Suggested}
	if p.id == "" {
		p.id = "S-" + part.Digest()[:10]
	}
	for i, row := range rows {
		var checks []lockfile.Check
		for _, id := range trace.Obligations[i] {
			if o, known := obligations[[2]string{trace.Criterion, id}]; known {
				if i < len(trace.Data) {
					o.Detail = o.DetailWith(trace.Data[i])
				}
				checks = append(checks, lockfile.Check{Obligation: id, Signature: o.Signature, Detail: o.Detail, Row: row})
			}
		}
		if checks == nil && !p.suggested { // A host's generator may write more than the plan asks for.
			checks = []lockfile.Check{{Signature: identity.Digest(8, part.Name, row), Detail: part.Digest()[:6], Row: row}}
		}
		p.rows = append(p.rows, checks)
	}
	return p
}

// checks may share its array with the rows.
func (p proposal) checks() []lockfile.Check {
	if len(p.rows) == 1 {
		return p.rows[0]
	}
	return slices.Concat(p.rows...)
}

func (p proposal) overlaps(entry *lockfile.Scenario) bool {
	if entry == nil {
		return false
	}
	has := signatureTest(entry)
	return slices.ContainsFunc(p.rows, func(checks []lockfile.Check) bool { return slices.ContainsFunc(checks, has) })
}

// signatureTest tells whether an entry has the signature of a check. It is for asking many times.
func signatureTest(entry *lockfile.Scenario) func(lockfile.Check) bool {
	const mostSearched = 8
	if len(entry.Checks) <= mostSearched {
		return func(check lockfile.Check) bool { return entry.Has(check.Signature) }
	}
	signatures := signaturesOf(entry)
	return func(check lockfile.Check) bool { return signatures[check.Signature] }
}

func signaturesOf(entries ...*lockfile.Scenario) map[string]bool {
	signatures := map[string]bool{}
	for _, entry := range entries {
		for _, check := range entry.Checks {
			signatures[check.Signature] = true
		}
	}
	return signatures
}

// only keeps the rows with a check that is wanted. It reports false if there is none.
func (p proposal) only(wanted func(lockfile.Check) bool) (proposal, bool) {
	keep := make([]bool, len(p.rows))
	var rows [][]lockfile.Check
	for i, checks := range p.rows {
		if keep[i] = slices.ContainsFunc(checks, wanted); keep[i] {
			rows = append(rows, checks)
		}
	}
	if len(rows) > 0 && len(rows) < len(p.rows) {
		p.Part, p.rows = p.WithRows(keep), rows
	}
	return p, len(rows) > 0
}

func (p proposal) entry(c *lockfile.Criterion) *lockfile.Scenario {
	return &lockfile.Scenario{ID: p.id, Name: p.Name, Seal: p.Seal(c.ID), Prints: p.Prints(), Reading: c.Reading, Checks: slices.Concat(p.rows...), Suggested: p.suggested}
}
