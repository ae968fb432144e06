package qagen

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin"
)

// ErrUnsuited is the error of [Pipeline.Generate] where the emitter can check none of the obligations.
var ErrUnsuited = errors.New("nothing in the input suits tests of the type")

// leaveOutUnsuited moves what the emitter's type of test cannot check to the omitted
// obligations, whose earlier scenarios the writer keeps.
func (p *Pipeline) leaveOutUnsuited(result *Result) error {
	plan := &result.Plan
	if p.emitter.Suits == nil || len(plan.Obligations) == 0 {
		return nil
	}
	requirements, criteria := map[string]*parse.Requirement{}, map[string]parse.Criterion{}
	for _, document := range plan.Documents {
		for i, requirement := range document.Requirements {
			requirements[requirement.ID] = &document.Requirements[i]
			for _, criterion := range requirement.Criteria {
				requirements[criterion.ID], criteria[criterion.ID] = &document.Requirements[i], criterion
			}
		}
	}
	var kept, unsuited []coverage.Obligation
	for _, obligation := range plan.Obligations {
		if r := requirements[obligation.Criterion]; r == nil || p.emitter.Suits(*r, criteria[obligation.Criterion], obligation) {
			kept = append(kept, obligation)
		} else {
			obligation.Unsuited = true
			unsuited = append(unsuited, obligation)
		}
	}
	if len(kept) == 0 {
		return fmt.Errorf("%w %s (%s); choose another type or language", ErrUnsuited, p.emitter.Name, p.emitter.Doc)
	}
	plan.Obligations, plan.Omitted = kept, slices.Concat(plan.Omitted, unsuited)
	return nil
}

func (p *Pipeline) emit(ctx context.Context, result *Result, input plugin.Input) error {
	if p.emitter.Emit == nil {
		return nil
	}
	input.Dir, input.Client = p.config.Out, p.coder
	if input.Dir != "" {
		switch root, err := os.OpenRoot(input.Dir); {
		case err == nil:
			defer root.Close() //nolint:errcheck // A folder handle has nothing to flush.
			input.Folder = root.FS()
			if err := followFolder(ctx, result, &input); err != nil {
				return err
			}
		case !errors.Is(err, fs.ErrNotExist):
			return fmt.Errorf("read the output folder: %w", err)
		}
	}
	emitted, err := p.emitter.Emit(ctx, input)
	if err != nil {
		return fmt.Errorf("emit %s tests: %w", p.emitter.Name, err)
	}
	result.tests = strings.Join(strings.Fields(p.emitter.Language+" "+p.emitter.Name+" tests"), " ")
	result.addOutput(result.tests, emitted)
	return nil
}
