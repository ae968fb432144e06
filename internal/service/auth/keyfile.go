package auth

import (
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/internal/words"
)

const (
	keyFileVersion = 1
	keyFileHead    = "version: 1\nkeys:\n"
)

// ReadKeys reads the content of a file of keys.
func ReadKeys(content []byte) ([]Key, error) {
	decoded, isText := textenc.Decode(content)
	if !isText {
		return nil, errors.New("the file is not text; write it as YAML")
	}
	if err := bounded.SettingsYAML(decoded.Text); err != nil {
		return nil, err
	}
	var head struct {
		Version int `yaml:"version"`
	}
	if err := decodeYAML(decoded.Text, &head); err != nil {
		return nil, err
	}
	switch {
	case head.Version > keyFileVersion:
		return nil, fmt.Errorf("the file has version %d, and this qagen reads version %d; upgrade qagen", head.Version, keyFileVersion)
	case head.Version < keyFileVersion:
		return nil, errors.New(`the file must start with "version: 1"; "qagen key NAME --keys FILE" makes one`)
	}
	var file struct {
		Version int `yaml:"version"`
		Keys    []struct {
			Name   string          `yaml:"name"`
			Hash   string          `yaml:"hash"`
			Scopes []service.Scope `yaml:"scopes"`
		} `yaml:"keys"`
	}
	if err := decodeYAML(decoded.Text, &file, yaml.Strict()); err != nil {
		return nil, err
	}
	keys := make([]Key, len(file.Keys))
	for i, entry := range file.Keys {
		keys[i] = Key(entry)
		if err := keys[i].validate(); err != nil {
			return nil, fmt.Errorf("key %d: %w", i+1, err)
		}
	}
	return keys, nil
}

// decodeYAML leaves the file's lines out of its error.
func decodeYAML[T any](text string, into *T, options ...yaml.DecodeOption) error {
	if err := bounded.Recovering(func() error { return yaml.UnmarshalWithOptions([]byte(text), into, options...) }); err != nil {
		return fmt.Errorf("%s; the file has a version and keys, each with a name, a hash and scopes", yaml.FormatError(err, false, false))
	}
	return nil
}

// AppendKey adds a key at the end of a file of keys, which may be empty. What is there stays as it is written.
func AppendKey(content []byte, key Key) ([]byte, error) {
	text := string(content)
	if strings.TrimSpace(text) == "" {
		text += keyFileHead
	}
	before, err := ReadKeys([]byte(text))
	if err != nil {
		return nil, err
	}
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	text += key.entry(listIndent(text))
	if after, err := ReadKeys([]byte(text)); err != nil || len(after) != len(before)+1 {
		return nil, errors.New(`a key can be added only where the file ends with the list under "keys:", with a dash for each key`)
	}
	return []byte(text), nil
}

func (k Key) entry(indent string) string {
	return fmt.Sprintf("%[1]s- name: %[2]q\n%[1]s  hash: %[3]s\n%[1]s  scopes: [%[4]s]\n",
		indent, k.Name, k.Hash, strings.Join(words.Strings(k.Scopes), ", "))
}

// listIndent gives the spaces before the first item of a list.
func listIndent(text string) string {
	for line := range strings.Lines(text) {
		if item := strings.TrimLeft(line, " "); strings.HasPrefix(item, "- ") {
			return line[:len(line)-len(item)]
		}
	}
	return "  "
}
