package httpsteps

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
)

// reading makes a step that reads the instance of its first argument, and checks the response.
func reading(check func(s *Scenario, ctx context.Context, i *instance, read *exchange, a arguments) error) func(*Scenario, context.Context, arguments) error {
	return func(s *Scenario, ctx context.Context, a arguments) error {
		i, err := s.instanceNamed(a[0].Text)
		if err != nil {
			return err
		}
		read, err := s.read(ctx, i)
		if err != nil {
			return err
		}
		entity, schema := read.entity()
		return cmp.Or(check(s, ctx, i, read, a), read.conforms(), read.withholds(i, schema, entity))
	}
}

var storedSteps = handlers{
	apistep.Stored: reading((*Scenario).checkStored),
	apistep.StoredIfAccepted: func(s *Scenario, ctx context.Context, a arguments) error {
		if !s.last.succeeded() {
			return nil
		}
		return reading((*Scenario).checkStored)(s, ctx, a)
	},
	apistep.StoredAnswer: reading(func(s *Scenario, _ context.Context, _ *instance, read *exchange, _ arguments) error {
		answered, _ := s.last.entity()
		return read.holds(answered, "does not store the %s that it answers with", s.last)
	}),
	apistep.StoredField: reading(func(s *Scenario, ctx context.Context, _ *instance, read *exchange, a arguments) error {
		wanted, err := s.wantedField(ctx, a[1], a[2])
		return cmp.Or(err, read.has(wanted, "leaves another %s than it should", s.last))
	}),
	apistep.KeepsOthers: reading(func(s *Scenario, _ context.Context, i *instance, read *exchange, _ arguments) error {
		others := i.lastingFields()
		sent, _ := s.last.sentEntity()
		for _, field := range sent.Fields {
			others = others.Without([]string{field.Name})
		}
		return read.holds(others, "changes %s, which was not sent", s.last)
	}),
	apistep.Lost: reading(func(s *Scenario, _ context.Context, i *instance, read *exchange, a arguments) error {
		path := jsonvalue.SplitPath(a[1].Text)
		entity, _ := read.entity()
		if before, now := valueAt(i.record, path), valueAt(entity, path); !isZero(before) && before.Equal(now) {
			return read.report(&difference{path: path, got: now}, "keeps %s, which the replacement left out", s.last)
		}
		return nil
	}),
	apistep.Unchanged:  reading((*Scenario).checkUnchanged),
	apistep.Ignored:    (*Scenario).checkIgnored,
	apistep.Gone:       (*Scenario).checkGone,
	apistep.Listed:     func(s *Scenario, ctx context.Context, a arguments) error { return s.checkListed(ctx, a[0].Text, true) },
	apistep.NotListed:  func(s *Scenario, ctx context.Context, a arguments) error { return s.checkListed(ctx, a[0].Text, false) },
	apistep.NoneListed: (*Scenario).checkNoneListed,
}

func (s *Scenario) tryReading(ctx context.Context, i *instance) (*exchange, error) {
	if i.read == nil {
		return nil, skip(fmt.Sprintf("fixtures.yaml has no call to read a %q", i.name))
	}
	e, err := s.call(ctx, i, i.read)
	if err == nil && e.isTurnedAway() {
		return nil, e.turnedAway()
	}
	return e, err
}

func (e *exchange) foundNothing() bool {
	return e.status == http.StatusNotFound || e.status == http.StatusGone || e.operation.IsGraphQL() && e.status == http.StatusOK && e.json.Kind == jsonvalue.Null
}

// read reads an instance that must be there.
func (s *Scenario) read(ctx context.Context, i *instance) (*exchange, error) {
	switch e, err := s.tryReading(ctx, i); {
	case err != nil:
		return nil, err
	case e.foundNothing():
		failure := e.fail(fmt.Sprintf("after %s, the %s cannot be read", s.last.operation, i.name), "a success", e.shown())
		failure.Repeat = s.last.curl() + "; " + failure.Repeat
		return nil, failure
	case !e.succeeded():
		return nil, e.unexpected(apistep.Success)
	default:
		return e, nil
	}
}

func (s *Scenario) checkStored(_ context.Context, i *instance, read *exchange, _ arguments) error {
	sent, _ := s.last.sentEntity()
	fixed := jsonvalue.ObjectOf()
	for _, field := range i.lastingFields().Fields {
		if !sent.Has(field.Name) && (fixedFields[apishape.Key(field.Name)] || slices.Equal(i.key, []string{field.Name})) {
			fixed.Fields = append(fixed.Fields, field)
		}
	}
	return cmp.Or(read.holds(sent, "does not store %s as it was sent", s.last), read.holds(fixed, "changes %s", s.last))
}

