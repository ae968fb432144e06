package webshop

import (
	"net/url"
	"slices"
	"strings"
)

// choices holds the options of each select field.
var choices = map[string][]string{
	"newsletter": {"Never", "Weekly", "Monthly"},
	"country":    {"Canada", "Ireland", "New Zealand"},
}

// form is what was submitted, and what is wrong with it. The zero value is a blank form.
type form struct {
	values url.Values
	errors map[string]string
}

type field struct {
	Name, Value, Error string
	Options            []option
}

type option struct {
	Name   string
	Chosen bool
}

func (v visit) form() form { return form{values: v.r.Form, errors: map[string]string{}} }

func (f form) text(name string) string { return strings.TrimSpace(f.values.Get(name)) }

func (f form) refused() bool { return len(f.errors) > 0 }

// check gives the field the message unless it is valid or has a message already.
func (f form) check(name string, valid bool, message string) {
	if !valid && f.errors[name] == "" {
		f.errors[name] = message
	}
}

func (f form) checkChoice(name, message string) {
	f.check(name, slices.Contains(choices[name], f.text(name)), message)
}

// Field is how a template reads a field.
func (f form) Field(name string) field {
	shown := field{Name: name, Value: f.text(name), Error: f.errors[name]}
	for _, choice := range choices[name] {
		shown.Options = append(shown.Options, option{Name: choice, Chosen: choice == shown.Value})
	}
	return shown
}
