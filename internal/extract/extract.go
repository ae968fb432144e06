// Package extract finds the requirements in a tree of blocks.
//
// It works in three passes. The blocks become an outline, in which typed
// headings and lists count as real ones. A walk of the outline proposes
// criteria, each with the strength of its evidence. Last, weak proposals are
// dropped where the author has marked criteria more clearly, and are counted.
//
// The word lists of each language are in lexicon/words.
package extract

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/extract/lexicon"
)

// evidence is why a passage is taken for a criterion.
type evidence uint8

const (
	// none: it is description.
	none evidence = iota
	// loose: it reads like behaviour, in a section that says nothing of itself.
	loose
	// hinted: it is prose with a modal verb, in such a section.
	hinted
	// worded: it says "shall", is an item with a modal verb, or follows a story.
	worded
	// placed: it stands under a heading such as "Requirements".
	placed
	// explicit: it is an acceptance criterion, a scenario, or has an ID.
	explicit
)

const (
	reasonOutside   = "outside the marked criteria"
	reasonAside     = "in notes, background or other sections that hold no criteria"
	reasonWithdrawn = "as struck out, withdrawn or out of scope"
)

// proposal is a passage that may become a criterion.
type proposal struct {
	Criterion
	evidence evidence
	origin   origin
	// next is the sentence after it, where that is a criterion and it is none.
	next string
}

// draft is a requirement whose criteria are not yet chosen.
type draft struct {
	Requirement
	proposals []proposal
	// asides are passages that no evidence could make criteria.
	asides []proposal
	// marked is true once a proposal is explicit.
	marked bool
	// firm is true for a story or the like, which keeps its subsections.
	firm bool
	// named is false where Title is borrowed, and a story's goal would be better.
	named bool
}

// Extract reads a document. It fails only when ctx ends.
func Extract(ctx context.Context, document blocks.Document) (Result, error) {
	content := outline(document.Blocks)
	w := walker{ctx: ctx, columns: document.Columns, skipped: map[string][]Skipped{}}
	title := document.Title
	for _, n := range content {
		if n.kind == sectionNode {
			w.titleSection = titleOf(n, content)
			break
		}
	}
	if w.titleSection != nil && title == "" && w.titleSection.heading.class != asideClass {
		title = w.titleSection.heading.title
	}
	w.open(&draft{Requirement: Requirement{Title: title, Position: blocks.Position{Line: 1}}})
	start := scope{title: title, stories: countStories(&node{children: content})}
	if !slices.ContainsFunc(content, func(n *node) bool { return n.kind != tableNode }) {
		start.mode = requirementsClass
	}
	w.sequence(content, start)
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	result := Result{Title: title}
	result.Requirements, result.Passages = w.choose()
	yieldLabels(result.Requirements)
	if result.Language = language(result.Requirements); len(result.Requirements) == 0 {
		result.Language = proseLanguage(result.Passages)
	}
	for _, reason := range []string{reasonOutside, reasonAside, reasonWithdrawn} {
		if skipped := w.skipped[reason]; len(skipped) > 0 {
			slices.SortStableFunc(skipped, func(a, b Skipped) int { return comparePositions(a.Position, b.Position) })
			result.Skipped = append(result.Skipped, Skip{Reason: reason, Passages: skipped})
		}
	}
	return result, nil
}

// titleOf gives the first section where it names the document: no other is at
// its level, or it is a top heading that says nothing else.
func titleOf(first *node, content []*node) *node {
	alone := !slices.ContainsFunc(content, func(n *node) bool { return n != first && n.kind == sectionNode })
	if first.level == 1 && (alone || first.heading.class == unknown || len(first.children) == 0) || first.level < labelLevel && first.heading.class == unknown && (alone || len(first.children) == 0) {
		return first
	}
	return nil
}

func comparePositions(a, b blocks.Position) int {
	return cmp.Or(cmp.Compare(a.Page, b.Page), cmp.Compare(a.Line, b.Line))
}

