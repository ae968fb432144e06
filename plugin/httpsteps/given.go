package httpsteps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
)

var noChanges jsonvalue.Value

var setUpSteps = handlers{
	apistep.Skip:        func(_ *Scenario, _ context.Context, a arguments) error { return skip(a[0].Text) },
	apistep.Authorize:   (*Scenario).authorize,
	apistep.AuthorizeAs: (*Scenario).authorize,
	apistep.Exists: func(s *Scenario, ctx context.Context, a arguments) error {
		_, err := s.get(ctx, s.named, a[0].Text)
		return err
	},
	apistep.ExistsNew: func(s *Scenario, ctx context.Context, a arguments) error {
		return s.make(ctx, a[0].Text, a[0].Text, noChanges)
	},
	apistep.ExistsWith: func(s *Scenario, ctx context.Context, a arguments) error {
		return s.make(ctx, a[0].Text, a[0].Text, a[1])
	},
	apistep.ExistsAs: func(s *Scenario, ctx context.Context, a arguments) error {
		return s.make(ctx, a[0].Text, a[1].Text, noChanges)
	},
	apistep.ExistsAsWith: func(s *Scenario, ctx context.Context, a arguments) error {
		return s.make(ctx, a[0].Text, a[1].Text, a[2])
	},
	apistep.ExistSeveral: func(s *Scenario, ctx context.Context, a arguments) error {
		return s.makeSeveral(ctx, a[0].Text, a[1].Text, noChanges)
	},
	apistep.ExistMany: func(s *Scenario, ctx context.Context, a arguments) error {
		return s.makeSeveral(ctx, a[0].Text, a[1].Text, a[2])
	},
	apistep.Deleted:     (*Scenario).deleteNamed,
	apistep.Done:        (*Scenario).doFirst,
	apistep.Request:     (*Scenario).startRequest,
	apistep.RequestWith: (*Scenario).startRequestWith,
	apistep.Query: func(s *Scenario, _ context.Context, _ arguments) (err error) {
		s.pending.query, err = s.docString()
		return err
	},
	apistep.ContentType: func(s *Scenario, _ context.Context, a arguments) error {
		if s.pending.operation == nil {
			return errNoRequest
		}
		s.pending.contentType = a[0].Text
		return nil
	},
	apistep.Set: func(s *Scenario, _ context.Context, a arguments) error { return s.set(a[0].Text, a[1]) },
	apistep.LeaveOut: func(s *Scenario, _ context.Context, a arguments) error {
		if s.pending.operation == nil {
			return errNoRequest
		}
		s.pending = s.pending.without(a[0].Text)
		return nil
	},
}

var errNoRequest = errors.New(`there is no request yet; put a step such as 'a request to "GET /books"' before this one`)

// authorize needs no credentials for the default role: a server under test may ask for none.
func (s *Scenario) authorize(_ context.Context, a arguments) error {
	if s.pending.authorized, s.pending.role = true, DefaultRole; len(a) == 0 {
		return nil
	}
	s.pending.role = a[0].Text
	return s.needRole(s.pending.role)
}

func (s *Scenario) set(input string, value jsonvalue.Value) error {
	if s.pending.operation == nil {
		return errNoRequest
	}
	s.pending = s.pending.with(input, value)
	return nil
}

func (r request) without(name string) request {
	input := apishape.InputNamed(r.operation, name)
	r.values, r.leftOut = r.values.Without(input), append(slices.Clip(r.leftOut), input)
	return r
}

func (s *Scenario) docString() (string, error) {
	if s.step.Argument == nil || s.step.Argument.DocString == nil {
		return "", errors.New(`the step needs a text between """ lines under it`)
	}
	return s.step.Argument.DocString.Content, nil
}

func (s *Scenario) startRequest(_ context.Context, a arguments) error {
	operation, err := s.api.operation(a[0].Text)
	s.pending = request{operation: operation, values: jsonvalue.ObjectOf(), authorized: s.pending.authorized, role: s.pending.role}
	return err
}

