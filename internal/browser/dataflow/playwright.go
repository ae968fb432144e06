package dataflow

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/syntax"
	"github.com/qagen/qagen/internal/lazy"
)

// Effect is what one of Playwright's methods does with a locator.
type Effect int

// The effects. The zero value is that of any other method.
const (
	// Narrows gives another locator.
	Narrows Effect = iota + 1
	// Acts needs the element, and does something to it.
	Acts
	// Reads needs the element, and gives something of it.
	Reads
	// Probes tells whether or how often the element is there.
	Probes
	// Waits waits for the element to come or go.
	Waits
	// Navigates takes no locator, and waits for a page.
	Navigates
)

var effects = effectsByMethod()

var (
	// pageName matches what a page or a frame is called. On a locator, the same methods take no selector.
	pageName      = lazy.Regexp(`(?i)(page|frame|popup|tab|window|driver|^p)\d*$`)
	takesSelector = lazy.Regexp(`^(click|dblclick|tap|fill|type|press|check|uncheck|set\w+|selectOption|hover|focus|dispatchEvent|textContent|in\w+|getAttribute|is\w+)$`)
	needsSelector = lazy.Regexp(`^\$|Selector`)
)

// valueCount is the number of positional arguments that a locator's method takes. On a page, a selector comes before them.
var valueCount = map[string]int{
	"fill": 1, "type": 1, "press": 1, "selectOption": 1, "setInputFiles": 1, "setChecked": 1, "getAttribute": 1, "dispatchEvent": 1,
}

func effectsByMethod() map[string]Effect {
	table := map[string]Effect{}
	for effect, methods := range map[Effect]string{
		Narrows: `locator getByRole getByLabel getByTestId getByText getByPlaceholder getByAltText getByTitle
			filter first last nth and or frameLocator contentFrame describe`,
		Acts: `click dblclick tap fill type press pressSequentially check uncheck setChecked selectOption selectText setInputFiles
			hover focus blur clear dragTo dispatchEvent scrollIntoViewIfNeeded highlight screenshot`,
		Reads:     "textContent innerText innerHTML innerHtml inputValue getAttribute isChecked isEnabled isDisabled isEditable boundingBox ariaSnapshot evaluate",
		Probes:    "isVisible isHidden count all allTextContents allInnerTexts elementHandles evaluateAll $ $$ querySelector querySelectorAll",
		Waits:     "waitFor waitForSelector",
		Navigates: "goto reload goBack goForward waitForURL waitForUrl waitForLoadState waitForNavigation waitForResponse waitForRequest waitForEvent",
	} {
		for method := range strings.FieldsSeq(methods) {
			table[method] = effect
		}
	}
	return table
}

func isPlaywrights(name string) bool { return effects[Camel(name)] != 0 }

// Camel gives a name of Python's as TypeScript spells it.
func Camel(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '_' })
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "")
}

// Invocation is a call of a method, taken apart in the same way for both languages.
type Invocation struct {
	// Node is the call or, for Python's "first" and its kin, the property.
	Node, Receiver *syntax.Node
	// Method is spelled as in TypeScript.
	Method string
	Effect Effect
	// Selector is the first argument of a page's method that takes one, as in page.click('#save').
	Selector *syntax.Node
	// Arguments are the other positional ones. Options are the keywords, or the members of a last object.
	Arguments, Options []*syntax.Node
}

// Invocation reads a call of a method that is not the suite's own. For anything else, its Node is nil.
func (s *Suite) Invocation(n *syntax.Node) Invocation {
	if n.Is(syntax.Member, "first", "last", "content_frame") && n.File.Python && len(s.definitions(n)) == 0 {
		return Invocation{Node: n, Receiver: n.Kid(0), Method: Camel(n.Name), Effect: Narrows}
	}
	if !n.Is(syntax.Call, "") || !n.Kid(0).Is(syntax.Member) || len(s.callees(n)) > 0 {
		return Invocation{}
	}
	return invocationOf(n)
}

