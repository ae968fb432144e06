package setup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/internal/workflow"
	"github.com/qagen/qagen/parse"
)

// documents finds the project's requirements, and the types of test that suit them.
type documents struct {
	config Config

	mutex sync.Mutex
	// suggested are the paths to tick, once they have been found.
	suggested []string
}

func (d *documents) adapter() *workflow.Adapter {
	return &workflow.Adapter{Name: "documents", Inputs: []workflow.Step{{
		ID: "paths", Multiple: true, Other: true, Optional: true, Offer: d.find, Validate: d.check,
		Tailor: func(workflow.Answers) workflow.Wording {
			d.mutex.Lock()
			defer d.mutex.Unlock()
			return workflow.Wording{
				Prompt: "Which files or folders hold the requirements?", Help: "Commands read them when they are given no PATH.",
				Default: workflow.JoinChoices(d.suggested),
			}
		},
	}}}
}

// find offers a folder where all of it can be read, so that a later document there needs no new setting.
func (d *documents) find(ctx context.Context, _ workflow.Answers) ([]workflow.Option, error) {
	pipeline, err := qagen.New(qagen.Config{Plugins: d.config.Plugins})
	if err != nil {
		return nil, err
	}
	result, err := pipeline.Parse(ctx, qagen.FS(os.DirFS(d.config.Dir), "."))
	if err != nil {
		return nil, ctx.Err() // A project may have no document yet.
	}
	counts := map[string]int{}
	for _, document := range result.Plan.Documents {
		name := document.Path
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			inside := func(file string) bool { return strings.HasPrefix(file, dir+"/") }
			faulty := slices.ContainsFunc(result.Diagnostics, func(d parse.Diagnostic) bool { return d.Severity == parse.SeverityError && inside(d.Position.File) })
			shared := slices.ContainsFunc(result.Plan.Documents, func(other parse.Document) bool { return inside(other.Path) && !within(other.Path, name) })
			if shared && !faulty {
				name = dir
			}
		}
		counts[name] += len(document.Requirements)
	}
	var options []workflow.Option
	var suggested []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		options = append(options, workflow.Option{Value: name, Label: fmt.Sprintf("%s (%s)", name, words.Count(counts[name], "requirement"))})
		if !strings.HasPrefix(strings.ToLower(path.Base(name)), "readme") || len(counts) == 1 {
			suggested = append(suggested, name)
		}
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.suggested = suggested
	return options, nil
}

func within(file, name string) bool { return file == name || strings.HasPrefix(file, name+"/") }

// run takes the chosen documents through a stage of the pipeline, in memory.
func (d *documents) run(ctx context.Context, config qagen.Config, paths []string, stage func(*qagen.Pipeline, context.Context, ...qagen.Input) (*qagen.Result, error)) error {
	var inputs []qagen.Input
	for _, name := range paths {
		if !filepath.IsAbs(name) {
			name = filepath.Join(d.config.Dir, name)
		}
		inputs = append(inputs, qagen.Path(name))
	}
	config.Plugins = d.config.Plugins
	pipeline, err := qagen.New(config)
	if err != nil {
		return err
	}
	result, err := stage(pipeline, ctx, inputs...)
	if err != nil {
		return err
	}
	if at := slices.IndexFunc(result.Diagnostics, func(d parse.Diagnostic) bool { return d.Severity == parse.SeverityError }); at >= 0 {
		return fmt.Errorf("%s: %s", result.Diagnostics[at].Position, result.Diagnostics[at].Message)
	}
	return nil
}

func (d *documents) check(ctx context.Context, answer string, _ workflow.Answers) error {
	err := d.run(ctx, qagen.Config{}, workflow.SplitChoices(answer), (*qagen.Pipeline).Parse)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w, or name none for now", err)
	}
	return err
}
