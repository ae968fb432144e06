package ground

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

const (
	mostPages = 30
	// mostAlike is how many pages are loaded of those that differ only in a last part or a query.
	mostAlike = 3
)

// site is what links lead to, for a visitor in some state.
type site struct {
	// setup brings that state about. It is nil for a new visitor.
	setup []intent.Clause
	// inPlace is true where the state is lost on leaving the page, as an open dialog is.
	inPlace bool
	pages   []*inspect.Outline
	// links has the texts of the links to each path, also to one that was not loaded. Paths has their order.
	links map[string][]string
	paths []string
}

// pathOf gives an address without its origin, and without a fragment that is no route.
func pathOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	found := cmp.Or(parsed.EscapedPath(), "/")
	if parsed.RawQuery != "" {
		found += "?" + parsed.RawQuery
	}
	if len(parsed.Fragment) > 1 && parsed.Fragment[0] == '/' {
		found += "#" + parsed.EscapedFragment()
	}
	return found
}

var query = lazy.Regexp(`\?[^#]*`)

// isAt tells whether an address is that of a path, with any query.
func isAt(address, path string) bool {
	trimmed := func(text string) string { return strings.TrimSuffix(text, "/") }
	return address != "" && (address == path || trimmed(query.ReplaceAllString(address, "")) == trimmed(path))
}

var (
	download = lazy.Regexp(`(?i)\.(?:pdf|zip|gz|csv|xlsx?|docx?|png|jpe?g|gif|svg|xml|json|ics|txt)(?:\?|$)`)
	// acting marks a link that does something, where others lead somewhere.
	acting = lazy.Regexp(`(?i)^(?:add .*to |buy|approve|reject|accept|toggle|mark |vote|like\b|follow\b)|[?&](?:action|do|add)[\w-]*=|/(?:toggle|approve|reject|vote)\b|/add/\w`)
	// passing marks a path that is another in the next run.
	passing = lazy.Regexp(`(?i)[0-9a-f]{8}-[0-9a-f]{4}|[0-9a-f]{16}|\d{5}|token=|sessionid=|sid=`)
)

