package canceltest_test

import (
	"bytes"
	"context"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cucumber/godog"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/coverage/covering"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/format/report"
	"github.com/qagen/qagen/format/stepdefs"
	"github.com/qagen/qagen/format/suite/check"
	"github.com/qagen/qagen/internal/canceltest"
	"github.com/qagen/qagen/internal/leaktest"
	"github.com/qagen/qagen/internal/modeltest"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/source"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/audit"
	"github.com/qagen/qagen/plugin/builtin"
	"github.com/qagen/qagen/plugin/runner"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/store"
	"github.com/qagen/qagen/store/sqlite"
)

func TestMain(m *testing.M) { leaktest.Main(m) }

// operations are by name. Each must look at its context about once for each part of its input.
type operations map[string]func(context.Context) error

var registry = builtin.Registry(builtin.Options{Getenv: func(string) string { return "" }})

// The PDF reader and healing are put to the same test in their own packages, which have their fixtures.
func TestCancellationStopsEachLongOperation(t *testing.T) {
	all := operations{}
	for _, group := range []func(*testing.T) operations{readers, stages, outputs, folders, stores} {
		maps.Copy(all, group(t))
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		t.Run(name, func(t *testing.T) { canceltest.Stops(t, size, all[name]) })
	}
}

func errorOf[T any](_ T, err error) error { return err }

func errorOfTwo[A, B any](_ A, _ B, err error) error { return err }

func readers(t *testing.T) operations {
	t.Helper()
	all, inputs := operations{}, sources(t)
	for _, p := range registry.Parsers {
		if p.Name != "pdf" {
			require.Contains(t, inputs, p.Name)
			all["parse "+p.Name] = func(ctx context.Context) error { return errorOfTwo(p.Parser.Parse(ctx, inputs[p.Name])) }
		}
	}
	for name, code := range map[string]string{
		"a№.go":   "package a\nimport \"net/http\"\nfunc f№() { http.HandleFunc(\"GET /a№\", nil) }",
		"a№.py":   "from flask import Flask\napp = Flask(__name__)\n@app.get('/a№')\ndef f(): pass\n",
		"a№.js":   "const app = require('express')(); app.get('/a№', (q, r) => {}); app.listen(1)",
		"A№.java": "import org.springframework.web.bind.annotation.*;\n@RestController class A№ { @GetMapping(\"/a№\") void f() {} }",
	} {
		all["parse routes "+filepath.Ext(name)] = func(ctx context.Context) error {
			return errorOfTwo(source.Parser{}.Parse(ctx, parse.Source{Name: ".", FS: files(name, code)}))
		}
	}
	all["load step definitions"] = func(ctx context.Context) error {
		return errorOfTwo(stepdefs.Load(ctx, files("a№.py", "from behave import given\n@given('shelf №')\ndef f(c): pass\n"), "."))
	}
	return all
}

func pipeline(t *testing.T, config qagen.Config) *qagen.Pipeline {
	t.Helper()
	config.Plugins = registry
	p, err := qagen.New(config)
	require.NoError(t, err)
	return p
}

func prose() qagen.Input { return qagen.Reader("a.md", strings.NewReader(markdown)) }

func api() qagen.Input { return qagen.Reader("api.yaml", strings.NewReader(description)) }

func generated(t *testing.T, inputs ...qagen.Input) *qagen.Result {
	t.Helper()
	result, err := pipeline(t, qagen.Config{}).Generate(t.Context(), inputs...)
	require.NoError(t, err)
	return result
}

func stages(t *testing.T) operations {
	t.Helper()
	engine, err := coverage.NewEngine(coverage.Options{})
	require.NoError(t, err)
	plain, levels := pipeline(t, qagen.Config{}), []int{3, 3, 3, 3, 3, 3}
	all := operations{
		"generate from a folder": func(ctx context.Context) error {
			return errorOf(plain.Generate(ctx, qagen.FS(files("a№.md", "## R-№ Shelf\n- "+rule), ".")))
		},
		"build a covering array": func(ctx context.Context) error {
			levels[0]++ // A model that was built before would come from the cache.
			return errorOf(covering.Build(ctx, covering.Model{Levels: levels, Strength: 3}))
		},
	}
	for name, input := range map[string]qagen.Input{"prose": prose(), "an API": api()} {
		plan := generated(t, input).Plan
		all["analyze "+name] = func(ctx context.Context) error { return errorOf(engine.Analyze(ctx, plan.Documents)) }
		all["write by rules for "+name] = func(ctx context.Context) error { return errorOf(scenario.RuleGenerator{}.Generate(ctx, plan)) }
	}
	plan := generated(t, prose()).Plan
	all["write with a model"] = func(ctx context.Context) error {
		echo := llm.ProviderFunc(func(callCtx context.Context, request llm.Request) (llm.Reply, error) {
			if ctx.Err() != nil { // The look that cancels the run in the middle of a call.
				<-callCtx.Done()
				return llm.Reply{}, callCtx.Err()
			}
			return modeltest.Writer(modeltest.Echo).Complete(callCtx, request)
		})
		client, err := llm.New(llm.Config{
			Providers: map[string]llm.Provider{"echo": echo}, Default: llm.Route{Models: []llm.Model{{Provider: "echo", Name: "m"}}},
		})
		if err != nil {
			return err
		}
		generator, err := scenario.NewModelGenerator(client, scenario.ModelOptions{})
		if err != nil {
			return err
		}
		return errorOf(generator.Generate(ctx, plan))
	}
	return all
}

