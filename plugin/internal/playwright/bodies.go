package playwright

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/codegen"
)

// pageWriter puts the bodies that a walk found into one class.
type pageWriter struct {
	*library
	class *class
	names *codegen.Names
	// rests has the name of each method that completes a form, by its statements. New holds those to add.
	rests    map[string]string
	newRests []restMethod
}

type restMethod struct{ name, text string }

func (l *library) writeBodies(p *page, open []openStep, result script.Result) error {
	var edits []insertion
	names := l.methodNames(p.Path)
	for _, c := range p.classes {
		w := &pageWriter{library: l, class: c, names: names, rests: map[string]string{}}
		var own []insertion
		done := map[place]bool{}
		for _, m := range c.methods {
			steps := slices.DeleteFunc(slices.Clone(open), func(o openStep) bool { return !o.Open || o.method.class != c || o.method.place != m.place })
			if len(steps) > 0 && !done[m.place] {
				own, done[m.place] = append(own, w.fill(steps, result)...), true
			}
		}
		for _, rest := range w.newRests {
			if slices.ContainsFunc(own, func(in insertion) bool { return strings.Contains(in.text, "."+rest.name+"()") }) {
				own = append(own, insertion{at: c.end, text: "\n" + rest.text})
			}
		}
		edits = append(edits, own...)
	}
	if len(edits) == 0 {
		return nil
	}
	if slices.ContainsFunc(edits, func(in insertion) bool { return strings.Contains(in.text, "expect(") }) && !importsExpect.Match(p.Content) {
		edits = slices.Insert(edits, 0, insertion{at: importPlace(p.Content), text: l.expectImport()})
	}
	p = l.edited(p, edits)
	// Narrower methods may have replaced the last that had a choice.
	if at := bytes.Index(p.Content, []byte(literalImport+"\n")); at >= 0 && bytes.Count(p.Content, []byte("Literal")) == 1 {
		p = l.edited(p, []insertion{{at: at, replaced: len(literalImport) + 1}})
	}
	if p.fault != nil {
		return fmt.Errorf("write bodies into %s: %s", l.shown(p.Path), p.fault.Message)
	}
	return nil
}

var (
	importsExpect = lazy.Regexp(`(?m)^(?:import\s*\{[^}]*|from \S+ import (?:\([^)]*|.*))\bexpect\b`)
	importLine    = lazy.Regexp(`(?m)^(?:import|from) (\S*)`)
)

func importPlace(source []byte) int {
	for _, found := range importLine.FindAllSubmatchIndex(source, -1) {
		if string(source[found[2]:found[3]]) != "__future__" {
			return found[0]
		}
	}
	return 0
}

// fill gives an unwritten method its body. Where its callers need different ones, each gets a
// narrower method, and the unwritten one stays only for those that are left.
func (w *pageWriter) fill(steps []openStep, result script.Result) []insertion {
	m := steps[0].method
	if slices.ContainsFunc(steps, func(o openStep) bool { return o.method != m }) {
		return nil // A person has given it several Step comments, and so knows what they share.
	}
	writer, params := w.writerFor(m)
	var callers []script.Caller
	for _, o := range steps {
		caller := script.Caller{}
		caller.Arguments, _ = m.arguments(o.Step.Step)
		if body, found := result.Bodies[o.Key()]; found {
			caller.Body = &body
		}
		_, caller.Refused = result.Refusals[o.Key()]
		callers = append(callers, caller)
	}
	shared := writer.Share(callers)
	if len(shared) == 0 || len(m.params) < len(params) {
		return nil
	}
	source, at := w.class.page.Content, m.place
	if !slices.Contains(shared[0].Pinned, true) {
		return []insertion{{at: at.stub[0], text: w.indented(nested(shared[0].Code)), replaced: at.stub[1] - at.stub[0]}}
	}
	var methods []string
	for _, method := range shared {
		methods = append(methods, w.indented(w.writeMethod(w.narrowed(m, steps[0].Keyword, method, params), method.Code)))
		callers = slices.DeleteFunc(callers, func(c script.Caller) bool { return serves(method, c) })
	}
	text := strings.Join(methods, "\n")
	comment, _, _ := bytes.Cut(source[at.start:], []byte("\n"))
	if len(callers) == 0 && stepLine.Match(comment) && w.standsAlone(m) {
		return []insertion{{at: at.start, text: text, replaced: at.end - at.start}}
	}
	if source[at.end-1] != '\n' {
		text = "\n" + text
	}
	return []insertion{{at: at.end, text: "\n" + text}}
}

