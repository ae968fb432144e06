package testruns

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/qagen/qagen/internal/atomicfile"
	"github.com/qagen/qagen/internal/ospath"
	"github.com/qagen/qagen/internal/service/fault"
)

// place is a suite on this worker's disk.
type place struct {
	// dir is the real path of the test folder, which is within top.
	dir, top string
	commit   string
	// borrowed is true for a folder in the root, which outlives the run.
	borrowed bool
}

// fetch gives a place that the caller leaves, also after an error.
func (r *Runs) fetch(ctx context.Context, suite Suite) (p place, err error) {
	if suite.inRoot() {
		p.borrowed = true
		if p.dir, err = folderIn(r.service.Root(), suite); err != nil {
			return p, err
		}
		p.top, err = ospath.Real(r.service.Root())
		return p, err
	}
	if p.top, err = os.MkdirTemp("", "qagen-suite-"); err != nil {
		return p, err
	}
	resolved, err := ospath.Real(p.top)
	if err != nil {
		return p, err
	}
	p.top = resolved
	if suite.Repository != "" {
		p.commit, err = clone(ctx, suite, p.top)
	} else {
		err = r.service.Unpack(ctx, "job", suite.Job, p.top)
	}
	if err != nil {
		return p, err
	}
	// Tests may read their whole repository, so this keeps them from a project that holds the temporary folder.
	if err := errors.Join(removeInstalled(p.top), os.Mkdir(filepath.Join(p.top, ".git"), 0o755)); err != nil {
		return p, err
	}
	if p.dir, err = folderIn(p.top, suite); err != nil {
		return p, err
	}
	return p, r.restoreRecords(ctx, suite, p.dir)
}

func (p place) leave() {
	if !p.borrowed && p.top != "" {
		ospath.Discard(p.top)
	}
}

// folderIn gives the real path of a suite's folder. One that a link leads out to counts as missing.
func folderIn(top string, suite Suite) (string, error) {
	top, err := ospath.Real(top)
	if err != nil {
		return "", fmt.Errorf("open the root: %w", err)
	}
	dir, _ := filepath.EvalSymlinks(filepath.Join(top, filepath.FromSlash(suite.folder()))) // It is empty after an error.
	within, _ := filepath.Rel(top, dir)
	switch info, err := os.Stat(dir); {
	case err != nil || !filepath.IsLocal(within):
		return "", fault.In("path", fault.NotFound, "there is no folder %.200q", suite.Path)
	case !info.IsDir():
		return "", fault.In("path", fault.Invalid, "it is a file; name its folder, and choose tests with tags or grep")
	}
	return dir, nil
}

// restoreRecords brings back what the locators found in the suite's last run, which healing needs.
func (r *Runs) restoreRecords(ctx context.Context, suite Suite, dir string) error {
	const searched = 5 // A filter may have kept the last runs to the features.
	tried := 0
	for id, err := range r.runsOf(ctx, suite.label()) {
		restored := false
		if err == nil {
			restored, err = r.restoreRecordsOf(ctx, id, dir)
		}
		if tried++; err != nil || restored || tried == searched {
			return err
		}
	}
	return nil
}

func (r *Runs) restoreRecordsOf(ctx context.Context, id, dir string) (restored bool, err error) {
	files, err := r.service.Files(ctx, id)
	if err != nil && fault.Of(err).Code != fault.NotFound {
		return false, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return false, err
	}
	defer root.Close() //nolint:errcheck // A folder handle has nothing to flush.
	for _, file := range files {
		name, isRecord := strings.CutPrefix(file.Path, recordsFolder)
		if !isRecord {
			continue
		}
		content, err := r.fileOf(ctx, id, file.Path)
		if err != nil {
			return false, err
		}
		// The suite may have lost the folder since, and then needs no record there.
		_ = root.Mkdir(path.Dir(name), 0o755)
		restored = content != nil && atomicfile.WriteIn(root, name, 0o644, content) == nil || restored
	}
	return restored, nil
}
