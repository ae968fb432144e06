package spring

import (
	"cmp"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/routes"
)

var propertiesFile = lazy.Regexp(`^(application|bootstrap)(?:-([\w-]+))?\.(properties|ya?ml)$`)

// moduleOf gives the folder that holds a file's "src", with a closing slash, or nothing for the top.
func moduleOf(name string) string {
	for _, marker := range []string{"/src/main/", "/src/"} {
		if i := strings.LastIndex("/"+name, marker); i >= 0 {
			return name[:i]
		}
	}
	return ""
}

// properties are those that a module starts with, when nothing outside it chooses a profile.
type properties struct{ routes.Settings }

// readProperties gives those of each module that has any.
func readProperties(tree routes.Tree) map[string]properties {
	type document struct {
		profile  string
		rank     int
		settings routes.Settings
	}
	documents := map[string][]document{}
	for _, name := range tree.Files {
		parts := propertiesFile.FindStringSubmatch(path.Base(name))
		if parts == nil || !strings.Contains("/"+name, "/resources/") && strings.Count(strings.TrimPrefix(name, "config/"), "/") > 0 {
			continue
		}
		content, _ := fs.ReadFile(tree.FS, name) // A route that needs a value from it is named as unresolved.
		for _, settings := range routes.ReadSettings(name, content) {
			d := document{profile: cmp.Or(parts[2], settings["spring.config.activate.onprofile"], settings["spring.profiles"]), settings: settings}
			for weight, outranks := range []bool{parts[3] == "properties", parts[1] == "application", d.profile != ""} {
				if outranks {
					d.rank += 1 << weight
				}
			}
			documents[moduleOf(name)] = append(documents[moduleOf(name)], d)
		}
	}
	modules := map[string]properties{}
	for module, all := range documents {
		slices.SortStableFunc(all, func(a, b document) int { return a.rank - b.rank })
		merged := properties{routes.Settings{}}
		for _, d := range all {
			active, _ := merged.fill(merged.Settings["spring.profiles.active"])
			if d.profile == "" || slices.Contains(strings.Split(strings.ReplaceAll(cmp.Or(active, "default"), " ", ""), ","), d.profile) {
				maps.Copy(merged.Settings, d.settings)
			}
		}
		maps.Copy(merged.Settings, served(tree, merged.Settings["spring.application.name"]))
		modules[module] = merged
	}
	return modules
}

// served gives what a configuration server in the tree keeps for an application, in a file of its name.
func served(tree routes.Tree, application string) routes.Settings {
	for _, name := range tree.Files {
		if extension, found := strings.CutPrefix(path.Base(name), application+"."); found && slices.Contains([]string{"yml", "yaml", "properties"}, extension) {
			content, _ := fs.ReadFile(tree.FS, name) // As for the module's own files.
			if documents := routes.ReadSettings(name, content); application != "" && len(documents) > 0 {
				return documents[0]
			}
		}
	}
	return nil
}

// fill replaces each "${name:default}". Missing names one that has no value.
func (p properties) fill(text string) (filled, missing string) {
	return p.fillWithin(text, new(mostLookUps))
}

func (p properties) fillWithin(text string, budget *int) (filled, missing string) {
	before, rest, found := strings.Cut(text, "${")
	if !found {
		return text, ""
	}
	end := 0
	for depth := 1; end < len(rest); end++ {
		if depth += map[byte]int{'{': 1, '}': -1}[rest[end]]; depth == 0 {
			break
		}
	}
	name, fallback, hasDefault := strings.Cut(rest[:end], ":")
	value, set := p.Settings[routes.SettingKey(strings.TrimSpace(name))]
	if *budget--; *budget < 0 || end == len(rest) || !set && !hasDefault {
		return "", cmp.Or(name, text)
	}
	if !set {
		value = fallback
	}
	value, missing = p.fillWithin(value, budget)
	after, missingAfter := p.fillWithin(rest[end+1:], budget)
	return before + value + after, cmp.Or(missing, missingAfter)
}

// contextPath gives what stands before all of a module's routes, with its placeholders.
func (p properties) contextPath() string {
	s := p.Settings
	context := cmp.Or(s["server.servlet.contextpath"], s["spring.webflux.basepath"], s["server.contextpath"])
	return join(context, s["spring.mvc.servlet.path"])
}

// join combines two patterns as Spring does.
func join(prefix, path string) string {
	if prefix == "" || path == "" {
		return prefix + path
	}
	return strings.TrimSuffix(strings.TrimSuffix(prefix, "/*"), "/") + "/" + strings.TrimPrefix(path, "/")
}
