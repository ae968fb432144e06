package merge

import (
	"slices"

	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/identity"
)

// ownBackground identifies what a person made of the feature's Background, or is empty if that is
// as generated. The generated one is part of the digest, so that an acceptance ends when it changes.
func (s *Sheet) ownBackground() string {
	var seal string
	if s.background != nil && s.background.Role == featuretext.Background {
		seal = s.background.Seal("")
	}
	if seal == s.Lock.Feature.Background {
		return ""
	}
	return identity.Digest(12, seal, s.Lock.Feature.Background)
}

// ownBackgrounds gives the digests of a person's Backgrounds that run before each scenario.
func (s *Sheet) ownBackgrounds() map[*item][]string {
	var ofFeature []string
	if digest := s.ownBackground(); digest != "" {
		ofFeature = []string{digest}
	}
	all := map[*item][]string{}
	for _, sec := range s.sections {
		digests := ofFeature
		for _, it := range sec.items {
			if it.Role == featuretext.RuleBackground {
				digests = slices.Concat(digests, []string{identity.Digest(12, it.Digest(), sec.heading.Digest())})
			}
			if digests != nil {
				all[it] = digests
			}
		}
	}
	return all
}

// AcceptBackgrounds vouches for some of a [Standing]'s Backgrounds, and for the feature's own.
// It forgets those that the file no longer has.
func (s *Sheet) AcceptBackgrounds(digests []string) {
	present := map[string]bool{}
	for _, ofItem := range s.ownBackgrounds() {
		for _, digest := range ofItem {
			present[digest] = true
		}
	}
	accepted := slices.Concat(s.Lock.Feature.Accepted, digests, []string{s.ownBackground()})
	slices.Sort(accepted)
	s.Lock.Feature.Accepted = slices.DeleteFunc(slices.Compact(accepted), func(digest string) bool { return !present[digest] })
	s.Lock.Feature.StaleBackground = false
}

// HasStaleBackground tells whether the Background is a person's, and lacks a change to the generated one.
func (s *Sheet) HasStaleBackground() bool {
	return s.Lock.Feature.StaleBackground && s.ownBackground() != ""
}
