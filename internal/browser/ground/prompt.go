package ground

import (
	"cmp"
	"embed"
	"io/fs"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/internal/prompts"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/plugin/codegen"
)

var (
	//go:embed prompts/*.tmpl
	builtIn embed.FS
	//go:embed prompts/bind-system.tmpl
	systemTemplate string
	//go:embed prompts/bind.tmpl
	userTemplate string

	givenValue = lazy.Regexp(`"[^"]+"|“[^”]+”|\d+(?:[.,]\d+)*`)
	denial     = lazy.Regexp(`(?i)\b(?:not?|never|without|gone|hidden|disappears?|vanish\w*|removed|nothing|neither)\b|n't`)
	plainRole  = lazy.Regexp(`^[a-z0-9]+$`)
)

// Prompts holds the built-in templates, as a start for [Options.Prompts].
func Prompts() fs.FS {
	folder, _ := fs.Sub(builtIn, "prompts") // The name is a valid path.
	return folder
}

// material is the data of bind.tmpl.
type material struct {
	Scenario, Done, Paths []string
	Step, Page, Finding   string
	Elements              []shownElement
}

type shownElement struct {
	Number int
	// Kind is a role or a tag, in plain letters.
	Kind, Name, Detail string
}

// elementsFor gives the elements that a model may name. Where a page has too many, its controls go first.
func elementsFor(page *inspect.Outline) []*node {
	const most = 150
	elements := nodesOf(page, func(n *node) bool { return n.IsControl() || n.OwnText || n.TestID != "" })
	if len(elements) > most {
		elements = slices.Concat(those(elements, (*node).IsControl), those(elements, func(n *node) bool { return !n.IsControl() }))[:most]
	}
	return elements
}

func (t *trip) knownPaths() []string {
	here := newSite()
	here.note(t.page)
	paths := slices.Concat(t.fresh.paths, lists.Without(here.paths, t.fresh.paths))
	return paths[:min(len(paths), mostPages)]
}

func (t *trip) ask(elements []*node, finding string) (modelReply, error) {
	m := material{Page: t.path(), Paths: t.knownPaths(), Finding: finding}
	for i, step := range t.Steps {
		if m.Scenario = append(m.Scenario, string(step.Keyword)+" "+step.Text); i == t.at {
			m.Step = m.Scenario[i]
		}
	}
	writer := script.Writer{Language: codegen.TypeScript, RestName: func(*script.Rest) string { return "completeForm" }}
	m.Done = slices.Collect(strings.Lines(writer.Ops(t.leg().Ops)))
	for i, n := range elements {
		m.Elements = append(m.Elements, shown(i+1, n))
	}
	system, err := filled(t.options.Prompts, "bind-system.tmpl", systemTemplate, struct{}{})
	if err != nil {
		return modelReply{}, err
	}
	text, err := filled(t.options.Prompts, "bind.tmpl", userTemplate, m)
	if err != nil {
		return modelReply{}, err
	}
	answer, err := llm.Ask[modelReply](t.ctx, t.request.Models, llm.Prompt{Task: llm.Code, System: system, Messages: []llm.Message{{Role: llm.User, Text: text}}})
	return answer.Value, err
}

func filled[T any](own fs.FS, name, builtIn string, data T) (string, error) {
	template, err := prompts.Load(own, name, builtIn, data)
	if err != nil {
		return "", &llm.Error{Kind: llm.BadSetting, Message: err.Error()}
	}
	return template.Fill(data)
}

func shown(number int, n *node) shownElement {
	element := shownElement{Number: number, Kind: cmp.Or(n.Role, n.Tag), Name: brief(nameOf(n))}
	if !plainRole.MatchString(element.Kind) {
		element.Kind = "element"
	}
	var details []string
	if row := around(n, isRow); row != nil && n.IsControl() {
		details = append(details, "in the row: "+row.Text)
	}
	if label := labelBefore(n); label != nil {
		details = append(details, "after: "+label.Text)
	}
	if n.TestID != "" {
		details = append(details, "test ID: "+n.TestID)
	}
	for _, o := range optionsOf(n) {
		details = append(details, "option: "+o.label)
	}
	element.Detail = brief(strings.Join(details, "; "))
	return element
}
