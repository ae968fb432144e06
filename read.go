package qagen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/qagen/qagen/internal/inputs"
	"github.com/qagen/qagen/internal/parallel"
	"github.com/qagen/qagen/parse"
)

// reading is what came of one file.
type reading struct {
	document    parse.Document
	diagnostics []parse.Diagnostic
	err         error
}

func (p *Pipeline) readAll(ctx context.Context, sources []Input) (*Result, error) {
	if len(sources) == 0 || slices.ContainsFunc(sources, func(input Input) bool { return input.origin == nil }) {
		return nil, errors.New("an input is missing; make one with Path, FS or Reader")
	}
	search := inputs.Search{Exclude: p.config.Exclude, Parsers: p.config.Plugins.Parsers}
	for _, source := range sources {
		if err := search.Add(ctx, source.origin); err != nil {
			return nil, err
		}
	}
	readings, err := p.readEach(ctx, search.Files)
	if err != nil {
		return nil, err
	}

	if err := p.reconcile(ctx, search.Files, readings); err != nil {
		return nil, err
	}

	result := &Result{within: map[string]string{}}
	var failures, passedOver []error
	for i, r := range readings {
		file := search.Files[i]
		result.Diagnostics = append(result.Diagnostics, r.diagnostics...)
		switch {
		case r.err == nil:
			if file.Within != "" { // The locks find a document by its Path.
				r.document.Path, result.within[file.Name] = file.Name, file.Within
			}
			result.Plan.Documents = append(result.Plan.Documents, r.document)
			if file.OnDisk {
				result.onDisk = append(result.onDisk, r.document.Path)
			}
		case errors.Is(r.err, inputs.ErrOtherData):
			search.Skip(file.Name, inputs.OtherContent)
			passedOver = append(passedOver, &InputError{Name: file.Name, Err: parse.ErrNoRequirements})
		case file.Companion && (errors.Is(r.err, parse.ErrNoRequirements) || errors.Is(r.err, parse.ErrEmpty)):
			search.Skip(file.Name, inputs.NoRequirements)
			passedOver = append(passedOver, &InputError{Name: file.Name, Err: r.err})
		default:
			result.Diagnostics = append(result.Diagnostics, inputs.Explain(file.Name, r.err))
			failures = append(failures, &InputError{Name: file.Name, Err: r.err})
		}
	}
	if len(result.Plan.Documents) == 0 {
		return nil, errors.Join(append(failures, passedOver...)...)
	}
	result.Diagnostics = append(result.Diagnostics, search.Skipped()...)
	return result, nil
}

// reconcile shows each [Reconciler] the documents of the other parsers.
func (p *Pipeline) reconcile(ctx context.Context, files []inputs.File, readings []reading) error {
	var others []parse.Document
	for i, r := range readings {
		if _, reconciles := files[i].Parser.(Reconciler); r.err == nil && !reconciles {
			others = append(others, r.document)
		}
	}
	for i, file := range files {
		r := &readings[i]
		if parser, reconciles := file.Parser.(Reconciler); r.err == nil && reconciles {
			source, err := file.Read(ctx, p.config.MaxFileSize)
			if err != nil {
				return err
			}
			document, diagnostics, err := parser.Reconcile(ctx, source, r.document, others)
			if err != nil {
				return fmt.Errorf("compare %s with the other documents: %w", file.Name, err)
			}
			r.document, r.diagnostics = document, append(r.diagnostics, diagnostics...)
		}
	}
	return nil
}

// readEach reads the files in parallel, and keeps their order.
func (p *Pipeline) readEach(ctx context.Context, files []inputs.File) ([]reading, error) {
	readings := make([]reading, len(files))
	progress := Progress{Stage: StageParse, Total: len(files)}
	p.config.Progress(progress)
	var reporting sync.Mutex
	err := parallel.All(ctx, len(files), func(ctx context.Context, i int) (err error) {
		readings[i], err = p.assist(ctx, files[i], p.read(ctx, files[i]))
		reporting.Lock()
		defer reporting.Unlock()
		progress.Done++
		p.config.Progress(progress)
		return err
	})
	return readings, err
}

func (p *Pipeline) read(ctx context.Context, file inputs.File) (r reading) {
	// A host could not recover from a panic in this goroutine, and parsers rest on
	// libraries that damaged files do crash.
	defer func() {
		if cause := recover(); cause != nil {
			r = reading{err: fmt.Errorf("the parser crashed on it (%v); save the file again, or in another format", cause)}
		}
	}()
	source, err := file.Read(ctx, p.config.MaxFileSize)
	if err != nil {
		return reading{err: err}
	}
	parser := cmp.Or(file.Parser, p.config.Parser)
	if parser == nil {
		if parser, err = inputs.Choose(source, file.InFolder, p.config.Plugins); err != nil {
			return reading{err: err}
		}
	}
	r.document, r.diagnostics, r.err = parser.Parse(ctx, source)
	if r.err == nil && len(r.document.Requirements) == 0 {
		r.err = parse.ErrNoRequirements
	}
	if r.document.Path == "" {
		r.document.Path = file.Name
	}
	return r
}
