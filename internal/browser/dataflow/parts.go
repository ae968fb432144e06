package dataflow

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/syntax"
	"github.com/qagen/qagen/internal/lazy"
)

// The ways that a [locator.Step] does not have.
const (
	HasNotText locator.By = "hasNotText"
	// Has, HasNot, And and Or take another locator.
	Has    locator.By = "has"
	HasNot locator.By = "hasNot"
	And    locator.By = "and"
	Or     locator.By = "or"
	Frame  locator.By = "frame"
	// Condition is any other filter, or something that is not understood. Its Value says which.
	Condition locator.By = "condition"
)

// Part is one step of a locator, whether a method or a selector spells it.
type Part struct {
	By   locator.By
	Role string
	// Value may have holes. For a Regexp it is "/pattern/flags", and for [locator.Nth] a number.
	Value         string
	Regexp, Exact bool
	// States are the other options of a role, such as "checked=true", in order.
	States []string
	// Source is the expression that gives the Value, the selector or the other locator. It may be nil.
	Source *syntax.Node
	// Spelled is the text of this part within a selector.
	Spelled string
}

var getters = map[string]locator.By{
	"getByLabel": locator.Label, "getByTestId": locator.TestID, "getByText": locator.Text, "getByPlaceholder": locator.Placeholder,
	"getByAltText": locator.AltText, "getByTitle": locator.Title, "nth": locator.Nth,
}

// Parts gives the steps of a link. Text says what an argument stands for.
func (c Invocation) Parts(text func(*syntax.Node) Text) []Part {
	var parts []Part
	valued := func(by locator.By, source *syntax.Node) Part {
		t := text(source)
		return Part{By: by, Value: t.Value, Regexp: t.Regexp, Source: source}
	}
	selector := func(source *syntax.Node) {
		for _, part := range ParseSelector(text(source).Value) {
			part.Source = source
			parts = append(parts, part)
		}
	}
	switch one := len(c.Arguments) == 1; {
	case c.Selector != nil:
		selector(c.Selector)
		return parts
	case one && (c.Method == "locator" || c.Method == "frameLocator"):
		selector(c.Arguments[0])
	case one && c.Method == "getByRole":
		parts = []Part{{By: locator.Role, Role: text(c.Arguments[0]).Value}}
	case one && getters[c.Method] != "":
		parts = []Part{valued(getters[c.Method], c.Arguments[0])}
	case one && (c.Method == "and" || c.Method == "or"):
		parts = []Part{{By: locator.By(c.Method), Source: c.Arguments[0]}}
	case one && c.Method == "describe":
	case len(c.Arguments) > 0:
		parts = []Part{{By: Condition, Value: c.Node.Text()[c.Receiver.End-c.Node.Start:]}}
	case c.Method == "all":
		parts = []Part{{By: locator.Nth, Value: Hole(c.Node)}}
	case c.Method == "first", c.Method == "last":
		parts = []Part{{By: locator.Nth, Value: map[string]string{"first": "0", "last": "-1"}[c.Method]}}
	}
	if c.Method == "frameLocator" || c.Method == "contentFrame" {
		parts = append(parts, Part{By: Frame})
	}
	for _, option := range c.Options {
		name, value := Camel(option.Name), option.Kid(-1)
		isRole := len(parts) == 1 && parts[0].By == locator.Role
		switch {
		case !option.Is(syntax.Pair) || name == "":
			parts = append(parts, Part{By: Condition, Value: option.Text()})
		case name == "name" && isRole:
			named := valued(locator.Role, value)
			parts[0].Value, parts[0].Regexp, parts[0].Source = named.Value, named.Regexp, value
		case name == "exact" && len(parts) > 0 && value.Is(syntax.Name, "true", "True", "false", "False"):
			parts[0].Exact = strings.EqualFold(value.Name, "true")
		case name == "hasText", name == "hasNotText":
			parts = append(parts, valued(locator.By(name), value))
		case name == "has", name == "hasNot":
			parts = append(parts, Part{By: locator.By(name), Source: value})
		case isRole:
			parts[0].States = append(parts[0].States, name+"="+strings.ToLower(value.Text()))
			slices.Sort(parts[0].States)
		default:
			parts = append(parts, Part{By: Condition, Value: name + "=" + strings.ToLower(value.Text())})
		}
	}
	return parts
}

