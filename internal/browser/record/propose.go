package record

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/selector"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lists"
)

// locatorsFor gives the few best locators that find the wanted elements and no others.
func (q *inquiry) locatorsFor(c *candidate, wanted []*dom.Node) []locator.Locator {
	const most, enough = 8, 100
	if len(wanted) == 0 {
		return nil
	}
	original, _ := locator.FromSelector(q.selector)
	robust, brittle := q.stepsFor(c.node, original)
	robustScopes, brittleScopes := q.scopesOf(c)
	if item := q.now.itemOf(c.node, c.Name); item.node == c.node && !q.many {
		key := []string{q.shownAs(c.node, item.name)}
		robust, brittle = filtered(robust, key, false), filtered(brittle, key, false)
	}
	var tries []locator.Locator
	for _, steps := range [][]locator.Locator{robust, brittle} {
		tries = append(tries, repairs(original, steps, robustScopes)...)
		// An element of a row stays tied to that row, though it may be the only one today.
		if c.Item == "" || len(original) < 2 {
			tries = append(tries, steps...)
		}
		tries = slices.Concat(tries, scoped(robustScopes, steps), repairs(original, nil, brittleScopes), scoped(brittleScopes, steps))
	}
	var found []locator.Locator
	tried := 0
	for _, try := range slices.Concat(tries, robust, brittle, besideCaption(c), throughWrappers(original)) {
		// Once there is a locator, it is not worth a long search for more.
		if tried++; len(found) == most || len(found) > 0 && tried > enough {
			break
		}
		known := slices.ContainsFunc(found, func(l locator.Locator) bool { return slices.Equal(l, try) })
		repeats := len(try) > 1 && try[len(try)-1].By == locator.HasText && try[len(try)-1].Value == try[len(try)-2].Value
		if !known && !repeats && !slices.Equal(try, original) && q.weakens(try) == "" && q.finds(try, wanted) {
			found = append(found, try)
		}
	}
	return found
}

func scoped(scopes, steps []locator.Locator) []locator.Locator {
	var chains []locator.Locator
	for _, scope := range scopes {
		for _, step := range steps {
			chains = append(chains, slices.Concat(scope, step))
		}
	}
	return chains
}

// repairs gives the original chain with one of its steps replaced, or with its scope replaced.
func repairs(original locator.Locator, steps, scopes []locator.Locator) []locator.Locator {
	last := len(original) - 1
	for last > 0 && (original[last].By == locator.Nth || original[last].By == locator.HasText) {
		last--
	}
	if len(original) < 2 || slices.ContainsFunc(original, func(s locator.Step) bool {
		return s.By == locator.CSS && (placeInCSS.MatchString(s.Value) || strings.Contains(s.Value, "/"))
	}) {
		return nil
	}
	var tries []locator.Locator
	for _, step := range steps {
		tries = append(tries, slices.Concat(original[:last], step, original[last+1:]))
	}
	for i := range last {
		for _, scope := range scopes {
			if original[i].By != locator.HasText && original[i].By != locator.Nth {
				tries = append(tries, slices.Concat(original[:i], scope[:1], original[i+1:]))
			}
		}
	}
	return tries
}

func (q *inquiry) finds(l locator.Locator, wanted []*dom.Node) bool {
	found, err := q.now.page.Find(l)
	return err == nil && slices.EqualFunc(found, wanted, func(a, b *dom.Node) bool {
		return a == b || subjectOf(a, q.entry.call) == b || !q.many && !isControl(b) && b.Contains(a) && a.Text() == b.Text() && a.Text() != ""
	})
}

// weakens says how a locator would make the test check less than it does, or gives "".
func (q *inquiry) weakens(l locator.Locator) string {
	original, _ := locator.FromSelector(q.selector)
	proposed := demand{}
	proposed.parts, _ = selector.Parse(l.Selector(q.now.page.TestIDAttribute)) // One that cannot be read finds nothing.
	own, around := q.texts()
	newOwn, newAround := proposed.texts()
	named := slices.Concat(newOwn, newAround)
	for _, text := range named {
		isOld := slices.ContainsFunc(slices.Concat(own, around), func(old *selector.Pattern) bool { return old.Value == text.Value })
		if !isOld && q.readsText && q.holdsExpected(text.Value) {
			return "finds the element by the value that the test expects"
		}
	}
	if proposed.positional() && !slices.ContainsFunc(l, func(s locator.Step) bool { return s.By == locator.Nth && slices.Contains(original, s) }) {
		return "finds the element by its position"
	}
	if !q.reads {
		return ""
	}
	if q.target.kind != content {
		own = nil
	}
	for _, text := range slices.Concat(own, around) {
		if !slices.ContainsFunc(named, func(now *selector.Pattern) bool {
			return text.Matches(now.Value) && (now.Exact || !text.Exact || slices.Contains(around, text))
		}) {
			return "no longer checks the text " + selector.Quote(q.now.page.Mask(text.Value))
		}
	}
	if len(lists.Without(q.states(), proposed.states())) > 0 {
		return "no longer checks the element's state"
	}
	if at := slices.IndexFunc(original, func(s locator.Step) bool { return s.By == locator.Nth }); at >= 0 && !slices.Contains(l, original[at]) {
		return "no longer checks the element's position"
	}
	return ""
}

