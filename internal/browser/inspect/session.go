// Package inspect drives a real page through Playwright MCP: it outlines the page, finds locators
// that match exactly one element, and performs a user's actions.
//
// The server runs one fixed script, and every text reaches that script as JSON data. The page stays on
// the origin that the session was opened for.
package inspect

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"os"
	"time"

	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/mcpclient"
)

// Options say what to open, and with what. Only BaseURL is required.
type Options struct {
	// BaseURL is an http or https URL. It fixes the origin; nothing is loaded before [Session.Goto].
	BaseURL string
	// Dir is where the search for Node.js packages starts. The default is the working folder.
	Dir string
	// Chromium is the browser's path. The default is the one that is found.
	Chromium string
	// MCPConfig is the file whose "playwright" server to use. The default is mcp.config.json if it
	// exists. With no such server, the installed Playwright is started.
	MCPConfig string
	// StorageState is a file of cookies and local storage, as Playwright saves it, with which each context starts.
	StorageState string
	// ActionTimeout is how long an action waits for its target. The default is 5 seconds.
	ActionTimeout time.Duration
	// LoadTimeout is how long a document may take to arrive. The default is 30 seconds.
	LoadTimeout time.Duration
	// SettleTimeout is how long to wait for the page to come to rest. The default is 5 seconds.
	SettleTimeout time.Duration
	// MaxNodes caps an outline. The default is 3000.
	MaxNodes int
}

const defaultMaxNodes = 3000

// ErrStateLost means that the browser or its server ended, and the page with it. After
// [Session.Reset] the session works again.
var ErrStateLost = errors.New("the browser's page was lost")

// Session is one browser with one page. It is not safe for concurrent use.
type Session struct {
	client  *mcpclient.Client
	base    *url.URL
	setup   setup
	scratch string
	// lastRef lives here, so that refs stay unique after the server has been restarted.
	lastRef int
}

// Open starts the browser. The end of the context, like [Session.Close], ends it.
func Open(ctx context.Context, options Options) (*Session, error) {
	base, err := parseBase(options.BaseURL)
	if err != nil {
		return nil, err
	}
	s := &Session{base: base, setup: setup{
		BaseURL:  base.String(),
		ActionMS: cmp.Or(options.ActionTimeout, 5*time.Second).Milliseconds(),
		LoadMS:   cmp.Or(options.LoadTimeout, 30*time.Second).Milliseconds(),
		SettleMS: cmp.Or(options.SettleTimeout, 5*time.Second).Milliseconds(),
		MaxNodes: cmp.Or(options.MaxNodes, defaultMaxNodes),
	}}
	if s.setup.StorageState, err = readStorageState(options.StorageState); err != nil {
		return nil, err
	}
	if s.scratch, err = os.MkdirTemp("", "qagen-"); err != nil {
		return nil, err
	}
	if s.client, err = connect(ctx, options, s.scratch); err == nil {
		err = s.Reset(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Reset gives the session an empty page in a fresh context, with no cookies or storage but the first.
func (s *Session) Reset(ctx context.Context) error {
	_, err := s.send(ctx, request{Op: "reset", Setup: &s.setup})
	if errors.Is(err, ErrStateLost) {
		_, err = s.send(ctx, request{Op: "reset", Setup: &s.setup})
	}
	return err
}

// Close ends the server and its browser, and removes their files.
func (s *Session) Close() error {
	if s.client != nil {
		s.client.Close()
	}
	return os.RemoveAll(s.scratch)
}

// Outline describes the page as it is now.
func (s *Session) Outline(ctx context.Context) (*Outline, error) {
	answer, err := s.send(ctx, request{Op: "outline", LastRef: s.lastRef})
	if err != nil {
		return nil, err
	} else if answer.Refusal != "" {
		return nil, &ActionError{"read the page", answer.Refusal}
	}
	s.lastRef = max(s.lastRef, answer.LastRef)
	return answer.Outline.Link(), nil
}

// Refs gives the ref of each element that a locator matches now, or 0 for one that was in no outline.
func (s *Session) Refs(ctx context.Context, target locator.Locator) ([]int, error) {
	if len(target) == 0 {
		return nil, errors.New("the locator is empty")
	}
	answer, err := s.send(ctx, request{Op: "match", Target: target})
	if err == nil && answer.Refusal != "" {
		err = &ActionError{target.String(), answer.Refusal}
	}
	return answer.Refs, err
}

// ErrNoLocator means that nothing but its position tells an element from the others, or that it has gone.
var ErrNoLocator = errors.New("no locator matches this element alone")

// Locate gives the first of a node's [Candidates] that Playwright confirms to match this element
// and no other, or [ErrNoLocator].
func (s *Session) Locate(ctx context.Context, node *Node) (locator.Locator, error) {
	if err := s.LocateAll(ctx, []*Node{node}); err != nil {
		return nil, err
	}
	if node.Locator == nil {
		return nil, ErrNoLocator
	}
	return node.Locator, nil
}

// LocateAll sets the Locator of each node as [Session.Locate] finds it, or to nil.
func (s *Session) LocateAll(ctx context.Context, nodes []*Node) error {
	const batchSize = 50 // Each call has a time limit, which a large page must not use up.
	for len(nodes) > 0 {
		batch := nodes[:min(batchSize, len(nodes))]
		nodes = nodes[len(batch):]
		searches := make([]search, len(batch))
		for i, node := range batch {
			searches[i] = search{node.Ref, Candidates(node)}
		}
		answer, err := s.send(ctx, request{Op: "locate", Searches: searches})
		if err != nil {
			return err
		} else if answer.Refusal != "" {
			return &ActionError{"find locators", answer.Refusal}
		}
		for i, node := range batch {
			node.Locator = nil
			if i < len(answer.Chosen) && answer.Chosen[i] >= 0 && answer.Chosen[i] < len(searches[i].Candidates) {
				node.Locator = searches[i].Candidates[answer.Chosen[i]]
			}
		}
	}
	return nil
}