func invocationOf(n *syntax.Node) Invocation {
	call := Invocation{Node: n, Receiver: n.Kid(0).Kid(0), Method: Camel(n.Callee())}
	if !call.Receiver.Is(syntax.Member, "keyboard", "mouse", "touchscreen") {
		call.Effect = effects[call.Method]
	}
	for _, argument := range n.Kids[1:] {
		switch {
		case argument.Is(syntax.Pair, "selector"), argument.Is(syntax.Pair, "role", "text", "test_id") && call.Effect == Narrows:
			call.Arguments = slices.Insert(call.Arguments, 0, argument.Kid(-1))
		case argument.Is(syntax.Pair, "value", "text", "key", "name", "files") && call.Effect != Narrows:
			call.Arguments = append(call.Arguments, argument)
		case argument.Is(syntax.Pair):
			call.Options = append(call.Options, argument)
		case argument.Is(syntax.Object) && argument == n.Kid(-1) && !n.File.Python && !call.picksOption(argument):
			call.Options = argument.Kids
		default:
			call.Arguments = append(call.Arguments, argument)
		}
	}
	call.takeSelector()
	return call
}

// picksOption tells the value of selectOption({ label }) from its options.
func (c Invocation) picksOption(object *syntax.Node) bool {
	return c.Method == "selectOption" && object.Kid(0).Is(syntax.Pair, "label", "value", "index")
}

func (c *Invocation) takeSelector() {
	values := valueCount[c.Method]
	if c.Method == "selectOption" && (c.Option("label") != nil || c.Option("index") != nil) {
		values = 0
	}
	switch {
	case c.Method == "filter" && len(c.Arguments) > 0, c.Method == "describe" && (len(c.Arguments) != 1 || c.Arguments[0].Is(syntax.Func)):
		c.Effect = 0
	case c.Effect == 0 || len(c.Arguments) <= values:
	case needsSelector.MatchString(c.Method), takesSelector.MatchString(c.Method) && pageName.MatchString(c.Receiver.Inner().Name+c.Receiver.Callee()):
		c.Selector, c.Arguments = c.Arguments[0], c.Arguments[1:]
	}
}

// Option gives the value of an option by its name in TypeScript, or nil.
func (c Invocation) Option(name string) *syntax.Node {
	for _, option := range slices.Backward(c.Options) {
		if option.Is(syntax.Pair) && Camel(option.Name) == name {
			return option.Kid(-1)
		}
	}
	return nil
}

// Finds tells whether the call is a link of a locator: a step, or a page's method with a selector.
func (c Invocation) Finds() bool { return c.Effect == Narrows || c.Selector != nil }

// Links gives the links of a locator that are written one after the other up to a node, and what stands before them.
func (s *Suite) Links(n *syntax.Node) (base *syntax.Node, links []Invocation) {
	for link := s.Invocation(n); link.Effect == Narrows || link.Finds() && len(links) == 0; link = s.Invocation(n) {
		links, n = slices.Insert(links, 0, link), link.Receiver
	}
	return n, links
}

// Assertion is a call of a matcher on expect(...).
type Assertion struct {
	Invocation
	// Subject is what is expected of.
	Subject *syntax.Node
	// Matcher is spelled as in TypeScript, without its "not".
	Matcher string
	Negated bool
}

// Assertion reads a call of a matcher. For anything else, its Node is nil.
func (s *Suite) Assertion(n *syntax.Node) Assertion {
	a := Assertion{Invocation: s.Invocation(n)}
	a.Matcher = a.Method
	if rest, ok := strings.CutPrefix(a.Method, "notTo"); ok {
		a.Matcher, a.Negated = "to"+rest, true
	}
	subject := a.Receiver
	for ; subject.Is(syntax.Member, "not", "resolves"); subject = subject.Kid(0) {
		a.Negated = a.Negated != (subject.Name == "not")
	}
	if !IsExpect(subject) || !strings.HasPrefix(a.Matcher, "to") {
		return Assertion{}
	}
	a.Subject = subject.Kid(1)
	return a
}

// IsExpect tells whether a node is expect(subject), expect.soft(subject) or one of their kin.
func IsExpect(n *syntax.Node) bool {
	return n.Is(syntax.Call) && len(n.Kids) > 1 &&
		(strings.HasSuffix(strings.ToLower(n.Callee()), "expect") || n.Kid(0).Is(syntax.Member) && n.Kid(0).Kid(0).Is(syntax.Name, "expect"))
}
