package locator

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/browser/selector"
)

// FromSelector gives the locator behind a selector of a trace. It reports false for one that a
// Locator cannot hold, such as one with a regular expression, a frame or a role's state.
// XPath becomes a [CSS] step with its "xpath=" or "//".
func FromSelector(text string) (Locator, bool) {
	parts, err := selector.Parse(text)
	if err != nil {
		return nil, false
	}
	chain := make(Locator, len(parts))
	for i, part := range parts {
		step, ok := stepOf(part)
		if !ok {
			return nil, false
		}
		chain[i] = step
	}
	return chain, true
}

var byAttribute = map[string]By{"placeholder": Placeholder, "alt": AltText, "title": Title}

func stepOf(part selector.Part) (Step, bool) {
	var step Step
	if part.Text != nil {
		if part.Text.Regexp != nil || part.Text.Value == "" {
			return Step{}, false
		}
		step.Value, step.Exact = part.Text.Value, part.Text.Exact
	}
	switch part.Kind {
	case selector.CSS:
		step = Step{By: CSS, Value: part.Name}
	case selector.XPath:
		step = Step{By: CSS, Value: part.Name}
		if !strings.HasPrefix(part.Name, "//") && !strings.HasPrefix(part.Name, "..") {
			step.Value = "xpath=" + part.Name
		}
	case selector.Role:
		step.By, step.Role = Role, part.Name
	case selector.Label:
		step.By = Label
	case selector.Text:
		step.By = Text
	case selector.TestID:
		step.By, step.Exact = TestID, false
	case selector.Attribute:
		step.By = byAttribute[part.Name]
	case selector.Nth:
		step = Step{By: Nth, Index: part.Index}
	case selector.HasText:
		step.By = HasText
	}
	return step, step.By != "" && len(part.Options) == 0
}

// Selector gives the locator as Playwright's selector text. An empty testIDAttribute is "data-testid".
func (l Locator) Selector(testIDAttribute string) string {
	parts := make([]string, len(l))
	for i, step := range l {
		parts[i] = step.selector(cmp.Or(testIDAttribute, "data-testid"))
	}
	return strings.Join(parts, " >> ")
}

func (s Step) selector(testIDAttribute string) string {
	quoted := selector.Quote(s.Value)
	text := quoted + "i"
	if s.Exact {
		text = quoted + "s"
	}
	switch s.By {
	case Role:
		if s.Value == "" {
			return "internal:role=" + s.Role
		}
		return "internal:role=" + s.Role + "[name=" + text + "]"
	case Label, Text:
		return "internal:" + string(s.By) + "=" + text
	case TestID:
		return "internal:testid=[" + testIDAttribute + "=" + quoted + "s]"
	case Placeholder, Title:
		return "internal:attr=[" + string(s.By) + "=" + text + "]"
	case AltText:
		return "internal:attr=[alt=" + text + "]"
	case Nth:
		return "nth=" + strconv.Itoa(s.Index)
	case HasText:
		return "internal:has-text=" + quoted + "i"
	}
	return s.Value
}
