package graphql

import "strings"

const indent = "  "

// query writes a document that calls a root field with a variable for each argument.
func query(field rootField, selected selection) string {
	var variables, arguments []string
	for _, argument := range field.Arguments {
		// A variable that may be left out lets the argument's own default apply.
		declared := *argument.Type
		declared.NonNull = declared.NonNull && argument.DefaultValue == nil
		variables = append(variables, "$"+argument.Name+": "+declared.String())
		arguments = append(arguments, argument.Name+": $"+argument.Name)
	}
	var document strings.Builder
	document.WriteString(withList("", string(field.kind)+" "+field.Name, variables) + " {\n")
	writeField(&document, indent, withList(indent, field.Name, arguments), selected.fields)
	document.WriteString("}")
	return document.String()
}

// withList puts a list in parentheses after a name, on one line where it fits.
func withList(margin, name string, entries []string) string {
	const width = 80
	if len(entries) == 0 {
		return name
	}
	if line := name + "(" + strings.Join(entries, ", ") + ")"; len(margin)+len(line) <= width {
		return line
	}
	lineBreak := "\n" + margin + indent
	return name + "(" + lineBreak + strings.Join(entries, lineBreak) + "\n" + margin + ")"
}

func writeField(document *strings.Builder, margin, head string, fields []selectedField) {
	document.WriteString(margin + head)
	switch {
	case len(fields) == 0:
	case len(fields) == 1 && len(fields[0].fields) == 0 && margin != indent:
		document.WriteString(" { " + fields[0].name + " }")
	default:
		document.WriteString(" {\n")
		for _, field := range fields {
			writeField(document, margin+indent, field.name, field.fields)
		}
		document.WriteString(margin + "}")
	}
	document.WriteString("\n")
}
