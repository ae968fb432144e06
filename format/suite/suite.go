// Package suite keeps generated files on disk, and never overwrites a person's work.
//
// For each file that it writes, [Write] keeps a small lock file in the output folder's
// .qagen folder. Commit the locks with the files. A feature file is merged by scenario:
// untouched scenarios follow their criterion, and what a person edited, added or deleted
// stays so. Any other file is replaced or removed only while it still matches its lock.
//
// [Read] says who wrote each scenario and which are stale. [Accept], [Waive], [Unwaive] and
// [Restore] record a person's decisions, and [Relock] rebuilds locks that were lost.
// [Foresee] and [ForeseeFiles] show the folder as a request would leave it, for output that
// must agree with the merged features, such as an export or runnable tests.
package suite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/filename"
	"github.com/qagen/qagen/internal/journal"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/parse"
)

// Request says what to write, and where.
type Request struct {
	// Dir is the output folder. It is made if there is something to write.
	Dir     string
	Batches []Batch
	// Plan is what the files were generated from. Without it, no file is merged by scenario.
	Plan coverage.Plan
	// Documents are those on disk that the batches cover in full. Their earlier
	// files that a batch's producer no longer makes are removed.
	Documents []parse.Document
	// Partial says that the batches may lack files, so that none is removed. A
	// [Conflict] has the same effect.
	Partial bool
	// Outage says that the source of domain knowledge or of test data failed. The scenarios of a criterion
	// that means what it did then stay as they are, with what that source gave them before.
	Outage bool
	// Refresh gives untouched scenarios the new wording, also where their criterion means what it did.
	Refresh bool
	// Adopt is for the features of [github.com/qagen/qagen/scenario.Adopt], which meet only some
	// obligations. Their scenarios take the place of untouched ones for the same obligations, and all others stay.
	// Later runs keep them until their criterion changes, or Refresh is set.
	Adopt bool
	// CaseIDs is the record of an export's IDs, which is kept beside the locks. It is opaque: pass on
	// what [github.com/qagen/qagen.Result.Request] gave. Nil leaves the record as it is.
	CaseIDs []byte
	// DryRun reports what would happen, with a diff of each file, and changes nothing.
	DryRun bool

	// pause lets a test stop the writer between two changes to the disk.
	pause func()
}

// Batch is all that one formatter or emitter made.
type Batch struct {
	// Producer names it: "gherkin". Files of producers that have no batch in a
	// request are left alone, so several formats can share a folder.
	Producer string
	Files    []format.File
	// Tests marks runnable tests. Once their requirements change, a run without this
	// producer warns of them, and so does [Read].
	Tests bool
}

// Report says what became of each file.
type Report struct {
	// Changes has the request's files in order, and then those no longer generated.
	Changes []Change `json:"changes"`
	// Diagnostics has an error for each [Conflict], and a warning for each [Orphaned] and each stale scenario.
	Diagnostics []parse.Diagnostic `json:"diagnostics"`
	// Stale counts the scenarios that wait for [Accept].
	Stale int `json:"stale"`
	// DroppedSteps is set in a dry run. It has the steps that no feature in the folder would have any longer.
	DroppedSteps []string `json:"droppedSteps,omitempty"`
}

// Change is the outcome for one file.
type Change struct {
	// Path is slash-separated, and relative to the output folder.
	Path   string `json:"path"`
	Status Status `json:"status"`
	// From is the earlier path of a file that moved with its requirement's title.
	From string `json:"from,omitempty"`
	// Diff and AddedSteps are set in a dry run. The steps are those that the file
	// did not have, with the rows of outlines filled in.
	Diff       string   `json:"diff,omitempty"`
	AddedSteps []string `json:"addedSteps,omitempty"`
}

// Status is what was done to a file or, in a dry run, would be.
type Status string

// The statuses. Only the first three touch the file.
const (
	Created Status = "created"
	Updated Status = "updated"
	// Removed marks an unedited file that its document no longer gives rise to.
	Removed   Status = "removed"
	Unchanged Status = "unchanged"
	// Edited marks a file that a person changed or deleted, for which there is nothing new.
	Edited Status = "edited"
	// Conflict marks a file that was not updated, since work might be lost.
	Conflict Status = "conflict"
	// Orphaned marks a file that is no longer generated and was kept: it is
	// edited, its document has gone, or the run is partial.
	Orphaned Status = "orphaned"
)

// Count tells how many files have the status.
func (r Report) Count(status Status) int {
	count := 0
	for _, change := range r.Changes {
		if change.Status == status {
			count++
		}
	}
	return count
}

// Write brings the output folder up to date. It touches nothing outside it, not
// even through a symbolic link. All new content is on disk before the first file
// is replaced, so a full disk or a kill leaves every file whole, and the next
// call finishes what was begun.
func Write(ctx context.Context, request Request) (Report, error) {
	if request.Dir == "" {
		return Report{}, errors.New("no output folder was named")
	}
	report, err := write(ctx, request)
	if err != nil {
		return Report{}, fmt.Errorf("write to %s: %w", request.Dir, err)
	}
	return report, nil
}

func write(ctx context.Context, request Request) (Report, error) {
	s, err := newSurvey(ctx, request)
	if err != nil {
		return Report{}, err
	}
	defer s.folder.Close() //nolint:errcheck // A folder handle has nothing to flush.
	if err := s.run(ctx); err != nil {
		return Report{}, err
	}
	if request.DryRun {
		err = s.preview(ctx)
	} else {
		err = apply(ctx, s.folder, s.lockMoves, s.groups)
	}
	return s.report, err
}

// openFolder makes the folder if there is something to write.
func openFolder(ctx context.Context, request Request) (*journal.Folder, error) {
	var files []format.File
	for _, batch := range request.Batches {
		files = append(files, batch.Files...)
	}
	if err := checkPaths(files); err != nil {
		return nil, err
	}
	if request.DryRun {
		return journal.Open(request.Dir)
	}
	if len(files) > 0 || request.CaseIDs != nil {
		if err := os.MkdirAll(request.Dir, journal.FolderMode); err != nil {
			return nil, fmt.Errorf("%w; choose a folder that you can write to", err)
		}
	}
	return journal.OpenToWrite(ctx, request.Dir)
}

// checkPaths also refuses what only macOS or Windows would get wrong, since a
// suite is shared between machines.
func checkPaths(files []format.File) error {
	seen := map[string]bool{}
	for _, file := range files {
		folded := filename.Fold(file.Path)
		first, _, _ := strings.Cut(folded, "/")
		switch {
		case !fs.ValidPath(file.Path) || file.Path == "." || !filepath.IsLocal(file.Path) || strings.ContainsAny(file.Path, `\:`):
			return fmt.Errorf("the path %q is not a plain path inside the output folder", file.Path)
		case !filename.IsPortable(file.Path):
			return fmt.Errorf("the path %q is not valid on Windows", file.Path)
		case first == lockfile.Folder:
			return fmt.Errorf("the path %q is in the folder of the lock files", file.Path)
		case seen[folded]:
			return fmt.Errorf("two files have the path %q", file.Path)
		}
		seen[folded] = true
	}
	return nil
}
