package unit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/plugin/codegen"
)

// adapter is a function that calls the user's code for one table. It takes and returns only
// built-in types, so it compiles whatever becomes of the table. The "qagen:" lines of its
// comment say what it was written for, and are all that ties it to a table.
type adapter struct {
	name, file string
	shape
	criterion, requirement, title string
	// unwritten is true while its body is the line that skips, and fresh until it is in a file.
	unwritten, fresh bool
}

var (
	markerLine   = lazy.Regexp(`^(?://|#)\s*qagen:(rule|of|given|takes|gives) (.*)$`)
	markedColumn = lazy.Regexp(`^(.*)\((text|integer|number|boolean)(?: in (.+))?\)$`)
)

// readAdapter gives nil for a function whose comment does not make it an adapter.
func readAdapter(name, file string, comment []string) *adapter {
	a := &adapter{name: name, file: file}
	for _, line := range comment {
		found := markerLine.FindStringSubmatch(strings.TrimSpace(line))
		if found == nil {
			continue
		}
		switch text := strings.TrimSpace(found[2]); found[1] {
		case "rule":
			a.criterion, a.rule, _ = strings.Cut(text, " ")
		case "of":
			a.requirement, a.title, _ = strings.Cut(text, " ")
		case "given":
			a.given = text
		case "takes":
			a.inputs = readColumns(text)
		case "gives":
			a.outputs = readColumns(text)
		}
	}
	if len(a.inputs) == 0 || len(a.outputs) == 0 {
		return nil
	}
	return a
}

func readColumns(list string) []*column {
	var columns []*column
	for text := range strings.SplitSeq(list, ";") {
		found := markedColumn.FindStringSubmatch(strings.TrimSpace(text))
		if found == nil {
			return nil
		}
		columns = append(columns, &column{name: strings.TrimSpace(found[1]), kind: kind(found[2]), unit: found[3]})
	}
	return columns
}

func markColumns(columns []*column) string {
	plain := strings.NewReplacer(";", ",", "(", "[", ")", "]")
	texts := make([]string, len(columns))
	for i, c := range columns {
		texts[i] = plain.Replace(c.name) + " (" + strings.TrimSuffix(string(c.kind)+" in "+plain.Replace(c.unit), " in ") + ")"
	}
	return strings.Join(texts, "; ")
}

// newAdapter names an adapter after what it tells.
func newAdapter(t *table, names *codegen.Names, style codegen.Style, file string) *adapter {
	return &adapter{name: names.New(style, outcomeName(t)), file: file, criterion: t.criterion.ID, unwritten: true, fresh: true}
}

// adapterComment says what the adapter of a table must do, and ends in the lines that [readAdapter] reads.
func adapterComment(t *table, language codegen.Language, parameters []string) string {
	task := fmt.Sprintf("%s gives one row of %s to the code, from a fresh start and with all else valid.", t.adapter.name, t.criterion.ID)
	var results []string
	for _, c := range t.outputs {
		switch {
		case c.isAccepted():
			results = append(results, "whether that is accepted")
		case c.kind == truthKind:
			results = append(results, "whether this holds: "+c.name)
		case t.isTransition():
			results = append(results, "the state after the event, also where the event is refused: "+t.listing(c))
		default:
			results = append(results, strings.TrimSuffix("the "+c.name+" in "+c.unit, " in ")+strings.TrimSuffix(": "+t.listing(c), ": "))
		}
	}
	lines := []string{task + " It returns " + strings.Join(results, "; then ") + "."}
	for i, c := range t.inputs {
		if listing := t.listing(c); c.described {
			lines = append(lines, "The words in "+parameters[i]+" describe what to set up: "+listing+".")
		} else if listing != "" {
			lines = append(lines, "So far, "+parameters[i]+" is one of "+listing+".")
		}
	}
	opening := language.Comment("")
	var comment strings.Builder
	for _, line := range lines {
		comment.WriteString(wrapped(language, line, ""))
	}
	comment.WriteString(opening + "\n")
	for _, marker := range [][2]string{
		{"rule", t.criterion.ID + " " + t.rule}, {"of", t.requirement.ID + " " + t.requirement.Title}, {"given", t.given},
		{"takes", markColumns(t.inputs)}, {"gives", markColumns(t.outputs)},
	} {
		if marker[1] != "" { // The word in front keeps Comment from quoting a text that opens like a directive.
			comment.WriteString(opening + " qagen:" + strings.TrimPrefix(language.Comment(marker[0]+" "+marker[1]), opening+" ") + "\n")
		}
	}
	return comment.String()
}

// listing quotes the values of a column of names.
func (t *table) listing(c *column) string {
	if !c.listed {
		return ""
	}
	var texts []string
	for _, v := range t.distinct(c) {
		texts = append(texts, `"`+v.text()+`"`)
	}
	return some(texts)
}

// wrapped gives a comment in lines that each end in a line feed.
func wrapped(language codegen.Language, text, indent string) string {
	const width = 100
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	var comment strings.Builder
	for _, line := range lines {
		comment.WriteString(indent + language.Comment(line) + "\n")
	}
	return comment.String()
}

// identifiers gives the names of a table's inputs, then those of its expected outputs.
func identifiers(t *table, names *codegen.Names, style codegen.Style) map[*column]string {
	given := map[*column]string{}
	for _, c := range t.inputs {
		given[c] = names.New(style, cmp.Or(brief(c.name), c.name))
	}
	for _, c := range t.outputs {
		if c.kind == truthKind && !c.isAccepted() && len(t.outputs) == 1 {
			given[c] = names.New(style, "want") // The adapter's name says what.
		} else {
			given[c] = names.New(style, "want "+brief(c.name))
		}
	}
	return given
}

// each maps a list.
func each[T any](list []T, text func(T) string) []string {
	texts := make([]string, len(list))
	for i, item := range list {
		texts[i] = text(item)
	}
	return texts
}

func joined[T any](list []T, text func(T) string) string { return strings.Join(each(list, text), ", ") }

// textExpression writes a long run of one character as a repetition.
func textExpression(v value, language codegen.Language, repeat func(literal string, count int) string) string {
	if v.count < 3 {
		return language.Quote(v.text())
	}
	parts := []string{language.Quote(v.head), repeat(language.Quote(v.fill), v.count), language.Quote(v.tail)}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == language.Quote("") }), " + ")
}

// appended adds text to a file, in the line ends that the file has.
func appended(content []byte, text string) []byte {
	if len(content) > 0 && content[len(content)-1] != '\n' && text != "" {
		text = "\n" + text
	}
	return slices.Concat(content, []byte(inLineEndsOf(content, text)))
}

func inLineEndsOf(content []byte, text string) string {
	if strings.Contains(string(content), "\r\n") {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

const (
	controlFails = "a valid case fails, so false proves nothing"
	doubtfulRow  = "This value may also break another rule of its field."
)
