package runs

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/scenario/results"
)

// Artifact is an entry in a run's index of files.
type Artifact struct {
	results.Artifact
	// File and Test are those of the scenario.
	File   string `json:"file"`
	Test   string `json:"test"`
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

var (
	// packed are the endings of files that gzip would not make smaller.
	packed    = []string{".zip", ".png", ".jpg", ".jpeg", ".webp", ".webm", ".gz"}
	notInName = lazy.Regexp(`[^a-z0-9]+`)
)

// Add keeps a file of a scenario, compressed unless its kind of file already is. The name is
// only a hint. It must not be called on an [Unkept] recording.
func (r *Recording) Add(scenario results.Scenario, kind results.ArtifactKind, name string, content []byte) (results.Artifact, error) {
	ending := path.Ext(name)
	stem := cmp.Or(slug(strings.TrimSuffix(name, ending)), "file")
	if ending = slug(ending); ending != "" {
		ending = "." + ending
	}
	if !slices.Contains(packed, ending) {
		if utf8.Valid(content) {
			content = []byte(r.Hide(string(content)))
		}
		content, ending = compress(content), ending+".gz"
	}
	identity := sha256.Sum256([]byte(scenario.File + "\n" + scenario.Name))
	folder := path.Join("artifacts", fmt.Sprintf("%s-%x", cmp.Or(slug(r.Hide(scenario.Name)), "test"), identity[:4]))
	if err := os.MkdirAll(filepath.Join(r.Folder, folder), 0o777); err != nil {
		return results.Artifact{}, err
	}
	artifact := results.Artifact{Kind: kind, Path: path.Join(folder, stem+ending)}
	for n := 2; exists(filepath.Join(r.Folder, artifact.Path)); n++ {
		artifact.Path = path.Join(folder, fmt.Sprintf("%s-%d%s", stem, n, ending))
	}
	return artifact, os.WriteFile(filepath.Join(r.Folder, artifact.Path), content, 0o666)
}

// Drop removes a file that [Recording.Add] kept.
func (r *Recording) Drop(artifact results.Artifact) error {
	name := filepath.Join(r.Folder, artifact.Path)
	err := os.Remove(name)
	// These two go only once they are empty.
	_ = os.Remove(filepath.Dir(name))
	_ = os.Remove(filepath.Dir(filepath.Dir(name)))
	return err
}

func (r *Recording) index(run results.Run) (index []Artifact, err error) {
	for _, scenario := range run.Scenarios {
		for _, artifact := range scenario.Artifacts {
			size, digest, reading := measure(filepath.Join(r.Folder, artifact.Path))
			if err = errors.Join(err, reading); reading == nil {
				index = append(index, Artifact{artifact, scenario.File, scenario.Name, size, digest})
			}
		}
	}
	return index, err
}

func measure(name string) (size int64, digest string, err error) {
	file, err := os.Open(name)
	if err != nil {
		return 0, "", err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	size, err = io.Copy(hash, file)
	return size, fmt.Sprintf("%x", hash.Sum(nil)), err
}

func slug(text string) string {
	text = notInName.ReplaceAllString(strings.ToLower(text), "-")
	return strings.Trim(text[:min(len(text), 48)], "-")
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

func compress(content []byte) []byte {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	// Writes to memory do not fail.
	_, _ = writer.Write(content)
	_ = writer.Close()
	return compressed.Bytes()
}
