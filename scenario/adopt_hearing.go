package scenario

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/words"
)

// hearing is the judging of one written scenario. It changes nothing in its adoption.
type hearing struct {
	*adoption
	// rows has the obligations of each row, or of a plain scenario.
	rows   [][]*demand
	faults []Fault
	// holders and gists are the adoption's as they will be if the scenario passes.
	holders, gists map[string]string
}

func (a *adoption) hear(s Scenario, inherited []string) *hearing {
	h := &hearing{adoption: a, holders: map[string]string{}}
	rows := s.Expand()
	if len(rows) == 0 {
		h.add(s, Fault{Code: Malformed, Message: "its Examples have no rows"})
	}
	var named []*demand
	for _, row := range rows {
		// The nearest tags outrank those above them.
		own, candidates := h.place(row, row.Tags)
		if len(candidates) == 0 {
			own, candidates = h.place(row, inherited)
		}
		if slices.ContainsFunc(h.faults, func(fault Fault) bool { return fault.Code == UnknownID }) {
			return h // A guess at what it was meant for would mislead.
		}
		if len(candidates) == 0 {
			candidates = h.planned(h.index.scopes...)
		}
		named = append(named, own...)
		if s.Examples == nil && len(own) > 0 {
			h.hearNamed(row, own)
		} else {
			h.hearAmong(row, candidates)
		}
	}
	for _, d := range named {
		if len(h.faults) == 0 && h.holders[d.ID] == "" {
			h.add(s, *d.fault(MissingValue, fmt.Sprintf("it is tagged with this obligation (%s), and no row meets it", d.Summary)))
		}
	}
	all := slices.Concat(h.rows...)
	if at := slices.IndexFunc(all, func(d *demand) bool { return d.Criterion != all[0].Criterion }); at >= 0 {
		h.add(s, Fault{Code: Malformed, Message: fmt.Sprintf("it tests both %s and %s; write a scenario for each", all[0].Criterion, all[at].Criterion)})
	}
	return h
}

// add takes each fault once, since the rows of an outline share most of theirs.
func (h *hearing) add(row Scenario, faults ...Fault) {
	for _, fault := range faults {
		if !slices.ContainsFunc(h.faults, func(earlier Fault) bool { return earlier.Message == fault.Message }) {
			fault.Scenario, fault.Source = row.Name, row.Source
			h.faults = append(h.faults, fault)
		}
	}
}

// place gives the obligations that tags name, and all of their criteria, or else of the requirements that they name.
func (h *hearing) place(row Scenario, tags []string) (named, candidates []*demand) {
	var criteria []string
	var scopes []*scope
	for _, tag := range tags {
		switch d, s := h.index.demands[tag], h.index.scopeOf[tag]; {
		case d != nil && h.isPlanned(d):
			if !slices.Contains(named, d) {
				named, criteria, scopes = append(named, d), append(criteria, d.Criterion), append(scopes, d.scope)
			}
		case s != nil && len(h.planned(s)) > 0 && s.ID == tag:
			scopes = append(scopes, s)
		case s != nil && slices.ContainsFunc(h.planned(s), func(d *demand) bool { return d.Criterion == tag }):
			criteria, scopes = append(criteria, tag), append(scopes, s)
		case d != nil, s != nil:
			h.add(row, Fault{Code: UnknownID, Message: fmt.Sprintf("the plan has nothing to test for @%s: it has only a question, or was left out", tag)})
		case strings.HasPrefix(tag, "O-"), h.families[familyOf(tag)]:
			h.add(row, Fault{Code: UnknownID, Message: fmt.Sprintf("the plan has no @%s; take the ID from the plan as it is now", tag)})
		}
	}
	candidates = h.planned(slices.DeleteFunc(slices.Clone(h.index.scopes), func(s *scope) bool { return !slices.Contains(scopes, s) })...)
	return named, slices.DeleteFunc(candidates, func(d *demand) bool { return len(criteria) > 0 && !slices.Contains(criteria, d.Criterion) })
}

func (a *adoption) isPlanned(d *demand) bool { return a.drafts[d.ID].ID != "" }

func (a *adoption) planned(scopes ...*scope) []*demand {
	var demands []*demand
	for _, s := range scopes {
		demands = append(demands, s.demands...)
	}
	return slices.DeleteFunc(demands, func(d *demand) bool { return !a.isPlanned(d) })
}

// familyOf gives "REG-" for "REG-1.2", and "" for what ends in no number or is only one.
func familyOf(id string) string {
	stem := strings.TrimRight(id, "0123456789.-")
	if at := strings.IndexAny(id[len(stem):], "0123456789"); at >= 0 {
		return id[:len(stem)+at]
	}
	return ""
}

// caseFor gives a row as it will run in the feature of the obligations, and held to them.
func caseFor(row Scenario, demands ...*demand) Case {
	s := demands[0].scope
	row.Steps, row.Tags, row.Criterion, row.Obligations = s.withoutBackground(row.Steps), nil, demands[0].Criterion, idsOf(demands)
	return Feature{Requirement: s.ID, Background: stepsOf(coverage.Sketch{Steps: s.background})}.caseOf(Rule{}, row)
}

