// Package emittertest is the conformance suite for a [plugin.Emitter]:
//
//	func TestConformance(t *testing.T) { emittertest.Run(t, myEmitter) }
//
// It gives the emitter stories and an API description, of which either may not suit it. Go,
// Python and TypeScript must also pass the reviewer. It runs no emitted test, so run those yourself.
package emittertest

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse/openapi"
	"github.com/qagen/qagen/plugin"
)

//go:embed samples
var samples embed.FS

// Run runs each check as a subtest.
func Run(t *testing.T, emitter plugin.Emitter) {
	t.Helper()
	for _, c := range checks() {
		t.Run(c.name, func(t *testing.T) {
			if err := c.perform(t.Context(), emitter); err != nil {
				t.Error(err)
			}
		})
	}
}

// Check runs the checks outside a test. Its error names each that failed.
func Check(ctx context.Context, emitter plugin.Emitter) error {
	var failures []error
	for _, c := range checks() {
		if err := c.perform(ctx, emitter); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", c.name, err))
		}
	}
	return errors.Join(failures...)
}

type check struct {
	name string
	// sample is the stem of a story and of a description.
	sample string
	try    func(context.Context, *trial) error
}

// perform tries the check on each kind of input for which the emitter makes a file.
func (c check) perform(ctx context.Context, emitter plugin.Emitter) error {
	var failures, unsuited []error
	for _, name := range []string{c.sample + ".md", c.sample + ".yaml"} {
		dir, err := os.MkdirTemp("", "emittertest")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir) //nolint:errcheck // It is a scratch folder.
		content, err := samples.ReadFile("samples/" + name)
		if err != nil {
			return err
		}
		t := &trial{emitter: emitter, document: filepath.Join(dir, name), out: filepath.Join(dir, "features"), content: content}
		switch err := t.generate(ctx); {
		case errors.Is(err, qagen.ErrUnsuited):
			unsuited = append(unsuited, err)
		case err != nil:
			failures = append(failures, fmt.Errorf("%s: %w", name, err))
		case len(t.output.Files) == 0:
			unsuited = append(unsuited, fmt.Errorf("%s gave no file", name))
		default:
			if err := c.try(ctx, t); err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", name, err))
			}
		}
	}
	if len(unsuited) == 2 {
		return errors.Join(unsuited...)
	}
	return errors.Join(failures...)
}

// trial is one document and its output folder, with the latest run.
type trial struct {
	emitter       plugin.Emitter
	document, out string
	content       []byte

	input  plugin.Input
	output format.Output
	result *qagen.Result
	// changedInput is true once a call has changed what it was given.
	changedInput bool
}

func (t *trial) generate(ctx context.Context) error {
	if err := os.WriteFile(t.document, t.content, 0o600); err != nil {
		return err
	}
	watched := t.emitter
	if watched.Emit != nil {
		watched.Emit = t.emit
	}
	pipeline, err := qagen.New(qagen.Config{Out: t.out, Emitter: watched.Name, Plugins: plugin.Registry{
		Emitters: []plugin.Emitter{watched},
		Parsers:  []plugin.Parser{{Name: "openapi", Extensions: []string{".yaml"}, Parser: openapi.Parser{}}},
	}})
	if err != nil {
		return err
	}
	if t.result, err = pipeline.Generate(ctx, qagen.Path(t.document)); err != nil {
		return err
	}
	if t.result.Failed() {
		return fmt.Errorf("the run failed: %v", t.result.Diagnostics)
	}
	return nil
}

func (t *trial) emit(ctx context.Context, input plugin.Input) (output format.Output, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("it panicked: %v", cause)
		}
	}()
	before := snapshot(input)
	output, err = t.emitter.Emit(ctx, input)
	t.input, t.output, t.changedInput = input, output, t.changedInput || !slices.Equal(before, snapshot(input))
	return output, err
}