func (s *Scenario) checkUnchanged(_ context.Context, i *instance, read *exchange, _ arguments) error {
	if entity, _ := s.last.entity(); s.last.status == http.StatusCreated && s.api.createdBy(s.last.operation) == i.resource && i.origin != s.last && i.is(entity) {
		return s.last.fail(fmt.Sprintf("%s gives a new %s the ID of another", s.last.operation, i.name), "an ID of its own", s.last.shown())
	}
	wanted := i.lastingFields()
	// A field that the creation's answer would have shown, and did not, must not have come from this request.
	if i.origin != nil {
		answered, schema := i.origin.entity()
		sent, _ := s.last.sentEntity()
		now, _ := read.entity()
		for _, field := range sent.Fields {
			if s.api.set.At(schema, field.Name) != nil && len(answered.Fields) > 1 && !wanted.Has(field.Name) && !answered.Has(field.Name) && field.Value.Equal(valueAt(now, []string{field.Name})) {
				wanted = wanted.With([]string{field.Name}, jsonvalue.Value{})
			}
		}
	}
	return read.holds(wanted, "changes %s of a "+i.name+" that it should leave alone", s.last)
}

func (s *Scenario) checkIgnored(ctx context.Context, a arguments) error {
	if !s.last.succeeded() {
		return nil
	}
	path := jsonvalue.SplitPath(a[0].Text)
	sent, _ := s.last.sentEntity()
	shown := []*exchange{s.last}
	i := s.targetOf(s.last)
	if r := s.api.createdBy(s.last.operation); r != nil {
		i = s.named[r.name]
	}
	if i != nil && i.read != nil {
		read, err := s.read(ctx, i)
		if err != nil {
			return err
		}
		shown = append(shown, read)
	}
	for _, e := range shown {
		if entity, schema := e.entity(); entity.Has(path...) && sameScalar(s.api.set.At(schema, path...), valueAt(sent, path), valueAt(entity, path)) {
			return s.last.fail(fmt.Sprintf("%s lets a request set %s", s.last.operation, a[0]), "a refusal, or a value of the server's own", e.shown())
		}
	}
	return nil
}

func (s *Scenario) checkGone(ctx context.Context, a arguments) error {
	i, err := s.instanceNamed(a[0].Text)
	if err != nil {
		return err
	}
	switch e, err := s.tryReading(ctx, i); {
	case err != nil:
		return err
	case e.foundNothing():
		i.deleted = true
		return e.conforms()
	default:
		failure := e.fail(fmt.Sprintf("after %s, reading the %s answers %d", s.last.operation, i.name, e.status), "404 or 410", e.shown())
		failure.Repeat = s.last.curl() + "; " + failure.Repeat
		i.deleted = false
		return failure
	}
}

// listOf gives the first page of a resource's list.
func (s *Scenario) listOf(ctx context.Context, r *resource, names scope) (*exchange, error) {
	if r.list == nil {
		return nil, skip(fmt.Sprintf("fixtures.yaml has no call to list each %q", r.name))
	}
	listing := requestOf(r.list)
	listing.role = s.pending.role
	e, err := s.send(ctx, names, listing, s.withLargestPage)
	if err == nil {
		err = e.listRefused()
	}
	return e, err
}

func (s *Scenario) checkListed(ctx context.Context, name string, wanted bool) error {
	i, err := s.instanceNamed(name)
	if err != nil {
		return err
	}
	first, err := s.listOf(ctx, i.resource, i.scope())
	if err != nil {
		return err
	}
	return s.checkPresence(ctx, first, i, name, wanted)
}

func (s *Scenario) checkNoneListed(ctx context.Context, a arguments) error {
	r, err := s.resourceNamed(a[0].Text)
	if err != nil {
		return err
	}
	first, err := s.listOf(ctx, r, s.named)
	if err != nil {
		return err
	}
	sent, _ := s.last.sentEntity()
	path := jsonvalue.SplitPath(a[1].Text)
	var stray *jsonvalue.Value
	_, err = s.walk(ctx, first, func(item jsonvalue.Value) bool {
		if sent.Has(path...) && valueAt(item, path).Equal(valueAt(sent, path)) {
			stray = &item
		}
		return stray == nil
	})
	if stray == nil {
		return err
	}
	// It holds a value that this scenario drew at random, so it is the scenario's to remove.
	i := &instance{resource: r, api: s.api, record: *stray, owned: true}
	i.adopt(s.named, s.last.written)
	s.made = append(s.made, i)
	return s.last.fail(fmt.Sprintf("%s creates the %s although it answers %d", s.last.operation, r.name, s.last.status), "no new "+r.name, masked(*stray).String())
}