func (s *Scenario) startRequestWith(ctx context.Context, a arguments) error {
	text, err := s.docString()
	if err != nil {
		return err
	}
	body, err := jsonvalue.Parse(text)
	if err != nil {
		return fmt.Errorf("the body is not JSON: %w", err)
	}
	if err := s.startRequest(ctx, a); err != nil {
		return err
	}
	return s.set(apistep.TheBody, body)
}

// make creates an instance under a name. A further one shares the parents in its path
// and those that the changes name. It gets others of its own, since a service may
// allow each of them only one.
func (s *Scenario) make(ctx context.Context, kind, name string, changes jsonvalue.Value) error {
	r, err := s.resourceNamed(kind)
	if err != nil {
		return err
	}
	if r.create == nil && name == kind && len(changes.Fields) == 0 {
		_, err := s.get(ctx, s.named, name)
		return err
	}
	if r.create == nil {
		return skip(fmt.Sprintf("it needs a new %q, and fixtures.yaml has no call to create one", kind))
	}
	if !s.run.client.mayWrite {
		return errReadOnly
	}
	creation := requestOf(r.create)
	sharedNames := append(pathResources(creation), placeholder.Resources(changes)...)
	for _, parent := range sharedNames {
		if _, err := s.get(ctx, s.named, parent); err != nil {
			return err
		}
	}
	names := s.named
	if name != kind || len(changes.Fields) > 0 {
		s.spares = nil // A further instance must differ from all others, and so must its parents.
	}
	if name != kind || s.named[kind] != nil {
		names = maps.Clone(s.named)
		for _, parent := range append(placeholder.Resources(creation.values), r.needs...) {
			if !slices.Contains(sharedNames, parent) {
				delete(names, parent)
			}
		}
	}
	i, err := s.create(ctx, names, r, changes)
	if err == nil {
		s.named[name] = i
	}
	return err
}

func (s *Scenario) makeSeveral(ctx context.Context, count, kind string, changes jsonvalue.Value) error {
	n, err := strconv.Atoi(count)
	for i := 1; i <= n && err == nil; i++ {
		err = s.make(ctx, kind, kind+" #"+strconv.Itoa(i), changes)
	}
	return err
}

// instanceNamed gives an instance that an earlier step has made.
func (s *Scenario) instanceNamed(name string) (*instance, error) {
	if i := s.named[name]; i != nil {
		return i, nil
	}
	return nil, fmt.Errorf("no step has made a %q", name)
}

func (s *Scenario) deleteNamed(ctx context.Context, a arguments) error {
	i, err := s.instanceNamed(a[0].Text)
	if err != nil {
		return err
	}
	if i.remove == nil {
		return skip(fmt.Sprintf("it needs a deleted %q, and fixtures.yaml has no call to delete one", i.name))
	}
	if !i.owned {
		return errDestructive
	}
	switch e, err := s.call(ctx, i, i.remove); {
	case err != nil:
		return err
	case e.isDeclaredConflict():
		return e.skipConflict(fmt.Sprintf("deleting a new %q", i.name))
	case !e.succeeded():
		return e.setUpRefused()
	}
	i.deleted = true
	return nil
}

// doFirst calls another operation, with no body, on the path parameters of the scenario's request.
func (s *Scenario) doFirst(ctx context.Context, a arguments) error {
	operation, err := s.api.operation(a[0].Text)
	if err != nil || s.pending.operation == nil {
		return cmp.Or(err, errNoRequest)
	}
	first := request{operation: operation, values: jsonvalue.ObjectOf(), authorized: true, role: s.pending.role}
	own := apishape.PathParameters(s.pending.operation.Path)
	for i, name := range apishape.PathParameters(operation.Path) {
		if i < len(own) {
			first.values = first.values.With([]string{"path", name}, valueAt(s.pending.values, []string{"path", own[i]}))
		}
	}
	s.touched = true
	switch e, err := s.send(ctx, s.named, first, nil); {
	case err != nil:
		return err
	case e.isDeclaredConflict():
		return e.skipConflict("a valid request")
	case !e.succeeded():
		return e.setUpRefused()
	}
	return nil
}
