package ground

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/words"
)

// origin is a page on which a case could begin.
type origin struct {
	site *site
	page *inspect.Outline
	// reading is the first that fits there. Topical counts the words that the page shares with the
	// requirement, and steps the clauses that fit it: of this case, and of the whole requirement.
	reading, topical, ownSteps, steps int
}

func (o origin) score() int {
	return 1 + 1000*(20-min(o.reading, 20)) + 40*o.ownSteps + 10*o.topical + o.steps
}

// begin opens the page on which a case's first clause belongs.
func (t *trip) begin(readings intent.Clause, plan planner) error {
	origins, why := t.origins(t.fresh, readings, plan)
	isSure := slices.ContainsFunc(origins, func(o origin) bool { return o.reading == 0 && (o.topical > 0 || readings[0].Kind != intent.Set) })
	if !isSure && !t.isFresh {
		if err := t.scout(); err != nil {
			return err
		}
		for _, s := range t.prepared {
			more, _ := t.origins(s, readings, plan)
			// A scene is set only where it brings something that a new visitor's page lacks.
			origins = append(origins, those(more, func(o origin) bool {
				return !slices.ContainsFunc(origins, func(plain origin) bool {
					return address(plain.page) == address(o.page) && plain.reading <= o.reading && plain.ownSteps >= o.ownSteps
				})
			})...)
		}
	}
	origins = best(origins, origin.score)
	if len(origins) == 0 {
		if !why.ambiguous && !why.final {
			why.Reason = "no page that links lead to fits it: " + why.Reason
		}
		return why
	}
	origins = those(origins, func(o origin) bool { return o.site == origins[0].site })
	chosen := origins[0]
	if in := readings[chosen.reading]; in.Kind == intent.Set && chosen.topical == 0 && chosen.ownSteps == 0 {
		if s := t.doubtAbout(in, origins); s != nil {
			return s
		}
	}
	return t.startOn(chosen.site, address(chosen.page))
}

// doubtAbout keeps a rule for one form from being tested on another that has a field of the same name.
func (t *trip) doubtAbout(in intent.Intent, origins []origin) *stuck {
	var paths, forms []string
	for _, o := range origins {
		field, _ := t.findField(in, o.page)
		if field.node != nil {
			paths, forms = append(paths, address(o.page)), append(forms, formOf(field.node, o.page).key())
		}
	}
	if len(slices.Compact(forms)) > 1 {
		return ambiguousf("a field %q is on several pages (%s); name the page in the criterion or the title", in.Name, words.Some(paths, 3))
	}
	fields := those(t.clausesOfRequirement(), func(c intent.Clause) bool { return c[0].Kind == intent.Set })
	if fitting := t.fitting(fields, origins[0].page); 2*fitting < len(fields) {
		return stuckf("%s has a field %q, but not the requirement's other fields", address(origins[0].page), in.Name)
	}
	return nil
}

func (t *trip) origins(s *site, readings intent.Clause, plan planner) (found []origin, why *stuck) {
	why, topic, mostTopical := stuckf("the application has no page"), wordsOf(t.Topic), -1
	for _, page := range s.pages {
		o := origin{site: s, page: page, topical: shared(topic, wordsOf(subjectOf(page)))}
		var failure *stuck
		if _, o.reading, failure = first(readings, page, plan); failure != nil {
			if failure.ambiguous || failure.final || !why.ambiguous && !why.final && o.topical > mostTopical {
				why, mostTopical = failure, o.topical
			}
			continue
		}
		o.ownSteps, o.steps = t.fitting(t.ahead(), page), min(t.fitting(t.clausesOfRequirement(), page), 9)
		if next := t.ahead(); readings[0].Kind == intent.Click && len(next) > 0 && next[0][0].Kind == intent.OnPage && pageFit(next[0][0].Name, page) > noFit {
			continue // Who starts there shows nothing by arriving.
		}
		found = append(found, o)
	}
	return found, why
}

// subjectOf gives the words that say what a page is for.
func subjectOf(page *inspect.Outline) string {
	text := strings.Join(namesOf(page), " ")
	for _, n := range nodesOf(page, func(n *node) bool {
		return (n.Submits || n.Role == "form" || n.Role == "dialog" || n.Level == 2) && !inFurniture(n)
	}) {
		text += " " + n.Name
	}
	return text
}

// fitting counts the clauses whose fields and buttons are on a page.
func (t *trip) fitting(clauses []intent.Clause, page *inspect.Outline) int {
	return len(those(clauses, func(clause intent.Clause) bool {
		if !slices.Contains([]intent.Kind{intent.Set, intent.Tick, intent.Click}, clause[0].Kind) {
			return false
		}
		_, _, s := first(clause, page, t.planAction)
		return s == nil
	}))
}

func (t *trip) clausesOfRequirement() []intent.Clause {
	var all []intent.Clause
	for _, c := range t.cases {
		for _, clause := range slices.Concat(c.clauses...) {
			isKnown := slices.ContainsFunc(all, func(other intent.Clause) bool {
				return other[0].Kind == clause[0].Kind && other[0].Name == clause[0].Name
			})
			if c.Requirement == t.Requirement && !isKnown {
				all = append(all, clause)
			}
		}
	}
	return all
}

// startOn sets a site's scene and opens one of its pages, as the start of the step under way.
func (t *trip) startOn(s *site, path string) error {
	opening := script.Op{Kind: script.Open, Value: script.Value{Text: path}}
	if s.setup == nil {
		t.leg().Start = []script.Op{opening}
		return t.perform(opening)
	}
	scene, err := t.setScene(s.setup)
	if err != nil {
		return err
	}
	t.leg().Start, t.page, t.guessed = slices.Concat(scene.leg().Start, scene.leg().Ops), scene.page, true
	if s.inPlace {
		return nil
	}
	t.leg().Start = append(t.leg().Start, opening)
	return t.perform(opening)
}
