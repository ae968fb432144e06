package suiterun

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/qagen/qagen/internal/ospath"
	"github.com/qagen/qagen/scenario/results"
)

// largestFile bounds what is read of a test's files, in bytes.
const largestFile = 512 << 20

// keepFiles moves what a test left into the run's folder. Of one that passed, it takes only traces.
func (s *session) keepFiles(p *process, scenario results.Scenario, attachments []attachment) (kept []results.Artifact) {
	if s.recording.Folder == "" || scenario.Status == results.Skipped {
		return nil
	}
	add := func(kind results.ArtifactKind, name string, content []byte) {
		artifact, err := s.recording.Add(scenario, kind, name, content)
		if s.warnOf(err); err == nil {
			kept = append(kept, artifact)
		}
	}
	for _, file := range attachments {
		if file.Kind != results.Trace && scenario.Failure == nil {
			continue
		}
		content, err := readInside(file.Path, p.scratch, s.dir)
		if err != nil {
			s.warn(s.recording.Hide(fmt.Sprintf("%s: %s: a file of the test is not kept: %v", scenario.File, scenario.Name, err)))
			continue
		}
		if file.Kind != results.Trace && file.Kind != results.Screenshot {
			file.Kind = results.Attachment
		}
		add(file.Kind, file.Name, content)
	}
	if scenario.Failure != nil {
		console, network := s.logsOf(kept)
		if len(console) > 0 {
			add(results.Console, "console.jsonl", console)
		}
		if len(network) > 0 {
			add(results.Network, "network.jsonl", network)
		}
	}
	return kept
}

func (s *session) drop(artifacts []results.Artifact) {
	for _, artifact := range artifacts {
		s.warnOf(s.recording.Drop(artifact))
	}
}

// readInside reads a file that a test named, which must not lead qagen to one that the test
// itself could not read.
func readInside(name string, folders ...string) ([]byte, error) {
	for _, folder := range folders {
		if !ospath.Holds(folder, name) {
			continue
		}
		root, err := os.OpenRoot(folder)
		if err != nil {
			return nil, err
		}
		defer func() { _ = root.Close() }()
		relative, _ := filepath.Rel(folder, name) // It is within.
		if info, err := root.Stat(relative); err == nil && (!info.Mode().IsRegular() || info.Size() > largestFile) {
			return nil, fmt.Errorf("%s is no plain file of at most %d MB", relative, largestFile>>20)
		}
		return root.ReadFile(relative)
	}
	return nil, fmt.Errorf("%s is outside the test folder", name)
}
