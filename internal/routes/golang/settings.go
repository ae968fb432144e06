package golang

import (
	"cmp"
	"go/ast"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/routes"
)

var settingsFile = lazy.Regexp(`(?i)(^|/)(\.env(\.(example|sample|dist))?|(config|conf|app|application|settings)([._-][\w.-]*)?\.(ya?ml|json|toml|ini|env)|(configs?|conf|etc)/[\w.-]+\.(ya?ml|toml|ini))$`)

// settings are the values in a project's settings files, and the defaults in its code.
type settings struct {
	// byName holds the entries whose keys end in a name: the nearest file's first, the code's last.
	byName map[string][]setting
}

type setting struct{ key, value string }

func readSettings(tree routes.Tree) *settings {
	names := slices.DeleteFunc(slices.Clone(tree.Files), func(name string) bool { return !settingsFile.MatchString(name) })
	slices.SortStableFunc(names, func(a, b string) int {
		return cmp.Or(cmp.Compare(strings.Count(a, "/"), strings.Count(b, "/")), cmp.Compare(len(a), len(b)))
	})
	s := &settings{byName: map[string][]setting{}}
	for _, name := range names {
		content, _ := fs.ReadFile(tree.FS, name) // A route that needs a value from it is named as unresolved.
		for _, document := range routes.ReadSettings(name, content) {
			for _, key := range slices.Sorted(maps.Keys(document)) {
				s.setDefault(key, document[key])
			}
		}
	}
	return s
}

// setDefault gives a key a value, unless it has one.
func (s *settings) setDefault(key, value string) {
	key = routes.SettingKey(key)
	name := lastName(key)
	if !slices.ContainsFunc(s.byName[name], func(e setting) bool { return e.key == key }) {
		s.byName[name] = append(s.byName[name], setting{key, value})
	}
}

// lookUp finds a key under its section, which is all that a nested struct knows of its place.
func (s *settings) lookUp(section, key string) (string, bool) {
	key = routes.SettingKey(key)
	within := "." + routes.SettingKey(section) + "." + key
	entries := s.byName[lastName(key)]
	for _, e := range entries {
		if section != "" && strings.HasSuffix("."+e.key, within) || section == "" && e.key == key {
			return e.value, true
		}
	}
	if len(entries) == 1 && (section == "" || entries[0].key == key) {
		return entries[0].value, true
	}
	return "", false
}

func lastName(key string) string { return key[strings.LastIndexByte(key, '.')+1:] }

// setting gives the default of what the environment, a flag or a library such as
// viper is asked for. It is nil for any other call.
func (m *machine) setting(function string, c site) value {
	last := len(c.args) - 1
	key, keyed := c.arg(0).(text)
	switch {
	case (function == "StringVar" || function == "StringVarP") && last >= 3:
		if pointer, ok := c.expr.Args[0].(*ast.UnaryExpr); ok {
			m.assign(pointer.X, flagDefault(c.arg(1), c.arg(last-1)), c.scope)
		}
		return unknown{}
	case !keyed:
	case (function == "String" || function == "StringP") && last >= 2:
		if fallback, ok := c.arg(last - 1).(text); ok {
			m.settings.setDefault(key.s, fallback.s)
		}
		return flagDefault(key, c.arg(last-1))
	case function == "SetDefault":
		if fallback, ok := c.arg(1).(text); ok {
			m.settings.setDefault(key.s, fallback.s)
		}
		return unknown{}
	case last == 0 && (function == "Getenv" || function == "LookupEnv" || function == "GetString" || function == "String"):
		s, found := m.settings.lookUp("", key.s)
		if !found {
			return tuple{text{soft: true, unset: key.s}, truth{false, true}}
		}
		return tuple{text{s: s, soft: true}, truth{function == "LookupEnv", true}}
	}
	return nil
}

func flagDefault(name, fallback value) value {
	if t, ok := fallback.(text); ok && t.s == "" {
		flag, _ := name.(text)
		return text{soft: true, unset: flag.s}
	}
	return softened(fallback)
}
