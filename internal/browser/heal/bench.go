package heal

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/guard"
	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/browser/testcode"
	"github.com/qagen/qagen/scenario/results"
)

// bench is the test folder, while patches are tried in it.
type bench struct {
	folder *guard.Folder
	// trial is nil until a file is changed.
	trial *guard.Trial
	// written are the files that differ from the original.
	written testcode.Files
}

// openBench undoes the trial of a healing that was killed, before anything reads the tests.
func (h *healer) openBench() (err error) {
	dir := h.options.Run.Dir
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fmt.Errorf("%s: there is no such folder of tests", dir)
	}
	if !h.options.Apply && !guard.Interrupted(dir) {
		return nil
	}
	if h.bench.folder, err = guard.OpenFolder(dir); err != nil {
		return err
	}
	restored, err := h.bench.folder.Recover()
	if len(restored.Files) > 0 {
		h.note("an earlier healing was killed during a trial; restored %s", strings.Join(restored.Files, ", "))
	}
	for _, left := range editedSince(restored) {
		h.note("an earlier healing was killed during a trial; %v", left)
	}
	return err
}

func editedSince(restored guard.Restored) (errs []error) {
	for _, file := range slices.Sorted(maps.Keys(restored.Left)) {
		errs = append(errs, fmt.Errorf("%s was edited meanwhile, and may still hold a patch; it was as %s has it", file, restored.Left[file]))
	}
	return errs
}

// leaveBench restores whatever was not kept.
func (h *healer) leaveBench() (err error) {
	if h.bench.trial != nil {
		restored, failure := h.bench.trial.Restore()
		err = errors.Join(append(editedSince(restored), failure)...)
	}
	if h.bench.folder != nil {
		err = errors.Join(err, h.bench.folder.Close())
	}
	return err
}

// write makes the folder hold exactly some patches.
func (h *healer) write(patches []*patch) (err error) {
	before, wanted := h.draft.original.With(h.bench.written), h.draft.files(patches)
	maps.DeleteFunc(wanted, func(file string, content []byte) bool { return bytes.Equal(content, before[file]) })
	switch {
	case len(wanted) == 0:
		return nil
	case h.bench.trial == nil:
		h.bench.trial, err = h.bench.folder.Begin(before, wanted)
	default:
		err = h.bench.trial.Add(before, wanted)
	}
	h.bench.written = h.draft.changed(patches)
	return err
}

// keep accepts the active patches, and only then lets the record follow them.
func (h *healer) keep() error {
	if len(h.active) == 0 {
		return nil
	}
	if err := h.write(h.active); err != nil {
		return err
	}
	if err := h.bench.trial.Keep(); err != nil {
		return err
	}
	h.report.Changed = slices.Sorted(maps.Keys(h.bench.written))
	h.report.Backups = h.bench.trial.Backups()
	maps.DeleteFunc(h.report.Backups, func(file, _ string) bool { return h.bench.written[file] == nil })
	h.recordPasses()
	return nil
}

func (h *healer) recordPasses() {
	var reruns []*suiterun.Result
	passes := map[*suiterun.Result][]results.Scenario{}
	for _, s := range h.subjects {
		if a := h.current(s); s.standing != setAside && a != s.attempts[unpatched] && a.passed() {
			reruns, passes[a.run] = appendNew(reruns, a.run), append(passes[a.run], a.Scenario)
		}
	}
	before := h.recordFiles()
	for _, rerun := range reruns {
		passed := *rerun
		passed.Run.Scenarios = passes[rerun]
		warnings, err := h.options.Runner.Record(passed)
		if err != nil {
			warnings = append(warnings, "the record of locators was not brought up to date: "+err.Error())
		}
		h.report.Notes = appendNew(h.report.Notes, warnings...)
	}
	after := h.recordFiles()
	for _, file := range slices.Sorted(maps.Keys(after)) {
		if !bytes.Equal(before[file], after[file]) {
			h.report.Changed = append(h.report.Changed, file)
		}
	}
}

func (h *healer) recordFiles() map[string][]byte {
	files := map[string][]byte{}
	for _, name := range h.analysed.Records() {
		files[name], _ = os.ReadFile(filepath.Join(h.analysed.Dir, name)) // One that is not there is empty.
	}
	return files
}
