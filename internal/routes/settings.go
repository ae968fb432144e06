package routes

import (
	"maps"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/lazy"
)

// Settings are the values of a settings file, by their dotted keys as [SettingKey] spells them.
type Settings map[string]string

var keyNoise = strings.NewReplacer("-", "", "_", "")

// SettingKey gives one spelling for "context-path", "contextPath" and "CONTEXT_PATH".
func SettingKey(key string) string { return keyNoise.Replace(strings.ToLower(key)) }

// ReadSettings reads YAML and JSON by their extensions, and anything else as lines of
// "key=value" under optional "[sections]". It gives one entry for each document of
// the file, up to the first that is malformed. What may be a secret is left out.
func ReadSettings(name string, content []byte) []Settings {
	all := readDocuments(name, content)
	for _, settings := range all {
		maps.DeleteFunc(settings, mayBeSecret)
	}
	return all
}

func readDocuments(name string, content []byte) []Settings {
	switch path.Ext(name) {
	case ".yaml", ".yml", ".json":
		return readYAML(content)
	}
	all, section := []Settings{{}}, ""
	for line := range strings.Lines(strings.TrimPrefix(string(content), "\uFEFF")) {
		line = strings.TrimSpace(line)
		if found := assignment.FindStringSubmatch(line); found != nil {
			all[len(all)-1][SettingKey(section+found[1])] = found[2] + found[3] + strings.ReplaceAll(found[4], `\:`, ":")
		} else if line == "#---" {
			all = append(all, Settings{})
		} else if strings.HasPrefix(line, "[") {
			section = strings.Trim(line, "[] ") + "."
		}
	}
	return all
}

var (
	assignment = lazy.Regexp(`^(?:export\s+)?(\w[\w.-]*)\s*[=:]\s*(?:"([^"]*)".*|'([^']*)'.*|(.*))$`)
	// buildToken is what Maven fills in, and YAML cannot start a value with.
	buildToken = lazy.Regexp(`(?m)(:[ \t]+)(@[^\s"]*)`)
)

func readYAML(content []byte) []Settings {
	var all []Settings
	text := string(buildToken.ReplaceAll(content, []byte(`$1"$2"`)))
	if bounded.DataYAML(text) != nil {
		return nil
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		if decoder.Decode(&document) != nil {
			return all
		}
		for _, root := range document.Content {
			all = append(all, flatten("", root))
		}
	}
}

func flatten(prefix string, mapping *yaml.Node) Settings {
	settings := Settings{}
	for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		key, value := prefix+SettingKey(mapping.Content[i].Value), mapping.Content[i+1]
		switch {
		case value.Tag == "!!null":
			settings[key] = ""
		case value.Kind == yaml.ScalarNode:
			settings[key] = value.Value
		case value.Kind == yaml.AliasNode && value.Alias.Kind == yaml.ScalarNode:
			settings[key] = value.Alias.Value
		default:
			maps.Copy(settings, flatten(key+".", value))
		}
	}
	return settings
}

var (
	// secretName has "secret", or ends in one of the other words, since "token-path" and "keycloak-prefix" name places.
	secretName = lazy.Regexp(`(?i)secret|(token|password|passwd|key)s?$|^databaseur[li]$`)
	// plainPath has short words, where a secret that starts with "/" has one long run.
	plainPath = lazy.Regexp(`^(/([a-z]{0,16}([A-Z_-][a-z]{1,16})*\d?|\{\w+\}))*$`)
)

// mayBeSecret tells whether a setting must stay unread, since a path that is made from it would
// carry its value into the tests. "/oauth2/token" is no secret, whatever its key.
func mayBeSecret(key, value string) bool {
	return secretName.MatchString(key[strings.LastIndexByte(key, '.')+1:]) && !plainPath.MatchString(value)
}
