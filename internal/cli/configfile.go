package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

const (
	defaultConfigFile = "qagen.yaml"
	configVersion     = "1"
)

// configEntry is one setting in the file, as the text that its flag would get.
type configEntry struct {
	key      string
	values   []string
	position parse.Position
	// keyed is true for a mapping, whose values are written "key=a,b".
	keyed bool
}

// configFile reads the syntax tree, so that each error has a line and a value
// such as 007 stays as it was typed.
type configFile struct {
	name string
	// keys are the settings, and onceOnly the flags that are none.
	keys, onceOnly []string

	general      []configEntry
	profiles     map[string][]configEntry
	profileNames []string
}

// readConfigFile gives the profile's entries and then the general ones. With no
// name it reads the default file, which need not exist.
func readConfigFile(name, profile string, keys, onceOnly []string) ([][]configEntry, error) {
	file := configFile{name: cmp.Or(name, defaultConfigFile), keys: keys, onceOnly: onceOnly, profiles: map[string][]configEntry{}}
	content, err := bounded.Settings.ReadFile(file.name)
	switch {
	case errors.Is(err, fs.ErrNotExist) && name == "" && profile == "":
		return nil, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: there is no such settings file; create it, or name another with --config", file.name)
	case err != nil:
		return nil, fmt.Errorf("read the settings: %w", err)
	}
	if err := file.read(content); err != nil {
		return nil, err
	}
	if profile != "" && !slices.Contains(file.profileNames, profile) {
		return nil, fmt.Errorf("%s: %w", file.name, words.Unknown("profile", profile, file.profileNames))
	}
	return [][]configEntry{file.profiles[profile], file.general}, nil
}

func (c *configFile) read(content []byte) error {
	decoded, isText := textenc.Decode(content)
	if !isText {
		return fmt.Errorf("%s: the settings file is not text; write it as YAML", c.name)
	}
	if err := bounded.SettingsYAML(decoded.Text); err != nil {
		return fmt.Errorf("%s: %w", c.name, err)
	}
	tree, err := parser.ParseBytes([]byte(decoded.Text), 0)
	if err != nil {
		return fmt.Errorf("%s: the settings are not valid YAML: %s", c.name, yaml.FormatError(err, false, false))
	}
	var pairs []*ast.MappingValueNode
	for _, document := range tree.Docs {
		more, err := c.mapping(document.Body)
		if err != nil {
			return err
		}
		pairs = append(pairs, more...)
	}
	// The version comes first: a newer file's other keys would only mislead.
	for _, pair := range pairs {
		if version, _ := scalar(pair.Value); keyOf(pair) == "version" && version != configVersion {
			return c.errorAt(pair.Key, fmt.Errorf("version %q is not supported; write \"version: %s\", or upgrade qagen", version, configVersion))
		}
	}
	for _, pair := range pairs {
		switch keyOf(pair) {
		case "version":
		case "profiles":
			err = c.readProfiles(pair.Value)
		default:
			c.general, err = c.appendEntry(c.general, pair, append([]string{"version", "profiles"}, c.keys...))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *configFile) readProfiles(node ast.Node) error {
	profiles, err := c.mapping(node)
	if err != nil {
		return err
	}
	for _, profile := range profiles {
		name := keyOf(profile)
		c.profileNames = append(c.profileNames, name)
		pairs, err := c.mapping(profile.Value)
		if err != nil {
			return err
		}
		for _, pair := range pairs {
			if c.profiles[name], err = c.appendEntry(c.profiles[name], pair, c.keys); err != nil {
				return err
			}
		}
	}
	return nil
}

// unknownSetting lists no known ones, which are over a hundred.
func unknownSetting(key string, known []string) error {
	if meant := suggestion(key, known, strconv.Quote); meant != "" {
		return fmt.Errorf("unknown setting %q; did you mean %s?", key, meant)
	}
	return fmt.Errorf("unknown setting %q; the settings are the flags that 'qagen COMMAND --help' lists", key)
}

func (c *configFile) appendEntry(entries []configEntry, pair *ast.MappingValueNode, known []string) ([]configEntry, error) {
	entry := configEntry{key: keyOf(pair), position: c.position(pair.Key)}
	if !slices.Contains(known, entry.key) {
		if slices.Contains(c.onceOnly, entry.key) {
			return nil, c.errorAt(pair.Key, fmt.Errorf("%s is about one run, so it is no setting; give --%[1]s on the command line", entry.key))
		}
		return nil, c.errorAt(pair.Key, unknownSetting(entry.key, known))
	}
	var err error
	switch value := pair.Value.(type) {
	case *ast.NullNode:
		return entries, nil
	case *ast.MappingNode:
		entry.keyed = true
		for _, inner := range value.Values {
			texts, err := c.scalars(inner)
			if err != nil {
				return nil, err
			}
			entry.values = append(entry.values, keyOf(inner)+"="+strings.Join(texts, ","))
		}
	default:
		entry.values, err = c.scalars(pair)
	}
	return append(entries, entry), err
}

func (c *configFile) scalars(pair *ast.MappingValueNode) ([]string, error) {
	nodes := []ast.Node{pair.Value}
	if list, isList := pair.Value.(*ast.SequenceNode); isList {
		nodes = list.Values
	}
	var texts []string
	for _, node := range nodes {
		text, ok := scalar(node)
		if !ok {
			return nil, c.errorAt(pair.Key, fmt.Errorf("%s takes a plain value or a list of them; put a value that starts with * or & in quotes", keyOf(pair)))
		}
		texts = append(texts, text)
	}
	return texts, nil
}

func (c *configFile) mapping(node ast.Node) ([]*ast.MappingValueNode, error) {
	switch node := node.(type) {
	case nil, *ast.NullNode, *ast.CommentGroupNode, *ast.DirectiveNode:
		return nil, nil
	case *ast.MappingNode:
		return node.Values, nil
	}
	return nil, c.errorAt(node, errors.New(`expected lines of the form "key: value"`))
}

func scalar(node ast.Node) (text string, ok bool) {
	switch node := node.(type) {
	case *ast.LiteralNode:
		return strings.TrimSpace(node.Value.Value), true
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		return node.GetToken().Value, true
	}
	return "", false
}

func keyOf(pair *ast.MappingValueNode) string {
	return pair.Key.GetToken().Value
}

func (c *configFile) position(node ast.Node) parse.Position {
	return parse.Position{File: c.name, Line: node.GetToken().Position.Line}
}

func (c *configFile) errorAt(node ast.Node, err error) error {
	return fmt.Errorf("%s: %w", c.position(node), err)
}
