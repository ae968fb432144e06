package testcode

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/syntax"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/scenario/results"
)

// Call is a call of Playwright as it ran.
type Call struct {
	// Stack has the innermost frame first.
	Stack []results.Frame
	// Selector is as in the trace. Locator is used where it is empty.
	Selector string
	Locator  locator.Locator
}

// Place is where a locator is written. It belongs to the [Suite] that gave it.
type Place struct {
	// File and Line are those of the last step's text.
	File string
	Line int
	// Code is the steps as they are written, on one line.
	Code string

	steps []step
}

// Find gives the place of a call's locator.
func (s *Suite) Find(call Call) (Place, error) {
	selector := call.Selector
	if selector == "" {
		selector = call.Locator.Selector("")
	}
	ran := withoutConditions(dataflow.ParseSelector(selector))
	if len(ran) == 0 {
		return Place{}, errors.New("the call has no locator")
	}
	r, err := s.running(call.Stack)
	if err != nil {
		return Place{}, err
	}
	for _, calls := range r.frames {
		var found []Place
		for _, n := range calls {
			found = append(found, s.placesOf(n, r.context, ran)...)
		}
		if len(found) > 0 {
			return slices.MinFunc(found, func(a, b Place) int { return a.unknowns() - b.unknowns() }), nil
		}
	}
	return Place{}, fmt.Errorf("the locator that ran at %s cannot be traced to where it is written: it is put together at run time, or outside the test folder", r.where)
}

// Same lists the places that spell the same locator, beginning with the one given.
func (s *Suite) Same(place Place) []Place {
	var ran []dataflow.Part
	for _, st := range place.steps {
		ran = append(ran, st.ran)
	}
	same := []Place{place}
	for _, file := range s.flow.Files {
		for n := range file.Root.All() {
			for _, other := range s.placesOf(n, dataflow.Context{}, ran) {
				if other.isKnownWhere(place) && !slices.ContainsFunc(same, other.isAt) {
					same = append(same, other)
				}
			}
		}
	}
	return same
}

// placesOf gives the ways in which the locator that a call uses may be the one that ran.
func (s *Suite) placesOf(call *syntax.Node, context dataflow.Context, ran []dataflow.Part) []Place {
	var subjects []*syntax.Node
	switch invocation := s.flow.Invocation(call); {
	case s.flow.Assertion(call).Node != nil:
		subjects = append(subjects, s.flow.Assertion(call).Subject)
	case invocation.Selector != nil:
		subjects = []*syntax.Node{call}
	case invocation.Node != nil && invocation.Effect != dataflow.Narrows:
		subjects = append(subjects, invocation.Receiver)
		if invocation.Method == "dragTo" {
			subjects = append(subjects, invocation.Arguments...)
		}
	}
	var places []Place
	for _, subject := range subjects {
		for _, chain := range s.chains(subject, context, 0) {
			for _, steps := range s.match(chain, ran) {
				places = append(places, placeOf(steps))
			}
		}
	}
	return places
}

func placeOf(steps []step) Place {
	at := steps[len(steps)-1].link.Node
	var code []string
	for i, st := range steps {
		if st.origin.Node != nil && st.ran.By != locator.Nth {
			at = st.origin.Node
		} else if st.ran.By != locator.Nth {
			at = st.link.Node
		}
		if n := st.link.Node; i == 0 || steps[i-1].link.Node != n {
			code = append(code, n.File.Source[st.link.nameStart():n.End])
		}
	}
	return Place{File: at.File.Path, Line: at.File.LineAt(at.End), Code: words.OneLine(strings.Join(code, ".")), steps: steps}
}

// unknowns counts the steps that match only because their text is not known.
func (p Place) unknowns() int {
	count := 0
	for _, st := range p.steps {
		if st.isUnknown() {
			count++
		}
	}
	return count
}

// isKnownWhere tells whether the place has a text of its own for each step that is no parameter in the other.
func (p Place) isKnownWhere(other Place) bool {
	for i, st := range p.steps {
		isLast := i == len(p.steps)-1
		if dataflow.Holes.MatchString(st.written.Value) && (isLast || !other.steps[i].origin.Passed && !other.steps[i].isUnknown()) {
			return false
		}
	}
	return true
}

func (p Place) isAt(other Place) bool {
	return slices.EqualFunc(p.steps, other.steps, func(a, b step) bool {
		return a.link.Node == b.link.Node && a.origin.Node == b.origin.Node
	})
}
