package ground

import (
	"cmp"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
)

func (t *trip) planOnPage(in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	path, here := "", address(page)
	switch paths := t.fresh.pathsNamed(in.Name); {
	case isOwnPath(in.Name):
		path = in.Name
	case homeName.MatchString(in.Name):
		path = t.home
	case pageFit(in.Name, page) >= sameWords || len(paths) == 0 && pageFit(in.Name, page) > noFit:
		path = query.ReplaceAllString(here, "")
		// Only its heading tells a page whose path is another's, or another in each run.
		other := t.fresh.pageAt(path)
		if heading := mainHeading(page); passing.MatchString(path) || strings.ContainsAny(path, "0123456789") || other != nil && pageFit(in.Name, other) == noFit {
			if heading == nil || !hasPhrase(heading.Text, in.Name) {
				return nil, stuckf("neither the path nor the heading of %s tells it from other pages", here)
			}
			return t.checking(script.Op{Kind: script.Heading, Value: script.Value{Text: in.Name}, Not: in.Not}, true, "the page is "+here), nil
		}
	case len(paths) == 1:
		path = paths[0]
	default:
		for _, s := range t.prepared {
			if paths := s.pathsNamed(in.Name); len(paths) == 1 && path == "" {
				path = paths[0]
			}
		}
		if path = cmp.Or(path, t.arrivals[in.Name]); path == "" {
			return nil, stuckf("no one page is known by the name %q; the step ends on %s", in.Name, here)
		}
	}
	return func() error {
		if isAt(here, path) {
			t.arrivals[in.Name] = path
		}
		// That a page has stayed shows only once it has come to rest.
		if !in.Not && t.before != nil && isAt(address(t.before), path) {
			t.record(script.Op{Kind: script.Rested})
		}
		t.expect(script.Op{Kind: script.Path, Value: script.Value{Text: path}, Not: in.Not}, isAt(here, path) != in.Not, "the page is "+here+t.news())
		return nil
	}, nil
}

// planSignedIn takes the way out for the sign that one is in, and the other way round.
func (t *trip) planSignedIn(in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	way := intent.Intent{Kind: intent.Present, Name: "sign out", Quoted: true}
	if in.Not {
		way.Name = "sign in"
	}
	found := nodesOf(page, func(n *node) bool { return isClickable(n) && controlFit(way, n) > noFit })
	if len(found) == 0 {
		return nil, stuckf("%s has nothing to %s with, which would show it", address(page), way.Name)
	}
	return func() error {
		t.record(script.Op{Kind: script.Rested})
		return t.expectOf(target{node: found[0]}, script.Op{Kind: script.Visible}, true, "")
	}, nil
}
