package story

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/extract"
	"github.com/qagen/qagen/internal/fieldtext"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/words"
)

var mainKeys = []string{"story", "criteria", "context", "id", "title", "priority"}

// synonyms go from a key, in lower case and without separators, to its main form.
var synonyms = map[string]string{
	"userstory": "story", "narrative": "story", "userstories": "stories", "requirements": "stories",
	"acceptancecriteria": "criteria", "acceptance": "criteria", "scenarios": "criteria", "ac": "criteria",
	"background": "context", "notes": "context", "key": "id", "storyid": "id", "summary": "title", "name": "title", "scenario": "title",
	"as": "role", "asa": "role", "want": "goal", "iwant": "goal", "sothat": "benefit", "criterion": "text",
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func (f field) name() string {
	name := strings.ToLower(separators.Replace(f.key))
	return cmp.Or(synonyms[name], name)
}

// get gives the first of a key and its synonyms that is filled, and an empty scalar for a missing key.
func (v *value) get(name string) *value {
	found := &value{}
	for _, f := range v.fields {
		if f.name() == name && found.empty() {
			found = f.value
		}
	}
	return found
}

func (v *value) empty() bool { return v.text == "" && len(v.items)+len(v.fields) == 0 }

func isStory(v *value) bool {
	return !v.get("story").empty() || !v.get("criteria").empty() || v.get("role").text != "" && v.get("goal").text != ""
}

// isSurelyStory tells a story from data that only shares a key with one.
func isSurelyStory(v *value) bool {
	criteria := v.get("criteria")
	return !v.get("story").empty() && !criteria.empty() || extract.Demands(storyText(v)) && isStory(v) ||
		slices.ContainsFunc(criteria.items, func(item *value) bool { return extract.Demands(item.text) }) ||
		slices.ContainsFunc(v.fields, func(f field) bool {
			return strings.EqualFold(separators.Replace(f.key), "acceptancecriteria") && !f.empty() && f.kind != mapping
		})
}

// storyText also puts together a story that is given in its three parts.
func storyText(v *value) string {
	if story := v.get("story"); story.kind == mapping {
		v = story
	} else if story.text != "" {
		return story.text
	}
	role, goal := v.get("role").text, v.get("goal").text
	if role == "" || goal == "" {
		return cmp.Or(v.get("text").text, v.get("description").text)
	}
	if first, _, _ := strings.Cut(strings.ToLower(role), " "); first != "a" && first != "an" && first != "the" {
		if role = "a " + role; strings.ContainsAny(first[:min(len(first), 1)], "aeio") {
			role = "an" + role[1:]
		}
	}
	text := "As " + role + ", I want " + goal
	if benefit := v.get("benefit").text; benefit != "" {
		text += " so that " + benefit
	}
	return text
}

type builder struct {
	title string
	// unknown holds the first line of each key that was not read.
	unknown map[string]int
	err     error
}

// candidates gives the values that stand where stories would.
func (b *builder) candidates(roots []*value) []*value {
	var found []*value
	for _, root := range roots {
		switch list, inner := root.get("stories"), root.get("story"); {
		case list.kind == sequence && !isStory(root):
			b.title = cmp.Or(b.title, root.get("title").text)
			b.noteUnknown(root, "stories", "title")
			found = append(found, list.items...)
		case root.kind == sequence:
			found = append(found, root.items...)
		case len(root.fields) == 1 && !inner.get("criteria").empty():
			found = append(found, inner)
		default:
			found = append(found, root)
		}
	}
	return found
}

// repeatable are the keys of which every synonym is read, and not only the first.
var repeatable = append([]string{"context", "description", "criteria"}, stepKeys...)

func (b *builder) noteUnknown(v *value, known ...string) {
	filled := map[string]bool{}
	for _, f := range v.fields {
		if b.unknown == nil || f.empty() {
			continue
		}
		name := f.name()
		if b.unknown[f.key] == 0 && (!slices.Contains(known, name) || filled[name] && !slices.Contains(repeatable, name)) {
			b.unknown[f.key] = f.line
		}
		filled[name] = true
	}
}

// noteUnreadOfStory expects the parts of a story under "story" or, without that key, in its place.
func (b *builder) noteUnreadOfStory(v *value) {
	parts := []string{"role", "goal", "benefit", "description", "text"}
	if story := v.get("story"); story.text != "" || story.kind == mapping {
		b.noteUnknown(story, parts...)
		parts = []string{"description"}
	}
	b.noteUnknown(v, slices.Concat(parts, mainKeys)...)
}

func (b *builder) fail(line int, message string) {
	b.err = cmp.Or(b.err, fmt.Errorf("line %d: %s", line, message))
}

// tree gives each story as a table of one row, in which every part has its place
// whatever its words: as a heading, the title "Notes" would be read as an aside.
func (b *builder) tree(roots []*value) (blocks.Document, error) {
	// With a column named, the extractor takes the others at their word.
	tree := blocks.Document{Columns: blocks.Columns{ID: "id"}}
	for _, v := range b.candidates(roots) {
		if v.kind == scalar && v.text != "" {
			v = &value{kind: mapping, line: v.line, fields: []field{{"story", v.line, v}}}
		}
		b.noteUnreadOfStory(v)
		if storyText(v) == "" && v.get("criteria").empty() {
			b.fail(v.line, "this entry is no story; "+form)
			continue
		}
		at := blocks.Position{Line: v.line}
		header, row := blocks.Row{Position: at}, blocks.Row{Position: at}
		add := func(name string, content ...blocks.Block) {
			header.Cells = append(header.Cells, blocks.Cell{Blocks: []blocks.Block{blocks.PlainParagraph(name, at)}})
			row.Cells = append(row.Cells, blocks.Cell{Blocks: content})
		}
		for _, name := range []string{"id", "title", "priority"} {
			if v.get(name).kind != scalar {
				b.fail(v.get(name).line, fmt.Sprintf("%q must be a plain value", name))
			}
			add(name, blocks.PlainParagraph(v.get(name).text, at))
		}
		add("user story", b.body(v)...)
		add("context", b.context(v)...)
		add("acceptance criteria", b.criteria(v)...)
		tree.Blocks = append(tree.Blocks, blocks.Block{Kind: blocks.Table, Position: at, Rows: []blocks.Row{header, row}})
	}
	tree.Title = b.title
	return tree, b.err
}

func (b *builder) body(v *value) []blocks.Block {
	story, text := v.get("story"), storyText(v)
	content := b.prose(&value{text: text, line: cmp.Or(story.line, v.line), literal: story.literal})
	if story.kind == sequence {
		content = b.prose(story)
	}
	return content
}

func (b *builder) context(v *value) []blocks.Block {
	var content []blocks.Block
	story := storyText(v)
	for _, f := range v.fields {
		if name := f.name(); name == "context" || name == "description" && f.text != story {
			content = append(content, b.prose(f.value)...)
		}
	}
	return content
}

// prose gives any value as text, a mapping as "key: value".
func (b *builder) prose(v *value) []blocks.Block {
	content, err := fieldtext.Field{Text: v.text, At: blocks.Position{Line: v.line}, SpansLines: v.literal}.Blocks()
	if err != nil {
		b.err = cmp.Or(b.err, intake.TooLarge(fmt.Errorf("line %d: %w", v.line, err)))
	}
	for _, item := range v.items {
		content = append(content, b.prose(item)...)
	}
	for _, f := range v.fields {
		content = append(content, b.prose(&value{text: f.key + ": " + f.text, line: f.line})...)
		if f.kind != scalar {
			content = append(content, b.list(f.value, b.prose)...)
		}
	}
	return content
}

// list gives an item for each entry of a sequence or a mapping.
func (b *builder) list(v *value, read func(*value) []blocks.Block) []blocks.Block {
	entries := v.items
	for _, f := range v.fields {
		entries = append(entries, &value{kind: mapping, line: f.line, fields: []field{f}})
	}
	list := blocks.Block{Kind: blocks.List, Position: blocks.Position{Line: v.line}}
	for _, entry := range entries {
		list.Items = append(list.Items, blocks.Item{Position: blocks.Position{Line: entry.line}, Blocks: read(entry)})
	}
	return []blocks.Block{list}
}

func (b *builder) criteria(story *value) []blocks.Block {
	var content []blocks.Block
	for _, f := range story.fields {
		switch {
		case f.name() != "criteria":
		case f.kind == scalar || !f.get("then").empty():
			content = append(content, b.criterion(f.value)...)
		default:
			list := b.list(f.value, b.criterion)
			for i := range list[0].Items {
				list[0].Items[i].Marker = fmt.Sprintf("%d.", i+1)
			}
			content = append(content, list...)
		}
	}
	return content
}

var stepKeys = []string{"given", "when", "then", "and", "but"}

// criterion reads a text, {id, text} or {id, title, given, when, then}. Any other
// mapping is a sentence with a colon in it that YAML took apart.
func (b *builder) criterion(v *value) []blocks.Block {
	text := cmp.Or(v.get("text").text, v.get("description").text)
	var steps []string
	for _, f := range v.fields {
		if name := f.name(); slices.Contains(stepKeys, name) {
			keyword := strings.ToUpper(name[:1]) + name[1:]
			for _, step := range slices.Concat([]*value{f.value}, f.items) {
				if step.kind == mapping {
					b.fail(step.line, `a step must be a text; put one that holds ": " in quotes`)
				} else if step.text != "" {
					steps, keyword = append(steps, keyword+" "+words.OneLine(step.text)), "And"
				}
			}
		}
	}
	if len(steps) > 0 {
		text = strings.Join(steps, "\n")
	}
	if text = cmp.Or(text, v.get("title").text); text == "" {
		return b.prose(v)
	}
	// Steps may have a title. Without steps, only the first of these that is given is read.
	read := "title"
	for _, name := range []string{"text", "description"} {
		if len(steps) == 0 && v.get(name).text != "" {
			read = name
			break
		}
	}
	b.noteUnknown(v, append([]string{"id", read}, stepKeys...)...)
	label := v.get("id").text
	if title := v.get("title").text; len(steps) > 0 && title != "" {
		text = "Scenario: " + title + "\n" + text
	}
	if strings.Trim(label, "0123456789.") != "" {
		text = label + ": " + text
	}
	return b.prose(&value{text: text, line: v.line})
}
