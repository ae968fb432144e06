package suite

import (
	"cmp"
	"context"
	"io/fs"
	"slices"

	"github.com/qagen/qagen/internal/featuretext"
	"github.com/qagen/qagen/internal/journal"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/merge"
)

// isMissing tells whether a feature's lock has no file beside it.
func (r *record) isMissing() bool { return r.lockErr == nil && r.lock.IsFeature() && r.isAbsent() }

// isVacant tells whether a path has neither a file nor a lock.
func (r *record) isVacant() bool { return r.isAbsent() && r.lacksLock() }

// followMoves gives the lock of each missing feature to the one without a lock that a person
// moved it to, if there is one. The records are then as the disk will be after the edits.
func followMoves(ctx context.Context, records []*record) ([]journal.Group, error) {
	var missing, unlocked []*record
	var locks []*lockfile.Lock
	for _, r := range records {
		if r.isMissing() {
			missing, locks = append(missing, r), append(locks, r.lock)
		}
	}
	var texts []*featuretext.File
	for _, r := range records {
		if len(missing) == 0 || !r.lacksLock() || r.isAbsent() || r.file.Sum == journal.Special || ctx.Err() != nil {
			continue
		}
		if text, err := featuretext.Parse(r.file.Content); err == nil {
			unlocked, texts = append(unlocked, r), append(texts, text)
		}
	}
	var edits []journal.Group
	err := merge.Reunite(ctx, texts, locks, func(file, lock int) { edits = append(edits, moveLock(missing[lock], unlocked[file])) })
	return edits, err
}

func moveLock(from, to *record) journal.Group {
	lock := from.lock
	if lock.Feature.Home = cmp.Or(lock.Feature.Home, from.path); lock.Feature.Home == to.path {
		lock.Feature.Home = ""
	}
	edits, content := slices.Concat(to.lockEdits(lock), from.lockEdits(nil)), lock.Bytes()
	to.lock, to.lockErr, to.lockFile = lock, nil, journal.File{Content: content, Sum: journal.Checksum(content)}
	from.lock, from.lockErr, from.lockFile = &lockfile.Lock{}, fs.ErrNotExist, journal.File{Sum: journal.Absent}
	return edits
}

// findMoved follows the moves of this run's features. It reads files without a lock only if one is missing.
func (s *survey) findMoved(ctx context.Context, known []*record) error {
	listed := map[string]bool{}
	var records []*record
	for _, r := range known {
		if listed[r.path] = true; r.lacksLock() || r.isMissing() && s.isProduced(r) && !s.belongsToAnother(r.lock) {
			records = append(records, r)
		}
	}
	if !slices.ContainsFunc(records, (*record).isMissing) {
		return nil
	}
	names, err := s.folder.Features()
	if err != nil {
		return err
	}
	unlocked, err := s.records(ctx, slices.DeleteFunc(names, func(name string) bool { return listed[name] }))
	if err != nil {
		return err
	}
	s.lockMoves, err = followMoves(ctx, slices.Concat(records, unlocked))
	s.earlier = slices.DeleteFunc(slices.Concat(s.earlier, unlocked), (*record).lacksLock)
	return err
}

// apply moves the locks first, since the other edits expect them in their new places.
func apply(ctx context.Context, folder *journal.Folder, lockMoves, edits []journal.Group) error {
	if len(lockMoves) > 0 {
		if err := folder.Apply(ctx, lockMoves); err != nil {
			return err
		}
	}
	return folder.Apply(ctx, edits)
}