func outputs(t *testing.T) operations {
	t.Helper()
	result := generated(t, prose(), api())
	all, input := operations{}, format.Input{Plan: result.Plan, Features: result.Features}
	for _, f := range registry.Formatters {
		all["format "+f.Name] = func(ctx context.Context) error { return errorOf(f.Formatter.Format(ctx, input)) }
	}
	for _, e := range registry.Emitters {
		all["emit "+e.Name+" "+e.Language] = func(ctx context.Context) error {
			return errorOf(e.Emit(ctx, plugin.Input{Input: input, Merged: result.Features, Files: result.Files, Dir: "features"}))
		}
	}
	return all
}

func folders(t *testing.T) operations {
	t.Helper()
	result, dir, plain := generated(t, prose()), t.TempDir(), pipeline(t, qagen.Config{})
	require.NoError(t, errorOf(result.Write(t.Context(), dir)))
	checked, err := plain.Check(t.Context(), check.Options{Dir: dir}, prose())
	require.NoError(t, err)
	return operations{
		"report": func(ctx context.Context) error {
			return errorOf(report.Write(ctx, io.Discard, report.Input{Check: checked}))
		},
		"write a new folder": func(ctx context.Context) error { return errorOf(result.Write(ctx, t.TempDir())) },
		"write again":        func(ctx context.Context) error { return errorOf(result.Write(ctx, dir)) },
		"dry run":            func(ctx context.Context) error { return errorOf(result.DryRun(ctx, dir)) },
		"check":              func(ctx context.Context) error { return errorOf(plain.Check(ctx, check.Options{Dir: dir}, prose())) },
		"audit": func(ctx context.Context) error {
			return errorOf(audit.Folder(ctx, files("a№.spec.ts", "test('a', () => { expect(f()).toBe(№) })"), audit.Options{}))
		},
		"run": func(ctx context.Context) error {
			return errorOf(runner.Run(ctx, runner.Config{
				Features: files("a№.feature", "Feature: A\nScenario: B\nWhen c\nThen d"),
				// The look in a step cancels the run in the middle of a scenario.
				Steps: func(sc *godog.ScenarioContext) { sc.Step(`^`, ctx.Err) },
			}))
		},
	}
}

func stores(t *testing.T) operations {
	t.Helper()
	file, err := sqlite.Open(t.Context(), filepath.Join(t.TempDir(), "store.db"))
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, file.Close()) })
	result := generated(t, prose())
	var cases []store.Case
	for _, feature := range result.Features {
		for _, c := range feature.Cases() {
			cases = append(cases, store.Case{Project: "a", Case: c})
		}
	}
	all := operations{}
	for name, backend := range map[string]store.Backend{"memory": store.InMemory(), "SQLite": file} {
		s, err := store.New(backend, store.Config{})
		require.NoError(t, err)
		require.NoError(t, s.Cases().Save(t.Context(), cases...))
		var exported bytes.Buffer
		require.NoError(t, errorOf(s.Export(t.Context(), &exported, store.Filter{})))
		all["export from "+name] = func(ctx context.Context) error { return errorOf(s.Export(ctx, io.Discard, store.Filter{})) }
		all["import into "+name] = func(ctx context.Context) error { return errorOf(s.Import(ctx, bytes.NewReader(exported.Bytes()))) }
		all["search in "+name] = func(ctx context.Context) error {
			return errorOf(s.Cases().Search(ctx, "the clerk opens a shelf and scans a book, and the system records the loan under a name of 64 characters or more", store.Filter{}, size))
		}
	}
	return all
}
