// Package runs keeps each run of tests on disk, under an ID that ties together its result,
// log, artifacts and commits.
//
// [Store.Begin] starts a [Recording]. A run's folder goes after some days, and its [Summary]
// stays, so that [Store.Flaky] can look further back. Each run writes only files of its own,
// so any number may go on at once.
package runs

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/atomicfile"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/scenario/results"
)

const (
	// StateFolder holds qagen's own records, within a folder of tests.
	StateFolder = ".qagen"
	// Last stands for the ID of the latest run that has no parent.
	Last = "last"
	// LogFile is in each run's folder, and has a JSON object on each line.
	LogFile = "log.jsonl"

	version    = 1
	recordFile = "run.json"
	notesName  = "notes"
	idTime     = "20060102-150405.000"
)

// ErrNoRun means that the run which was asked for is not kept.
var ErrNoRun = errors.New("no such run is kept")

var idPattern = lazy.Regexp(`^\d{8}-\d{6}\.\d{3}-[0-9a-f]{6}$`)

// Record is what is kept of a run.
type Record struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	// Parent is the run whose failures this one tried again.
	Parent  string    `json:"parent,omitempty"`
	Started time.Time `json:"started"`
	// KeepDays is how long the folder stays.
	KeepDays int `json:"keepDays"`
	// BaseURL is the one that was given, without a password.
	BaseURL string `json:"baseUrl,omitempty"`
	// Commit is that of the tests, where they are in Git.
	Commit    string      `json:"commit,omitempty"`
	Isolation string      `json:"isolation,omitempty"`
	Suites    []Suite     `json:"suites,omitempty"`
	Run       results.Run `json:"run"`
	Artifacts []Artifact  `json:"artifacts"`
	// Notes are in the order in which they were made.
	Notes []Note `json:"notes,omitempty"`
}

// Suite is a set of tests that one runner ran.
type Suite struct {
	// Root is slash-separated, and within the folder that was run.
	Root   string `json:"root"`
	Runner string `json:"runner"`
}

// Note is something that came of a run.
type Note struct {
	// Commit is one that names the run.
	Commit string `json:"commit,omitempty"`
	// Heal sums up a healing, which changed Files and made the runs in Trials.
	Heal   string   `json:"heal,omitempty"`
	Files  []string `json:"files,omitempty"`
	Trials []string `json:"trials,omitempty"`
}

type noteFile struct {
	Version int `json:"version"`
	Note
}

// Store is the runs of one folder of tests.
type Store struct {
	dir string
}

// Open gives the store of a folder of tests. It touches no file.
func Open(dir string) Store { return Store{dir} }

func (s Store) root() string { return filepath.Join(s.dir, StateFolder, "runs") }

// Folder gives the folder of a run.
func (s Store) Folder(id string) string { return filepath.Join(s.root(), id) }

// Load reads the run with an ID, or with an end of one that no other has, or the [Last].
func (s Store) Load(id string) (Record, error) {
	id, err := s.resolve(id)
	if err != nil {
		return Record{}, err
	}
	record, err := readFile[Record](filepath.Join(s.Folder(id), recordFile))
	if errors.Is(err, fs.ErrNotExist) {
		return Record{}, fmt.Errorf("%w: %s has not come to its end", ErrNoRun, id)
	}
	if err != nil {
		return Record{}, err
	}
	notes := filepath.Join(s.Folder(id), notesName)
	for _, name := range idsIn(notes, ".json") {
		note, err := readFile[noteFile](filepath.Join(notes, name+".json"))
		if err != nil {
			return Record{}, err
		}
		record.Notes = append(record.Notes, note.Note)
	}
	return record, nil
}

func (s Store) resolve(id string) (string, error) {
	kept := idsIn(s.root(), "")
	if id == Last {
		for _, candidate := range slices.Backward(kept) {
			record, err := readFile[Record](filepath.Join(s.Folder(candidate), recordFile))
			if !errors.Is(err, fs.ErrNotExist) && record.Parent == "" {
				return candidate, nil
			}
		}
		return "", fmt.Errorf("%s: %w; make one with 'qagen run'", s.dir, ErrNoRun)
	}
	matches := slices.DeleteFunc(kept, func(candidate string) bool { return id == "" || !strings.HasSuffix(candidate, id) })
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return "", fmt.Errorf("%q is the end of %d runs' IDs; give more of it", id, len(matches))
	case slices.Contains(idsIn(s.historyFolder(), historySuffix), id):
		return "", fmt.Errorf("%w: the files of %s have expired", ErrNoRun, id)
	}
	return "", fmt.Errorf("%s: %w: %q; 'qagen runs' lists them", s.dir, ErrNoRun, id)
}

// Note adds to a run what came of it.
func (s Store) Note(id string, note Note) error {
	id, err := s.resolve(id)
	if err != nil {
		return err
	}
	notes := filepath.Join(s.Folder(id), notesName)
	return writeFile(filepath.Join(notes, newID(time.Now(), idsIn(notes, ".json"))+".json"), noteFile{version, note})
}

// idsIn lists a folder's entries that are named by an ID and a suffix, the oldest first. Links are left out.
func idsIn(folder, suffix string) []string {
	entries, _ := os.ReadDir(folder) // A folder that cannot be read has no runs to offer.
	var ids []string
	for _, entry := range entries {
		if id, ok := strings.CutSuffix(entry.Name(), suffix); ok && idPattern.MatchString(id) && entry.Type()&fs.ModeSymlink == 0 {
			ids = append(ids, id)
		}
	}
	return ids
}

func writeFile[T any](name string, value T) error {
	encoded, err := jsontext.Marshal(value)
	if err != nil {
		return err
	}
	return atomicfile.Write(name, 0o666, encoded)
}

func readFile[T any](name string) (value T, err error) {
	content, err := bounded.Records.ReadFile(name)
	if err != nil {
		return value, err
	}
	return decode[T](name, content)
}

func decode[T any](name string, content []byte) (value T, err error) {
	var head struct {
		Version int `json:"version"`
	}
	if err = json.Unmarshal(content, &head); err == nil {
		switch {
		case head.Version > version:
			return value, fmt.Errorf("%s has version %d, and this qagen reads version %d; upgrade qagen", name, head.Version, version)
		case head.Version < 1:
			err = errors.New("it has no version")
		default:
			err = json.Unmarshal(content, &value)
		}
	}
	if err != nil {
		return value, fmt.Errorf("%s is damaged: %w", name, err)
	}
	return value, nil
}
