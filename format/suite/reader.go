package suite

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/journal"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/merge"
	"github.com/qagen/qagen/internal/parallel"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// reader fills an inventory.
type reader struct {
	place
	Inventory
	plan         coverage.Plan
	requirements []*identity.Requirement
	files        map[string]FeatureFile
	loose        map[string]string
}

// take fills the inventory from the records of features.
func (r *reader) take(ctx context.Context, records []*record) error {
	if err := r.readWaivers(); err != nil {
		return err
	}
	r.files = map[string]FeatureFile{}
	if err := r.readAll(ctx, slices.DeleteFunc(slices.Clone(records), (*record).isVacant)); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(r.files)) {
		r.Files = append(r.Files, r.files[name])
	}
	return nil
}

func (r *reader) readWaivers() error {
	loose, _, problem, err := r.looseWaivers()
	if r.loose, r.Waived = loose, maps.Clone(loose); problem != nil {
		r.Diagnostics = append(r.Diagnostics, *problem)
	}
	if len(r.plan.Documents) > 0 && len(loose) > 0 {
		planned := map[string]bool{}
		for _, o := range slices.Concat(r.plan.Obligations, r.plan.Omitted) {
			planned[o.ID] = true
		}
		maps.DeleteFunc(r.Waived, func(id, _ string) bool { return !planned[id] })
	}
	return err
}

func (r *reader) readAll(ctx context.Context, records []*record) error {
	named := make([]scenario.Feature, len(r.requirements))
	for i, requirement := range r.requirements {
		named[i] = scenario.Feature{Requirement: requirement.ID, Document: requirement.Document, Name: requirement.Title}
	}
	paths, owners := map[string]string{}, map[string]*identity.Requirement{}
	for i, name := range format.FileNames(named) {
		paths[named[i].Requirement], owners[name+".feature"] = name+".feature", r.requirements[i]
	}
	all := make([]featureReading, len(records))
	err := parallel.All(ctx, len(records), func(ctx context.Context, i int) (err error) {
		all[i], err = r.readOne(ctx, records[i], owners[records[i].path])
		return err
	})
	if err != nil {
		return err
	}
	texts, isUnselected := criteriaTexts(r.requirements), unselected(r.plan)
	var planned, others []*merge.Sheet
	for i, record := range records {
		if r.Diagnostics = append(r.Diagnostics, all[i].problems...); all[i].file != nil {
			r.files[record.path] = *all[i].file
		}
		switch sheet := all[i].sheet; {
		case sheet == nil:
		case r.speaksFor(record, owners[sheet.Home()] != nil, texts) && !isUnselected(record.lock):
			planned = append(planned, sheet)
		default:
			others = append(others, sheet)
		}
	}
	suite, err := merge.Follow(ctx, planned, r.requirements, paths)
	if err != nil {
		return err
	}
	for _, sheet := range planned {
		r.describe(sheet, suite)
		r.Diagnostics = append(r.Diagnostics, r.lapses(sheet)...)
	}
	for _, sheet := range others {
		r.describe(sheet, nil)
	}
	return ctx.Err()
}

// featureReading is what one record holds.
type featureReading struct {
	// file has all scenarios as a person's. It is nil if there is none that parses.
	file *FeatureFile
	// sheet is nil without a lock.
	sheet    *merge.Sheet
	problems []parse.Diagnostic
}

// readOne does not change the reader, and fails only when the context ends.
func (r *reader) readOne(ctx context.Context, record *record, owner *identity.Requirement) (read featureReading, _ error) {
	content, err := r.contentOf(record)
	var feature scenario.Feature
	if err == nil {
		feature, err = format.ReadGherkin(r.shown(record.path), content)
	}
	if err != nil {
		read.problems = append(read.problems, r.badFeature(record, err))
	}
	isOurs := owner != nil && slices.Contains(feature.Tags, owner.ID)
	if record.lockErr != nil && (isOurs || !record.lacksLock()) {
		var source string
		if at := slices.IndexFunc(r.plan.Documents, func(d parse.Document) bool { return owner != nil && d.Key == owner.Document }); at >= 0 {
			source = r.plan.Documents[at].Path
		}
		read.problems = append(read.problems, r.badLock(record, source, r.plan.Documents))
	}
	if err != nil {
		return read, nil //nolint:nilerr // It is among the problems.
	}
	if !record.isAbsent() {
		file, author := FeatureFile{Path: record.path, Document: record.lock.Document, Feature: feature, Scenarios: map[int]Standing{}}, Own
		if record.file.Sum == record.lock.SHA256 {
			author = Generated
		}
		for _, rule := range slices.Concat([]scenario.Rule{{Scenarios: feature.Scenarios}}, feature.Rules) {
			for _, s := range rule.Scenarios {
				file.Scenarios[s.Source.Line] = Standing{Author: author}
			}
		}
		read.file = &file
	}
	if record.lockErr != nil || !record.lock.IsFeature() {
		return read, nil //nolint:nilerr // A damaged lock is among the problems.
	}
	text, problem := r.text(record)
	if problem != nil {
		read.problems = append(read.problems, *problem)
		return read, nil
	}
	read.sheet, err = merge.Open(ctx, record.path, record.lock, text)
	return read, err
}

// contentOf follows a link, which only a writer must not do.
func (r *reader) contentOf(record *record) ([]byte, error) {
	if record.file.Sum != journal.Special {
		return record.file.Content, nil
	}
	name := filepath.Join(r.dir, filepath.FromSlash(record.path))
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil, fs.ErrInvalid
	}
	return bounded.Records.ReadFile(name)
}

func (r *reader) describe(sheet *merge.Sheet, suite *merge.Suite) {
	for _, known := range sheet.Standings(suite) {
		standing := Standing{Author: Own, Stale: known.Stale, Obligations: obligationsOf(known.Checks)}
		if c := known.Criterion; c != nil && !c.Gone {
			standing.Criterion = c.ID
		}
		if entry := known.Entry; entry != nil {
			standing.ID, standing.Accepted = entry.ID, entry.Accepted == known.Digest && known.Stale == "" && len(known.Backgrounds) == 0
			standing.Adopted = entry.Adopted && known.Untouched
			if !entry.Own && known.Stale == "" && sheet.HasStaleBackground() {
				standing.Stale, standing.Accepted = "its Background was edited, and the generated one has changed", false
			}
			if known.Untouched && (len(known.Backgrounds) == 0 || known.Outdated != "") {
				standing.Author = Generated
			} else if !entry.Own {
				standing.Author = Changed
			}
		}
		if known.Outdated != "" {
			standing.Stale, standing.Obligations = known.Outdated, nil
		}
		r.files[sheet.Path].Scenarios[known.Line] = standing
	}
	for _, d := range sheet.Deletions(suite) {
		r.Deleted = append(r.Deleted, Deletion{ID: d.Entry.ID, Name: d.Entry.Name, Criterion: d.Criterion.ID, Obligations: obligationsOf(d.Checks), Reason: d.Reason(r.loose)})
	}
	if suite != nil || len(r.plan.Documents) == 0 {
		maps.Copy(r.Waived, sheet.Waived(suite))
	}
}

func obligationsOf(checks []lockfile.Check) []string {
	var ids []string
	for _, check := range checks {
		if check.Obligation != "" {
			ids = append(ids, check.Obligation)
		}
	}
	return ids
}
