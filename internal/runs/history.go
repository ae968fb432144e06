package runs

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/qagen/qagen/internal/atomicfile"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/scenario/results"
)

const (
	historySuffix = ".json.gz"
	// historyLength is how many runs are remembered once their folders have gone.
	historyLength = 200
	day           = 24 * time.Hour
)

// Summary is what outlives a run's folder.
type Summary struct {
	ID       string         `json:"id"`
	Parent   string         `json:"parent,omitempty"`
	Started  time.Time      `json:"started"`
	Duration time.Duration  `json:"durationNs"`
	BaseURL  string         `json:"baseUrl,omitempty"`
	Commit   string         `json:"commit,omitempty"`
	Counts   results.Counts `json:"summary"`
	Stopped  bool           `json:"stopped,omitempty"`
	// Expired is true once the folder, with the log and the artifacts, has gone.
	Expired bool `json:"expired,omitempty"`
}

type historyEntry struct {
	Version int `json:"version"`
	Summary
	KeepDays int       `json:"keepDays"`
	Verdicts []verdict `json:"verdicts"`
}

// verdict is a scenario that passed or failed.
type verdict struct {
	File string `json:"file"`
	Name string `json:"name"`
	Code string `json:"code"`
	// Cause is empty for one that passed.
	Cause string `json:"cause,omitempty"`
	Flaky bool   `json:"flaky,omitempty"`
}

func (s Store) historyFolder() string { return filepath.Join(s.root(), "history") }

func (s Store) historyFile(id string) string {
	return filepath.Join(s.historyFolder(), id+historySuffix)
}

func (s Store) remember(record Record, code codeState) error {
	run := record.Run
	entry := historyEntry{Version: version, KeepDays: record.KeepDays, Summary: Summary{
		ID: record.ID, Parent: record.Parent, Started: record.Started, Duration: run.Duration,
		BaseURL: record.BaseURL, Commit: record.Commit, Counts: run.Counts(), Stopped: run.Stopped,
	}}
	for _, scenario := range run.Scenarios {
		outcome := verdict{File: scenario.File, Name: scenario.Name, Code: code.of(scenario.File), Flaky: scenario.Flaky}
		if failure := scenario.Failure; failure != nil && !failure.Blocked {
			outcome.Cause = failure.Cause
		}
		if scenario.Status == results.Passed || outcome.Cause != "" {
			entry.Verdicts = append(entry.Verdicts, outcome)
		}
	}
	encoded, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	return atomicfile.Write(s.historyFile(record.ID), 0o666, compress(encoded))
}

func (s Store) recall(id string) (historyEntry, error) {
	name := s.historyFile(id)
	content, err := bounded.Records.ReadFile(name)
	if err != nil {
		return historyEntry{}, err
	}
	return unpack(name, content)
}

func unpack(name string, content []byte) (historyEntry, error) {
	reader, err := gzip.NewReader(bytes.NewReader(content))
	if err == nil {
		content, err = bounded.Records.Read(reader)
	}
	if err != nil {
		return historyEntry{}, fmt.Errorf("%s is damaged: %w", name, err)
	}
	return decode[historyEntry](name, content)
}

// each visits the entries, the latest first, until visit gives false. The error names those
// that could not be read.
func (s Store) each(visit func(historyEntry) bool) (unread error) {
	for _, id := range slices.Backward(idsIn(s.historyFolder(), historySuffix)) {
		switch entry, err := s.recall(id); {
		case errors.Is(err, fs.ErrNotExist): // Another run has just pruned it.
		case err != nil:
			unread = errors.Join(unread, err)
		case !visit(entry):
			return unread
		}
	}
	return unread
}

// History lists the runs, the latest first. An error names those that could not be read, and
// comes with the others.
func (s Store) History() ([]Summary, error) {
	var history []Summary
	err := s.each(func(entry historyEntry) bool {
		entry.Expired = !exists(s.Folder(entry.ID))
		history = append(history, entry.Summary)
		return true
	})
	return history, err
}

// prune removes the folders that are older than the given days, and than the days for which
// they were made. It takes only folders that have a run's name and its log.
func (s Store) prune(now time.Time, days int) (err error) {
	for _, id := range idsIn(s.root(), "") {
		age := now.Sub(timeOf(id))
		if age <= time.Duration(days)*day || timeOf(id).IsZero() || !exists(filepath.Join(s.Folder(id), LogFile)) {
			continue
		}
		entry, unread := s.recall(id)
		if unread == nil && age <= time.Duration(entry.KeepDays)*day {
			continue
		}
		err = errors.Join(err, os.RemoveAll(s.Folder(id)))
		if entry.Parent != "" {
			err = errors.Join(err, os.RemoveAll(s.historyFile(id)))
		}
	}
	expired := slices.DeleteFunc(idsIn(s.historyFolder(), historySuffix), func(id string) bool { return exists(s.Folder(id)) })
	for _, id := range expired[:max(0, len(expired)-historyLength)] {
		if removing := os.Remove(s.historyFile(id)); !errors.Is(removing, fs.ErrNotExist) {
			err = errors.Join(err, removing)
		}
	}
	return err
}
