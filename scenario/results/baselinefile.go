package results

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/qagen/qagen/internal/atomicfile"
	"github.com/qagen/qagen/internal/bounded"
)

const (
	baselineVersion = 1
	baselineHeader  = "# Known deviations: these failures do not fail a run.\n# Give an entry a \"reason\". Updating keeps reasons, but not comments.\n"
)

type baselineFile struct {
	Version    int         `yaml:"version"`
	Deviations []Deviation `yaml:"deviations"`
}

// LoadBaseline reads the file that [Baseline.WriteFile] writes. If there is
// none, its error wraps [io/fs.ErrNotExist].
func LoadBaseline(name string) (Baseline, error) {
	content, err := bounded.Settings.ReadFile(name)
	if err != nil {
		return Baseline{}, fmt.Errorf("read the baseline: %w", err)
	}
	if err := bounded.DataYAML(string(content)); err != nil {
		return Baseline{}, fmt.Errorf("%s: %w", name, err)
	}
	// The version comes first: a newer file's other keys would only mislead.
	var head struct {
		Version int `yaml:"version"`
	}
	if yaml.Unmarshal(content, &head) == nil && head.Version > baselineVersion {
		return Baseline{}, fmt.Errorf("%s: the baseline has version %d, and this qagen reads version %d; upgrade qagen", name, head.Version, baselineVersion)
	}
	deviations, err := decodeDeviations(content)
	if err != nil {
		return Baseline{}, fmt.Errorf("%s: the baseline is damaged: %w; mend it, or delete it and record it again", name, err)
	}
	return newBaseline(deviations), nil
}

// decodeDeviations reads the syntax tree, so that each error has a line and names no Go type.
func decodeDeviations(content []byte) ([]Deviation, error) {
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, errors.New("it is empty")
	} else if err != nil {
		return nil, err
	}
	if !errors.Is(decoder.Decode(&second), io.EOF) {
		return nil, errors.New("it has more than one YAML document")
	}
	var file struct {
		Version    int         `yaml:"version"`
		Deviations []yaml.Node `yaml:"deviations"`
	}
	root := document.Content[0]
	if !hasOnly(root, "version", "deviations") || root.Decode(&file) != nil || file.Version != baselineVersion {
		return nil, fmt.Errorf(`it must hold "version: %d", a list of "deviations", and nothing else`, baselineVersion)
	}
	deviations := make([]Deviation, len(file.Deviations))
	for i, node := range file.Deviations {
		entry := &deviations[i]
		if !hasOnly(&node, "feature", "scenario", "cause", "reason") || node.Decode(entry) != nil || entry.File == "" || entry.Cause == "" {
			return nil, fmt.Errorf(`line %d: an entry has a "feature", a "scenario", a "cause" and perhaps a "reason", all of them text`, node.Line)
		}
	}
	return deviations, nil
}

func hasOnly(node *yaml.Node, keys ...string) bool {
	for i := 0; i < len(node.Content); i += 2 {
		if !slices.Contains(keys, node.Content[i].Value) {
			return false
		}
	}
	return node.Kind == yaml.MappingNode
}

// WriteFile writes the baseline as sorted YAML. It replaces an earlier file in
// one step, so a full disk or a kill leaves that whole.
func (b Baseline) WriteFile(name string) error {
	content := bytes.NewBufferString(baselineHeader)
	encoder := yaml.NewEncoder(content)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(baselineFile{baselineVersion, b.deviations}), encoder.Close())
	if err == nil {
		err = atomicfile.Write(name, 0o666, content.Bytes())
	}
	if err != nil {
		return fmt.Errorf("write the baseline %s: %w", name, err)
	}
	return nil
}
