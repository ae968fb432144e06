package httpsteps

import (
	"context"
	"slices"
)

// Most scenarios change nothing: they read, or their request is refused. What such
// a scenario set up is as good as new, and goes to the next one of its feature.

// spare is what a scenario left untouched, in the order of its creation.
type spare struct {
	feature   string
	instances []*instance
}

// takeSpares gives a scenario what the one before it left, and removes what another feature's did.
func (s *Scenario) takeSpares(ctx context.Context, feature string) {
	s.run.mu.Lock()
	var left spare
	if last := len(s.run.spares) - 1; last >= 0 {
		left, s.run.spares = s.run.spares[last], s.run.spares[:last]
	}
	s.run.mu.Unlock()
	if s.feature = feature; left.feature == feature {
		s.made, s.spares = left.instances, slices.Clone(left.instances)
	} else {
		s.run.cleanUp(context.WithoutCancel(ctx), left.instances)
	}
}

// reuse gives a spare instance that fits the scenario's others, or nil.
func (s *Scenario) reuse(names scope, r *resource) *instance {
	for at, i := range s.spares {
		if i.resource != r || i.origin.role != s.pending.role {
			continue
		}
		own := i.scope()
		for name, held := range names {
			if twin := own[name]; held != nil && twin != nil && twin != held {
				return nil
			}
		}
		for name, parent := range own {
			if parent != i {
				names[name] = parent
			}
		}
		s.spares = slices.DeleteFunc(slices.Delete(s.spares, at, at+1), func(other *instance) bool { return own[other.name] == other })
		return i
	}
	return nil
}

// leaveSpares hands on what the scenario made, if nothing can have changed it.
func (s *Scenario) leaveSpares() bool {
	touched := s.touched || slices.ContainsFunc(s.made, func(i *instance) bool { return s.named[i.name] != i || !i.plain || i.deleted })
	if touched || len(s.made) == 0 {
		return false
	}
	s.run.mu.Lock()
	defer s.run.mu.Unlock()
	s.run.spares = append(s.run.spares, spare{s.feature, s.made})
	return true
}
