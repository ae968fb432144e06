package record

import (
	"errors"
	"fmt"
	"slices"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/locator"
)

// Match is the recorded element on a new page.
type Match struct {
	// Locator finds it and nothing else, or for a list all of its members.
	// It starts from the frame that the old locator entered, if any.
	Locator locator.Locator
	// Alternatives do so too, from the best to the worst.
	Alternatives []locator.Locator
	// Confidence runs from 0.5 to 0.99. It ranks matches, and is no probability.
	Confidence float64
	// Evidence has what stayed the same and what changed, one fact each.
	Evidence []string
	Node     *dom.Node
}

// Reason is why no new locator is offered.
type Reason string

// The reasons.
const (
	// Gone means that nothing on the page can be the element.
	Gone Reason = "gone"
	// Ambiguous means that several elements could be.
	Ambiguous Reason = "ambiguous"
	// OtherPage means that the test is not on the recorded page, or that this has not been drawn.
	OtherPage Reason = "other page"
	// StillThere means that the locator is not at fault: its element is hidden, disabled or late, or has another value.
	StillThere Reason = "still there"
	// Changed means that the locator itself checks a text, a number or a state, which no longer holds,
	// or that it now also finds an error message or another row.
	Changed Reason = "changed"
	// Unsure means that an element could be the one, on too little evidence. [Vet] may accept it.
	Unsure Reason = "unsure"
	// NoLocator means that the element was found, and that no robust locator names it.
	NoLocator Reason = "no locator"
)

// Refusal is the error of [Relocate] and [Vet].
type Refusal struct {
	Reason Reason
	// Detail is a sentence for a person. Texts of the page are quoted in it.
	Detail string
}

func (r *Refusal) Error() string { return r.Detail }

func refuse(reason Reason, format string, arguments ...any) error {
	return &Refusal{reason, fmt.Sprintf(format, arguments...)}
}

// Relocate finds an entry's element on the page at a failure. The entry comes from [Record.Lookup]
// or [Observe]. The error is always a [*Refusal].
func Relocate(entry Entry, page *dom.Page) (Match, error) {
	q, err := inquire(entry, page)
	if err != nil {
		return Match{}, err
	}
	return q.relocate()
}

// Displaced finds an entry's element where its call went by a position, and acted on another.
// The browser's word for that one serves, since a selector such as an XPath is not evaluated here.
func Displaced(entry Entry, page *dom.Page, actedOn *dom.Node) (Match, bool) {
	if entry.call == nil || !demandOf(entry.call).positional() {
		return Match{}, false
	}
	q, err := inquire(entry, page)
	if err != nil {
		return Match{}, false
	}
	q.found = []*dom.Node{actedOn}
	match, err := q.relocate()
	return match, err == nil
}

func (q *inquiry) relocate() (Match, error) {
	best, err := q.choose()
	if err := q.locatorAtFault(best); err != nil {
		return Match{}, err
	}
	if err != nil {
		return Match{}, err
	}
	wanted, err := q.accept(best)
	if err != nil {
		return Match{}, err
	}
	locators := q.locatorsFor(best, wanted)
	if len(locators) == 0 {
		return Match{}, refuse(NoLocator, "%s is still there, but only its position or its value tells it from the others", q.target)
	}
	match := q.matchOf(best, locators[0])
	match.Alternatives = locators[1:]
	return match, nil
}

// Vet tells whether someone else's locator finds the entry's element. It has all the objections of
// [Relocate]. For an action, it lets a proposal make up for thin evidence where the element stands
// in the recorded place. The error is always a [*Refusal].
func Vet(entry Entry, page *dom.Page, proposal locator.Locator) (Match, error) {
	q, err := inquire(entry, page)
	if err != nil {
		return Match{}, err
	}
	found, err := q.now.page.Find(proposal)
	switch {
	case err != nil:
		return Match{}, refuse(NoLocator, "%s cannot be checked: %v", proposal, err)
	case len(found) == 0:
		return Match{}, refuse(Gone, "%s finds nothing", proposal)
	case len(found) > 1 && !q.many:
		return Match{}, refuse(Ambiguous, "%s finds %d elements", proposal, len(found))
	}
	best, err := q.choose()
	if err := q.locatorAtFault(best); err != nil {
		return Match{}, err
	}
	proposed := q.candidateFor(subjectOf(found[0], entry.call))
	if best == nil {
		var refusal *Refusal
		if !errors.As(err, &refusal) || refusal.Reason != Unsure || q.reads || !slices.Equal(q.doubtful(), []*candidate{proposed}) {
			return Match{}, q.objectTo(proposed, err)
		}
		best = proposed
	}
	wanted, err := q.accept(best)
	if err != nil {
		return Match{}, err
	}
	if !q.finds(proposal, wanted) {
		return Match{}, q.objectTo(proposed, refuse(Gone, "%s does not find %s, which is now %s", proposal, q.target, best.Element))
	}
	if fault := q.weakens(proposal); fault != "" {
		return Match{}, refuse(Changed, "%s %s", proposal, fault)
	}
	return q.matchOf(best, proposal), nil
}

