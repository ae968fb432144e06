package httpsteps

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
	"github.com/qagen/qagen/internal/words"
)

// instance is one thing on the server.
type instance struct {
	*resource
	api *api
	// record holds its fields as they were sent and answered at first.
	record jsonvalue.Value
	// origin is its creation. It is nil for one that was pinned or found in a list.
	origin *exchange
	// parents are the instances that its creation named, and containers those of them that are in its path.
	parents    scope
	containers []*instance
	// owned is true where this run created it, and plain where it did so just as the fixtures say.
	owned, plain, deleted bool
}

// scope holds instances by name. A nil entry marks one that is being made.
type scope map[string]*instance

func (i *instance) scope() scope {
	own := scope{}
	for _, parent := range i.parents {
		maps.Copy(own, parent.scope())
	}
	maps.Copy(own, i.parents)
	own[i.name] = i
	return own
}

func (i *instance) id() jsonvalue.Value {
	id, _ := i.record.Get(i.key...)
	return id
}

func (s *Scenario) resourceNamed(name string) (*resource, error) {
	if r := s.api.fixtures.resources[name]; r != nil {
		return r, nil
	}
	return nil, blocked("fixtures.yaml: " + words.Unknown("resource", name, slices.Sorted(maps.Keys(s.api.fixtures.resources))).Error())
}

// fill gives a value with its placeholders filled in, and gets the resources that those name.
func (s *Scenario) fill(ctx context.Context, names scope, value jsonvalue.Value) (jsonvalue.Value, error) {
	filler := s.filler
	filler.Lookup = func(name string, field []string) (jsonvalue.Value, error) {
		get := s.get
		if kind, fresh := strings.CutPrefix(name, placeholder.Fresh); fresh && s.api.fixtures.resources[name] == nil {
			get, name = s.another, kind
		}
		i, err := get(ctx, names, name)
		if err != nil {
			return jsonvalue.Value{}, err
		}
		return s.fieldOf(ctx, i, field)
	}
	return filler.Fill(value)
}

func (s *Scenario) fieldOf(ctx context.Context, i *instance, field []string) (jsonvalue.Value, error) {
	if value, found := i.record.Get(field...); found && value.Kind != jsonvalue.Null {
		return value, nil
	}
	if s.run.config.DryRun {
		return jsonvalue.Int(1), nil
	}
	name := jsonvalue.JoinPath(field)
	if i.read != nil && (i.key == nil || i.record.Has(i.key...)) && !slices.Equal(field, i.key) && !slices.Contains(s.reading, i) {
		s.reading = append(s.reading, i)
		e, err := s.call(ctx, i, i.read)
		if s.reading = s.reading[:len(s.reading)-1]; err != nil {
			return jsonvalue.Value{}, err
		}
		entity, _ := e.entity()
		if value, found := entity.Get(field...); found && e.succeeded() {
			return value, nil
		}
		if tag := e.header.Get("ETag"); name == "etag" && tag != "" {
			return jsonvalue.Text(tag), nil
		}
	}
	if i.origin == nil {
		return jsonvalue.Value{}, skip(fmt.Sprintf("the %q that was pinned or listed has no %q; pin one that has in fixtures.yaml", i.name, name))
	}
	return jsonvalue.Value{}, i.origin.block(fmt.Sprintf("%s gave no %q for the new %q", i.origin.operation, name, i.name), "a response that identifies it")
}

// call makes one of an instance's own calls.
func (s *Scenario) call(ctx context.Context, i *instance, c *call) (*exchange, error) {
	r := requestOf(c)
	if r.role = s.pending.role; i.origin != nil {
		r.role = i.origin.role
	}
	return s.send(ctx, i.scope(), r, nil)
}

// another creates an instance that no step names.
func (s *Scenario) another(ctx context.Context, names scope, kind string) (*instance, error) {
	r, err := s.resourceNamed(kind)
	if err != nil || r.create == nil || !s.run.client.mayWrite {
		return s.get(ctx, names, kind)
	}
	own := maps.Clone(names)
	own[kind], s.spares = nil, nil
	return s.create(ctx, own, r, noChanges)
}

