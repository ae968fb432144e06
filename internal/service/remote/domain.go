package remote

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"connectrpc.com/connect"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/lists"
	domainv1 "github.com/qagen/qagen/internal/service/gen/qagen/domain/v1"
)

// maxEntityCalls bounds what one run can cause by naming entities.
const maxEntityCalls = 100

// Domain is a [coverage.DomainSource] that asks a qagen.domain.v1.DomainService.
type Domain struct {
	*client
	calls    domainv1.DomainServiceClient
	name     string
	entities []string
}

// NewDomain checks the configuration, and does not connect yet.
func NewDomain(config Config) (*Domain, error) {
	c, err := newClient("domain service", domainv1.DomainServiceName, config)
	if err != nil {
		return nil, err
	}
	return &Domain{client: c, calls: domainv1.NewDomainServiceClient(c, c.url, protocol())}, nil
}

// For gives the source for one of the service's domains, on the same connection. Its
// knowledge includes the entities, and it fails where the service lacks one of them.
func (d *Domain) For(name string, entities []string) coverage.DomainSource {
	return &Domain{client: d.client, calls: d.calls, name: valid(name), entities: lists.Map(entities, valid)}
}

// Lookup gives all of the knowledge or none, since a part would look complete.
func (d *Domain) Lookup(ctx context.Context, query coverage.DomainQuery) (coverage.Knowledge, error) {
	if len(query.Requirements) == 0 { // Nothing could use the answer.
		return coverage.Knowledge{}, nil
	}
	l := lookup{Domain: d, known: map[string]bool{}}
	if err := d.call(ctx, func(ctx context.Context) error { return l.run(ctx, query) }); err != nil {
		return coverage.Knowledge{}, err
	}
	return l.knowledge, nil
}

// lookup gathers the knowledge of one run.
type lookup struct {
	*Domain
	knowledge coverage.Knowledge
	// known has each name that was given or asked for, and is false for one that the service lacks.
	known       map[string]bool
	entityCalls int
}

func (l *lookup) run(ctx context.Context, query coverage.DomainQuery) error {
	reply, err := l.calls.GetDomainContext(ctx, &domainv1.GetDomainContextRequest{
		Domain: l.name, Entities: l.entities, Requirements: lists.Map(query.Requirements, requirementMessage),
	})
	if err != nil {
		return fmt.Errorf("GetDomainContext: %w", err)
	}
	for _, entity := range reply.GetEntities() {
		l.add(entityOf(entity))
	}
	l.knowledge.Rules = lists.Map(reply.GetRules(), ruleOf)
	if err := l.fetchEntities(ctx, slices.Concat(l.entities, lists.Map(l.knowledge.Rules, func(r coverage.BusinessRule) string { return r.Entity }))); err != nil {
		return err
	}
	if at := slices.IndexFunc(l.entities, func(name string) bool { return !l.known[nameKey(name)] }); at >= 0 {
		return fmt.Errorf("it knows no entity %q", l.entities[at])
	}
	edges, err := l.calls.GetEdgeCases(ctx, &domainv1.GetEdgeCasesRequest{
		Domain: l.name, Entities: lists.Map(l.knowledge.Entities, func(e coverage.Entity) string { return e.Name }),
	})
	if err != nil && !answered(err, connect.CodeUnimplemented) {
		return fmt.Errorf("GetEdgeCases: %w", err)
	}
	l.knowledge.EdgeCases = lists.Map(edges.GetEdgeCases(), edgeCaseOf)
	if err := l.fetchEntities(ctx, lists.Map(l.knowledge.EdgeCases, func(k coverage.KnownCase) string { return k.Entity })); err != nil {
		return err
	}
	if err := l.knowledge.Validate(); err != nil {
		return fmt.Errorf("its knowledge cannot be used: %w", err)
	}
	return nil
}

func (l *lookup) add(entity coverage.Entity) {
	l.knowledge.Entities = append(l.knowledge.Entities, entity)
	for _, name := range slices.Concat([]string{entity.Name}, entity.Synonyms) {
		l.known[nameKey(name)] = true
	}
}

// fetchEntities passes over an unknown name, as a domain file may have a rule on an entity that it does not describe.
func (l *lookup) fetchEntities(ctx context.Context, names []string) error {
	for _, name := range names {
		key := nameKey(name)
		if _, settled := l.known[key]; settled || key == "" {
			continue
		}
		if l.entityCalls++; l.entityCalls > maxEntityCalls {
			return fmt.Errorf("more than %d entities are named that its context lacks", maxEntityCalls)
		}
		reply, err := l.calls.GetEntity(ctx, &domainv1.GetEntityRequest{Domain: l.name, Name: name})
		if answered(err, connect.CodeUnimplemented) {
			return nil
		}
		if err != nil && !answered(err, connect.CodeNotFound) {
			return fmt.Errorf("GetEntity: %w", err)
		}
		if entity := entityOf(reply.GetEntity()); reply.GetEntity() != nil && !l.known[nameKey(entity.Name)] {
			l.add(entity)
		}
		l.known[key] = reply.GetEntity() != nil
	}
	return nil
}

func nameKey(name string) string { return strings.ToLower(plain(name)) }
