package record

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/selector"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lists"
)

var (
	textInCSS      = lazy.Regexp(`(?:text\(\)\s*[=,]|\.\s*[=,]|normalize-space\(\.?\)\s*[=,]|:(?:has-)?text(?:-is)?\()\s*(?:"([^"]*)"|'([^']*)')`)
	stateInCSS     = lazy.Regexp(`:(?:checked|disabled|enabled|invalid|valid|focus|empty|required|not\()|[\[@](?:aria-(?:checked|selected|expanded|pressed|current|invalid|disabled|busy|sort)|data-(?:state|status|active|selected)|disabled|checked|selected|open|readonly|required)\b`)
	placeInCSS     = lazy.Regexp(`:(?:nth|first|last|only)-|\[\d+\]|last\(\)`)
	classInCSS     = lazy.Regexp(`\.([A-Za-z_][\w-]*)`)
	attributeInCSS = lazy.Regexp(`[\[@]([\w-]+)\s*[~|^$*]?=`)
	identifying    = lazy.Regexp(`^(id|name|class|type|role|for|placeholder|title|alt|aria-label|aria-live|data-(test[\w-]*|cy|qa|role|field|action|[\w-]*id|sku|key))$`)
	quoted         = lazy.Regexp(`"[^"]*"|'[^']*'`)
)

// texts gives what the selector asks its element or that one's containers to say.
func (d demand) texts() (own, around []*selector.Pattern) {
	for _, part := range d.parts {
		var texts []*selector.Pattern
		switch part.Kind {
		case selector.CSS, selector.XPath:
			for _, found := range textInCSS.FindAllStringSubmatch(part.Name, -1) {
				texts = append(texts, &selector.Pattern{Value: found[1] + found[2]})
			}
		case selector.HasText, selector.Has:
			if part.Text != nil {
				own = append(own, part.Text)
			}
			continue
		case selector.Nth, selector.Visible, selector.HasNot, selector.HasNotText, selector.And, selector.Or:
			continue
		case selector.Text:
			texts = append(texts, part.Text)
		case selector.Role:
			if part.Text != nil && !slices.Contains(namedContainers, part.Name) {
				texts = append(texts, part.Text)
			}
		}
		own, around = texts, append(around, own...)
	}
	return own, slices.DeleteFunc(around, func(text *selector.Pattern) bool {
		return !hasDigit(text.Value) && slices.ContainsFunc(d.labels, text.Matches)
	})
}

// namedContainers are the roles whose names are labels, and not their content.
var namedContainers = []string{"form", "region", "group", "table", "list", "navigation", "search", "tabpanel", "status", "complementary"}

// checksState tells whether the selector asks for a state, or filters in a way that no new locator would.
func (d demand) checksState() bool {
	return slices.ContainsFunc(d.parts, func(part selector.Part) bool {
		for option := range part.Options {
			if option != "level" && option != "include-hidden" {
				return true
			}
		}
		isFilter := slices.Contains([]selector.Kind{selector.Has, selector.HasNot, selector.HasNotText, selector.And}, part.Kind)
		if part.Kind != selector.CSS && part.Kind != selector.XPath {
			return d.reads && isFilter && part.Text == nil
		}
		// Seeing a[href="/terms"] checks the link, and is more than a way to find it.
		return stateInCSS.MatchString(part.Name) || d.reads && slices.ContainsFunc(attributeInCSS.FindAllStringSubmatch(part.Name, -1), func(found []string) bool {
			return !identifying.MatchString(found[1])
		})
	})
}

func (d demand) positional() bool {
	return slices.ContainsFunc(d.parts, func(part selector.Part) bool {
		return part.Kind == selector.Nth || (part.Kind == selector.CSS || part.Kind == selector.XPath) && placeInCSS.MatchString(part.Name)
	})
}

// states gives the senses of the selector's classes that tell of a state, such as "li.done".
func (d demand) states() []string { return statesOf(strings.Join(d.classes(), " ")) }

func (d demand) classes() []string {
	var classes []string
	for _, part := range d.parts {
		if part.Kind != selector.CSS {
			continue
		}
		for _, class := range classInCSS.FindAllStringSubmatch(quoted.ReplaceAllString(part.Name, ""), -1) {
			classes = append(classes, class[1])
		}
	}
	return classes
}

// stateSenses are words that mean something else on a button than in a class.
var stateSenses = map[string]string{"done": "completed", "complete": "completed", "ok": "success"}

func statesOf(class string) []string {
	var states []string
	for _, sense := range meaningOfHook(class).senses {
		sense = cmp.Or(stateSenses[sense], sense)
		if vocabulary().states.Has(sense) {
			states = append(states, sense)
		}
	}
	return states
}

// unmet says what the selector checks and the element no longer has, or gives "".
func (d demand) unmet(old, now *seen) string {
	n := now.node
	own, around := d.texts()
	for _, text := range own {
		says := text.Matches(n.Text()) || text.Matches(n.Name()) || slices.ContainsFunc(n.Descendants(), func(inner *dom.Node) bool { return text.Matches(inner.Text()) })
		switch {
		case says:
		case d.reads && old.kind == content:
			return "the text " + selector.Quote(n.Page().Mask(text.Value)) + " is what the test checks, and the element no longer says it"
		case len(lists.Without(number.FindAllString(text.Value, -1), number.FindAllString(n.Name()+" "+n.Text(), -1))) > 0 && text.Regexp == nil:
			return "the locator names a number that the element no longer shows"
		}
	}
	if !d.reads {
		return ""
	}
	for _, text := range around {
		if holderOf(n, text) == nil {
			return "the test looks within " + selector.Quote(n.Page().Mask(text.Value)) + ", and the element is no longer there"
		}
	}
	for _, state := range d.states() {
		if n.Closest(func(above *dom.Node) bool { return slices.Contains(statesOf(above.Attr("class")), state) }) == nil {
			return "the locator asks for the state " + selector.Quote(state) + ", which the element no longer has"
		}
	}
	had, has := strings.Fields(old.Class), strings.Fields(now.Class)
	if lost := lists.Without(had, has); len(has) > 0 && len(lists.Without(has, had)) == 0 && old.TestID == now.TestID && len(lists.Without(lost, d.classes())) < len(lost) {
		return "the element lost a class that the locator asks for, and got none in its place"
	}
	if d.positional() && old.Position != now.Position && old.Position*now.Position != 0 {
		return "the locator checks a position, and the element has another"
	}
	return ""
}

// holderOf gives the nearest container that says a text, without looking beyond the element's row or card.
func holderOf(n *dom.Node, text *selector.Pattern) *dom.Node {
	for above := n; above != nil && !above.Is("body", "main"); above = above.Parent {
		if text.Matches(above.Text()) || text.Matches(above.Name()) {
			return above
		}
		if isRow(above) || isCard(above) {
			break
		}
	}
	return nil
}