// stepsFor gives the ways to name an element. The robust ones come in the original's style first.
func (q *inquiry) stepsFor(n *dom.Node, original locator.Locator) (robust, brittle []locator.Locator) {
	add := func(step locator.Step) {
		if !lasts(step.Value) {
			return
		}
		// A bare "2" is part of too many other names.
		if step.By == locator.TestID || strings.ContainsFunc(step.Value, unicode.IsLetter) {
			robust = append(robust, locator.Locator{step})
		}
		if step.By != locator.TestID {
			step.Exact = true
			robust = append(robust, locator.Locator{step})
		}
	}
	role, isContent := n.Role(), !isControl(n)
	if name := n.Name(); role != "" && (!isContent || name != n.Text() && !isRow(n) && !isCell(n) || !q.readsText && role == "heading") {
		add(locator.Step{By: locator.Role, Role: role, Value: steady(name, q.selector)})
		add(locator.Step{By: locator.Role, Role: role, Value: name})
	}
	if n.InputType() == "password" {
		robust = nil // ARIA gives it no role, so people find it by its label.
	}
	for _, label := range n.Labels() {
		if !strings.Contains(label, n.Text()) || n.Text() == "" {
			add(locator.Step{By: locator.Label, Value: strings.TrimRight(label, ": *")})
		} else {
			add(locator.Step{By: locator.Label, Value: n.Name()})
		}
	}
	add(locator.Step{By: locator.TestID, Value: n.Attr(n.Page().TestIDAttribute)})
	add(locator.Step{By: locator.Placeholder, Value: n.Attr("placeholder")})
	add(locator.Step{By: locator.AltText, Value: n.Attr("alt")})
	if kindOf(n) == pressable || isContent && !q.reads {
		add(locator.Step{By: locator.Text, Value: n.Text()})
	}
	add(locator.Step{By: locator.Title, Value: n.Attr("title")})
	if len(original) > 0 {
		style := original[len(original)-1]
		rank := func(l locator.Locator) int { return count(l[0].By != style.By, style.Exact && !l[0].Exact) }
		slices.SortStableFunc(robust, func(a, b locator.Locator) int { return cmp.Compare(rank(a), rank(b)) })
	}
	plain := locator.Locator{{By: locator.Role, Role: role}}
	if singularRole(n) == role && role != "" || isRow(n) {
		robust = append(robust, plain)
	}
	brittle = cssFor(n)
	if role != "" {
		brittle = append(brittle, plain)
	}
	if own, _ := q.texts(); len(own) > 0 && isContent && q.reads {
		return withText(robust, own[0], role), withText(brittle, own[0], "")
	}
	return robust, brittle
}

var counter = lazy.Regexp(`\s*\(\d+\)$|\s+\d+$`)

// steady drops a count from the end of a name, unless the old selector had a number too.
func steady(name, original string) string {
	if hasDigit(original) {
		return name
	}
	return counter.ReplaceAllString(name, "")
}

// withText gives ways that still check the text which the old locator did.
func withText(steps []locator.Locator, text *selector.Pattern, role string) []locator.Locator {
	if text.Regexp != nil {
		return nil
	}
	var ways []locator.Locator
	for _, exact := range []bool{text.Exact, true} {
		if role == "heading" || role == "cell" {
			ways = append(ways, locator.Locator{{By: locator.Role, Role: role, Value: text.Value, Exact: exact}})
		}
		ways = append(ways, locator.Locator{{By: locator.Text, Value: text.Value, Exact: exact}})
	}
	for _, step := range steps {
		ways = append(ways, step, append(slices.Clone(step), locator.Step{By: locator.HasText, Value: text.Value}),
			append(slices.Clone(step), locator.Step{By: locator.Text, Value: text.Value, Exact: text.Exact}))
	}
	return ways
}
