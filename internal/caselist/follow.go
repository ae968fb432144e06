package caselist

import (
	"cmp"
	"context"
	"slices"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/merge"
	"github.com/qagen/qagen/scenario"
)

// following is a ledger that has been brought up to date with the criteria of a plan.
type following struct {
	// lines has the ledger's line for the ID of each of the plan's criteria and requirements.
	lines map[string]*criterion
	// concerned are the lines of the plan's documents, gone or not.
	concerned []*criterion
	reworded  map[*criterion]bool
}

// follow finds the ledger's criteria among the requirements, as a lock's are found, and adds the new ones.
func (l *Ledger) follow(ctx context.Context, requirements []*identity.Requirement) (following, error) {
	f := following{lines: map[string]*criterion{}, concerned: l.concerning(requirements), reworded: map[*criterion]bool{}}
	named := make([]scenario.Feature, len(requirements))
	for i, r := range requirements {
		named[i] = scenario.Feature{Requirement: r.ID, Document: r.Document, Name: r.Title}
	}
	paths := map[string]string{}
	for i, name := range format.FileNames(named) {
		paths[named[i].Requirement] = name
	}
	sheets, lineOf := sheetsOf(f.concerned)
	earlier, err := merge.Match(ctx, sheets, requirements, paths)
	if err != nil {
		return f, err
	}
	wholes := map[string]*criterion{}
	for _, line := range f.concerned {
		if line.Gone = true; line.ID == "" {
			wholes[line.Home] = line
		}
	}
	keep := func(line *criterion, r *identity.Requirement, id, text string) {
		if line == nil {
			line = &criterion{}
			l.criteria, f.concerned = append(l.criteria, line), append(f.concerned, line)
		}
		f.lines[cmp.Or(id, r.ID)], f.reworded[line] = line, line.Text != text
		*line = criterion{Document: r.Document, Requirement: r.ID, Home: paths[r.ID], ID: id, Text: text, Cases: line.Cases}
	}
	for _, r := range requirements {
		for _, c := range r.Criteria {
			keep(lineOf[earlier[c]], r, c.ID, c.Text)
		}
		if f.lines[r.ID] == nil {
			keep(wholes[paths[r.ID]], r, "", "")
		}
	}
	return f, nil
}

// concerning gives the lines of the requirements' documents. One that was renamed is known by most of its criteria.
func (l *Ledger) concerning(requirements []*identity.Requirement) []*criterion {
	inRun, texts := map[string]bool{}, map[string]bool{}
	for _, r := range requirements {
		inRun[r.Document] = true
		for _, c := range r.Criteria {
			texts[c.Text] = true
		}
	}
	votes := map[string]int{}
	for _, line := range l.criteria {
		if texts[line.Text] {
			votes[line.Document]++
		} else if !line.Gone {
			votes[line.Document]--
		}
	}
	return slices.DeleteFunc(slices.Clone(l.criteria), func(line *criterion) bool { return !inRun[line.Document] && votes[line.Document] <= 0 })
}

// sheetsOf gives the lines the form of locks, one for each requirement.
func sheetsOf(lines []*criterion) ([]*merge.Sheet, map[*lockfile.Criterion]*criterion) {
	var sheets []*merge.Sheet
	locks, lineOf := map[string]*lockfile.Lock{}, map[*lockfile.Criterion]*criterion{}
	for _, line := range lines {
		if line.ID == "" {
			continue
		}
		lock := locks[line.Home]
		if lock == nil {
			lock = &lockfile.Lock{Header: lockfile.Header{Key: line.Document}}
			locks[line.Home], sheets = lock, append(sheets, &merge.Sheet{Path: line.Home, Lock: lock})
		}
		if !line.Gone {
			lock.Feature.Requirement = line.Requirement
		}
		recorded := &lockfile.Criterion{ID: line.ID, Text: line.Text, Gone: line.Gone}
		lock.Criteria, lineOf[recorded] = append(lock.Criteria, recorded), line
	}
	return sheets, lineOf
}
