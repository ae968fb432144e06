package coder_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/coder"
	"github.com/qagen/qagen/scenario"
)

type body struct {
	ID       string   `json:"id"`
	Declined bool     `json:"declined"`
	Code     string   `json:"code"`
	Imports  []module `json:"imports"`
	State    []field  `json:"state"`
}

type module struct {
	Module string   `json:"module"`
	Names  []string `json:"names"`
}

type field struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

func from(name string, names ...string) []module {
	return []module{{name, append([]string{}, names...)}}
}

// script plays a model. It gives each function its replies in turn, and declines when there are no more.
type script struct {
	replies map[string][]body
	prompts []string
}

func (s *script) Complete(_ context.Context, request llm.Request) (llm.Reply, error) {
	s.prompts = append(s.prompts, request.Messages[0].Text)
	var bodies []body
	for line := range strings.Lines(request.Messages[0].Text) {
		label, quoted, _ := strings.Cut(line, ": ")
		var text string
		if json.Unmarshal([]byte(quoted), &text) == nil && label == "id" {
			bodies = append(bodies, body{ID: text, Declined: true, Imports: []module{}, State: []field{}})
		}
		for name, replies := range s.replies {
			if label == "function" && strings.Contains(text, " "+name+"(") && len(replies) > 0 {
				b := &bodies[len(bodies)-1]
				b.Declined, b.Code, b.Imports, b.State = false, replies[0].Code, append(b.Imports, replies[0].Imports...), append(b.State, replies[0].State...)
				s.replies[name] = replies[1:]
			}
		}
	}
	text, err := json.Marshal(map[string][]body{"bodies": bodies})
	return llm.Reply{Text: string(text)}, err
}

func routed(provider llm.Provider) llm.Config {
	return llm.Config{
		Providers: map[string]llm.Provider{"script": provider}, Retries: -1,
		Routes: map[llm.Task]llm.Route{llm.Code: {Models: []llm.Model{{Provider: "script", Name: "one"}}}},
	}
}

// project is an application on disk, and the files of an emitter.
type project struct {
	dir   string
	files []format.File
}

func newProject(t *testing.T, name string) project {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	require.NoError(t, err)
	p := project{dir: t.TempDir()}
	for _, file := range archive.Files {
		if path, found := strings.CutPrefix(file.Name, "out/"); found {
			p.files = append(p.files, format.File{Path: path, Content: file.Data, Editable: !strings.Contains(path, "suite")})
		} else {
			p.write(t, file.Name, file.Data)
		}
	}
	return p
}

func (p project) write(t *testing.T, name string, content []byte) {
	t.Helper()
	name = filepath.Join(p.dir, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
	require.NoError(t, os.WriteFile(name, content, 0o644))
}

func (p project) emit(t *testing.T, provider llm.Provider, options coder.Options) (format.Output, error) {
	t.Helper()
	input := plugin.Input{Dir: filepath.Join(p.dir, "out")}
	input.Features = []scenario.Feature{{Scenarios: []scenario.Scenario{{Criterion: "CART-1.1", Name: "Add", Steps: []scenario.Step{
		{Keyword: parse.When, Text: "the customer adds 2 products"}, {Keyword: parse.Then, Text: "the cart holds 2 products"},
	}}}}}
	if provider != nil {
		var err error
		input.Client, err = llm.New(routed(provider))
		require.NoError(t, err)
	}
	options.Context = append(options.Context, filepath.Join(p.dir, "shop"))
	emitter := plugin.Emitter{Emit: func(context.Context, plugin.Input) (format.Output, error) { return format.Output{Files: p.files}, nil }}
	return coder.Wrap(emitter, options).Emit(t.Context(), input)
}

func said(diagnostics []parse.Diagnostic) string {
	var text strings.Builder
	for _, d := range diagnostics {
		text.WriteString(d.String() + "\n")
	}
	return text.String()
}
