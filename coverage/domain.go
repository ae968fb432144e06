package coverage

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/outside"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// lessonsNamed is the most lessons that one message lists.
const lessonsNamed = 20

// domain is the knowledge of one run. The zero value knows nothing, and says nothing.
type domain struct {
	lessons     []*lesson
	consulted   bool
	diagnostics []parse.Diagnostic
}

// offer is a lesson as designed for the criterion of a requirement that it concerns most.
type offer struct {
	*lesson
	host     *task
	siblings []*task
	concern  int
	// linked is false where only the requirement as a whole is concerned. The lesson
	// can then be disputed or repeated there, and gives no checks.
	linked bool
	drafts []*task
	// disputed has the places of the drafts that contradict the requirement.
	disputed map[int]bool
}

func byConcern(a, b offer) int {
	return cmp.Or(count(a.linked)-count(b.linked), a.concern-b.concern)
}

// consult fails only where the run is cancelled.
func consult(ctx context.Context, source DomainSource, documents []parse.Document) (*domain, error) {
	if source == nil {
		return &domain{}, nil
	}
	var query DomainQuery
	for _, document := range documents {
		for _, requirement := range document.Requirements {
			if requirement.Operation == nil {
				query.Requirements = append(query.Requirements, requirement.Worded())
			}
		}
	}
	knowledge, err := outside.Call(ctx, func(ctx context.Context) (Knowledge, error) { return source.Lookup(ctx, query) })
	if ctx.Err() != nil {
		return nil, fmt.Errorf("look up domain knowledge: %w", ctx.Err())
	}
	if err == nil {
		err = knowledge.Validate()
	}
	if err != nil {
		return &domain{diagnostics: []parse.Diagnostic{{
			Severity: parse.SeverityWarning, Code: "domain-failed", Message: "the plan has no domain obligations, because their source failed: " + words.OneLine(err.Error()),
			Hint: "what the documents demand is complete; run again once the source works",
		}}}, nil
	}
	return &domain{lessons: lessonsOf(knowledge), consulted: true}, nil
}

// offer designs the lessons that concern a requirement, and asks about those that
// contradict it. That is done before answers apply, so that one can settle it.
func (d *domain) offer(siblings []*task) {
	if len(d.lessons) == 0 || siblings[0].requirement.Operation != nil {
		return
	}
	theme := siblings[0].theme()
	for _, l := range d.lessons {
		o := offer{lesson: l, siblings: siblings, disputed: map[int]bool{}}
		for _, t := range siblings {
			next := o
			next.host, next.concern = t, l.concern(t, theme)
			if next.linked = next.concern > 0 && l.linked(t, theme); byConcern(next, o) > 0 {
				o = next
			}
		}
		if o.host == nil {
			continue
		}
		o.drafts = l.draft(o.host)
		for i, draft := range o.drafts {
			if at := slices.IndexFunc(siblings, func(t *task) bool { return l.contradicts(draft, t) }); at >= 0 {
				t, says := siblings[at], quoted(draft.wording())
				t.ask(Contradiction, draft.identity, fmt.Sprintf("%s disagrees with the domain knowledge, which says %s. Which is right?", t.criterion.ID, says))
				o.disputed[i] = true
			}
		}
		o.host.offers = append(o.host.offers, o)
	}
}

// place gives each lesson to the one criterion of the run that it concerns most,
// and accounts for all of them.
func (d *domain) place(tasks []*task, level Level, names identities, settled *settlement) {
	if !d.consulted {
		return
	}
	offers := map[*lesson][]offer{}
	for _, t := range tasks {
		for _, o := range t.offers {
			offers[o.lesson] = append(offers[o.lesson], o)
		}
	}
	var used, stated, disputed, added int
	var unmatched []string
	for _, l := range d.lessons {
		all := offers[l]
		contested := slices.ContainsFunc(all, func(o offer) bool { return len(o.disputed) > 0 })
		if !slices.ContainsFunc(all, func(o offer) bool { return o.linked }) {
			if len(all) > 0 {
				d.noteDoubts(all[0])
			}
			if contested {
				disputed++
				continue
			}
			unmatched = append(unmatched, "the "+l.sort+" "+l.label)
			continue
		}
		best := slices.MaxFunc(all, byConcern)
		testable := d.noteDoubts(best)
		n := best.accept(all, names, settled)
		switch added += n; {
		case n > 0:
			used++
		case contested:
			disputed++
		case testable:
			stated++
		}
	}
	message := fmt.Sprintf("domain knowledge: %d of %d fields, rules and edge cases gave %s", used, len(d.lessons), words.Count(added, "obligation"))
	if level == Quick && added > 0 {
		message += ", which the level quick leaves out"
	}
	if stated > 0 {
		message += fmt.Sprintf("; %d added nothing to the documents", stated)
	}
	if disputed > 0 {
		message += fmt.Sprintf("; %d raised a question", disputed)
	}
	note := parse.Diagnostic{Severity: parse.SeverityNote, Code: "domain-used", Message: message}
	if len(unmatched) > 0 {
		note.Message += "; no criterion concerns " + words.Some(unmatched, lessonsNamed)
		note.Hint = "where one should, give it the action, field or synonym that the criterion uses; API operations get none"
	}
	d.diagnostics = append(d.diagnostics, note)
}

// noteDoubts names what cannot be read of a lesson, and tells whether the rest can be tested.
func (d *domain) noteDoubts(o offer) (testable bool) {
	for _, draft := range o.drafts {
		var doubts []string
		for _, q := range draft.questions {
			doubts = append(doubts, q.Text)
		}
		for _, diagnostic := range draft.diagnostics {
			doubts = append(doubts, diagnostic.Message)
		}
		for _, doubt := range doubts {
			d.diagnostics = append(d.diagnostics, parse.Diagnostic{
				Position: o.position, Severity: parse.SeverityWarning, Code: "domain-unclear",
				Message: strings.Replace(doubt, draft.criterion.ID, "the "+o.sort+" "+o.label, 1), Hint: "reword it in the domain knowledge",
			})
		}
		testable = testable || len(draft.checks) > 0
	}
	return testable
}

// accept adds the checks that no requirement which the lesson concerns has or
// contradicts, and counts those that the level asks for.
func (o offer) accept(all []offer, names identities, settled *settlement) (added int) {
	for i, draft := range o.drafts {
		if slices.ContainsFunc(all, func(other offer) bool { return other.disputed[i] }) {
			continue
		}
		draft.draftIDs()
		draft.settle(names, settled)
		for _, c := range draft.checks {
			given := func(other offer) bool {
				return slices.ContainsFunc(other.siblings, func(t *task) bool { return o.repeats(draft, c, t) })
			}
			if slices.ContainsFunc(all, given) {
				continue
			}
			// The rows and readings that these count are the draft's, which no plan shows.
			c.Conditions, c.Reading = nil, 0
			c.Technique, c.Words, c.main = ByDomain, draft.wording(), false
			c.sketch.Tags = append(slices.Clip(c.sketch.Tags), domainTag)
			if o.sort == edgeLesson {
				c.Kind = EdgeCase
			}
			o.host.checks = append(o.host.checks, c)
			added += count(!c.deep || o.host.options.Level == Exhaustive)
		}
	}
	return added
}
