package record

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/lazy"
)

func placeOf(page *dom.Page) Place {
	s := surveyed{page: page}
	place := Place{Path: page.Mask(pathOf(page.URL)), Title: withoutNumbers(s.clean(page.Title()))}
	best := 0
	for _, n := range page.Elements() {
		if n.Role() != "heading" || n.Hidden() {
			continue
		}
		// The site's own name may be an h1 on every page.
		rank := 10 - n.Level()
		if n.Closest(isFrame) != nil {
			rank = 1
		}
		if rank > best {
			best, place.Heading = rank, withoutNumbers(s.clean(n.Text()))
		}
	}
	return place
}

var variableSegment = lazy.Regexp(`[^/]*\d[^/]*|[^/]*@[^/]*|[^/]{32,}`)

// pathOf gives a URL's path, and a route in its fragment, without whatever may be an ID or a token.
func pathOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	path := cmp.Or(parsed.Path, "/")
	if route, _, _ := strings.Cut(strings.TrimPrefix(parsed.Fragment, "!"), "?"); strings.HasPrefix(route, "/") {
		path += "#" + route
	}
	return variableSegment.ReplaceAllString(path, "*")
}

// samePage lets one of a page's path, title and heading change, and more only if its content stays.
func (q *inquiry) samePage() error {
	old, now := q.entry.Page, placeOf(q.now.page)
	heading, share := relate(meaningOf(old.Heading), meaningOf(now.Heading)), q.now.share(q.entry.Others)
	newHeading := old.Heading != now.Heading && heading < alike
	newTitle := old.Title != now.Title && relate(meaningOf(old.Title), meaningOf(now.Title)) < alike
	var other bool
	switch {
	case len(q.now.leaves) == 0 && len(q.found) == 0 && len(q.entry.Others) > 0:
		return refuse(OtherPage, "the page at %q is empty", now.Path)
	case old.Path != now.Path:
		other = newHeading || newTitle || share < 0.7 || old.Heading == "" && len(q.entry.Others) < 3
	case newHeading:
		other = contradicts(meaningOf(old.Heading), meaningOf(now.Heading)) || strings.Contains(old.Path, "*") || share < 0.5 || newTitle && heading != extended && share < 0.9
	}
	if other {
		return refuse(OtherPage, "the test is at %q (%q), and the element was recorded at %q (%q)",
			now.Path, cmp.Or(now.Heading, now.Title), old.Path, cmp.Or(old.Heading, old.Title))
	}
	return nil
}
