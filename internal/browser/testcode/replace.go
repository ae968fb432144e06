package testcode

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/syntax"
)

// parameter is a text with holes, beside what it came to in the run.
type parameter struct {
	written, ran string
	fields       []*syntax.Node
}

// withParameters puts each hole back where the new texts have what filled it.
func withParameters(texts []string, parameters []parameter) ([]string, error) {
	texts = slices.Clone(texts)
	for _, p := range parameters {
		fillings, fits := dataflow.Match(p.written, p.ran)
		for i, hole := range dataflow.Holes.FindAllString(p.written, -1) {
			if !fits || !putHole(texts, fillings[i], hole) {
				return nil, fmt.Errorf("the new locator has no place for the parameter %s, so it would fit only this one call", expression(hole, p.fields, p.fields[0]))
			}
		}
	}
	return texts, nil
}

func putHole(texts []string, filling, hole string) bool {
	whole := regexp.MustCompile(`(?:^|[^\pL\pN\x{FDD0}])(` + regexp.QuoteMeta(strings.ToValidUTF8(filling, "")) + `)(?:$|[^\pL\pN\x{FDD1}])`)
	for i, text := range texts {
		if at := whole.FindStringSubmatchIndex(text); at != nil && filling != "" {
			texts[i] = text[:at[2]] + hole + text[at[3]:]
			return true
		}
	}
	return false
}

// replaceSteps writes some steps anew, within their selector or as calls.
func (s *Suite) replaceSteps(place Place, old []step, to locator.Locator) ([]edit, error) {
	first, last := old[0], old[len(old)-1]
	if first.written.Spelled != "" && first.written.Source == last.written.Source {
		isInline := first.link.Node.Holds(first.origin.Node)
		keepsEngine := !slices.ContainsFunc(to, func(st locator.Step) bool { return st.By != locator.CSS && st.By != first.ran.By })
		edits, err := s.withinSelector(old, to)
		if err == nil && (!isInline || keepsEngine) || first.origin.Passed || first.isUnknown() {
			return edits, err
		}
		if asCalls, callsErr := replaceCalls(place, old, to); callsErr == nil || err != nil {
			return asCalls, callsErr
		}
		return edits, nil
	}
	return replaceCalls(place, old, to)
}

func (s *Suite) withinSelector(old []step, to locator.Locator) ([]edit, error) {
	origin := old[0].origin.Node
	if old[0].isUnknown() {
		return nil, fmt.Errorf("the selector comes from %s, which is not known before the test runs", origin.Text())
	}
	var spelled []string
	for _, st := range to {
		selector, ok := s.selectorOf(st)
		if !ok {
			return nil, fmt.Errorf("the locator is handed on as a selector's text, which cannot spell %s", locator.Locator{st})
		}
		spelled = append(spelled, selector)
	}
	text := dataflow.TextOf(origin)
	var parameters []parameter
	for _, st := range old {
		parameters = append(parameters, parameter{st.written.Value, st.ran.Value, text.Fields})
	}
	spelled, err := withParameters(spelled, parameters)
	if err != nil {
		return nil, err
	}
	var all []string
	for _, part := range dataflow.ParseSelector(text.Value) {
		all = append(all, part.Spelled)
	}
	start := slices.Index(all, old[0].written.Spelled)
	all = slices.Replace(all, start, min(len(all), start+len(old)), spelled...)
	return []edit{replacing(origin, expression(strings.Join(all, " >> "), text.Fields, origin))}, nil
}

func replaceCalls(place Place, old []step, to locator.Locator) ([]edit, error) {
	first, last := old[0].link, old[len(old)-1].link
	if !last.Node.Holds(first.Node) {
		return nil, errors.New("the steps that change are written in different places, and the new locator has another number of them")
	}
	// The other steps of the same calls are written anew too.
	var all []step
	var steps locator.Locator
	for _, st := range place.steps {
		if n := st.link.Node; !last.Node.Holds(n) || !n.Holds(first.Node) {
			continue
		}
		spelled, isWhole := locator.FromSelector(st.ran.Spelled)
		switch i := slices.IndexFunc(old, func(o step) bool { return o.link.Node == st.link.Node && o.ran.Spelled == st.ran.Spelled }); {
		case slices.ContainsFunc(st.written.States, func(state string) bool { return !strings.HasPrefix(state, "level=") }),
			i < 0 && !isWhole, slices.ContainsFunc(st.link.Parts(dataflow.TextOf), func(p dataflow.Part) bool { return p.By == dataflow.Condition }):
			return nil, errors.New("the locator has a condition that the new one would lose")
		case i < 0:
			steps = append(steps, spelled...)
		case i == 0:
			steps = append(steps, to...)
		}
		all = append(all, st)
	}
	code, err := spell(all, steps)
	if err != nil {
		return nil, err
	}
	if last.Selector != nil {
		return asLocatorCall(first, last, code)
	}
	return []edit{{last.Node, first.nameStart(), last.Node.End, code}}, nil
}

// spell writes new steps with the parameters and constants of the old ones.
func spell(old []step, steps locator.Locator) (string, error) {
	near := old[len(old)-1].link.Node
	var texts []string
	var fields []*syntax.Node
	var parameters []parameter
	for _, st := range steps {
		texts = append(texts, st.Value)
	}
	for _, st := range old {
		if st.link.Method == "all" {
			return "", errors.New("the step that drifted is a loop's position")
		}
		if st.written.Source == nil {
			continue
		}
		text := dataflow.TextOf(st.written.Source)
		p := parameter{st.written.Value, st.ran.Value, text.Fields}
		switch isInline := st.link.Node.Holds(st.origin.Node); {
		case !isInline && (st.origin.Passed || slices.Contains(texts, st.ran.Value)):
			p.written = text.Value
		case !isInline && dataflow.Holes.MatchString(p.written):
			return "", fmt.Errorf("the text of %s is put together elsewhere, from parameters that the new locator would lose", st.written.Source.Text())
		}
		parameters, fields = append(parameters, p), append(fields, text.Fields...)
	}
	texts, err := withParameters(texts, parameters)
	if err != nil {
		return "", err
	}
	steps = slices.Clone(steps)
	for i, text := range texts {
		steps[i].Exact = steps[i].Exact || len(old) == len(steps) && old[i].written.Exact
		texts[i] = expression(text, fields, near)
	}
	return calls(steps, texts, near), nil
}

// asLocatorCall turns page.fill(selector, value) into page.getByLabel(...).fill(value).
func asLocatorCall(first, last link, code string) ([]edit, error) {
	call, method := last.Node, last.Node.Callee()
	selector := call.Kid(1)
	switch {
	case !selector.Holds(last.Selector), last.Option("strict") != nil, strings.Contains(method, "$"), strings.HasPrefix(method, "query"):
		return nil, fmt.Errorf("this call of %s needs a selector's text", method)
	case last.Method == "waitForSelector" && !call.Outer().Parent.Is(syntax.Block):
		return nil, fmt.Errorf("the result of %s is used, so it needs a selector's text", method)
	case last.Method == "waitForSelector":
		method = strings.TrimSuffix(strings.TrimSuffix(method, "Selector"), "_selector")
	}
	if len(call.Kids) == 2 {
		return []edit{{call, first.nameStart(), call.End, code + "." + method + "()"}}, nil
	}
	return []edit{{call, first.nameStart(), call.Kid(2).Start, code + "." + method + call.File.Source[call.Kid(0).End:selector.Start]}}, nil
}
