package playwright

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/scenario"
)

// stub is a method to add.
type stub struct {
	*pattern
	name, comment string
	// params has a name for each slot, then for the doc string and the table.
	params []string
}

// insertion is text, with "\n" for line ends, that goes in at an offset, in place of some bytes.
type insertion struct {
	at       int
	text     string
	replaced int
}

// edited reads a page again with some insertions, which are in the order of their offsets.
func (l *library) edited(p *page, insertions []insertion) *page {
	file := p.File
	for _, in := range slices.Backward(insertions) {
		if bytes.Contains(p.Content, []byte("\r\n")) {
			in.text = strings.ReplaceAll(in.text, "\n", "\r\n")
		}
		file.Content = slices.Concat(file.Content[:in.at], []byte(in.text), file.Content[in.at+in.replaced:])
	}
	return l.read(file)
}

// complete adds a method to each spec's own page for each step that has none.
func (l *library) complete(ctx context.Context, specs []*spec) ([]parse.Diagnostic, error) {
	type variant struct {
		*codegen.Definition
		role
	}
	var notes []parse.Diagnostic
	for _, s := range specs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		set, added := l.missingSteps(s), map[variant]bool{}
		var stubs []stub
		names := l.methodNames(s.home)
		for _, step := range s.steps {
			if v := (variant{set.Of(step), roleOf(step)}); l.find(s, step) == nil && v.Definition != nil && !added[v] {
				stubs, added[v] = append(stubs, l.newStub(v.Definition, step, names)), true
			}
		}
		if len(stubs) == 0 {
			continue
		}
		if l.pages[s.home] != nil {
			notes = append(notes, l.additionNote(s, stubs))
		}
		if err := l.add(s, stubs); err != nil {
			return nil, err
		}
	}
	return notes, nil
}

func (l *library) missingSteps(s *spec) *codegen.StepSet {
	// It holds no other texts, since patterns may overlap here: find chooses among them.
	defined := map[stepKey]bool{}
	bare := func(keyword parse.Keyword, text string) stepKey {
		return keyOf(scenario.Step{Keyword: keyword, Text: text})
	}
	for _, step := range s.steps {
		key := bare(step.Keyword, step.Text)
		soFar, seen := defined[key]
		defined[key] = (soFar || !seen) && l.find(s, step) != nil
	}
	return codegen.NewStepSet([]scenario.Feature{s.feature}, func(keyword parse.Keyword, text string) bool { return defined[bare(keyword, text)] })
}

var identifier = lazy.Regexp(`[\pL\pN_]+`)

// methodNames starts a scope without the names that a page object inherits or its file has.
func (l *library) methodNames(file string) *codegen.Names {
	taken := strings.Fields("page ui sample unwritten expect then toString toLocaleString valueOf hasOwnProperty isPrototypeOf propertyIsEnumerable")
	if p := l.pages[file]; p != nil {
		taken = append(taken, identifier.FindAllString(string(p.Content), -1)...)
	}
	return l.language().Names(taken...)
}

var article = lazy.Regexp(`^(?i:the|an?) `)

func (l *library) newStub(d *codegen.Definition, step scenario.Step, names *codegen.Names) stub {
	language := l.language()
	s := stub{pattern: patternFor(d, step, language)}
	words := cmp.Or(article.ReplaceAllString(d.Words, ""), "step")
	if s.check {
		words = "expect " + words
	}
	s.name, s.comment = names.New(styleOf(language), words), language.Comment(s.line(step.Keyword))
	params := language.Names("expect", "l")
	for i, param := range d.Params {
		if param.Name == "number" && s.slots[i].kind != digitsSlot {
			param.Name = "value"
		}
		s.params = append(s.params, params.New(styleOf(language), param.Name))
	}
	if s.docString {
		s.params = append(s.params, params.New(styleOf(language), "doc string"))
	}
	if s.table {
		s.params = append(s.params, params.New(styleOf(language), "table"))
	}
	return s
}

func styleOf(language codegen.Language) codegen.Style {
	if language == codegen.Python {
		return codegen.Snake
	}
	return codegen.Camel
}

// add puts stubs into a spec's page, and reads the page again, as the next run will.
func (l *library) add(s *spec, stubs []stub) error {
	p := l.pages[s.home]
	if p == nil {
		name := l.language().Names("Page").New(codegen.Pascal, shortened(s.title())+" page")
		p = l.read(format.File{Path: s.home, Content: []byte(l.newPage(name, s.title())), Editable: true})
	}
	if p.fault == nil {
		to := slices.MaxFunc(p.classes, func(a, b *class) int {
			return cmp.Or(cmp.Compare(len(a.methods), len(b.methods)), cmp.Compare(a.end, b.end))
		})
		p = l.edited(p, l.addMethods(p.Content, to, stubs))
	}
	if p.fault != nil {
		return fmt.Errorf("add methods to %s: %s", l.shown(s.home), p.fault.Message)
	}
	return nil
}

// shortened keeps the first words of a title, since a page's name stands in each step of its spec.
func shortened(title string) string {
	const most = 28
	short := ""
	for _, word := range identifier.FindAllString(title, -1) {
		if short != "" && len([]rune(short+word)) > most {
			break
		}
		letters := []rune(word)
		short += " " + string(letters[:min(len(letters), most)])
	}
	return strings.TrimSuffix(strings.TrimSuffix(short, " page"), " Page")
}

func (l *library) additionNote(s *spec, stubs []stub) parse.Diagnostic {
	var names []string
	for _, added := range stubs {
		names = append(names, added.name)
	}
	return l.note(s.home, "new-steps",
		fmt.Sprintf("%s has new steps, whose tests are skipped until these are written: %s", s.feature.Requirement, strings.Join(names, ", ")),
		"where a step was only reworded, move its Step comment above the method that it had, and delete the new one")
}
