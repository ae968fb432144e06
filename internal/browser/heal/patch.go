package heal

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"

	"github.com/qagen/qagen/internal/browser/guard"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/testcode"
	"github.com/qagen/qagen/internal/words"
)

// The authors of a patch, apart from models.
const (
	byRules = "rules"
	byFile  = "the patch file"
)

// patch is one change that package guard has accepted.
type patch struct {
	hypothesis, author string
	// files are those that it changes, as they are with it and with the patches before it.
	files    testcode.Files
	renames  []rename
	buildsOn []*patch
}

// rejection is a patch that broke a rule.
type rejection struct {
	Patch
	reason string
}

func (r *rejection) Error() string { return r.reason }

// byRules gives the patch that a diagnosis calls for, or why there cannot be one, or neither.
func (r *round) byRules(d *diagnosis) (*patch, error) {
	s := d.scene
	switch {
	case d.match != nil:
		hypothesis := fmt.Sprintf("%s is still there, but %s no longer singles it out.", nameOf(d.entry.Element), s.mask(s.target()))
		return r.rewrite(s, s.sourceOf(s.call), hypothesis, append([]locator.Locator{d.match.Locator}, d.match.Alternatives...))
	case d.wait == nil:
		return nil, nil
	case d.wait.to <= d.wait.from:
		return nil, fmt.Errorf("%s is already as long as a patch may wait", seconds(d.wait.from))
	}
	raise, what := r.suite.RaiseTimeout, "this step"
	if d.wait.wholeTest {
		raise, what = r.suite.RaiseTestTimeout, "this test"
	}
	p := &patch{author: byRules, hypothesis: fmt.Sprintf("the page is slow, and %s needs more than %s.", what, seconds(d.wait.from))}
	var err error
	if p.files, err = raise(s.sourceOf(s.call).Stack, d.wait.to, p.hypothesis); err != nil {
		return nil, err
	}
	return r.checked(p)
}

// rewrite gives a call the first of some locators that can be written in its place.
func (r *round) rewrite(s *scene, call testcode.Call, hypothesis string, candidates []locator.Locator) (*patch, error) {
	place, err := r.suite.Find(call)
	if err != nil {
		return nil, fmt.Errorf("%w; the locator should be %s", err, candidates[0].Code(s.language))
	}
	// A control that is seen and then used may be renamed only in both places at once.
	const mostPlaces = 4
	places := append([]testcode.Place{place}, filtered(r.suite.Same(place), func(other testcode.Place) bool {
		return other.File == place.File && other.Line > place.Line
	})...)
	var first error
	for _, to := range candidates {
		for count := 1; count <= min(len(places), mostPlaces); count++ {
			p := &patch{author: byRules, hypothesis: hypothesis, renames: s.renamesOf(call.Selector, to)}
			if p.files, err = r.suite.Rewrite(to, hypothesis, places[:count]...); err != nil {
				err = fmt.Errorf("%w; the locator should be %s", err, to.Code(s.language))
			} else if p, err = r.checked(p); err == nil {
				return p, nil
			}
			first = cmp.Or(first, err)
		}
	}
	return nil, first
}

// checked is the gate of every patch. Only those of the rules have the record's word behind them.
func (r *round) checked(p *patch) (*patch, error) {
	maps.DeleteFunc(p.files, func(file string, content []byte) bool { return bytes.Equal(content, r.files[file]) })
	if len(p.files) == 0 {
		return nil, errors.New("it would change nothing")
	}
	var reasons []string
	for _, violation := range guard.Check(r.files, r.files.With(p.files), guard.Options{Recorded: p.author == byRules}) {
		reasons = append(reasons, violation.String())
	}
	if len(reasons) > 0 {
		return nil, r.reject(p, words.Some(reasons, 3))
	}
	return p, nil
}

func (r *round) reject(p *patch, reason string) error {
	return &rejection{Patch{Hypothesis: p.hypothesis, Author: p.author, Diff: diffOf(r.files, p.files)}, reason}
}