// standsAlone tells that a method can go: it has one Step comment, and nothing else in its file names it.
func (w *pageWriter) standsAlone(m *method) bool {
	source := string(w.class.page.Content)
	above := source[:m.place.start]
	above = strings.TrimSpace(above[strings.LastIndexByte(strings.TrimSuffix(above, "\n"), '\n')+1:])
	return !strings.Contains(source, "."+m.name+"(") && !slices.ContainsFunc([]string{"//", "#", "/*", "*"}, func(opening string) bool { return strings.HasPrefix(above, opening) })
}

func serves(method script.Method, c script.Caller) bool {
	for i, isPinned := range method.Pinned {
		if isPinned && c.Arguments[i] != method.Caller.Arguments[i] {
			return false
		}
	}
	return true
}

// writerFor also gives the names of the method's parameters: the slots', then the attachments'.
func (w *pageWriter) writerFor(m *method) (*script.Writer, []string) {
	writer := &script.Writer{Language: w.language(), RestName: w.restName}
	var params []string
	next := func() string {
		params = append(params, m.param(len(params)))
		return params[len(params)-1]
	}
	for _, s := range m.slots {
		writer.Params = append(writer.Params, script.Param{Name: next(), IsNumber: s.isNumber()})
	}
	if m.docString {
		writer.DocString = next()
	}
	if m.table {
		writer.Table = next()
	}
	return writer, params
}

// narrowed gives a method whose pattern has the pinned arguments as plain words.
func (w *pageWriter) narrowed(m *method, keyword parse.Keyword, method script.Method, params []string) stub {
	s := stub{pattern: &pattern{role: m.role, words: []string{m.words[0]}}}
	for i, slot := range m.slots {
		if method.Pinned[i] {
			s.words[len(s.slots)] += method.Caller.Arguments[i] + m.words[i+1]
		} else {
			s.slots, s.words, s.params = append(s.slots, slot), append(s.words, m.words[i+1]), append(s.params, params[i])
		}
	}
	s.params = append(s.params, params[len(m.slots):]...)
	name := cmp.Or(article.ReplaceAllString(strings.Join(s.words, " "), ""), "step")
	if s.check {
		name = "expect " + name
	}
	s.name, s.comment = w.names.New(styleOf(w.language()), name), w.language().Comment(s.line(keyword))
	return s
}

// restName gives the method that completes a form, and adds it unless the class has it.
func (w *pageWriter) restName(rest *script.Rest) string {
	code := (&script.Writer{Language: w.language()}).Ops(rest.Ops)
	if w.rests[code] != "" {
		return w.rests[code]
	}
	method := func(name string) string {
		comment := w.language().Comment("Gives a valid value to each field that no step has set.")
		return w.indented(w.writeMethod(stub{pattern: &pattern{}, name: name, comment: comment}, code))
	}
	wanted := "complete " + shortened(rest.Form) + " form"
	name := w.language().Names().New(styleOf(w.language()), wanted)
	if !strings.Contains(strings.ReplaceAll(string(w.class.page.Content), "\r\n", "\n"), method(name)) {
		name = w.names.New(styleOf(w.language()), wanted)
		w.newRests = append(w.newRests, restMethod{name, method(name)})
	}
	w.rests[code] = name
	return name
}

// indented moves code into the class.
func (w *pageWriter) indented(code string) string {
	return indented(nested(code), cmp.Or(w.class.indent, "  "))
}