func isOwnPath(href string) bool {
	return strings.HasPrefix(href, "/") && !strings.HasPrefix(href, "//") && !strings.Contains(href, `\`)
}

// isSafe tells whether following a link only reads.
func isSafe(n *node) bool {
	return isLink(n) && isOwnPath(n.Href) && !download.MatchString(n.Href) && !destructive.MatchString(n.Name+" "+n.Href) &&
		!acting.MatchString(n.Name) && !acting.MatchString(n.Href)
}

// mayNotOpen tells a path that does something, in a walk that may only read.
func (w *walker) mayNotOpen(path string) bool {
	return w.readOnly != "" && (destructive.MatchString(path) || acting.MatchString(path))
}

func (s *site) note(page *inspect.Outline) {
	for _, link := range nodesOf(page, isSafe) {
		to := pathOf(link.Href)
		if passing.MatchString(to) {
			continue
		}
		if s.links[to] == nil && !slices.Contains(s.paths, to) {
			s.paths = append(s.paths, to)
		}
		s.links[to] = append(s.links[to], counter.ReplaceAllString(link.Name, ""))
	}
}

// crawl loads the site's paths and those that they link to, until it is told to stop. It gives the number that it left out.
func (w *walker) crawl(ctx context.Context, s *site, stop func(*inspect.Outline) bool) (left int, err error) {
	alike := map[string]int{}
	for i, loaded := 0, 0; i < len(s.paths); i++ {
		kind, _, hasQuery := strings.Cut(s.paths[i], "?")
		if folder := path.Dir(kind); !hasQuery && (folder != "/" && strings.ContainsAny(path.Base(kind), "0123456789-")) {
			kind = folder + "/*"
		}
		if alike[kind]++; alike[kind] > mostAlike {
			continue
		}
		if loaded++; loaded > mostPages {
			left++
			continue
		}
		page, err := w.load(ctx, s.paths[i])
		switch {
		case asStuck(err) != nil:
			continue
		case err != nil:
			return 0, err
		case page.Status >= 400 || s.pageAt(pathOf(page.URL)) != nil:
			continue
		}
		s.pages = append(s.pages, page)
		if s.note(page); stop != nil && stop(page) {
			break
		}
	}
	return left, nil
}

func (w *walker) load(ctx context.Context, path string) (*inspect.Outline, error) {
	if _, err := w.browser.Goto(ctx, path); err != nil {
		return nil, err
	}
	return w.browser.Outline(ctx)
}

func (s *site) pageAt(path string) *inspect.Outline {
	if at := slices.IndexFunc(s.pages, func(page *inspect.Outline) bool { return address(page) == path }); at >= 0 {
		return s.pages[at]
	}
	return nil
}

// address gives the path by which a test opens a page.
func address(page *inspect.Outline) string { return pathOf(page.URL) }

func newSite(paths ...string) *site { return &site{links: map[string][]string{}, paths: paths} }

// survey finds the pages of a new visitor. It fails where the application does not answer.
func (w *walker) survey(ctx context.Context) error {
	effect, err := w.browser.Goto(ctx, w.home)
	if err != nil {
		return fmt.Errorf("open the base URL: %w", err)
	}
	if effect.Status >= 400 {
		return fmt.Errorf("open the base URL: %s answers with the status %d; name a page of the application", w.home, effect.Status)
	}
	w.fresh = newSite(w.home)
	for _, c := range w.cases {
		for _, clause := range slices.Concat(c.clauses...) {
			in := clause[0]
			opens := (in.Kind == intent.Open || in.Kind == intent.Be) && isOwnPath(in.Name)
			if opens && !destructive.MatchString(in.Name) && !w.mayNotOpen(in.Name) && !slices.Contains(w.fresh.paths, in.Name) {
				w.fresh.paths = append(w.fresh.paths, in.Name)
			}
		}
	}
	left, err := w.crawl(ctx, w.fresh, nil)
	if left > 0 {
		w.notes = append(w.notes, parse.Diagnostic{
			Severity: parse.SeverityNote, Code: "crawl-capped", Message: fmt.Sprintf("only the first %d pages were searched for the steps' elements, and %d were not", mostPages, left),
			Hint: `name the page in the criterion, as in "Given the visitor is on /signup"`,
		})
	}
	return err
}

// roam looks for a page with some quality, among those that were seen to have it and then along the links from here.
func (t *trip) roam(has func(*inspect.Outline) bool) (bool, error) {
	from, s := t.page, newSite()
	for _, known := range slices.Concat([]*site{t.fresh}, t.prepared) {
		for _, page := range those(known.pages, has) {
			s.paths = append(s.paths, address(page))
		}
	}
	s.note(from)
	// The pages that the requirement speaks of come first.
	topic := wordsOf(t.Topic + " " + t.Steps[min(t.at, len(t.Steps)-1)].Text)
	s.paths = append(s.paths, t.home)
	slices.SortStableFunc(s.paths, func(a, b string) int {
		return shared(wordsOf(b+" "+strings.Join(slices.Compact(s.links[b]), " ")), topic) - shared(wordsOf(a+" "+strings.Join(slices.Compact(s.links[a]), " ")), topic)
	})
	if _, err := t.crawl(t.ctx, s, has); err != nil {
		return false, err
	}
	if last := len(s.pages) - 1; last >= 0 && has(s.pages[last]) {
		t.page, t.form = s.pages[last], nil
		t.record(script.Op{Kind: script.Visit, Value: script.Value{Text: t.path()}})
		return true, nil
	}
	// The search has left the page, whose state may not come back.
	page, err := t.load(t.ctx, address(from))
	if err == nil {
		t.page, t.form = page, nil
		if !slices.Equal(linesOf(page), linesOf(from)) {
			t.halted = "the search for an earlier step's element has left its page"
		}
	}
	return false, err
}