// get gives the instance of a name, and gets one that will do if there is none yet.
func (s *Scenario) get(ctx context.Context, names scope, name string) (*instance, error) {
	if i, known := names[name]; known && i == nil {
		return nil, blocked(fmt.Sprintf("fixtures.yaml: a %q is needed to create a %[1]q", name))
	} else if known {
		return i, nil
	}
	r, err := s.resourceNamed(name)
	if err != nil {
		return nil, err
	}
	names[name] = nil
	i := s.pinned(r)
	switch {
	case i != nil:
	case r.create == nil || !s.run.client.mayWrite:
		i, err = s.find(ctx, names, r)
	case s.isShared(r, 0):
		i, err = s.share(ctx, names, r)
	default:
		i, err = s.create(ctx, names, r, jsonvalue.Value{})
	}
	if names[name] = i; err != nil {
		delete(names, name)
	}
	return i, err
}

func (s *Scenario) pinned(r *resource) *instance {
	for _, environment := range []string{s.run.config.Environment, defaultName} {
		if record, found := s.api.fixtures.pinned[environment][r.name]; found {
			return &instance{resource: r, api: s.api, record: record}
		}
	}
	return nil
}

func pathResources(r request) []string {
	var names []string
	for _, parameter := range apishape.PathParameters(r.operation.Path) {
		value, _ := r.values.Get("path", parameter)
		names = append(names, placeholder.Resources(value)...)
	}
	return names
}

// isShared tells whether one instance serves the whole run, since nothing would remove a second.
func (s *Scenario) isShared(r *resource, depth int) bool {
	const deepest = 16
	if r == nil || r.create == nil || s.pinned(r) != nil {
		return r != nil
	}
	return r.remove == nil && r.key != nil && depth < deepest && !slices.ContainsFunc(pathResources(requestOf(r.create)), func(name string) bool {
		return !s.isShared(s.api.fixtures.resources[name], depth+1)
	})
}

func (s *Scenario) share(ctx context.Context, names scope, r *resource) (*instance, error) {
	own := scope{}
	for name, i := range names {
		if i == nil {
			own[name] = nil
		}
	}
	// Its own parents may be shared too, and are made under the same lock.
	if !s.sharing {
		s.api.sharing.Lock()
		s.sharing = true
		made := s.made
		s.made = nil
		defer func() {
			s.run.mu.Lock()
			s.run.lasting, s.made, s.sharing = append(s.run.lasting, s.made...), made, false
			s.run.mu.Unlock()
			s.api.sharing.Unlock()
		}()
	}
	key := s.pending.role + "/" + r.name
	if s.api.shared[key] == nil {
		i, err := s.create(ctx, own, r, jsonvalue.Value{})
		if err != nil {
			return nil, err
		}
		s.api.shared[key] = i
	}
	return s.api.shared[key], nil
}

// find takes the first item of a list, which is someone else's.
func (s *Scenario) find(ctx context.Context, names scope, r *resource) (*instance, error) {
	none := skip(fmt.Sprintf("it needs an existing %q; pin one in fixtures.yaml", r.name))
	if r.create != nil {
		none = skip(fmt.Sprintf("it needs a %q; pin one in fixtures.yaml, or let the run create one with --allow-writes", r.name))
	}
	if r.list == nil {
		return nil, none
	}
	listing := requestOf(r.list)
	listing.role = s.pending.role
	e, err := s.send(ctx, names, listing, nil)
	switch {
	case err != nil:
		return nil, err
	case !e.succeeded():
		return nil, e.setUpRefused()
	case len(e.items()) == 0 && !s.run.config.DryRun:
		return nil, none
	}
	i := &instance{resource: r, api: s.api, record: append(e.items(), jsonvalue.Value{})[0]}
	i.adopt(names, listing)
	return i, nil
}

func (i *instance) adopt(names scope, r request) {
	i.parents = scope{}
	for _, name := range placeholder.Resources(r.values) {
		if parent := names[name]; parent != nil && parent.resource != i.resource {
			if i.parents[name] = parent; slices.Contains(pathResources(r), name) {
				i.containers = append(i.containers, parent)
			}
		}
	}
}
