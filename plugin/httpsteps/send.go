package httpsteps

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/placeholder"
	"github.com/qagen/qagen/scenario/results"
)

var variable = lazy.Regexp(`\$\{env\.\w+\}`)

// send fills a request in and sends it. The fixtures' overrides come first, and then the change, which may be nil.
func (s *Scenario) send(ctx context.Context, names scope, r request, change func(request) request) (*exchange, error) {
	r, err := s.overridden(r)
	if err != nil {
		return nil, err
	}
	if change != nil {
		r = change(r)
	}
	written := r
	for try := 1; ; try++ {
		if r.values, err = s.fill(ctx, names, written.values); err != nil {
			return nil, err
		}
		if err := s.guard(names, written); err != nil {
			return nil, err
		}
		e, err := s.run.exchange(ctx, s.api, r)
		if failure, unanswered := errors.AsType[*results.Failure](err); unanswered && !failure.Blocked && s.api.createdBy(r.operation) != nil {
			s.run.leave(&instance{resource: s.api.createdBy(r.operation)}, "perhaps, since "+r.operation.String()+" gave no answer")
		}
		if err != nil {
			return nil, err
		}
		// A short random value may happen to be taken.
		const mostTries = 3
		if e.written = written; e.status != http.StatusConflict || try == mostTries || !placeholder.IsRandom(written.values) || s.tagged("negative") && change != nil {
			return e, nil
		}
	}
}

// overridden applies the "operations" of the fixtures. They leave the resources in a
// path alone, so that no write, and no clean-up, is turned on something else.
func (s *Scenario) overridden(r request) (request, error) {
	for _, name := range []string{"*", r.operation.String()} {
		override := cmp.Or(s.api.fixtures.overrides[name], &call{})
		for _, change := range override.set.Fields {
			input := apishape.InputNamed(r.operation, change.Name)
			held, _ := r.values.Get(input...)
			described := input[0] != apishape.InBody || s.api.set.At(s.api.set.Flat(s.api.bodyOf(r).Schema), input[1:]...) != nil
			if name == "*" && !described || input[0] == "path" && placeholder.Resources(held) != nil || slices.ContainsFunc(r.leftOut, func(out apishape.Input) bool { return slices.Equal(out, input) }) {
				continue
			}
			value, err := s.withVariables(change.Value)
			if err != nil {
				return r, err
			}
			r.values = r.values.With(input, value)
		}
		for _, name := range override.without {
			r.values = r.values.Without(apishape.InputNamed(r.operation, name))
		}
	}
	return r, nil
}

// withVariables fills in each "${env.NAME}". Only the parts of a fixtures file that people write can read one.
func (s *Scenario) withVariables(value jsonvalue.Value) (jsonvalue.Value, error) {
	var errs []error
	filled := value.MapStrings(func(text string) jsonvalue.Value {
		return jsonvalue.Text(variable.ReplaceAllStringFunc(text, func(match string) string {
			content, isSet := s.run.lookupEnv(match[len("${env.") : len(match)-1])
			if !isSet {
				errs = append(errs, blocked("fixtures.yaml needs "+match+", and that variable is not set"))
			}
			s.run.hide(content)
			return placeholder.EscapeText(content)
		}))
	})
	return filled, errors.Join(errs...)
}

// guard keeps a write off what the run did not create, whatever the scenario's tags say.
func (s *Scenario) guard(names scope, r request) error {
	named := pathResources(r)
	if r.operation.IsGraphQL() {
		named = placeholder.Resources(r.values)
	} else if len(named) > 1 {
		named = named[len(named)-1:]
	}
	created := s.api.createdBy(r.operation)
	if apishape.IsSafe(r.operation) || len(named) == 0 || created != nil && created.key != nil || s.mayDestroy(r.operation) || !s.run.client.mayWrite {
		return nil
	}
	if slices.ContainsFunc(named, func(name string) bool { return names[name] != nil && names[name].owned }) {
		return nil
	}
	return errDestructive
}
