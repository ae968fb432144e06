package suite

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/identity"
	"github.com/qagen/qagen/internal/journal"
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
	if _, err := followMoves(ctx, records); err != nil {
		return Inventory{}, err
	}
	if err := r.take(ctx, records); err != nil {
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
