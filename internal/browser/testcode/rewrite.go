package testcode

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/locator"
)

// Rewrite makes the places spell another locator, and gives the files that change. It edits only
// the steps that differ, where their text is written, and keeps their parameters. Each edited
// statement gets the comment "HYPOTHESIS: ..." in place of any earlier one.
//
// Steps that a [locator.Locator] cannot hold, such as frames, stay as they are. A regular
// expression stays if it matches the new step's text.
func (s *Suite) Rewrite(to locator.Locator, hypothesis string, places ...Place) (Files, error) {
	if len(to) == 0 || len(places) == 0 {
		return nil, errors.New("there is no new locator, or no place for it")
	}
	if slices.ContainsFunc(to, func(st locator.Step) bool { return strings.ContainsAny(st.Value+st.Role, "\uFDD0\uFDD1") }) {
		return nil, errors.New("the new locator holds a code point that is no character")
	}
	var edits []edit
	for _, place := range places {
		own, err := s.rewrite(place, to)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", place.File, place.Line, err)
		}
		edits = append(edits, own...)
	}
	return apply(edits, hypothesis)
}

func (s *Suite) rewrite(place Place, to locator.Locator) ([]edit, error) {
	old := slices.DeleteFunc(slices.Clone(place.steps), func(st step) bool { return !st.ran.IsStep() })
	var kept struct{ head, tail int }
	for kept.head < min(len(old), len(to)) && covers(old[kept.head].ran, to[kept.head]) {
		kept.head++
	}
	for kept.head+kept.tail < min(len(old), len(to)) && covers(old[len(old)-1-kept.tail].ran, to[len(to)-1-kept.tail]) {
		kept.tail++
	}
	switch {
	case len(old) == 0:
		return nil, errors.New("the locator has no step that can be rewritten")
	case len(old) == len(to) && kept.head == len(old):
		return nil, errors.New("the locator is already written so")
	case kept.head+kept.tail < min(len(old), len(to)):
	case kept.tail > 0:
		// A step comes or goes, so its neighbour is written anew with it.
		kept.tail--
	default:
		kept.head--
	}
	old, to = old[kept.head:len(old)-kept.tail], to[kept.head:len(to)-kept.tail]
	if len(old) != len(to) || len(old) > 1 && old[0].link.Node == old[1].link.Node {
		return s.replaceSteps(place, old, to)
	}
	var edits []edit
	for i, st := range old {
		if covers(st.ran, to[i]) {
			continue
		}
		own, err := s.rewriteStep(place, st, to[i])
		if err != nil {
			return nil, err
		}
		edits = append(edits, own...)
	}
	return edits, nil
}

// covers tells whether a step that ran needs no edit to be the new one.
func covers(ran dataflow.Part, to locator.Step) bool {
	if spelled, ok := locator.FromSelector(ran.Spelled); ok && len(spelled) == 1 && spelled[0] == to {
		return true
	}
	switch {
	case ran.By != to.By || ran.Role != to.Role:
		return false
	case ran.By == locator.Nth:
		return ran.Value == strconv.Itoa(to.Index)
	case ran.Regexp:
		end := strings.LastIndex(ran.Value, "/")
		pattern := ran.Value[1:end]
		if strings.Contains(ran.Value[end:], "i") {
			pattern = "(?i)" + pattern
		}
		matches, err := regexp.MatchString(pattern, to.Value)
		return to.Value == ran.Value || err == nil && matches
	}
	return ran.Value == to.Value && (ran.Exact || !to.Exact || to.Value == "" || to.By == locator.CSS || to.By == locator.TestID)
}

func (s *Suite) rewriteStep(place Place, st step, to locator.Step) ([]edit, error) {
	sameWay := st.written.By == to.By && st.ran.Role == to.Role && to.Value != "" && st.written.Source != nil
	if !sameWay || st.written.Spelled != "" && st.written.Spelled != dataflow.TextOf(st.origin.Node).Value || st.written.Spelled != "" && to.By != locator.CSS {
		return s.replaceSteps(place, []step{st}, locator.Locator{to})
	}
	var edits []edit
	if st.ran.Value != to.Value {
		var err error
		if edits, err = s.setText(st, to.Value); err != nil {
			return nil, err
		}
	}
	// A helper's other callers may rely on its loose match.
	takesExact := to.By != locator.CSS && to.By != locator.TestID && to.By != locator.HasText
	if to.Exact && !st.written.Exact && takesExact && (!st.origin.Passed || len(edits) == 0) {
		yes := "true"
		if st.link.Node.File.Python {
			yes = "True"
		}
		edits = append(edits, withOption(st.link, "exact", yes))
	}
	return edits, nil
}

// setText gives a step another text, where that is written.
func (s *Suite) setText(st step, value string) ([]edit, error) {
	origin := st.origin.Node
	fields := dataflow.TextOf(origin).Fields
	was, _ := dataflow.Match(st.written.Value, st.ran.Value)
	now, fitsTemplate := dataflow.Match(st.written.Value, value)
	switch {
	case st.isUnknown():
		return nil, fmt.Errorf("the text that drifted comes from %s, which is not known before the test runs", origin.Text())
	case fitsTemplate && len(was) == len(fields) && len(fields) > 0:
		var edits []edit
		for i, field := range fields {
			if was[i] == now[i] {
				continue
			}
			values := s.flow.Values(field, st.origin.Context)
			at := slices.IndexFunc(values, func(v dataflow.Value) bool { return dataflow.TextOf(v.Node).Value == was[i] })
			if at < 0 {
				return nil, fmt.Errorf("the text that drifted comes from %s, which is not known before the test runs", field.Text())
			}
			edits = append(edits, replacing(values[at].Node, expression(now[i], nil, values[at].Node)))
		}
		return edits, nil
	}
	texts, err := withParameters([]string{value}, []parameter{{st.written.Value, st.ran.Value, fields}})
	if err != nil {
		return nil, err
	}
	return []edit{replacing(origin, expression(texts[0], fields, origin))}, nil
}
