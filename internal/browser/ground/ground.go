// Package ground finds the bodies of browser tests by walking their cases through the running application.
//
// Rules read each step, and a model may read those that they cannot. Each case is walked in a fresh browser
// context. A locator is kept only if it matched exactly one element at that step, and what a check expects
// comes from the step alone: where the page shows something else, the walk says so and never agrees with it.
package ground

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/parse"
)

// Options name the application, and say what the walk may do to it.
type Options struct {
	Browser inspect.Options
	// AllowWrites lets it press buttons on a server that is not on loopback. ReadOnly forbids that on any.
	AllowWrites, ReadOnly bool
	// Rounds is how often a model is asked for one step. It defaults to 3.
	Rounds int
	// NoFallback makes it an error that a model was asked for a step and did not bind it.
	NoFallback bool
	// Prompts holds templates that replace those of [Prompts], by name. It may be nil.
	Prompts fs.FS
}

// Walk gives a walk that starts a browser of its own for each request.
func Walk(options Options) script.Walk {
	return func(ctx context.Context, request script.Request) (script.Result, error) {
		session, err := inspect.Open(ctx, options.Browser)
		if err != nil {
			return script.Result{}, err
		}
		defer session.Close() //nolint:errcheck // The result stands, however the browser ends.
		w, err := newWalker(session, options, request)
		if err != nil {
			return script.Result{}, err
		}
		return w.run(ctx)
	}
}

// walker holds what all cases of a request share.
type walker struct {
	browser *inspect.Session
	options Options
	request script.Request
	// home is the base URL's path.
	home string
	// readOnly says why no button may be pressed, or is empty.
	readOnly string
	cases    []*readCase
	facts    facts
	// fresh has the pages of a new visitor, and prepared those behind each way to set the scene.
	fresh    *site
	prepared []*site
	scouted  bool
	// rests has what completes each form, by its signature.
	rests map[string]*completion
	// arrivals has the path of each page that a check has named and found.
	arrivals map[string]string
	// notes are findings about the walk as a whole.
	notes []parse.Diagnostic
}

// readCase is a case with the clauses of each step, which are nil where the rules do not understand it.
type readCase struct {
	script.Case
	clauses [][]intent.Clause
}

func newWalker(session *inspect.Session, options Options, request script.Request) (*walker, error) {
	base, err := url.Parse(strings.TrimSpace(options.Browser.BaseURL))
	if err != nil {
		return nil, errors.New("the base URL is not valid")
	}
	w := &walker{browser: session, options: options, request: request, home: pathOf(base.String())}
	w.arrivals, w.rests = map[string]string{}, map[string]*completion{}
	address, _ := netip.ParseAddr(base.Hostname()) // A name gives the zero address, which is not on loopback.
	switch {
	case options.ReadOnly:
		w.readOnly = "a dry run presses no button"
	case !options.AllowWrites && !address.IsLoopback() && !strings.EqualFold(base.Hostname(), "localhost"):
		w.readOnly = "the server is not on loopback, so no button was pressed; allow that with --allow-writes"
	}
	actors := actorsOf(request.Cases)
	for _, c := range request.Cases {
		read := &readCase{Case: c}
		earlier := ""
		for _, step := range c.Steps {
			read.clauses = append(read.clauses, intent.Read(intent.Step{
				Text: step.Text, IsCheck: step.Keyword == parse.Then, Role: c.Role, Actors: actors,
				Table: step.Table, HasDocString: step.DocString != nil, Earlier: earlier,
			}))
			earlier = step.Text
		}
		w.cases = append(w.cases, read)
	}
	w.facts = gather(w.cases, request.Prose)
	return w, nil
}

func actorsOf(cases []script.Case) []string {
	var texts []string
	for _, c := range cases {
		for _, step := range c.Steps {
			texts = append(texts, step.Text)
		}
	}
	return intent.Actors(texts...)
}

func (w *walker) run(ctx context.Context) (script.Result, error) {
	if err := w.survey(ctx); err != nil {
		return script.Result{}, err
	}
	var trips []*trip
	for _, c := range w.cases {
		if !slices.ContainsFunc(c.Steps, func(step script.Step) bool { return step.Open }) {
			continue
		}
		t, err := w.walk(ctx, c)
		if errors.Is(err, inspect.ErrStateLost) {
			t, err = w.walk(ctx, c)
		}
		if err != nil {
			return script.Result{}, fmt.Errorf("walk %q of %s: %w", c.Title, c.Criterion, err)
		}
		trips = append(trips, t)
	}
	result := merge(trips)
	result.Diagnostics = append(w.notes, result.Diagnostics...)
	return result, nil
}
