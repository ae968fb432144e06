package trace

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dom"
)

// snapshot is one frame's document at one moment of a call.
type snapshot struct {
	CallID string `json:"callId"`
	// Phase is "before", "action" or "after". Before version 9 it is part of Name.
	Phase       string          `json:"phase"`
	Name        string          `json:"snapshotName"`
	FrameID     string          `json:"frameId"`
	URL         string          `json:"frameUrl"`
	IsMainFrame bool            `json:"isMainFrame"`
	HTML        json.RawMessage `json:"html"`
	Viewport    struct {
		Width int `json:"width"`
	} `json:"viewport"`

	// index is its place among its frame's snapshots.
	index int
	// nodes are its own, children first, as later snapshots count them.
	nodes []*node
	root  *node
}

func (r *reader) takeSnapshot(data []byte) bool {
	s := &snapshot{}
	if !decode(data, s) {
		return false
	}
	if s.Phase == "" {
		s.Phase, _, _ = strings.Cut(strings.Replace(s.Name, "input@", "action@", 1), "@")
	}
	s.index = len(r.trace.frames[s.FrameID])
	r.trace.frames[s.FrameID] = append(r.trace.frames[s.FrameID], s)
	if call := r.calls[s.CallID]; call != nil {
		call.snapshots = append(call.snapshots, s)
	}
	return true
}

// PageAtEnd gives the page as a call left it: for the call of [Trace.Failed], the page at the failure.
// A call that is Unfinished has only the page at its start, and one without a snapshot has that of the
// latest call before it. A nil call means the trace's end. The result is nil if no page can be read.
func (t *Trace) PageAtEnd(call *Call) *dom.Page {
	end := len(t.Calls)
	if call != nil {
		end = slices.Index(t.Calls, call) + 1
	}
	for _, earlier := range slices.Backward(t.Calls[:end]) {
		if len(earlier.snapshots) > 0 {
			return t.page(earlier, "after", "action", "before")
		}
	}
	return nil
}

// Found gives the elements that a call's selector found, and the page as it was then: before an
// action changed it, or when an assertion held. The page is nil if none can be read.
func (t *Trace) Found(call *Call) (*dom.Page, []*dom.Node) {
	page := t.page(call, "action", "after")
	if page == nil {
		return nil, nil
	}
	if targets := page.Targets(); len(targets) > 0 {
		return page, targets
	}
	found, _ := page.Select(call.Selector) // Some calls mark nothing; a selector beyond us then finds nothing.
	return page, found
}

// page gives the page at the first of the phases that the call has.
func (t *Trace) page(call *Call, phases ...string) *dom.Page {
	first := slices.IndexFunc(phases, func(phase string) bool {
		return slices.ContainsFunc(call.snapshots, func(s *snapshot) bool { return s.IsMainFrame && s.Phase == phase })
	})
	if first < 0 {
		return nil
	}
	b := builder{trace: t, frames: map[string]*snapshot{}, left: maxNodes, typed: t.typedBefore(call)}
	var main *snapshot
	for _, s := range call.snapshots {
		if s.Phase == phases[first] {
			b.frames[s.FrameID] = s
			if s.IsMainFrame {
				main, b.callID = s, s.CallID
			}
		}
	}
	page, err := b.page(main, 0)
	if err != nil {
		t.noteDamage("a page cannot be read: " + err.Error())
	}
	return page
}

func (t *Trace) typedBefore(call *Call) []string {
	var typed []string
	for _, earlier := range t.Calls {
		if earlier.Typed != "" {
			typed = append(typed, earlier.Typed)
		}
		if earlier == call {
			break
		}
	}
	return typed
}

// maxNodes bounds a page, which back-references could make far larger than its trace.
const maxNodes = 300_000

var errTooLarge = errors.New("it is too large or nests too deeply")

// builder makes one page and its frames.
type builder struct {
	trace *Trace
	// frames has the snapshots of the moment that are not yet part of the page.
	frames map[string]*snapshot
	callID string
	typed  []string
	left   int
}

func (b *builder) page(s *snapshot, depth int) (*dom.Page, error) {
	delete(b.frames, s.FrameID)
	if err := s.parse(); err != nil {
		return nil, err
	}
	roots, err := b.build(s, s.root, depth)
	if err != nil {
		return nil, err
	}
	if len(roots) != 1 || roots[0].Tag == "" {
		return nil, errors.New("it has no root element")
	}
	page := dom.New(dom.Source{
		URL: s.URL, Root: roots[0], TestIDAttribute: b.trace.testIDAttribute, Width: s.Viewport.Width,
		Sheet: func(href string) string { return b.trace.sheets[resolve(s.URL, href)] },
	})
	page.Typed = b.typed
	return page, nil
}

func resolve(base, href string) string {
	address, err := url.Parse(base)
	if err == nil {
		address, err = address.Parse(href)
	}
	if err != nil {
		return href
	}
	return address.String()
}

// build gives the node, or for a shadow root its children.
func (b *builder) build(s *snapshot, from *node, depth int) ([]*dom.Node, error) {
	if b.left--; b.left < 0 || depth > dom.MaxDepth {
		return nil, errTooLarge
	}
	if from.isReference {
		if from.back <= 0 || from.back > s.index {
			return nil, errLostSnapshot
		}
		s = b.trace.frames[s.FrameID][s.index-from.back]
		if err := s.parse(); err != nil || from.index < 0 || from.index >= len(s.nodes) {
			return nil, cmp.Or(err, errLostSnapshot)
		}
		from = s.nodes[from.index]
	}
	n := from.element(b.callID)
	for _, child := range from.children {
		built, err := b.build(s, child, depth+1)
		if err != nil {
			return nil, err
		}
		n.Children = append(n.Children, built...)
	}
	if _, isShadow := from.attributes[shadowMark]; isShadow {
		for _, child := range n.Children {
			child.InShadow = true
		}
		return n.Children, nil
	}
	if frame := b.frames[strings.TrimPrefix(n.Attr("src"), "/snapshot/")]; frame != nil && n.Is("iframe", "frame") {
		var err error
		if n.Frame, err = b.page(frame, depth+1); err != nil {
			b.trace.noteDamage("a frame cannot be read: " + err.Error())
		}
	}
	return []*dom.Node{n}, nil
}

var errLostSnapshot = errors.New("it refers to a snapshot that is lost")
