// Package coder has a model write the bodies that an emitter left unwritten: the lines of its
// editable files that end in [codegen.Unwritten]. [Wrap] adds that to any emitter.
//
// Each body must stay within its function and pass the review of package audit, and Go must
// compile. One that fails is asked for again with the findings, and in the end stays unwritten.
// An accepted body starts with the comment [codegen.ByModel]. Nothing that a model wrote is run.
package coder

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/codegen"
)

const defaultRounds = 3

// Options say what the model sees, and how often it may try. The zero value is usable.
type Options struct {
	// Context names the files and folders of the application that the model may read. Besides
	// them it gets only the scenarios and the emitter's files. Files of secrets are held back.
	Context []string
	// Prompts holds templates that replace those of [Prompts], by name. It may be nil.
	Prompts fs.FS
	// Rounds is how often one body is asked for. It defaults to 3.
	Rounds int
	// NoFallback makes it an error that a body stays unwritten.
	NoFallback bool
}

// Wrap gives an emitter that also writes bodies, wherever its input has a Client.
// It fails for a setting that the user must mend; all else is a diagnostic.
func Wrap(emitter plugin.Emitter, options Options) plugin.Emitter {
	emit := emitter.Emit
	if emit == nil {
		return emitter
	}
	options.Context, options.Rounds = slices.Clone(options.Context), cmp.Or(options.Rounds, defaultRounds)
	emitter.Emit = func(ctx context.Context, input plugin.Input) (format.Output, error) {
		output, err := emit(ctx, input)
		if err != nil || input.Client == nil || len(input.Client.Route(llm.Code).Models) == 0 {
			return output, err
		}
		if output, err = complete(ctx, input, output, options); err != nil {
			return format.Output{}, fmt.Errorf("write bodies with a model: %w", err)
		}
		return output, nil
	}
	return emitter
}

func complete(ctx context.Context, input plugin.Input, output format.Output, options Options) (format.Output, error) {
	if options.Rounds < 0 {
		return output, fmt.Errorf("the number of rounds is %d; it must be positive, or 0 for the default", options.Rounds)
	}
	output.Files, output.Diagnostics = slices.Clone(output.Files), slices.Clone(output.Diagnostics)
	for _, language := range []codegen.Language{codegen.Go, codegen.Python, codegen.TypeScript} {
		if !slices.ContainsFunc(output.Files, func(f format.File) bool { return codegen.LanguageOf(f.Path) == language && hasUnwritten(f) }) {
			continue
		}
		j, err := newJob(ctx, input, output.Files, language, options)
		if err == nil {
			err = j.run(ctx)
		}
		if err != nil {
			return output, err
		}
		for i, file := range output.Files {
			if content, found := j.draft.files[file.Path]; found && file.Editable {
				output.Files[i].Content = []byte(content)
			}
		}
		output.Diagnostics = append(output.Diagnostics, j.report()...)
	}
	return output, nil
}