// hearAmong holds a row to the obligation that it meets and is most like. If it meets none,
// it is held to the one that it was probably meant for, and so learns what it lacks.
func (h *hearing) hearAmong(row Scenario, candidates []*demand) {
	if len(candidates) == 0 {
		h.add(row, Fault{Code: UnknownID, Message: "the plan has no obligations"})
		return
	}
	readings := map[*scope]caseReading{}
	lack := func(d *demand) *Fault {
		if _, found := readings[d.scope]; !found {
			readings[d.scope] = readCase(caseFor(row, d), d.scope.language)
		}
		return d.unmetBy(readings[d.scope])
	}
	ranked := likeliest(row.Steps, candidates)
	isKin := func(d *demand) bool { return d.Criterion == ranked[0].Criterion }
	for _, suits := range []func(*demand) bool{
		func(d *demand) bool { return h.drafts[d.ID].Name == row.Name && h.holderOf(d) == "" && lack(d) == nil },
		func(d *demand) bool { return h.holderOf(d) == "" && lack(d) == nil },
		func(d *demand) bool { return lack(d) == nil },
		func(d *demand) bool { return isKin(d) && (lack(d).Code == Reversed || lack(d).Code == MissingOutcome) },
	} {
		if at := slices.IndexFunc(ranked, suits); at >= 0 {
			h.hearNamed(row, ranked[at:at+1])
			return
		}
	}
	var summaries []string
	for _, d := range candidates {
		if isKin(d) {
			summaries = append(summaries, strconv.Quote(d.Summary))
		}
	}
	if len(summaries) > 1 {
		message := fmt.Sprintf("it sets up none of the obligations of %s, which are %s; mend it, or leave it out", ranked[0].Criterion, words.Some(summaries, 6))
		h.add(row, Fault{Code: MissingCondition, Message: message})
	}
	at := slices.IndexFunc(ranked, func(d *demand) bool { return isKin(d) && d.unmetOutcome(readings[d.scope].whole) == nil })
	h.hearNamed(row, []*demand{ranked[max(at, 0)]})
}

func (h *hearing) holderOf(d *demand) string {
	return cmp.Or(h.holders[d.ID], h.adoption.holders[d.ID])
}

func (h *hearing) hearNamed(row Scenario, demands []*demand) {
	first, c := demands[0], caseFor(row, demands...)
	if h.rows = append(h.rows, demands); h.gists == nil {
		h.gists = map[string]string{}
		maps.Copy(h.gists, h.adoption.gists[first.scope])
	}
	read, draft := readCase(c, first.scope.language), h.drafts[first.ID]
	met, faults := h.index.verifyCase(c, first.scope.language, h.gists)
	switch {
	case len(demands) == 1 && first.isSketchedBy(read) && strings.TrimSpace(row.Name) != "":
		faults = nil // The engine's own steps are beyond doubt.
	case first.scope.hasFixedWords(first.Criterion):
		faults = []Fault{*first.fault(Malformed, "its steps must be those of the draft, word for word: the author wrote them, or a runner reads them")}
	default:
		faults = slices.Concat(faults, read.styleFaults(first.scope), first.scope.formFaults(row, draft))
	}
	for _, d := range demands {
		if holder := h.holderOf(d); holder != "" && slices.Contains(met, d.ID) {
			faults = []Fault{*d.fault(Duplicate, fmt.Sprintf("%q already meets this obligation (%s)", holder, d.Summary))}
		} else if slices.Contains(met, d.ID) {
			h.holders[d.ID] = cmp.Or(row.Name, d.ID)
		}
	}
	if len(faults) == 0 && row.Name != draft.Name && !first.scope.hasFixedWords(first.Criterion) && read.isMisnamed(first.scope) {
		faults = []Fault{{Code: Malformed, Message: "its name says what its steps do not: another number, a quotation, or the opposite outcome"}}
	}
	if strings.ContainsFunc(row.Name, isUnprintable) && row.Name != draft.Name {
		faults = append(faults, Fault{Code: Malformed, Message: "its name has a control character"})
	}
	h.add(row, faults...)
}

// formFaults finds what a row has lost of its draft's form, and text that no step should have.
func (s *scope) formFaults(row, draft Scenario) []Fault {
	var faults []Fault
	add := func(message string) { faults = append(faults, Fault{Code: Malformed, Message: message}) }
	if hasWhen(draft) && !hasWhen(row) {
		add("it has no When step")
	}
	for _, step := range row.Steps {
		if strings.ContainsFunc(step.Text, isUnprintable) {
			add("a step has a control character")
		}
		for _, mark := range placeholder.FindAllString(step.Text, -1) {
			if !s.source().Contains(mark) {
				add(fmt.Sprintf("%s is no column of its Examples", mark))
			}
		}
	}
	return faults
}