const quoted = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`

var (
	selectorPiece = lazy.Regexp(`(?s)\\.|` + quoted + `|>>|.`)
	engineName    = lazy.Regexp(`(?s)^(internal:[a-z-]+|text|role|nth|css|xpath|visible|id|data-test(?:-?id)?)\s*=(.*)$`)
	attribute     = lazy.Regexp(`\[\s*([^=\]\s]+)\s*(?:=\s*((?:` + quoted + `)\s*[is]?|/(?:[^/\\]|\\.)*/\w*|[^\]]*))?\]`)
	quotedValue   = lazy.Regexp(`(?s)^(` + quoted + `)\s*([is]?)$`)
	patternValue  = lazy.Regexp(`(?s)^/.*/\w*$`)
	escape        = lazy.Regexp(`(?s)\\.`)
)

// ParseSelector reads a selector as tests write it, or as Playwright logs it. Unlike package
// selector it takes holes, keeps the spelling of each part, and never fails.
func ParseSelector(selector string) []Part {
	var parts []Part
	var spelled strings.Builder
	for _, piece := range append(selectorPiece.FindAllString(selector, -1), ">>") {
		if piece != ">>" {
			spelled.WriteString(piece)
			continue
		}
		if part := parsePart(strings.TrimSpace(spelled.String())); part.By != "" {
			parts = append(parts, part)
		}
		spelled.Reset()
	}
	return parts
}

func parsePart(spelled string) Part {
	part := Part{By: locator.CSS, Value: spelled, Spelled: spelled}
	engine, body := "", spelled
	if found := engineName.FindStringSubmatch(spelled); found != nil {
		engine, body = strings.TrimPrefix(found[1], "internal:"), found[2]
	} else if quotedValue.MatchString(spelled) {
		engine = "text"
	}
	switch engine {
	case "", "xpath":
	case "css":
		part.Value = body
	case "id":
		part.Value = "#" + body
	case "describe":
		return Part{}
	case "control":
		part.By, part.Value = Frame, ""
	case "text", "label", "has-text", "has-not-text", "nth":
		part.By = locator.By(Camel(strings.ReplaceAll(engine, "-", "_")))
		part.setValue(body)
	case "has", "has-not", "and", "or":
		part.By, part.Value = locator.By(Camel(strings.ReplaceAll(engine, "-", "_"))), ""
	case "data-testid", "data-test-id", "data-test":
		part.Value = "[" + spelled + "]"
	case "role", "attr", "testid":
		part.setAttributes(engine, body)
	default:
		part.By = Condition
	}
	return part
}

func (p *Part) setAttributes(engine, body string) {
	p.By, p.Value = locator.TestID, ""
	if engine == "role" {
		p.By = locator.Role
		p.Role, _, _ = strings.Cut(body, "[")
	}
	for _, found := range attribute.FindAllStringSubmatch(body, -1) {
		if engine == "role" && found[1] != "name" {
			p.States = append(p.States, Camel(strings.ReplaceAll(found[1], "-", "_"))+"="+found[2])
			continue
		}
		if p.setValue(found[2]); engine == "attr" {
			p.By = map[string]locator.By{"placeholder": locator.Placeholder, "alt": locator.AltText, "title": locator.Title}[found[1]]
		}
	}
	slices.Sort(p.States)
	p.Exact = p.Exact && engine != "testid"
}

func (p *Part) setValue(written string) {
	found := quotedValue.FindStringSubmatch(written)
	if found == nil {
		p.Value, p.Regexp = written, patternValue.MatchString(written)
		return
	}
	p.Exact = found[2] != "i"
	p.Value = escape.ReplaceAllStringFunc(found[1][1:len(found[1])-1], func(escaped string) string {
		return strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\\`, `\`, `\`, "").Replace(escaped)
	})
}

// IsStep tells whether a [locator.Step] has the part's way of finding.
func (p Part) IsStep() bool {
	return !slices.Contains([]locator.By{Has, HasNot, HasNotText, And, Or, Frame, Condition}, p.By)
}
