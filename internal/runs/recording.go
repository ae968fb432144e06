package runs

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/atomicfile"
	"github.com/qagen/qagen/scenario/results"
)

// ignored keeps runs out of Git. It spares the locks of a document that is itself named "runs".
const ignored = "/.gitignore\n/history/*.json.gz\n/[0-9]*-*.*-*/\n"

// Start describes a run that is about to begin.
type Start struct {
	// Parent is the run whose failures this one tries again. Such a trial tells nothing of flakiness.
	Parent  string
	BaseURL string
	// KeepDays defaults to 7, or to 30 where the variable CI is set.
	KeepDays int
	// Secrets are kept out of all that is written, except within traces and pictures.
	Secrets []string
	// Time defaults to now.
	Time time.Time
}

// Recording is a run in progress.
type Recording struct {
	// ID and Folder are empty where nothing is kept.
	ID, Folder string
	// Log writes JSON lines that carry the ID. It is safe for concurrent use.
	Log *slog.Logger

	store   Store
	record  Record
	secrets *strings.Replacer
	logFile *os.File
	code    codeState
}

// Unkept gives a recording that writes nothing, and still hides the secrets.
func Unkept(start Start) *Recording {
	return &Recording{Log: slog.New(slog.DiscardHandler), secrets: newHider(start)}
}

// Begin makes the folder of a run. With an error it gives an [Unkept] recording, so that the
// run can go on.
func (s Store) Begin(ctx context.Context, start Start) (*Recording, error) {
	if start.Time.IsZero() {
		start.Time = time.Now()
	}
	r := Unkept(start)
	id := newID(start.Time, nil)
	logFile, err := s.makeFolder(id)
	if err != nil {
		return r, fmt.Errorf("this run is not kept: %w", err)
	}
	r.ID, r.Folder, r.store, r.logFile, r.code = id, s.Folder(id), s, logFile, readCode(s.dir)
	r.Log = slog.New(slog.NewJSONHandler(logFile, &slog.HandlerOptions{ReplaceAttr: r.hideInAttr})).With("run", id)
	r.record = Record{
		Version: version, ID: id, Parent: start.Parent, Started: start.Time.UTC().Truncate(time.Millisecond),
		KeepDays: cmp.Or(start.KeepDays, defaultDays()), BaseURL: withoutUser(start.BaseURL), Commit: commitOf(ctx, s.dir),
	}
	r.Log.Info("run started", "version", version, "baseUrl", r.record.BaseURL, "commit", r.record.Commit, "parent", start.Parent)
	return r, nil
}

func (s Store) makeFolder(id string) (*os.File, error) {
	if err := RefuseLinks(filepath.Dir(s.root()), s.root(), s.historyFolder()); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(s.root(), 0o777); err != nil {
		return nil, err
	}
	ignore := filepath.Join(s.root(), ".gitignore")
	if _, err := os.Lstat(ignore); err != nil {
		if err := atomicfile.Write(ignore, 0o666, []byte(ignored)); err != nil {
			return nil, err
		}
	}
	if err := os.Mkdir(s.Folder(id), 0o777); err != nil {
		return nil, err
	}
	return os.Create(filepath.Join(s.Folder(id), LogFile))
}

// RefuseLinks keeps writes and removals in [StateFolder] inside the folder of tests.
func RefuseLinks(paths ...string) error {
	for _, path := range paths {
		if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return fmt.Errorf("%s is a link, which could lead out of the folder of tests", path)
		}
	}
	return nil
}

// Describe notes how the run's suites are run.
func (r *Recording) Describe(isolation string, suites []Suite) {
	r.record.Isolation, r.record.Suites = isolation, suites
}

// LogResult logs how a scenario ended.
func (r *Recording) LogResult(scenario results.Scenario) {
	r.Log.Info("test ended", "file", scenario.File, "test", scenario.Name, "status", string(scenario.Status),
		"durationMs", scenario.Duration.Milliseconds(), "why", scenario.Explain())
}

// Finish writes the result, with an index of the artifacts that it names, and removes the runs
// that have expired. It gives the run with its ID, also beside an error. Of a run that came to its
// end with no scenarios, nothing is kept.
func (r *Recording) Finish(run results.Run) (results.Run, error) {
	if r.ID == "" {
		return run, nil
	}
	r.Log.Info("run ended", "summary", run.Counts().String(), "stopped", run.Stopped)
	closing := r.logFile.Close()
	if len(run.Scenarios) == 0 && !run.Stopped {
		return run, os.RemoveAll(r.Folder)
	}
	run.ID = r.ID
	artifacts, indexing := r.index(run)
	r.record.Run, r.record.Artifacts = run, artifacts
	err := errors.Join(closing, indexing, writeFile(filepath.Join(r.Folder, recordFile), r.record),
		r.store.remember(r.record, r.code), r.store.prune(r.record.Started, r.record.KeepDays))
	if err != nil {
		return run, fmt.Errorf("keep the run %s: %w", r.ID, err)
	}
	return run, nil
}

// newID sorts by time, and after the given IDs even within their millisecond.
func newID(at time.Time, earlier []string) string {
	if len(earlier) > 0 {
		if next := timeOf(earlier[len(earlier)-1]).Add(time.Millisecond); next.After(at) {
			at = next
		}
	}
	var random [3]byte
	_, _ = rand.Read(random[:]) // It never fails.
	return fmt.Sprintf("%s-%x", at.UTC().Format(idTime), random)
}

// timeOf gives the zero time for an ID that holds no real date.
func timeOf(id string) time.Time {
	at, _ := time.Parse(idTime, id[:len(idTime)])
	return at
}

func defaultDays() int {
	if ci := strings.ToLower(os.Getenv("CI")); ci != "" && ci != "false" && ci != "0" {
		return 30
	}
	return 7
}

func withoutUser(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	parsed.User = nil
	return parsed.String()
}

// commitOf is empty without Git, a repository or a commit.
func commitOf(ctx context.Context, dir string) string {
	output, err := exec.CommandContext(ctx, "git", "-C", dir, "rev-parse", "--verify", "--quiet", "HEAD").Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(output))
}
