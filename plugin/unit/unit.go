// Package unit emits table-driven unit tests, in Go with testify and in Python with pytest.
//
// Each rule that is a table, such as a limit, a list or a decision, becomes one test with a
// row for each case. The test is regenerated and holds the assertions. It calls an adapter,
// a small function that gives the inputs to the code and returns what came of them. Adapters
// belong to people; a test is skipped until its adapter is written. [Options] has qagen
// write those for the functions of a Go package.
package unit

import (
	"context"
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/codegen"
)

// Options bind rules to the functions of a Go package. The zero value binds none.
type Options struct {
	// Package is the folder of the package. It is type-checked with the go command, which
	// runs none of its code, fetches nothing and leaves go.mod as it is.
	Package string
	// Bind names a function or a method for some criteria: "ACC-1.1=Register",
	// "CART-1.1=Cart.Put". Brackets hold what the names do not show:
	// "SHIP-1.1=Quote(weight=parcel*1000, destination=Abroad)".
	Bind []string
}

// Go gives the emitter of Go tests. A binding that names no criterion or function makes it
// fail; one that does not fit its function is an error among the diagnostics.
func Go(options Options) plugin.Emitter {
	options.Bind = slices.Clone(options.Bind)
	return emitter(codegen.Go, func(ctx context.Context, input plugin.Input, suites []*suite) (format.Output, error) {
		binder, err := newBinder(ctx, options, input, suites)
		if err != nil {
			return format.Output{}, err
		}
		return emitEach(ctx, suites, readShelves(input, codegen.Go, suites), func(s *suite) ([]format.File, error) { return goFiles(input, s, binder) })
	})
}

// Python gives the emitter of pytest tests.
func Python() plugin.Emitter {
	return emitter(codegen.Python, func(ctx context.Context, input plugin.Input, suites []*suite) (format.Output, error) {
		output, err := emitEach(ctx, suites, readShelves(input, codegen.Python, suites), func(s *suite) ([]format.File, error) { return pythonFiles(input, s) })
		if len(output.Files) > 0 {
			output.Files = append(output.Files, format.File{Path: typeName + "/__init__.py", Content: []byte{}})
		}
		return output, err
	})
}

const typeName = "unit"

func emitter(language codegen.Language, emit func(context.Context, plugin.Input, []*suite) (format.Output, error)) plugin.Emitter {
	return plugin.Emitter{
		Name: typeName, Language: string(language),
		Doc:   "tables from the limits, lists, conditions and states in written requirements; not for API descriptions",
		Focus: "Each scenario checks one rule in isolation: state its inputs and its result, with no screens, requests or other services.",
		Suits: func(_ parse.Requirement, _ parse.Criterion, o coverage.Obligation) bool { return len(o.Rows) > 0 },
		Emit: func(ctx context.Context, input plugin.Input) (format.Output, error) {
			suites, err := suitesOf(ctx, input.Input, language)
			if err != nil {
				return format.Output{}, err
			}
			return emit(ctx, input, suites)
		},
	}
}

func emitEach(ctx context.Context, suites []*suite, shelves []*shelf, emit func(*suite) ([]format.File, error)) (format.Output, error) {
	var output format.Output
	for _, s := range suites {
		if err := ctx.Err(); err != nil {
			return format.Output{}, err
		}
		if slices.ContainsFunc(s.tables, (*table).isTested) {
			s.inherit(shelves)
			files, err := emit(s)
			if err != nil {
				return format.Output{}, err
			}
			s.noteStranded(shelves)
			output.Files = append(output.Files, s.withInherited(files)...)
		}
		output.Diagnostics = append(output.Diagnostics, s.diagnostics...)
	}
	return output, nil
}