func (q *inquiry) objectTo(proposed *candidate, otherwise error) error {
	if proposed == nil || proposed.objection == "" {
		return otherwise
	}
	return refuse(Gone, "%s is not the recorded %s: %s", proposed.Element, q.target, proposed.objection)
}

// locatorAtFault refuses where the old locator still does its job. Best may be nil.
func (q *inquiry) locatorAtFault(best *candidate) error {
	switch {
	case len(q.found) == 0, len(q.found) > 1 && !q.many:
		return nil
	case q.many:
		return refuse(StillThere, "the locator still finds %d of the list's elements", len(q.found))
	}
	found := subjectOf(q.found[0], q.entry.call)
	// Among data, a position that holds another of the same kind may be a wrong order, which the test must report.
	if best != nil && best.node != found && !q.reads && (!q.positional() || found.Role() != best.node.Role() || isFixture(best.seen)) {
		return nil // Its id, its name or its position has passed to another element, such as a wrapper.
	}
	if c := q.candidateFor(found); c != nil && c.objection != "" && best == nil && !q.reads {
		return q.objectTo(c, nil)
	}
	return refuse(StillThere, "the locator still finds %s%s", q.now.of(found).Element, conditionOf(found))
}

// isFixture tells a control of the page's own, in a menu, a toolbar or a form, from one that stands for data.
func isFixture(e *seen) bool {
	if e.node.Closest(func(above *dom.Node) bool { return above.Role() == "navigation" || above.Role() == "toolbar" }) != nil {
		return e.Item == "" && !hasDigit(e.Name)
	}
	listed := e.node.Closest(func(above *dom.Node) bool { return isRow(above) || isCard(above) }) != nil
	return e.Item == "" && !listed && (e.kind == field || e.kind == pressable && slices.ContainsFunc(e.name.senses, vocabulary().isAction) && e.Tag != "a")
}

func conditionOf(n *dom.Node) string {
	switch {
	case n.HiddenFromRoles():
		return ", which is hidden"
	case n.Disabled():
		return ", which is disabled"
	}
	return ""
}

// accept holds the element to what the call demands, and gives all that a new locator must find.
func (q *inquiry) accept(best *candidate) ([]*dom.Node, error) {
	if best.Hidden && !q.target.Hidden || !q.reads && best.node.Disabled() || best.node.HiddenFromRoles() && !best.Hidden && best.kind != content {
		return nil, refuse(StillThere, "the page still has %s%s", best.Element, conditionOf(best.node))
	}
	for _, label := range [][2]string{{q.target.Name, best.Name}, {q.target.Section.Name, best.Section.Name}} {
		if label[0] != label[1] && relate(meaningOf(label[0]), meaningOf(label[1])) >= extended {
			q.labels = append(q.labels, label[0])
		}
	}
	if unmet := q.unmet(q.target, best.seen); unmet != "" {
		return nil, refuse(Changed, "%s", unmet)
	}
	if intruder := q.intruder(best); intruder != "" {
		return nil, refuse(Changed, "%s", intruder)
	}
	if q.checksState() {
		return nil, refuse(Changed, "the locator asks for a state or has a filter, which a new one would drop")
	}
	if !q.many {
		return []*dom.Node{best.node}, nil
	}
	if q.entry.List {
		return counterparts(best.node), nil
	}
	if q.entry.Several {
		return nil, refuse(Ambiguous, "the locator picked some of a list's elements, and nothing tells which it would pick now")
	}
	return []*dom.Node{best.node}, nil
}
