package store

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/likeness"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/scenario/results"
)

// Case is a test case, with where it lives and how it fared.
type Case struct {
	Project string `json:"project"`
	scenario.Case
	// File is the slash-separated path of its feature within the project. It may be empty.
	File string `json:"file,omitempty"`
	// Document is the key of the document that its feature was generated from. It may be empty.
	Document string `json:"document,omitempty"`
	// Fate is saved as Kept where it is empty.
	Fate Fate `json:"fate"`
	// Caught is true once it has failed in a run.
	Caught bool `json:"caught,omitempty"`
}

// Fate is what people did with a case. Kept, Edited and Own answer to the authors Generated, Changed and Own of package suite.
type Fate string

// The fates.
const (
	// Kept stands as it was generated.
	Kept Fate = "kept"
	// Edited was generated, and then changed by a person.
	Edited Fate = "edited"
	// Own was written by a person.
	Own Fate = "own"
	// Deleted was removed by a person.
	Deleted Fate = "deleted"
)

// Fates lists all fates.
func Fates() []Fate { return []Fate{Kept, Edited, Own, Deleted} }

// Pattern is advice on how to test a kind of thing, with steps as a model.
type Pattern struct {
	Project string          `json:"project"`
	Name    string          `json:"name"`
	Advice  string          `json:"advice,omitempty"`
	Steps   []scenario.Step `json:"steps,omitempty"`
	Tags    []string        `json:"tags,omitempty"`
}

// Run is the outcome of running a folder of features.
type Run struct {
	Project string `json:"project"`
	// ID is the run's in the store. It hides that of the embedded run, which is not saved.
	ID string `json:"id"`
	// Dir is the slash-separated path of that folder within the project.
	Dir string `json:"dir,omitempty"`
	results.Run
}

// Item is what a store holds.
type Item interface {
	Case | Pattern | Run
	identity() (kind, project, id string)
	entry() (entry, error)
}

// entry is all by which an item is found, and the item as it is saved.
type entry struct {
	body   string
	labels []string
	title  string
	// prose is searched by words and by meaning, and details by words alone.
	prose, details []string
}

func (c Case) identity() (kind, project, id string)    { return "case", c.Project, c.ID }
func (p Pattern) identity() (kind, project, id string) { return "pattern", p.Project, p.Name }
func (r Run) identity() (kind, project, id string)     { return "run", r.Project, r.ID }

func (c Case) entry() (entry, error) {
	c.Fate = cmp.Or(c.Fate, Kept)
	if err := words.OneOf("fate", c.Fate, Fates()...); err != nil {
		return entry{}, err
	}
	e := entryOf(c.Title, c.AllSteps(), c.Tags)
	e.details = append(e.details, c.Description)
	e.labels = slices.Concat(e.labels, pathLabels(c.File), Filter{Fate: c.Fate, Caught: c.Caught, Requirement: c.Requirement}.labels())
	if c.Document != "" {
		e.labels = append(e.labels, documentLabel(c.Document))
	}
	if c.Fate != Deleted { // Nothing duplicates a test that is gone.
		marks := twinMarksOf(c.Case)
		e.labels = append(e.labels, marks.values, marks.wording)
	}
	return withBody(e, c)
}

func (p Pattern) entry() (entry, error) {
	e := entryOf(p.Name, p.Steps, p.Tags)
	e.prose = append(e.prose, p.Advice)
	return withBody(e, p)
}

func (r Run) entry() (entry, error) { return withBody(entry{labels: pathLabels(r.Dir)}, r) }

func entryOf(title string, steps []scenario.Step, tags []string) entry {
	e := entry{title: title, details: slices.Clone(tags)}
	for _, tag := range tags {
		e.labels = append(e.labels, Filter{Tag: tag}.labels()...)
	}
	for _, step := range steps {
		e.prose = append(e.prose, step.Text)
		e.details = append(e.details, cmp.Or(step.DocString, &parse.DocString{}).Content)
		e.details = append(e.details, slices.Concat(step.Table...)...)
	}
	return e
}

// Filter selects the items that meet all of its fields. The zero value selects all.
// A field that a kind of item lacks selects none of them.
type Filter struct {
	Project string
	// Path is the File of a case or the Dir of a run, or a folder above it.
	Path        string
	Tag         string
	Requirement string
	Fate        Fate
	// Caught selects only the cases that have caught a failure.
	Caught bool
}

func (f Filter) labels() []string {
	var labels []string
	add := func(name, value string) {
		if value != "" {
			labels = append(labels, label(name, value))
		}
	}
	add("project", f.Project)
	add("tag", strings.TrimPrefix(f.Tag, "@"))
	add("requirement", f.Requirement)
	add("fate", string(f.Fate))
	if clean := path.Clean(f.Path); clean != "." {
		add("path", clean)
	}
	if f.Caught {
		add("caught", "yes")
	}
	return labels
}

func pathLabels(name string) []string {
	var labels []string
	for name = path.Clean(name); name != "." && name != "/"; name = path.Dir(name) {
		labels = append(labels, label("path", name))
	}
	return labels
}

func documentLabel(key string) string { return label("document", key) }

// twinMarks are what the duplicates of a case are looked up by.
type twinMarks struct {
	// values is a label of the cases that have the same numbers and quotations, which are the only
	// ones that can duplicate each other. Wording is one of those that also have the same words.
	values, wording string
	// words are those of the steps, without numbers, which have several spellings and count among the values.
	words []string
}

func twinMarksOf(c scenario.Case) twinMarks {
	values := likeness.Values(c)
	words := wordsOf(strings.Join(entryOf("", c.AllSteps(), nil).prose, "\n"), false)
	words = slices.DeleteFunc(words, func(word string) bool { return strings.Trim(word, "0123456789") == "" })
	return twinMarks{label("values", values), label("wording", values+"\n"+strings.Join(slices.Sorted(slices.Values(words)), " ")), words}
}
