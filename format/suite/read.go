package suite

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/journal"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/merge"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// Read gives every feature file under dir, qagen's or not, as the locks know it. It changes
// nothing. For the files of a document that the plan lacks, and so for all with an empty
// plan, it says what the locks last recorded. A folder that is not there gives [fs.ErrNotExist].
func Read(ctx context.Context, dir string, plan coverage.Plan) (Inventory, error) {
	inventory, err := read(ctx, dir, plan)
	if err != nil {
		return Inventory{}, fmt.Errorf("read %s: %w", dir, err)
	}
	return inventory, nil
}

func read(ctx context.Context, dir string, plan coverage.Plan) (Inventory, error) {
	p, err := newPlace(dir, plan.Documents)
	if err != nil {
		return Inventory{}, err
	}
	if p.folder, err = journal.Open(dir); err != nil {
		return Inventory{}, err
	}
	defer p.folder.Close() //nolint:errcheck // A folder handle has nothing to flush.
	if !p.folder.Exists() {
		return Inventory{}, fs.ErrNotExist
	}
	records, err := p.featureRecords(ctx)
	if err != nil {
		return Inventory{}, err
	}
	r := reader{place: p, plan: plan, requirements: identity.Of(plan)}
	followMoves(records)
	if err := r.take(records); err != nil {
		return Inventory{}, err
	}
	records = slices.DeleteFunc(records, (*record).isVacant)
	locked, err := p.folder.Locked()
	if err != nil {
		return Inventory{}, err
	}
	others, err := p.records(ctx, slices.DeleteFunc(locked, func(name string) bool { return strings.HasSuffix(name, ".feature") }))
	r.Diagnostics = append(r.Diagnostics, p.staleTests(append(others, records...), plan, r.requirements)...)
	return r.Inventory, cmp.Or(err, ctx.Err())
}

// featureRecords gives the features that exist, and those that have a lock.
func (p place) featureRecords(ctx context.Context) ([]*record, error) {
	features, err := p.folder.Features()
	if err != nil {
		return nil, err
	}
	locked, err := p.folder.Locked()
	if err != nil {
		return nil, err
	}
	features = append(features, slices.DeleteFunc(locked, func(name string) bool { return !strings.HasSuffix(name, ".feature") })...)
	slices.Sort(features)
	return p.records(ctx, slices.Compact(features))
}

type reader struct {
	place
	Inventory
	plan         coverage.Plan
	requirements []*identity.Requirement
	files        map[string]FeatureFile
	loose        map[string]string
}

// take fills the inventory from the records of features.
func (r *reader) take(records []*record) error {
	if err := r.readWaivers(); err != nil {
		return err
	}
	r.files = map[string]FeatureFile{}
	r.readAll(slices.DeleteFunc(slices.Clone(records), (*record).isVacant))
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
	if len(r.plan.Documents) > 0 {
		planned := map[string]bool{}
		for _, o := range slices.Concat(r.plan.Obligations, r.plan.Omitted) {
			planned[o.ID] = true
		}
		maps.DeleteFunc(r.Waived, func(id, _ string) bool { return !planned[id] })
	}
	return err
}

func (r *reader) readAll(records []*record) {
	named := make([]scenario.Feature, len(r.requirements))
	for i, requirement := range r.requirements {
		named[i] = scenario.Feature{Requirement: requirement.ID, Document: requirement.Document, Name: requirement.Title}
	}
	paths, owners := map[string]string{}, map[string]*identity.Requirement{}
	for i, name := range format.FileNames(named) {
		paths[named[i].Requirement], owners[name+".feature"] = name+".feature", r.requirements[i]
	}
	texts, isUnselected := criteriaTexts(r.requirements), unselected(r.plan)
	var planned, others []*merge.Sheet
	for _, record := range records {
		switch sheet := r.readOne(record, owners[record.path]); {
		case sheet == nil:
		case r.speaksFor(record, owners[sheet.Home()] != nil, texts) && !isUnselected(record.lock):
			planned = append(planned, sheet)
		default:
			others = append(others, sheet)
		}
	}
	suite := merge.Follow(planned, r.requirements, paths)
	for _, sheet := range planned {
		r.describe(sheet, suite)
		r.Diagnostics = append(r.Diagnostics, r.lapses(sheet)...)
	}
	for _, sheet := range others {
		r.describe(sheet, nil)
	}
}

// readOne lists a file with all scenarios as a person's, and gives its sheet if it has a lock.
func (r *reader) readOne(record *record, owner *identity.Requirement) *merge.Sheet {
	content, err := r.contentOf(record)
	var feature scenario.Feature
	if err == nil {
		feature, err = format.ReadGherkin(r.shown(record.path), content)
	}
	if err != nil {
		r.Diagnostics = append(r.Diagnostics, r.badFeature(record, err))
	}
	isOurs := owner != nil && slices.Contains(feature.Tags, owner.ID)
	if record.lockErr != nil && (isOurs || !record.lacksLock()) {
		var source string
		if at := slices.IndexFunc(r.plan.Documents, func(d parse.Document) bool { return owner != nil && d.Key == owner.Document }); at >= 0 {
			source = r.plan.Documents[at].Path
		}
		r.Diagnostics = append(r.Diagnostics, r.badLock(record, source, r.plan.Documents))
	}
	if err != nil {
		return nil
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
		r.files[record.path] = file
	}
	if record.lockErr != nil || !record.lock.IsFeature() {
		return nil
	}
	text, problem := r.text(record)
	if problem != nil {
		r.Diagnostics = append(r.Diagnostics, *problem)
		return nil
	}
	return merge.Open(record.path, record.lock, text)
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
