package review

import (
	"cmp"
	"context"
	"slices"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format/suite/check"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/scenario"
)

// Verify judges an edit while the caller waits, as "qagen check" would, and keeps nothing.
func (r *Reviews) Verify(ctx context.Context, id string, edit Edit) (verdict Verdict, err error) {
	kept, earlier, err := r.open(ctx, id)
	if err != nil {
		return verdict, err
	}
	s, err := r.sheetOf(ctx, id, edit.File, "")
	if err != nil {
		return verdict, err
	}
	content, from, to, err := s.replace(edit, "")
	if err != nil {
		return verdict, err
	}
	judge := func(dir string) error {
		if err := r.fill(ctx, dir, order{Base: id, Edited: map[string]string{edit.File: string(content)}}); err != nil {
			return err
		}
		plan, err := r.plan(ctx, kept.Request, dir)
		if err != nil {
			return err
		}
		found, err := survey(ctx, dir, plan)
		written := slices.DeleteFunc(found.scenarios, func(s placed) bool { return s.File != edit.File || s.Line <= from || s.Line > to })
		verdict = found.verdictOn(ctx, written, earlier.metAt(edit))
		return cmp.Or(err, ctx.Err())
	}
	err = r.service.Admit(ctx, r.service.GateFor(kept.Request.Input, kept.Request.Settings), func() error { return service.InScratch(judge) })
	return verdict, err
}

func (r *Reviews) plan(ctx context.Context, request service.Request, dir string) (coverage.Plan, error) {
	pipeline, inputs, err := r.service.Prepare(ctx, request.Input, request.Settings, func(config *qagen.Config) { config.Out = dir })
	if err != nil {
		return coverage.Plan{}, err
	}
	planned, err := pipeline.Plan(ctx, inputs...)
	if err != nil {
		return coverage.Plan{}, service.Explain(ctx, request.Field(), err)
	}
	return planned.Plan, nil
}

// metAt gives the obligations of the scenario that an edit replaces.
func (r Result) metAt(edit Edit) []string {
	for _, criterion := range r.criteria() {
		for _, s := range criterion.Scenarios {
			if s.File == edit.File && s.Line == edit.Line {
				return s.Meets
			}
		}
	}
	return nil
}

// verdictOn holds the first of an edit's scenarios to what none of them meets any longer. The lock
// alone would miss that of one which is rewritten beyond recognition.
func (f folder) verdictOn(ctx context.Context, written []placed, before []string) (verdict Verdict) {
	for i, s := range written {
		if i == 0 {
			f.holdTo(ctx, &s, slices.DeleteFunc(slices.Clone(before), func(id string) bool {
				return slices.ContainsFunc(written, func(other placed) bool { return slices.Contains(other.Meets, id) })
			}))
		}
		verdict.Scenarios = append(verdict.Scenarios, s.Scenario)
	}
	return verdict
}

// holdTo gives a scenario a fault for each of some obligations that it does not meet.
func (f folder) holdTo(ctx context.Context, s *placed, ids []string) {
	for _, id := range ids {
		isKnown := slices.Contains(s.Meets, id) || slices.ContainsFunc(s.Faults, func(fault Fault) bool { return fault.Obligation == id })
		if obligation, planned := f.obligations[id]; planned && !isKnown && s.Stale == "" {
			s.Faults = append(s.Faults, f.whyUnmet(ctx, obligation, s.rows, s.language))
		}
	}
}

// whyUnmet holds each row that meets nothing to the obligation. One that fails only on its outcome was meant for it.
func (f folder) whyUnmet(ctx context.Context, obligation coverage.Obligation, rows []check.Test, language string) Fault {
	found := Fault{Obligation: obligation.ID, Summary: obligation.Summary, Code: scenario.MissingValue, Message: "no row of the Examples tries it"}
	var trials []scenario.Feature
	for _, row := range rows {
		if trial := row.Scenario; len(row.Meets) == 0 || len(rows) == 1 {
			trial.Criterion, trial.Tags, trial.Obligations = obligation.Criterion, nil, []string{obligation.ID}
			trials = append(trials, scenario.Feature{Language: language, Scenarios: []scenario.Scenario{trial}})
		}
	}
	best := len(nearness)
	verdict, _ := scenario.Verify(ctx, f.plan, trials...) // It fails only with the context, which the callers report.
	for _, fault := range verdict.Faults {
		if rank := slices.Index(nearness, fault.Code); rank >= 0 && rank < best {
			best, found.Code, found.Message = rank, fault.Code, fault.Message
		}
	}
	return found
}

// nearness ranks the faults that keep a row from an obligation, the most telling first.
var nearness = []scenario.FaultCode{scenario.Malformed, scenario.Reversed, scenario.MissingOutcome, scenario.MissingCondition, scenario.MissingValue}