// choose keeps the proposals that the rest of the document does not outrank, and
// gives the others as passages.
func (w *walker) choose() (requirements []*Requirement, passages []Passage) {
	var counts [explicit + 1]int
	for _, d := range w.drafts {
		for _, p := range d.proposals {
			counts[p.evidence]++
		}
	}
	certain := counts[explicit] + counts[placed]
	hasStories := slices.ContainsFunc(w.drafts, func(d *draft) bool { return d.Story != nil })
	for _, d := range w.drafts {
		least := worded
		switch {
		case d.marked:
			least = placed
		case w.titleSection != nil && w.titleSection.heading.class == asideClass:
		case certain == 0 && !hasStories || (certain+counts[worded])*4 < counts[loose] && counts[explicit] == 0:
			least = loose
		case counts[hinted]*2 > certain && (!hasStories || counts[hinted]*2 > counts[worded]):
			least = hinted
		}
		var description []string
		left := d.asides
		for i, p := range d.proposals {
			if p.evidence >= least {
				d.Criteria = append(slices.Grow(d.Criteria, len(d.proposals)-i), p.Criterion)
				if last := len(left) - 1; last >= 0 && p.origin.follows(left[last].origin) {
					left[last].next = p.Text
				}
				continue
			}
			if p.Table != nil {
				d.Tables = append(d.Tables, *p.Table)
			}
			if p.evidence >= hinted || p.evidence == loose && forceOf(p.Text) > plain {
				w.skipStatement(reasonOutside, p.Criterion)
			}
			description, left = append(description, p.Text), append(left, p)
		}
		if len(d.Criteria) > 0 || d.Story != nil {
			d.Description = strings.Join(description, "\n")
			d.name()
			requirements = append(requirements, &d.Requirement)
		}
		passages = appendPassages(passages, &d.Requirement, left)
	}
	localiseLabels(requirements)
	slices.SortStableFunc(requirements, func(a, b *Requirement) int { return comparePositions(a.Position, b.Position) })
	slices.SortStableFunc(passages, func(a, b Passage) int { return comparePositions(a.Position, b.Position) })
	return requirements, passages
}

// localiseLabels treats AC1 as a number within its requirement where the author
// starts again from AC1 in another.
func localiseLabels(requirements []*Requirement) {
	owners := map[string]*Requirement{}
	restarts := false
	for _, requirement := range requirements {
		for _, criterion := range requirement.Criteria {
			if isCriterionID(criterion.Label) {
				restarts = restarts || cmp.Or(owners[criterion.Label], requirement) != requirement
				owners[criterion.Label] = requirement
			}
		}
	}
	if !restarts {
		return
	}
	for _, requirement := range requirements {
		for i := range requirement.Criteria {
			if c := &requirement.Criteria[i]; isCriterionID(c.Label) {
				c.Label, c.Number, c.Nested = "", c.Label, true
			}
		}
	}
}

// name gives a requirement without a title of its own the best that there is.
func (d *draft) name() {
	const titleWords = 12
	if !d.named && d.Story != nil && d.Story.Goal != "" {
		goal := d.Story.Goal
		for _, opener := range []string{"to ", "be able to ", "the ability to ", "poder ", "pouvoir "} {
			goal = strings.TrimPrefix(goal, opener)
		}
		d.Title = capitalise(shorten(strings.ReplaceAll(goal, "`", ""), titleWords))
	}
	if d.Title == "" {
		d.Title = cmp.Or(d.Label, "Requirements")
		if d.Label != "" && !strings.ContainsFunc(d.Label, func(r rune) bool { return r > '9' }) {
			d.Title = "Requirement " + d.Label
		}
	}
}

// shorten cuts a long phrase at its first pause, where it has one.
func shorten(text string, words int) string {
	if lexicon.Fold(text).Count() <= words {
		return text
	}
	for _, pause := range []string{" (", ", ", "，", "、", " that ", " which ", " when ", " without ", " with ", " by ", " for ", " from "} {
		if head, _, found := strings.Cut(text, pause); found && lexicon.Fold(head).Count() >= 4 && (pause != ", " || strings.Count(text, pause) == 1) {
			if text = head; lexicon.Fold(text).Count() <= words {
				break
			}
		}
	}
	return text
}

// language is that of the criteria, or of the stories where there are none.
func language(requirements []*Requirement) string {
	const sample = 500
	var criteria, others []string
	for _, requirement := range requirements {
		for _, criterion := range requirement.Criteria[:min(len(requirement.Criteria), sample-len(criteria))] {
			text := criterion.Text
			if len(criterion.Steps) > 0 {
				text = ""
				for _, step := range criterion.Steps[:min(len(criterion.Steps), 10)] {
					text += step.Text + " "
				}
			}
			criteria = append(criteria, text)
		}
		if requirement.Story != nil && len(others) < sample {
			others = append(others, requirement.Story.Text)
		}
	}
	return cmp.Or(lexicon.Language(criteria), lexicon.Language(others), "en")
}
