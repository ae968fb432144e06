package httpsteps

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
)

func (e *exchange) setUpRefused() error {
	if e.isTurnedAway() {
		return e.turnedAway()
	}
	return e.block(fmt.Sprintf("the set-up call %s was refused with %d; mend the service, or the call in fixtures.yaml", e.operation, e.status), "a success")
}

// create makes a new instance. A plain call that was refused is not made again.
func (s *Scenario) create(ctx context.Context, names scope, r *resource, changes jsonvalue.Value) (*instance, error) {
	plain := len(changes.Fields) == 0
	if refused := s.api.refusalOf("set-up " + r.name); refused != nil && plain {
		return nil, refused.setUpRefused()
	}
	if plain && !s.sharing && names[r.name] == nil {
		if i := s.reuse(names, r); i != nil {
			return i, nil
		}
	}
	if err := s.meetNeeds(ctx, names, r); err != nil {
		return nil, err
	}
	creation := requestOf(r.create)
	creation.role = s.pending.role
	e, err := s.send(ctx, names, creation, func(r request) request { return r.changed(changes) })
	if err != nil {
		return nil, err
	}
	twin := slices.ContainsFunc(s.made, func(i *instance) bool { return i.resource == r && !i.deleted })
	switch {
	case e.isDeclaredConflict() && (twin || !plain):
		return nil, e.skipConflict(fmt.Sprintf("a further %q", r.name))
	case !e.succeeded():
		if plain && !twin && e.status != http.StatusTooManyRequests && e.status != http.StatusConflict {
			s.api.noteRefusal("set-up "+r.name, e)
		}
		return nil, e.setUpRefused()
	}
	i := s.register(names, r, e)
	i.plain = plain
	return i, nil
}

// meetNeeds makes each of a resource's needs for the parents in scope, unless the scope has it.
func (s *Scenario) meetNeeds(ctx context.Context, names scope, r *resource) error {
	for _, name := range r.needs {
		needed, err := s.resourceNamed(name)
		if _, known := names[name]; err == nil && (known || needed.create == nil) {
			_, err = s.get(ctx, names, name)
		} else if err == nil {
			names[name] = nil
			if names[name], err = s.create(ctx, names, needed, noChanges); err != nil {
				delete(names, name)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// register records what a successful creation made.
func (s *Scenario) register(names scope, r *resource, e *exchange) *instance {
	i := &instance{resource: r, api: s.api, origin: e}
	sent, _ := e.sentEntity()
	answered, _ := e.entity()
	inPath, _ := e.values.Get("path")
	i.record = jsonvalue.ObjectOf()
	for _, field := range slices.Concat(sent.Fields, answered.Fields) {
		i.record = i.record.With([]string{field.Name}, field.Value)
	}
	if r.key != nil && !answered.Has(r.key...) {
		location, err := url.Parse(e.header.Get("Location"))
		switch chosen, found := inPath.Get(r.key...); {
		case found && e.operation.Method == http.MethodPut:
			i.record = i.record.With(r.key, chosen)
		case sent.Has(r.key...):
		case err == nil && location.Path != "":
			i.record = i.record.With(r.key, scalarOf(path.Base(location.Path)))
		case e.json.IsScalar() && e.json.Kind != jsonvalue.Boolean:
			i.record = i.record.With(r.key, e.json)
		}
	}
	// Where 201 says "created", a 200 that is declared too gives back something that was there before.
	i.owned = e.status != http.StatusOK || !e.declares("200") || !e.declares("201") || s.run.config.DryRun
	// An ID that a person wrote into the fixtures is that of something which exists.
	for _, name := range []string{"*", e.operation.String()} {
		if override := s.api.fixtures.overrides[name]; override != nil && r.key != nil {
			i.owned = i.owned && !slices.ContainsFunc(override.set.Fields, func(f jsonvalue.Field) bool {
				return f.Value.Plain() == i.id().Plain() && slices.Contains([]string{apishape.Key(r.key[0]), apishape.Key(r.name + r.key[0])}, apishape.Key(f.Name))
			})
		}
	}
	i.adopt(names, e.written)
	if i.owned {
		s.made = append(s.made, i)
	}
	return i
}

func scalarOf(text string) jsonvalue.Value {
	if value, err := jsonvalue.Parse(text); err == nil && value.Kind == jsonvalue.Number {
		return value
	}
	return jsonvalue.Text(text)
}
