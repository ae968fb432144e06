package suite

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/journal"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/merge"
)

// desk holds the locks of a folder while a decision is made.
type desk struct {
	Selection
	sheets []*merge.Sheet
	loose  map[string]string
	// used has each ID that was asked for, with true once it has selected something.
	used      map[string]bool
	changed   map[*merge.Sheet]bool
	decisions []Decision
	lockMoves []journal.Group
}

// names tells whether any of the IDs was asked for, and notes that it selected something.
func (d *desk) names(ids ...string) bool {
	named := false
	for _, id := range ids {
		if _, asked := d.used[id]; asked && id != "" {
			d.used[id], named = true, true
		}
	}
	return named
}

func (d *desk) selects(ids ...string) bool { return d.names(ids...) || d.All }

func (d *desk) decided(sheet *merge.Sheet, id, name string) {
	d.changed[sheet], d.decisions = true, append(d.decisions, Decision{Path: sheet.Path, ID: id, Name: name})
}

// decide lets act change the locks, and writes them. Unknown is the message for IDs that select nothing.
func decide(ctx context.Context, dir string, which Selection, unknown string, act func(*desk)) ([]Decision, error) {
	folder, err := journal.OpenToWrite(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close() //nolint:errcheck // A folder handle has nothing to flush.
	if !folder.Exists() {
		return nil, fmt.Errorf("there is no folder %s; name the one that holds the features", dir)
	}
	p := place{dir: dir, folder: folder}
	d := &desk{Selection: Selection{All: which.All}, used: map[string]bool{}, changed: map[*merge.Sheet]bool{}}
	for _, id := range which.IDs {
		id = strings.TrimPrefix(id, "@")
		d.IDs, d.used[id] = append(d.IDs, id), false
	}
	records, err := d.open(ctx, p)
	if err != nil {
		return nil, err
	}
	loose, waivers, problem, err := p.looseWaivers()
	if problem != nil {
		err = errors.New(problem.String())
	}
	if d.loose = loose; err != nil {
		return nil, err
	}
	act(d)
	if unused := slices.DeleteFunc(d.IDs, func(id string) bool { return d.used[id] }); len(unused) > 0 {
		return nil, fmt.Errorf("%s: "+unknown, dir, strings.Join(unused, ", "))
	}
	edits := editsFor(lockfile.WaiversFile, waivers, lockfile.WaiversBytes(d.loose))
	for i, sheet := range d.sheets {
		if d.changed[sheet] {
			edits = append(edits, records[i].lockEdits(sheet.Lock)...)
		}
	}
	if len(edits) == 0 {
		return d.decisions, nil
	}
	return d.decisions, apply(ctx, folder, d.lockMoves, []journal.Group{edits})
}

// open gives the record of each sheet. It fails if any cannot be read, since an ID may be in that one.
func (d *desk) open(ctx context.Context, p place) ([]*record, error) {
	all, err := p.featureRecords(ctx)
	if err != nil {
		return nil, err
	}
	if d.lockMoves, err = followMoves(ctx, all); err != nil {
		return nil, err
	}
	var records []*record
	for _, r := range all {
		if r.lockErr != nil && !r.lacksLock() {
			err = errors.Join(err, errors.New(p.badLock(r, "", nil).String()))
		} else if r.lock.IsFeature() {
			text, problem := p.text(r)
			if problem != nil {
				err = errors.Join(err, errors.New(problem.String()))
			}
			sheet, ended := merge.Open(ctx, r.path, r.lock, text)
			if ended != nil {
				return nil, ended
			}
			records, d.sheets = append(records, r), append(d.sheets, sheet)
		}
	}
	return records, err
}
