package heal

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/guard"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/browser/testcode"
	"github.com/qagen/qagen/internal/linediff"
)

// readPatchFile applies [Options.Patch] in memory, so that a bad one is refused before any test runs.
func (h *healer) readPatchFile() (*patch, error) {
	if h.options.Patch == nil {
		return nil, nil
	}
	parts, err := linediff.Parse(h.options.Patch)
	if err != nil {
		return nil, fmt.Errorf("the patch: %w", err)
	}
	p := &patch{author: byFile, files: testcode.Files{}}
	for _, part := range parts {
		file := h.fileNamed(part.NewName)
		if part.OldName == "" || file == "" {
			return nil, fmt.Errorf("the patch: it may only edit the source of tests in %s, and %q is not among that",
				h.options.Run.Dir, cmp.Or(part.NewName, part.OldName))
		}
		if p.files[file], err = part.Apply(h.draft.original.With(p.files)[file]); err != nil {
			return nil, fmt.Errorf("the patch: %s: %w", file, err)
		}
	}
	return p, nil
}

// fileNamed reads a name as from the test folder or from any folder above it, with or without Git's "b/".
func (h *healer) fileNamed(name string) string {
	dir, _ := filepath.Abs(h.options.Run.Dir) // Without it, only names from the test folder are found.
	for _, name := range []string{strings.TrimPrefix(name, "b/"), name} {
		name, best := "/"+strings.TrimPrefix(strings.TrimPrefix(name, "./"), "/"), ""
		for file := range h.draft.original {
			if len(file) > len(best) && strings.HasSuffix(name, "/"+file) && strings.HasSuffix(filepath.ToSlash(dir)+"/"+file, name) {
				best = file
			}
		}
		if best != "" {
			return best
		}
	}
	return ""
}

// offer puts someone's patch on trial for the failures that it speaks to.
func (h *healer) offer(p *patch) {
	r := h.newRound()
	_, refusal := r.checked(p)
	changes := guard.Changes(r.files, r.files.With(p.files))
	h.spread(p, nil)
	steps := map[*subject]step{}
	concerned := filtered(h.subjects, func(s *subject) bool { return s.standing == mending && p.touches(s) })
	for _, s := range concerned {
		d := *s.diagnosis
		p.renames = appendNew(p.renames, d.scene.renamesIn(changes)...)
		switch _, err := d.scene.vet(changes); {
		case err == nil:
			d.class, steps[s] = Locator, step{patch: p, diagnosis: &d}
		case errors.Is(err, errOtherLocator) && cmp.Or(d.ifLate, &d).wait != nil && slices.ContainsFunc(changes, isWait):
			steps[s] = step{patch: p, diagnosis: cmp.Or(d.ifLate, &d)}
		case errors.Is(err, errOtherLocator):
		case (errors.Is(err, errNoRecord) || errors.Is(err, errBuilt)) && (d.class == Locator || d.class == Unknown):
			d.evidence, steps[s] = append(d.evidence, "the new locator is taken on its author's word: "+err.Error()), step{patch: p, diagnosis: &d}
		case !errors.Is(err, errBuilt):
			refusal = cmp.Or(refusal, r.reject(p, err.Error()))
		}
	}
	for _, s := range concerned {
		if own, speaksTo := steps[s]; refusal != nil {
			s.refuse(refusal)
		} else if speaksTo {
			r.adopt(s, own)
		}
	}
	switch {
	case refusal != nil && len(concerned) == 0:
		h.note("the patch is rejected: %v", refusal)
	case refusal == nil && len(steps) == 0:
		h.note("the patch was not used, for it changes no locator or wait at which a test fails")
	}
}

func isWait(change guard.Change) bool { return !change.IsLocator }

// These say why a locator could not be vetted.
var (
	errOtherLocator = errors.New("it does not change the locator that failed")
	errBuilt        = errors.New("a locator with a variable or a pattern in it cannot be checked against the record")
	errNoRecord     = errors.New("there is no record of what the old one found")
)

func (s *scene) renamesIn(changes []guard.Change) (renames []rename) {
	for _, change := range changes {
		if change.Old != nil && change.New != nil {
			renames = append(renames, rename{change.Old.Selector(s.testIDAttribute()), change.New.Selector(s.testIDAttribute())})
		}
	}
	return renames
}

// vet holds what someone's changes make of the failing locator against the record.
func (s *scene) vet(changes []guard.Change) (record.Match, error) {
	if s.call == nil || s.call.Selector == "" {
		return record.Match{}, errOtherLocator
	}
	selector := s.call.Selector
	for _, r := range s.renamesIn(changes) {
		selector = replaceSteps(selector, r.from, r.to)
	}
	proposal, readable := locator.FromSelector(withinFrame(selector))
	built := slices.ContainsFunc(changes, func(c guard.Change) bool { return c.IsLocator && (c.Old == nil || c.New == nil) })
	entry, recorded := s.recall(s.call, s.page)
	switch {
	case selector == s.call.Selector && !built:
		return record.Match{}, errOtherLocator
	case selector == s.call.Selector || !readable:
		return record.Match{}, errBuilt
	case !recorded:
		return record.Match{}, errNoRecord
	}
	return record.Vet(entry, s.page, proposal)
}
