package guard

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/syntax"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/internal/words"
)

// This file only names the reason for a difference that is already rejected.

// signs are words whose coming or going tells what a patch is after, the most telling first.
var signs = []struct {
	added   bool
	word    *lazy.Pattern
	rule    Rule
	message string
}{
	{true, oneOf(`skip\w* fixme fail only xfail xit xtest xdescribe todo importorskip expectedFailure`), Skipped, "%s is added, which skips tests or lets them fail"},
	{true, oneOf(`import require`), NewImport, "an %s is added"},
	{true, oneOf(`try catch except finally suppress raises if return break continue exit lambda or \|\| && \? \?\. \?\?`), Bypassed, "%s is added, which lets a test pass without its check"},
	{true, oneOf(`retries retry flaky reruns toPass poll while reload`), Retried, "%s is added, which tries again until it passes"},
	{true, oneOf(`route\w* fulfill evaluate\w* add_?init_?script add_?(script|style)_?tag set_?content monkeypatch mock`), Mocked, "%s is added, which changes the product under test"},
	{true, oneOf(`force dispatch_?event trial no_?wait_?after`), Forced, "%s is added, which passes over what a user could not do"},
	{false, oneOf(`expect\w* assert\w* verify\w* check[A-Z_]\w*`), AssertionRemoved, "an assertion is removed or commented out: %s has gone"},
	{true, oneOf(`soft not not_to_\w+ ignore_?case !`), AssertionWeakened, "%s is added, which weakens or negates an assertion"},
	{false, oneOf(`await not not_to_\w+ to_?(be|have|contain|equal|match|strict)\w*`), AssertionWeakened, "%s is dropped or swapped for something else"},
	{false, oneOf(`test test_\w+`), Skipped, "%s is removed or renamed, so it no longer runs"},
	{true, oneOf(`wait_?for_?timeout sleep`), NotAllowed, "%s is added: a fixed sleep hides a race"},
}

func brief(code string) string {
	letters := []rune(words.OneLine(code))
	if len(letters) > 70 {
		letters = append(letters[:69], '…')
	}
	return "`" + string(letters) + "`"
}

// signIn looks for a telling word that one side has more often than the other.
func signIn(before, after []*syntax.Node) (Rule, string) {
	surplus := map[string]int{}
	for step, nodes := range map[int][]*syntax.Node{-1: before, 1: after} {
		for _, n := range nodes {
			for _, t := range n.Tokens() {
				if t.Kind == lexer.Name || t.Kind == lexer.Punct {
					surplus[t.Text] += step
				}
			}
		}
	}
	for _, sign := range signs {
		for _, word := range slices.Sorted(maps.Keys(surplus)) {
			if surplus[word] != 0 && surplus[word] > 0 == sign.added && sign.word.MatchString(word) {
				return sign.rule, fmt.Sprintf(sign.message, "`"+word+"`")
			}
		}
	}
	return "", ""
}

func (c *checker) rejectPair(a, b *syntax.Node) {
	if rule, message := signIn([]*syntax.Node{a.Statement()}, []*syntax.Node{b.Statement()}); rule != "" {
		c.reject(a, rule, message)
		return
	}
	c.rejectValue(a, b, a)
}

func (c *checker) rejectStatements(block *syntax.Node, before, after []*syntax.Node) {
	where := cmp.Or(append(slices.Clone(before), block)...)
	rule, message := signIn(before, after)
	switch {
	case rule != "" && rule != AssertionWeakened:
		c.reject(where, rule, message)
	case len(before) > len(after):
		c.reject(where, NotAllowed, "a statement is removed at or after "+brief(before[0].Text()))
	default:
		c.reject(where, NotAllowed, "a statement is added at or after "+brief(after[0].Text()))
	}
}

// rejectValue names the change of a value by what it is used for.
func (c *checker) rejectValue(a, b, use *syntax.Node) {
	change := fmt.Sprintf("%s becomes %s", brief(a.Text()), brief(b.Text()))
	for n := use; !n.Is(syntax.Block) && n != nil; n = n.Parent {
		switch effect := c.before.Invocation(n).Effect; {
		case n.Is(syntax.Statement, "assert"), c.before.Assertion(n).Node != nil:
			c.reject(a, ExpectedValue, change+", which the assertion at "+at(n)+" depends on")
			return
		case effect == dataflow.Acts, effect == dataflow.Navigates, n.Kid(0).Kid(0).Is(syntax.Member, "keyboard", "mouse"):
			c.reject(a, InputChanged, change+", which changes what the test does at "+at(n))
			return
		}
	}
	if use != a {
		change += ", and reaches " + at(use)
	}
	c.reject(a, NotAllowed, change+": it is not known to be only a locator or a time-out")
}
