package playwright

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/scenario"
)

// pattern says which steps a method is for. It stands in the comment above the method:
//
//	Step: When the password is {int} characters long
//	Step (table): Then the cart is {shown|hidden}
type pattern struct {
	role
	// words stand around the slots, so there is one more of them.
	words []string
	slots []slot
	// exact is nil where there is no slot.
	exact *regexp.Regexp
}

// role is what a step and its method must agree on besides the text.
type role struct{ check, docString, table bool }

func roleOf(step scenario.Step) role {
	return role{step.Keyword == parse.Then, step.DocString != nil, len(step.Table) > 0}
}

// slot is a parameter: either a kind, or a choice among some texts.
type slot struct {
	kind    slotKind
	choices []string
}

type slotKind string

const (
	intSlot    slotKind = "int"
	numberSlot slotKind = "number"
	digitsSlot slotKind = "digits" // A figure that must stay text, such as 007 or 1,000.
	stringSlot slotKind = "string"
)

var slotExpressions = map[slotKind]string{
	intSlot:    `(?:0|[1-9]\d{0,14})`,
	numberSlot: `(?:0|[1-9]\d{0,14})(?:\.\d{1,15})?`,
	digitsSlot: `\d+(?:[.,]\d+)*`,
	stringSlot: `[^"]*`,
}

func (s slot) isNumber() bool { return s.kind == intSlot || s.kind == numberSlot }

// arguments gives the text of each slot, or false where the pattern is not for the step.
func (p *pattern) arguments(step scenario.Step) ([]string, bool) {
	if p.role != roleOf(step) {
		return nil, false
	}
	text := textOf(step)
	if len(p.slots) == 0 {
		return nil, text == p.words[0]
	}
	found := p.exact.FindStringSubmatch(text)
	if found == nil {
		return nil, false
	}
	return found[1:], true
}

// textOf gives a step's text as a comment has it: each byte that is no UTF-8 is U+FFFD.
func textOf(step scenario.Step) string { return string([]rune(step.Text)) }

// withoutFigures drops all that a slot for a number can match.
func withoutFigures(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("0123456789.,-", r) {
			return -1
		}
		return r
	}, text)
}

// opening is how each text that the pattern matches begins, [withoutFigures].
func (p *pattern) opening() string {
	end := slices.IndexFunc(p.slots, func(s slot) bool { return s.choices != nil || s.kind == stringSlot })
	if end < 0 {
		end = len(p.slots)
	}
	return withoutFigures(strings.Join(p.words[:end+1], ""))
}

// breadth is lower for the pattern that says more about a step.
func (p *pattern) breadth() int {
	breadth := 0
	for _, s := range p.slots {
		breadth += map[slotKind]int{"": 1, intSlot: 2, numberSlot: 3, digitsSlot: 4, stringSlot: 4}[s.kind]
	}
	return breadth
}

var (
	stepLine    = lazy.Regexp(`^[\s/*#]*Step(?: \((doc string|table|doc string, table)\))?: (Given|When|Then)(?: (.*?))?\s*(?:\*/)?\s*$`)
	patternPart = lazy.Regexp(`\\u\{[0-9a-f]{1,6}\}|\\?.`)
)

// readPattern takes one line of a comment. It gives nil for a line that is about no step.
func readPattern(line string) (*pattern, error) {
	found := stepLine.FindStringSubmatch(line)
	if found == nil {
		return nil, nil
	}
	p := &pattern{role: role{found[2] == string(parse.Then), strings.Contains(found[1], "doc"), strings.Contains(found[1], "table")}}
	var text strings.Builder
	var choices []string
	inSlot := false
	cut := func() string {
		defer text.Reset()
		return text.String()
	}
	for _, part := range patternPart.FindAllString(found[3], -1) {
		switch {
		case part == "{" && !inSlot:
			p.words, choices, inSlot = append(p.words, cut()), nil, true
		case part == "|" && inSlot:
			choices = append(choices, cut())
		case part == "}" && inSlot && choices != nil:
			p.slots, inSlot = append(p.slots, slot{choices: append(choices, cut())}), false
		case part == "}" && inSlot:
			kind := slotKind(cut())
			if slotExpressions[kind] == "" {
				return nil, fmt.Errorf("{%s} is none of {int}, {number}, {digits}, {string} and {this|that}", kind)
			}
			p.slots, inSlot = append(p.slots, slot{kind: kind}), false
		default:
			text.WriteString(unescape(part))
		}
	}
	if inSlot {
		return nil, errors.New(`a "{" in a Step comment is not closed`)
	}
	p.words = append(p.words, cut())
	return p, p.compile()
}

