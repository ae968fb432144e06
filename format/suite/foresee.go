package suite

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/journal"
	"github.com/qagen/qagen/internal/lockfile"
)

// Foresee gives what [Read] would give after [Write]. It changes nothing.
func Foresee(ctx context.Context, request Request) (Inventory, error) {
	inventory, err := foresee(ctx, request)
	if err != nil {
		return Inventory{}, fmt.Errorf("read %s: %w", request.Dir, err)
	}
	return inventory, nil
}

func foresee(ctx context.Context, request Request) (Inventory, error) {
	request.DryRun = true
	s, err := newSurvey(ctx, request)
	if err != nil {
		return Inventory{}, err
	}
	defer s.folder.Close() //nolint:errcheck // A folder handle has nothing to flush.
	if err := s.run(ctx); err != nil {
		return Inventory{}, err
	}
	records, err := s.featureRecords(ctx)
	if err != nil {
		return Inventory{}, err
	}
	r := reader{place: s.place, plan: s.Plan, requirements: s.requirements}
	err = r.take(ctx, edited(records, slices.Concat(slices.Concat(s.lockMoves, s.groups)...)))
	return r.Inventory, cmp.Or(err, ctx.Err())
}

// edited gives the records of features as the edits would leave them.
func edited(records []*record, edits journal.Group) []*record {
	at := map[string]*record{}
	for _, r := range records {
		at[r.path] = r
	}
	for _, e := range edits {
		name, isLock := lockfile.FileOf(e.Path)
		if !isLock {
			name = e.Path
		}
		if !strings.HasSuffix(name, ".feature") {
			continue
		}
		if at[name] == nil {
			at[name] = &record{path: name, file: journal.File{Sum: journal.Absent}, lock: &lockfile.Lock{}, lockErr: fs.ErrNotExist}
			records = append(records, at[name])
		}
		switch r := at[name]; {
		case isLock && e.Remove:
			r.lock, r.lockErr = &lockfile.Lock{}, fs.ErrNotExist
		case isLock:
			r.lock, r.lockErr = lockfile.Parse(e.Content)
		case e.Remove:
			r.file = journal.File{Sum: journal.Absent}
		default:
			r.file = journal.File{Content: e.Content, Sum: journal.Checksum(e.Content)}
		}
	}
	return records
}

// ForeseeFiles gives every feature file that the folder would hold after [Write], whoever
// wrote it, in order of path. It changes nothing.
func ForeseeFiles(ctx context.Context, request Request) ([]format.File, error) {
	request.DryRun = true
	s, err := newSurvey(ctx, request)
	if err != nil {
		return nil, err
	}
	defer s.folder.Close() //nolint:errcheck // A folder handle has nothing to flush.
	if err := s.run(ctx); err != nil {
		return nil, err
	}
	names, err := s.folder.Features()
	if err != nil {
		return nil, err
	}
	contents := map[string][]byte{}
	for _, name := range names {
		file, err := s.folder.Read(name)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		contents[name] = file.Content
	}
	for _, e := range slices.Concat(s.groups...) {
		if contents[e.Path] = e.Content; e.Remove || !strings.HasSuffix(e.Path, ".feature") {
			delete(contents, e.Path)
		}
	}
	var files []format.File
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		files = append(files, format.File{Path: name, Content: contents[name]})
	}
	return files, nil
}
