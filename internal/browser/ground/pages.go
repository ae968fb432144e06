package ground

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/words"
)

var (
	titleJoint = lazy.Regexp(` [-–—·|:] `)
	homeName   = lazy.Regexp(`(?i)^(?:home ?(?:page)?|main|start|landing|front|index|(?:web ?)?site|app(?:lication)?|shop|store|page)$`)
	extension  = lazy.Regexp(`\.\w+$`)
)

// namesOf gives what a page calls itself: its title, its path, the button that signs in or up, and its main heading.
func namesOf(page *inspect.Outline) []string {
	names := []string{titleJoint.Split(page.Title, 2)[0], pathName(address(page))}
	for _, n := range nodesOf(page, func(n *node) bool { return n.Submits && !inFurniture(n) }) {
		if formOf(n, page).hasPassword() {
			names = append(names, n.Name)
		}
	}
	if heading := mainHeading(page); heading != nil {
		names = append(names, heading.Text)
	}
	return names
}

func pathName(path string) string {
	return extension.ReplaceAllString(query.ReplaceAllString(path, ""), "")
}

func mainHeading(page *inspect.Outline) *node {
	headings := preferring(nodesOf(page, hasRole("heading")), func(n *node) bool { return !inFurniture(n) })
	if headings = best(headings, func(n *node) int { return 7 - n.Level }); len(headings) > 0 {
		return headings[0]
	}
	return nil
}

func pageFit(name string, page *inspect.Outline) fit { return fitOf(name, namesOf(page)...) }

// pathsNamed gives the paths that fit a name best, by their pages' own names and by the links to them.
func (s *site) pathsNamed(name string) []string {
	paths := best(s.paths, func(path string) fit {
		own := fitOf(name, pathName(path))
		if page := s.pageAt(path); page != nil {
			own = pageFit(name, page)
		}
		linked := fitOf(name, s.links[path]...)
		return 8*min(max(own, linked), sameWords) + min(own, sameWords) + min(linked, sameWords)
	})
	return preferring(paths, func(path string) bool { return !strings.Contains(path, "?") })
}

// pathFor gives the path of a named page and the site that has it, or no path.
func (t *trip) pathFor(name string) (string, *site, error) {
	switch {
	case isOwnPath(name):
		return name, t.fresh, nil
	case homeName.MatchString(name):
		return t.home, t.fresh, nil
	}
	sites := []*site{t.fresh}
	if t.page != nil {
		here := newSite(t.path())
		here.pages = []*inspect.Outline{t.page}
		here.note(t.page)
		sites = append(sites, here)
	} else if len(t.fresh.pathsNamed(name)) == 0 {
		if err := t.scout(); err != nil {
			return "", nil, err
		}
	}
	for _, s := range append(sites, t.prepared...) {
		if paths := s.pathsNamed(name); len(paths) == 1 {
			return paths[0], s, nil
		} else if len(paths) > 1 {
			return "", nil, ambiguousf("several pages fit %q (%s); give its path", name, words.Some(paths, 3))
		}
	}
	return "", nil, nil
}

// open shows a named page, and tells whether there is one.
func (t *trip) open(in intent.Intent) (bool, error) {
	if strings.Contains(in.Name, "://") {
		return false, &stuck{Refusal: script.Refusal{Reason: "a step cannot choose the host; give the path alone"}, final: true}
	}
	path, from, err := t.pathFor(in.Name)
	if path == "" {
		return false, err
	}
	if from == t.fresh && !in.Quoted && !isOwnPath(in.Name) && !homeName.MatchString(in.Name) {
		path = t.namesakeFor(in.Name, path)
	}
	t.roams = false
	op := script.Op{Kind: script.Open, Value: script.Value{Text: path}}
	if in.Kind == intent.Be {
		op.Kind = script.Visit
	}
	if t.mayNotOpen(path) {
		t.halt(op)
		return true, nil
	}
	if t.page == nil && !t.isFresh {
		scene, err := t.sceneFor(path, from)
		if err != nil {
			return true, err
		}
		if scene != nil {
			if err := t.startOn(scene, path); err != nil {
				return true, err
			}
			t.leg().Start = t.leg().Start[:len(t.leg().Start)-1]
			t.record(op)
			return true, nil
		}
	}
	if in.Kind == intent.Be && isAt(t.path(), path) {
		t.record(op)
		return true, nil
	}
	if err := t.do(op); err != nil {
		return true, err
	}
	if t.page.Status == 404 && !t.expectsComplaint() {
		return true, disagreef("%s answers with the status 404", path)
	}
	return true, nil
}

// namesakeFor gives way to another page of that name if only it has what the next steps use: "the booking form" is not "My booking".
func (t *trip) namesakeFor(name, path string) string {
	if own := t.fresh.pageAt(path); own == nil || t.fitting(t.ahead(), own) > 0 {
		return path
	}
	others := best(those(t.fresh.pages, func(page *inspect.Outline) bool { return pageFit(name, page) > noFit }), func(page *inspect.Outline) int {
		return t.fitting(t.ahead(), page)
	})
	if len(others) == 0 || slices.ContainsFunc(others, func(page *inspect.Outline) bool { return pathName(address(page)) != pathName(address(others[0])) }) {
		return path
	}
	return address(others[0])
}

// sceneFor gives the state that a case takes for granted when it begins on a page: one without
// which the page is out of reach, or lacks what the next step needs. It is nil for a new visitor.
func (t *trip) sceneFor(path string, from *site) (*site, error) {
	next := t.ahead()
	fits := func(s *site) bool {
		page := s.pageAt(path)
		if page == nil || s.inPlace {
			return false
		}
		if len(next) == 0 || !slices.Contains([]intent.Kind{intent.Set, intent.Tick, intent.Click, intent.Fill, intent.Submit}, next[0][0].Kind) {
			return true
		}
		_, _, why := first(next[0], page, t.planAction)
		return why == nil || why.ambiguous
	}
	// What a stranger gets on a closed page may be the very thing that the case checks.
	expectsRefusal := len(next) > 0 && (t.expectsComplaint() || next[0][0].Kind == intent.OnPage && fitOf(next[0][0].Name, "sign in") > noFit)
	wasSkipped := from == t.fresh && t.fresh.pageAt(path) == nil && slices.ContainsFunc(t.fresh.pages, func(page *inspect.Outline) bool { return pathName(path) != path && isAt(address(page), pathName(path)) })
	if fits(t.fresh) || wasSkipped || expectsRefusal && t.isCheck(t.at+1) {
		return nil, nil
	}
	if err := t.scout(); err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(t.prepared, fits); at >= 0 {
		return t.prepared[at], nil
	}
	return nil, nil
}