func unescape(part string) string {
	if digits, found := strings.CutPrefix(part, `\u{`); found {
		if code, err := strconv.ParseInt(strings.TrimSuffix(digits, "}"), 16, 32); err == nil {
			return string(rune(code))
		}
	}
	if len(part) > 1 {
		return strings.TrimPrefix(part, `\`)
	}
	return part
}

func (p *pattern) compile() (err error) {
	if len(p.slots) == 0 {
		return nil
	}
	expression := regexp.QuoteMeta(p.words[0])
	for i, s := range p.slots {
		var options []string
		for _, choice := range s.choices {
			options = append(options, regexp.QuoteMeta(choice))
		}
		group := strings.Join(options, "|") + slotExpressions[s.kind]
		// Elsewhere a minus is a hyphen.
		if opensWord := i == 0 && p.words[i] == "" || strings.HasSuffix(p.words[i], " "); opensWord && (s.isNumber() || s.kind == digitsSlot) {
			group = "-?" + group
		}
		expression += "(" + group + ")" + regexp.QuoteMeta(p.words[i+1])
	}
	p.exact, err = regexp.Compile("^" + expression + "$")
	return err
}

// definitionPart cuts the expression of a definition into its groups and its characters.
var definitionPart = lazy.Regexp(`(?s)\((?:\\.|\(\?:[^)]*\)|[^)])*\)|\\?.`)

// patternFor gives the pattern of a new method for one use of a definition.
func patternFor(d *codegen.Definition, step scenario.Step, language codegen.Language) *pattern {
	p := &pattern{role: roleOf(step), words: []string{""}}
	for _, part := range definitionPart.FindAllString(d.Pattern[1:len(d.Pattern)-1], -1) {
		if part[0] != '(' {
			p.words[len(p.slots)] += unescape(part)
			continue
		}
		param := d.Params[len(p.slots)]
		s := slot{kind: digitsSlot}
		switch {
		case param.Choices != nil:
			s = slot{choices: param.Choices}
		case param.Type == codegen.Int && language == codegen.Python:
			s.kind = intSlot
		case param.Type != codegen.Text:
			s.kind = numberSlot
		case strings.Contains(part, `[^"]`):
			s.kind = stringSlot
		}
		p.slots, p.words = append(p.slots, s), append(p.words, "")
	}
	return p
}

// line gives the text of the comment, which [readPattern] reads back.
func (p *pattern) line(keyword parse.Keyword) string {
	text := escape(p.words[0], `\{}`)
	for i, s := range p.slots {
		var options []string
		for _, choice := range s.choices {
			options = append(options, escape(choice, `\{}|`))
		}
		text += "{" + strings.Join(options, "|") + string(s.kind) + "}" + escape(p.words[i+1], `\{}`)
	}
	text = fragile.ReplaceAllStringFunc(" "+text, func(found string) string {
		last := len(found) - 1
		return found[:last] + fmt.Sprintf(`\u{%x}`, found[last])
	})
	if text == `\u{20}` {
		text = ""
	}
	extras := map[[2]bool]string{{true, false}: " (doc string)", {false, true}: " (table)", {true, true}: " (doc string, table)"}
	return "Step" + extras[[2]bool{p.docString, p.table}] + ": " + string(keyword) + text
}

// fragile ends in a character that would not survive in a comment, or that a tool would act on.
var fragile = lazy.Regexp(`  | $|\*/$|(?:qagen|coding|type)[:=]|# ?(?i:noqa)`)

func escape(text, special string) string {
	var escaped strings.Builder
	for _, r := range text {
		switch {
		case strings.ContainsRune(special, r):
			escaped.WriteString(`\` + string(r))
		case unicode.IsPrint(r):
			escaped.WriteRune(r)
		default:
			fmt.Fprintf(&escaped, `\u{%x}`, r)
		}
	}
	return escaped.String()
}
