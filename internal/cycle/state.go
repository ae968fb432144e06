package cycle

import (
	"crypto/sha256"
	"encoding/hex"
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
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/internal/testfiles"
)

const (
	stateVersion = 1
	stateFile    = "progress.json"
	// shelfLife is how long a stage's result is taken to describe the application.
	shelfLife = 24 * time.Hour
)

// state is the progress of a cycle that has not ended.
type state struct {
	Version int       `json:"version"`
	Started time.Time `json:"started"`
	Basis   string    `json:"basis"`
	// Tests is a digest of the folder as the last stage left it.
	Tests string   `json:"tests"`
	Done  Outcomes `json:"done"`
}

func ownFolder(dir string) string { return filepath.Join(dir, runs.StateFolder, "cycle") }

// resume gives the saved state if it still holds, and else a new one.
func resume(config Config) (state, error) {
	fresh := state{Version: stateVersion, Started: config.Now(), Basis: config.Basis}
	name := filepath.Join(ownFolder(config.Dir), stateFile)
	content, err := bounded.Records.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) || config.Restart {
		return fresh, nil
	} else if err != nil {
		return state{}, err
	}
	var saved state
	damaged := json.Unmarshal(content, &saved) != nil || saved.Version < 1
	if saved.Version > stateVersion {
		return state{}, fmt.Errorf("%s was written by a newer qagen; upgrade, or start again with --restart", name)
	}
	tests, err := digest(config.Dir)
	if err != nil {
		return state{}, err
	}
	var reason string
	switch {
	case damaged:
		reason = name + " is damaged"
	case saved.Basis != config.Basis || !saved.Done.open(config.Stages):
		reason = "the requirements or the settings have changed"
	case saved.Tests != tests:
		reason = "the tests have changed"
	case fresh.Started.Sub(saved.Started) > shelfLife:
		reason = "it is over a day old"
	default:
		var names []string
		for i := range saved.Done {
			saved.Done[i].Resumed, names = true, append(names, saved.Done[i].Stage)
		}
		config.Note("resuming an unfinished cycle after " + strings.Join(names, ", ") + "; --restart begins anew")
		return saved, nil
	}
	config.Note("an unfinished cycle starts again, since " + reason)
	return fresh, nil
}

// open tells whether the outcomes are those of the first stages.
func (o Outcomes) open(stages []Stage) bool {
	return len(o) <= len(stages) && slices.EqualFunc(o, stages[:len(o)], func(done Outcome, stage Stage) bool { return done.Stage == stage.Name })
}

func (s state) save(dir string) (err error) {
	if s.Tests, err = digest(dir); err != nil {
		return err
	}
	content, err := jsontext.Marshal(s)
	if err == nil {
		_, err = Keep(dir, stateFile, content)
	}
	return err
}

// Keep writes a file to the cycle's own folder, which git ignores, and gives its path.
func Keep(dir, name string, content []byte) (string, error) {
	folder := ownFolder(dir)
	name, ignore := filepath.Join(folder, name), filepath.Join(folder, ".gitignore")
	if err := runs.RefuseLinks(filepath.Dir(folder), folder, name, ignore); err != nil {
		return "", err
	}
	return name, errors.Join(atomicfile.Write(ignore, 0o666, []byte("*\n")), atomicfile.Write(name, 0o666, content))
}

func forget(dir string) error { return os.Remove(filepath.Join(ownFolder(dir), stateFile)) }

// dataTypes count beside source code. They leave out the reports and logs that a run may write among the tests.
var dataTypes = []string{".feature", ".yaml", ".yml", ".toml", ".ini"}

// digest covers the names and contents of the tests in a folder, which need not exist.
func digest(dir string) (string, error) {
	sum := sha256.New()
	err := testfiles.Walk(dir, func(name string) {
		if testfiles.IsSource(name) || slices.Contains(dataTypes, filepath.Ext(name)) {
			content, _ := os.ReadFile(filepath.Join(dir, name)) // The stage that needs it reports that.
			fmt.Fprintf(sum, "%q %x\n", name, sha256.Sum256(content))
		}
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return hex.EncodeToString(sum.Sum(nil)), err
}
