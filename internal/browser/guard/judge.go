package guard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/browser/syntax"
	"github.com/qagen/qagen/internal/lazy"
)

var (
	wholePage = oneOf(`html body \* main document application root app __next __nuxt`)
	container = oneOf(`div section article form table tbody ul ol list nav navigation header banner footer contentinfo aside complementary
		region group dialog generic (.*[-_])?(container|wrapper|page|content|layout|panel|section|card|main|body|root|app|view)`)
	digits = lazy.Regexp(`\d+`)
)

// ruling holds what is known of one relocation.
type ruling struct {
	usage
	was, now facts
	// added and dropped are what only one side demands.
	added, dropped facts
	recorded       bool
	// onlyAwaited is true if each check of presence only precedes an action.
	onlyAwaited bool
	// fewerSteps is true if a step that searched for a parent has gone.
	fewerSteps bool
}

// judge gives the first rule that a new locator breaks, or "".
func (c *checker) judge(r relocation) (Rule, string) {
	j := ruling{usage: r.usage, was: factsOf(r.old), now: factsOf(r.new), recorded: c.Recorded, fewerSteps: searches(r.new) < searches(r.old)}
	j.added, j.dropped = j.now.without(j.was), j.was.without(j.now)
	j.onlyAwaited = c.Recorded && c.onlyAwaited(r, j.dropped)
	for _, rule := range []func() (Rule, string){j.keepsStructure, j.keepsTexts, j.keepsStates, j.avoidsExpected, j.keepsScope, j.keepsCount, j.keepsMeaning, j.keepsTarget, j.canFail} {
		if broken, message := rule(); broken != "" {
			return broken, message
		}
	}
	return "", ""
}

func searches(parts []dataflow.Part) int {
	return len(slices.DeleteFunc(slices.Clone(parts), func(p dataflow.Part) bool { return !p.IsStep() || p.By == locator.Nth || p.By == locator.HasText }))
}

func at(n *syntax.Node) string { return fmt.Sprintf("%s:%d", n.File.Path, n.Line()) }

func (f fact) String() string { return brief(dataflow.Holes.ReplaceAllString(f.value, "…")) }

func (j ruling) keepsStructure() (Rule, string) {
	holes := func(all facts) (found []string) {
		for _, f := range all {
			found = append(found, dataflow.Holes.FindAllString(f.value, -1)...)
		}
		return found
	}
	if added := j.added.of(position); len(added) > 0 {
		return Widened, "the locator now picks an element by its position, " + added[0].String() + ", which hides that it finds several or another"
	}
	if changed := slices.Concat(j.added, j.dropped).of(structure); len(changed) > 0 {
		return Widened, "the locator gains or loses " + changed[0].String()
	}
	for _, hole := range holes(j.was) {
		if !slices.Contains(holes(j.now), hole) {
			return InputChanged, "the locator no longer depends on one of its parameters"
		}
	}
	for _, f := range j.dropped.of(position) {
		if j.isAsserted() && (!j.recorded || f.way == locator.Nth) {
			return Widened, "the position " + f.String() + " is part of what is asserted, and is dropped"
		}
	}
	if len(j.was) == 0 || len(j.now) == 0 {
		return Widened, "the locator gains or loses all of its own steps"
	}
	for _, old := range j.dropped.of(handle) {
		if !j.recorded && slices.ContainsFunc(j.added.of(handle), func(f fact) bool {
			return digits.ReplaceAllString(f.value, "0") == digits.ReplaceAllString(old.value, "0")
		}) {
			return InputChanged, "the number in " + old.String() + " changes, which picks another item"
		}
	}
	return "", ""
}

func (j ruling) keepsStates() (Rule, string) {
	for _, f := range slices.Concat(j.dropped, j.added).of(state) {
		isLevel, isDropped := strings.HasPrefix(f.value, "level="), j.dropped.has(f)
		// An address or a data attribute also names an element, as an ID does.
		isName := f.way == "" && !strings.HasPrefix(f.value, ":") && !strings.HasPrefix(f.value, "aria-") && strings.Contains(f.value, "=") &&
			!stateWord.MatchString(strings.ReplaceAll(f.value, "=", "-"))
		switch {
		case isLevel && (j.recorded || !j.isAsserted() || !j.dropped.has(f) && len(j.dropped.of(state)) == 0):
		case isName && j.recorded && len(j.presence) == 0 && !j.overlapsExpected(f.value[strings.Index(f.value, "=")+1:]):
		case j.isAsserted() && isDropped:
			return ExpectedValue, "the locator demands " + f.String() + " of an element that is asserted on, and that is dropped"
		case j.isAsserted() || f.way == locator.Role || f.value == ":visible" && !isDropped:
			return Widened, "the locator gains or loses the condition " + f.String()
		}
	}
	for _, f := range j.dropped.of(class) {
		word := stateWord.FindStringSubmatch(f.value)
		if word == nil || !j.isAsserted() {
			continue
		}
		isKept := slices.ContainsFunc(j.added, func(f fact) bool { return strings.Contains(strings.ToLower(f.value), strings.ToLower(word[1])) })
		isSwapped := slices.ContainsFunc(j.added.of(class), func(f fact) bool { return stateWord.MatchString(f.value) })
		qualifies := len(j.was.where(func(other fact) bool { return other.level == f.level }).of(class, handle)) > 1
		if !isKept && (!j.recorded || isSwapped || qualifies) {
			return ExpectedValue, "the class " + f.String() + " is a state of an element that is asserted on, and is dropped"
		}
	}
	return "", ""
}

