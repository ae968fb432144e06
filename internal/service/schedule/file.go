package schedule

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/testruns"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/internal/words"
)

const fileVersion = "1"

// File is a checked file of schedules. The zero value has none.
type File struct {
	Entries []Entry
}

// Entry is one suite that is run again and again.
type Entry struct {
	Name string
	// Owner is the caller who can read the runs.
	Owner string
	// Next gives the first time after the given one at which a run is due.
	Next    func(time.Time) time.Time
	Request testruns.Request
	// place is the file and the line, and places has that of each key.
	place  string
	places map[string]string
}

// Read reads a file of schedules, and the variables that it names. Each error has its line.
func Read(name string) (File, error) {
	content, err := bounded.Settings.ReadFile(name)
	if err != nil {
		return File{}, fmt.Errorf("read the schedules: %w", err)
	}
	text, isText := textenc.Decode(content)
	if !isText {
		return File{}, fmt.Errorf("%s: this is not text; write the schedules in YAML", name)
	}
	if err := bounded.DataYAML(text.Text); err != nil {
		return File{}, fmt.Errorf("%s: %w", name, err)
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text.Text))
	if err = decoder.Decode(&document); err == nil {
		err = decoder.Decode(&second)
	}
	if err == nil {
		return File{}, fmt.Errorf("%s:%d: a second YAML document begins; put all schedules in one list", name, second.Line)
	}
	if !errors.Is(err, io.EOF) {
		// The parser names no line where it is the first.
		cause, hasLine := strings.CutPrefix(strings.TrimPrefix(err.Error(), "yaml: "), "line ")
		if !hasLine {
			cause = "1: " + cause
		}
		return File{}, fmt.Errorf("%s:%s; check the YAML, and put a cron line in quotes", name, cause)
	}
	if len(document.Content) == 0 {
		return File{}, fmt.Errorf("%s:1: the file is empty; begin it with \"version: %s\"", name, fileVersion)
	}
	r := reader{name: name}
	file := r.file(document.Content[0])
	if err := errors.Join(r.errs...); err != nil {
		return File{}, err
	}
	return file, nil
}

// reader gathers all errors of a file.
type reader struct {
	name string
	errs []error
}

func (r *reader) placeOf(node *yaml.Node) string { return r.name + ":" + strconv.Itoa(node.Line) }

func (r *reader) fail(node *yaml.Node, format string, args ...any) {
	r.errs = append(r.errs, fmt.Errorf("%s: %s", r.placeOf(node), fmt.Sprintf(format, args...)))
}

// fields gives the values of a mapping by their keys.
func (r *reader) fields(node *yaml.Node, known []string) map[string]*yaml.Node {
	if node.Kind != yaml.MappingNode {
		r.fail(node, `expected lines of the form "key: value"`)
		return nil
	}
	fields := map[string]*yaml.Node{}
	for pair := range slices.Chunk(node.Content, 2) {
		switch key, value := pair[0], pair[1]; {
		case !slices.Contains(known, key.Value):
			r.fail(key, "%v", words.Unknown("key", key.Value, known))
		case fields[key.Value] != nil:
			r.fail(key, "%s is given twice; remove one", key.Value)
		case value.Alias != nil:
			fields[key.Value] = value.Alias
		default:
			fields[key.Value] = value
		}
	}
	return fields
}

func (r *reader) file(root *yaml.Node) (file File) {
	fields := r.fields(root, []string{"version", "schedules"})
	switch version, list := fields["version"], fields["schedules"]; {
	case fields == nil:
	case version == nil:
		r.fail(root, `the file has no version; begin it with "version: %s"`, fileVersion)
	case version.Value != fileVersion:
		r.errs = nil // A newer file may have other keys.
		r.fail(version, "the file has version %q, and this qagen reads version %s; upgrade qagen", version.Value, fileVersion)
	case list == nil || list.Tag == "!!null":
	case list.Kind != yaml.SequenceNode:
		r.fail(list, `schedules is a list; begin each entry with "- name:"`)
	default:
		for _, node := range list.Content {
			entry := r.entry(node)
			if at := slices.IndexFunc(file.Entries, func(e Entry) bool { return e.Name == entry.Name }); at >= 0 && entry.Name != "" {
				r.fail(node, "the name %q is also at %s; give each schedule its own", entry.Name, file.Entries[at].place)
			}
			file.Entries = append(file.Entries, entry)
		}
	}
	return file
}

func (r *reader) entry(node *yaml.Node) Entry {
	entry := Entry{place: r.placeOf(node), places: map[string]string{}, Request: testruns.Request{Heal: true}}
	var when timing
	request := &entry.Request
	setters := map[string]func(string) error{
		"name": text(&entry.Name), "owner": caller(&entry.Owner),
		"cron": when.setCron, "every": when.setInterval, "timezone": when.setZone,
		"path": text(&request.Path), "repository": text(&request.Repository), "ref": text(&request.Ref), "job": text(&request.Job),
		"base-url": text(&request.BaseURL), "environment": text(&request.Environment), "tags": text(&request.Tags), "grep": text(&request.Grep),
		"token-variable": variable(&request.Token), "other-token-variable": variable(&request.OtherToken),
		"repeat": number(&request.Repeat), "allow-writes": truth(&request.AllowWrites), "heal": truth(&request.Heal),
	}
	before := len(r.errs)
	fields := r.fields(node, slices.Sorted(maps.Keys(setters)))
	for _, key := range slices.SortedFunc(maps.Keys(fields), func(a, b string) int { return fields[a].Line - fields[b].Line }) {
		entry.places[key] = r.placeOf(fields[key])
		if value := fields[key]; value.Kind != yaml.ScalarNode || value.Value == "" {
			r.fail(value, "%s needs a single value", key)
		} else if err := setters[key](value.Value); err != nil {
			r.fail(value, "%s: %v", key, err)
		}
	}
	if len(r.errs) > before {
		return entry
	}
	for _, key := range []string{"name", "owner", "base-url"} {
		if fields[key] == nil {
			r.fail(node, "the schedule has no %s; add one", key)
		}
	}
	var err error
	if entry.Next, err = when.next(); err != nil {
		r.fail(node, "%v", err)
	}
	return entry
}

func text(target *string) func(string) error {
	return func(value string) error {
		*target = value
		return nil
	}
}

func caller(target *string) func(string) error {
	return func(id string) error {
		kind, name, _ := strings.Cut(id, ":")
		if *target = id; id != service.Local().ID && (name == "" || kind != "key" && kind != "jwt") {
			return errors.New("it must be a caller who can then read the runs: key:NAME, jwt:ISSUER#SUBJECT, or local for a service without auth")
		}
		return nil
	}
}

func variable(target *string) func(string) error {
	return func(name string) error {
		if *target = os.Getenv(name); *target == "" {
			// The text may be the secret itself, so it is not repeated.
			return errors.New("no variable of that name is set; give a name such as SHOP_TOKEN, and set it for the service")
		}
		return nil
	}
}

func number(target *int) func(string) error {
	return func(value string) (err error) {
		if *target, err = strconv.Atoi(value); err != nil {
			return errors.New("it must be a whole number")
		}
		return nil
	}
}

func truth(target *bool) func(string) error {
	return func(value string) (err error) {
		if *target, err = strconv.ParseBool(value); err != nil {
			return errors.New("it must be true or false")
		}
		return nil
	}
}
