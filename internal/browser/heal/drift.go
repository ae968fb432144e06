package heal

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/record"
)

const howToRecord = "Nothing is guessed. A passing 'qagen run' records what each locator finds in " + record.File +
	": run one on a version of the application that the test passes on, and commit that file."

// byRecord holds the page against what the locator found when the test last passed. It gives
// nil where the locator is not in question. That of an assertion which found its element never
// is: a wrong value must not send it to where the right one stands.
func (s *scene) byRecord() *diagnosis {
	if s.call == nil || s.call.Selector == "" {
		return nil
	}
	problem := s.target() + " finds nothing"
	switch {
	case s.foundSeveral():
		problem = s.target() + " finds several elements"
	case s.foundNothing():
	case s.call.Assertion != nil || s.logged("action done"):
		return nil
	default:
		problem = s.target() + " finds another element"
	}
	lost := s.foundSeveral() || s.foundNothing()
	entry, recorded := s.recall(s.call, s.page)
	switch {
	case !recorded && !lost:
		return nil
	case s.page == nil:
		return &diagnosis{class: Unknown, cause: problem, evidence: []string{s.blind}, advice: "Run the test again with 'qagen heal', for a whole trace."}
	case !recorded:
		return &diagnosis{class: Locator, confidence: 0.4, cause: problem + ", and there is no record of what it found", advice: howToRecord}
	}
	match, err := record.Relocate(entry, s.page)
	refusal, refused := errors.AsType[*record.Refusal](err)
	switch {
	case !refused:
		cause := fmt.Sprintf("%s, but %s is still on the page", problem, nameOf(entry.Element))
		return &diagnosis{class: Locator, confidence: match.Confidence, cause: cause, evidence: match.Evidence, match: &match, entry: &entry}
	case !lost:
		return nil
	}
	return byRefusal(refusal, problem, entry)
}

// byEarlierAction finds an action that went by position, and so succeeded on the wrong element.
func (s *scene) byEarlierAction() *diagnosis {
	for _, call := range s.trace.Calls {
		if call == s.call {
			break
		}
		if call.Selector == "" || call.Assertion != nil || call.Error != "" {
			continue
		}
		page, found := s.trace.Found(call)
		entry, recorded := s.recall(call, page)
		if len(found) != 1 || !recorded {
			continue
		}
		if match, displaced := record.Displaced(entry, page, found[0]); displaced {
			then := *s
			then.call, then.page = call, page
			return &diagnosis{
				class: Locator, confidence: match.Confidence, match: &match, entry: &entry, scene: &then,
				cause:    fmt.Sprintf("%s finds another element, but %s is still on the page", then.target(), nameOf(entry.Element)),
				evidence: append(match.Evidence, "then "+s.symptom()),
			}
		}
	}
	return nil
}

func byRefusal(refusal *record.Refusal, problem string, entry record.Entry) *diagnosis {
	d := &diagnosis{class: ProductBug, confidence: 0.85, cause: refusal.Detail, evidence: []string{problem}}
	switch refusal.Reason {
	case record.OtherPage:
		d.confidence = 0.6
	case record.Unsure, record.NoLocator, record.Ambiguous:
		d.class, d.confidence, d.cause, d.evidence = Locator, 0.5, problem, []string{refusal.Detail}
		d.advice = "See for yourself whether it is the same element, and mend the locator by hand."
		if refusal.Reason != record.Ambiguous {
			d.entry = &entry
		}
	}
	return d
}

// isUnaffected tells that a fault is not what changed the element: the test acts on it or checks
// its value, so that a trial decides, or else it still says what it did. An error message that
// stands in the place of a confirmation is none of these.
func (s *scene) isUnaffected(drift *diagnosis) bool {
	if s.call.Assertion == nil && !slices.Contains(instantReads, s.call.Method) && s.call.Method != "waitForSelector" {
		return true
	}
	now, then := record.Observe(s.call, []*dom.Node{drift.match.Node}).Element, drift.entry.Element
	return s.call.Assertion != nil && len(s.call.Assertion.Expected) > 0 || now.Text == then.Text && now.Name == then.Name
}

// nameOf calls an element by its kind where it has no name, since its id may be just what has changed,
// and where its name is all the cells of a row.
func nameOf(element record.Element) string {
	if element.Name == "" && element.Item == "" || element.Role == "row" {
		return "the " + cmp.Or(element.Role, "<"+element.Tag+">") + " element"
	}
	return element.String()
}
