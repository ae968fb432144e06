// Package sample gives scenarios concrete test data.
//
// [Examples] writes values into the steps, and [Fixtures] puts them in files beside
// the steps. Both take the values from a [Source], such as that of package fake, and
// use only those that meet their field's limits. Neither touches an API feature or an
// author's own Given/When/Then.
package sample

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/outside"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// Source makes test data. It is safe for concurrent use.
//
// It is asked once in a run. If it fails, panics or takes over 30 seconds, the run has
// no test data and the warning "test-data-failed".
type Source interface {
	// Values gives one value for each need, in order, and null where it has none. For
	// output to be stable, a value depends on nothing but the seed and its own need.
	Values(ctx context.Context, request Request) ([]parse.Value, error)
}

// Request asks for the values of one run. A source leaves it unchanged.
type Request struct {
	Seed  uint64 `json:"seed"`
	Needs []Need `json:"needs"`
}

// Need asks for a value of one field. Its Value and Unread are never set.
type Need struct {
	// Key comes from the content of the obligation, and is unique in a request.
	Key string `json:"key"`
	coverage.Entry
}

// Options say where values come from.
type Options struct {
	_ [0]func() // Not comparable, so that a field of any type can be added.

	// Source is required. Without one, it is as if it had failed.
	Source Source
	// Seed picks among the values that would do. 0 is as good as any other.
	Seed uint64
}

const (
	// longestValue is the most characters, or words, that a source is asked for.
	longestValue = 100_000
	// namesShown is the most fields that one message lists.
	namesShown = 5
)

// supply holds the values of one run.
type supply struct {
	// obligations are those that enter something, and values what they enter, by ID.
	obligations map[string]coverage.Obligation
	values      map[string]parse.Value
	diagnostics []parse.Diagnostic
}

// gather gives no values where the source fails. It fails itself only where the run is cancelled.
func gather(ctx context.Context, plan coverage.Plan, suite scenario.Suite, options Options) (supply, error) {
	s := supply{obligations: map[string]coverage.Obligation{}, values: map[string]parse.Value{}}
	request, askers := Request{Seed: options.Seed}, map[string][]string{}
	var lacking, unread []string
	for _, o := range entering(plan, suite) {
		s.obligations[o.ID] = o
		switch {
		case o.Entry.Value != nil:
			s.values[o.ID] = *o.Entry.Value
		case o.Entry.Unread:
			unread = append(unread, o.Entry.Field)
		case slices.ContainsFunc(o.Entry.Spans, isHuge):
			lacking = append(lacking, o.Entry.Field)
		default:
			need := needOf(o)
			if askers[need.Key] = append(askers[need.Key], o.ID); len(askers[need.Key]) == 1 {
				request.Needs = append(request.Needs, need)
			}
		}
	}
	values, err := options.ask(ctx, request)
	if ctx.Err() != nil {
		return supply{}, fmt.Errorf("make test data: %w", ctx.Err())
	}
	if err != nil {
		return supply{diagnostics: []parse.Diagnostic{{
			Severity: parse.SeverityWarning, Code: "test-data-failed", Message: fmt.Sprintf("the scenarios have no test data, because its source failed: %v", err),
			Hint: "they are complete otherwise; run again once the source works",
		}}}, nil
	}
	var unfit []string
	for i, need := range request.Needs {
		switch err := need.Check(values[i]); {
		case values[i].Type() == parse.NullType:
			lacking = append(lacking, need.Field)
		case err != nil:
			unfit = append(unfit, fmt.Sprintf("%s (%v)", need.Field, err))
		default:
			for _, id := range askers[need.Key] {
				s.values[id] = values[i]
			}
		}
	}
	s.report(parse.SeverityWarning, "test-data-unfit", "%s from the source broke a limit and went unused: %s", unfit, "those scenarios are left as they were")
	s.report(parse.SeverityNote, "test-data-lacking", "%s could not be made: %s", lacking, "the field's limits may leave no such value, or only a huge one")
	s.report(parse.SeverityNote, "test-data-lacking", "%s went unmade, because a rule on the field was not understood: %s", unread, "a made-up value might break that rule; choose one in the step's code")
	return s, nil
}

func (o Options) ask(ctx context.Context, request Request) ([]parse.Value, error) {
	if len(request.Needs) == 0 {
		return nil, nil
	}
	if o.Source == nil {
		return nil, errors.New("no Source is given")
	}
	values, err := outside.Call(ctx, func(ctx context.Context) ([]parse.Value, error) { return o.Source.Values(ctx, request) })
	if err == nil && len(values) != len(request.Needs) {
		err = fmt.Errorf("it gave %s for %s", words.Count(len(values), "value"), words.Count(len(request.Needs), "field"))
	}
	return values, err
}

// report counts and names fields, if there are any. The format takes the count, then the names.
func (s *supply) report(severity parse.Severity, code, format string, fields []string, hint string) {
	if len(fields) > 0 {
		names := slices.Compact(slices.Sorted(slices.Values(fields)))
		s.diagnostics = append(s.diagnostics, parse.Diagnostic{
			Severity: severity, Code: code, Message: fmt.Sprintf(format, words.Count(len(fields), "test value"), words.Some(names, namesShown)), Hint: hint,
		})
	}
}

// entering lists the obligations of the suite that put something in a field.
func entering(plan coverage.Plan, suite scenario.Suite) []coverage.Obligation {
	authored, written := map[string]bool{}, map[string]bool{}
	for _, document := range plan.Documents {
		for _, requirement := range document.Requirements {
			for _, criterion := range requirement.Criteria {
				authored[criterion.ID] = len(criterion.Steps) > 0
			}
		}
	}
	for _, feature := range suite.Features {
		for _, c := range feature.Cases() {
			for _, id := range c.Obligations {
				written[id] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(plan.Obligations), func(o coverage.Obligation) bool {
		return o.Entry == nil || !written[o.ID] || authored[o.Criterion] && o.Technique != coverage.ByDomain
	})
}

// needOf leaves the obligation's ID out of the key, since a twin in another requirement can change that.
func needOf(o coverage.Obligation) Need {
	entry, _ := json.Marshal(o.Entry) // Limits are finite, so they encode.
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %s", o.Summary, entry))
	return Need{Key: fmt.Sprintf("%x", sum[:8]), Entry: *o.Entry}
}

func isHuge(span coverage.Span) bool {
	return span.Of != coverage.Amount && span.Min != nil && *span.Min > longestValue
}
