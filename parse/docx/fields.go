package docx

import (
	"strings"

	"github.com/qagen/qagen/internal/office"
)

// instructionStart is enough of an instruction to hold its name.
const instructionStart = 40

// field is a computed text. Its instruction comes first, and then its last result.
type field struct {
	instruction string
	// skipped is true where the result is an index, or lies inside one.
	inResult, skipped bool
}

func (r *reader) fieldMark(kind string) {
	switch last := len(r.fields) - 1; {
	case kind == "begin":
		r.fields = append(r.fields, field{skipped: r.insideField()})
	case kind == "separate" && last >= 0:
		f := &r.fields[last]
		f.inResult, f.skipped = true, f.skipped || isIndex(f.instruction)
	case kind == "end" && last >= 0:
		r.fields = r.fields[:last]
	}
}

// insideField is true for text that belongs to an instruction or an index. Where
// a field never ends, that would be the rest of the document, so none is skipped.
func (r *reader) insideField() bool {
	last := len(r.fields) - 1
	return r.fieldsClose && last >= 0 && (r.fields[last].skipped || !r.fields[last].inResult)
}

func isIndex(instruction string) bool {
	name, _, _ := strings.Cut(strings.TrimSpace(instruction), " ")
	return name == "TOC" || name == "INDEX" || name == "TOA"
}

// openFields counts the fields that begin and do not end, in the accepted text.
func openFields(parent *office.Element) int {
	open := 0
	for _, child := range new(reader).shown(parent) {
		switch child.Attr("fldCharType") {
		case "begin":
			open++
		case "end":
			open--
		}
		open += openFields(child)
	}
	return open
}