func (j ruling) keepsScope() (Rule, string) {
	hasNewHandle := len(j.now.target().of(handle).without(j.was)) > 0
	vouched := j.recorded && (len(j.presence) == 0 || j.onlyAwaited)
	switch {
	case len(j.added) == 0 && len(j.dropped) > 0 && !vouched:
		return Widened, "the locator only drops " + j.dropped[0].String() + ", so it finds all that it did and more"
	case (j.fewerSteps || len(j.presence) > 0 && j.now.depth() < j.was.depth()) && !vouched && !hasNewHandle:
		return Widened, "the locator no longer searches within " + j.was[0].String()
	}
	return "", ""
}

// keepsCount rejects a filter on a list that is counted, which leaves out the element too many.
func (j ruling) keepsCount() (Rule, string) {
	filters := j.now.target().where(fact.isText).without(j.was)
	if j.counted && j.absence == nil && len(filters) > 0 && len(j.was.target().without(j.now)) == 0 {
		return Widened, "the check at " + at(j.presence[0]) + " would count only the elements with " + filters[0].String()
	}
	return "", ""
}

// keepsMeaning rejects a name or an identifier that says it is another element, unless a record shows otherwise.
func (j ruling) keepsMeaning() (Rule, string) {
	if j.recorded {
		return "", ""
	}
	for _, old := range j.was.target().without(j.now).of(handle, controlName, content) {
		for _, f := range j.now.target().without(j.was).of(old.kind) {
			if !record.Opposed(old.value, f.value) {
				continue
			}
			rule := InputChanged
			if j.isAsserted() {
				rule = ExpectedValue
			}
			return rule, f.String() + " means another element than " + old.String()
		}
	}
	return "", ""
}

func (j ruling) keepsTarget() (Rule, string) {
	for _, f := range j.added.of(tag, role, handle) {
		isAlone := len(j.now.where(func(other fact) bool { return other.level == f.level }).of(handle, class, attribute).without(facts{f})) == 0
		if wholePage.MatchString(f.value) && isAlone && (!j.recorded || j.isAsserted()) || f.value == ".." && j.isAsserted() {
			return Widened, "the locator is moved to " + f.String() + ", which holds more than the element did"
		}
	}
	target, added := j.now.target(), j.now.target().without(j.was.target())
	isVague := len(target.of(tag, role, position)) == len(target)
	switch {
	case j.recorded || len(added) == 0:
	case j.contains != nil && slices.ContainsFunc(added.of(handle, class), isContainer),
		j.contains != nil && len(target.of(handle, class)) == 0 && slices.ContainsFunc(added.of(tag, role), isContainer):
		return Widened, "the text that is checked at " + at(j.contains) + " would be looked for in a container"
	case isVague && len(j.presence) > 0:
		return Widened, "any " + target[0].String() + " would pass the check at " + at(j.presence[0])
	}
	return "", ""
}

func isContainer(f fact) bool { return container.MatchString(f.value) }

func (j ruling) canFail() (Rule, string) {
	switch {
	case j.recorded || j.absence == nil:
		return "", ""
	case j.lost != nil:
		return Vacuous, "what is done with the locator cannot be followed beyond " + at(j.lost) + ", so a wrong one might pass"
	}
	return Vacuous, "the check at " + at(j.absence) + " would pass with a locator that finds nothing, or something else"
}

// onlyAwaited tells whether the checks of a locator's presence are mere waits before it is used.
// The places that a patch changes in the same way count together.
func (c *checker) onlyAwaited(r relocation, dropped facts) bool {
	var actions []*syntax.Node
	for _, other := range c.relocations {
		if slices.EqualFunc(r.old, other.old, samePart) && slices.EqualFunc(r.new, other.new, samePart) {
			actions = append(actions, other.usage.actions...)
		}
	}
	if r.usage.absence != nil || r.usage.counted || r.usage.isScope {
		return false
	}
	return !slices.ContainsFunc(r.usage.presence, func(check *syntax.Node) bool {
		titles := strings.ToLower(strings.Join(c.titlesAround(check), "\n"))
		return slices.ContainsFunc(dropped, func(f fact) bool { return f.isText() && strings.Contains(titles, strings.ToLower(f.value)) }) ||
			!slices.ContainsFunc(actions, func(action *syntax.Node) bool { return routine(action) == routine(check) && action.Start > check.Start })
	})
}

// routine gives the test or the function that holds a node, whatever steps it is in.
func routine(n *syntax.Node) *syntax.Node {
	fn := n.Within(syntax.Func)
	for fn != nil && fn.Parent.Callee() == "step" {
		fn = fn.Within(syntax.Func)
	}
	return cmp.Or(fn, n.File.Root)
}
