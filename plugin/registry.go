package plugin

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/words"
)

// Registry is a set of plug-ins. The zero value is empty; append to add one.
// Write its literals with field names, as it gains a field for each new kind.
type Registry struct {
	Parsers    []Parser
	Providers  []Provider
	Formatters []Formatter
	Emitters   []Emitter
}

// Validate reports every plug-in that is incomplete or whose name is taken.
func (r Registry) Validate() error {
	var errs []error
	seen := map[string]bool{}
	check := func(kind, name, language string, complete bool, lack string) {
		label := strings.TrimSpace(fmt.Sprintf("%s %q %s", kind, name, language))
		switch {
		case name == "":
			errs = append(errs, fmt.Errorf("one %s has no Name", kind))
		case seen[label]:
			errs = append(errs, fmt.Errorf("%s is registered twice", label))
		case !complete:
			errs = append(errs, fmt.Errorf("%s has no %s", label, lack))
		}
		seen[label] = true
	}
	for _, p := range r.Parsers {
		check("parser", p.Name, "", p.Parser != nil, "Parser")
		if p.Sniff == nil && (p.SharedExtensions || len(p.Extensions) == 0) {
			errs = append(errs, fmt.Errorf("parser %q needs Sniff, or Extensions that are not shared", p.Name))
		}
		for _, extension := range p.Extensions {
			if path.Ext(extension) != extension || len(extension) < 2 {
				errs = append(errs, fmt.Errorf("parser %q has the extension %q; write it like \".md\"", p.Name, extension))
			}
		}
	}
	for _, p := range r.Providers {
		check("provider", p.Name, "", p.Provider != nil, "Provider")
		if strings.Contains(p.Name, ":") {
			errs = append(errs, fmt.Errorf("provider %q has a colon in its name, which would read as the start of a model's", p.Name))
		}
	}
	for _, f := range r.Formatters {
		check("formatter", f.Name, "", f.Formatter != nil, "Formatter")
	}
	for _, e := range r.Emitters {
		check("emitter", e.Name, e.Language, e.Emit != nil, "Emit")
	}
	return errors.Join(errs...)
}

// Formatter finds a formatter by name. The error lists the known ones.
func (r Registry) Formatter(name string) (Formatter, error) {
	var known []string
	for _, f := range r.Formatters {
		if f.Name == name {
			return f, nil
		}
		known = append(known, f.Name)
	}
	return Formatter{}, words.Unknown("format", name, known)
}

// Emitter finds an emitter by name and language; an empty language takes the
// first of that name. The error lists the known ones.
func (r Registry) Emitter(name, language string) (Emitter, error) {
	var names, languages []string
	for _, e := range r.Emitters {
		switch {
		case e.Name == name && (language == "" || e.Language == language):
			return e, nil
		case e.Name == name:
			languages = append(languages, e.Language)
		case !slices.Contains(names, e.Name):
			names = append(names, e.Name)
		}
	}
	if len(languages) > 0 {
		return Emitter{}, fmt.Errorf("%s tests: %w", name, words.Unknown("language", language, languages))
	}
	return Emitter{}, words.Unknown("type", name, names)
}
