package script

import (
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/plugin/codegen"
)

func (w *Writer) value(v Value) string {
	sample := w.self() + ".sample."
	switch v.Form {
	case Cycled:
		return sample + "text(" + w.number(v.Text) + ", " + w.Language.Quote(v.Seed) + ")"
	case Repeated:
		seed, count := w.text(v.Seed), w.number(v.Text)
		repeated := w.either(seed+".repeat("+count+")", seed+" * "+count)
		if v.Prefix != "" {
			return w.Language.Quote(v.Prefix) + " + " + repeated
		}
		return repeated
	case NewName:
		return sample + w.either("newName(", "new_name(") + w.number(v.Text) + ")"
	case NewEmailOf:
		return sample + w.either("newEmailOfLength(", "new_email_of_length(") + w.number(v.Text) + ")"
	case NewEmail:
		return sample + w.either("newEmail(", "new_email(") + w.text(v.Text) + ")"
	case Day:
		return sample + "day(" + w.number(v.Text) + ")"
	case SameAs:
		return w.either("await "+w.target(v.Of)+".inputValue()", w.target(v.Of)+".input_value()")
	case Beside, Below:
		return sample + string(v.Form) + "(" + w.Table + ", " + w.Language.Quote(v.Text) + ")"
	case DocString:
		return w.DocString
	default:
		return w.text(v.Text)
	}
}

// number gives the parameter that holds a whole number, or else its literal.
func (w *Writer) number(text string) string {
	if at := w.paramFor(func(p Param) bool { return p.Argument == text && p.IsNumber }); at >= 0 {
		return w.use(at)
	}
	number, _ := strconv.Atoi(text) // What is no number must not become code.
	return strconv.Itoa(number)
}

// paramFor prefers a parameter that is still unused, since two may hold the same argument.
func (w *Writer) paramFor(fits func(Param) bool) int {
	if at := slices.IndexFunc(w.Params, func(p Param) bool { return fits(p) && !w.used[p.Name] }); at >= 0 {
		return at
	}
	return slices.IndexFunc(w.Params, fits)
}

func (w *Writer) use(at int) string {
	if w.used == nil {
		w.used = map[string]bool{}
	}
	w.used[w.Params[at].Name] = true
	return w.Params[at].Name
}

var figure = lazy.Regexp(`\d+(?:[.,]\d+)*`)

// text gives an expression for a text: the parameter that holds it, a template around a number, or a literal.
func (w *Writer) text(text string) string {
	if at := w.paramFor(func(p Param) bool { return p.Argument == text }); at >= 0 {
		if w.Params[at].IsNumber {
			return w.either("String(", "str(") + w.use(at) + ")"
		}
		return w.use(at)
	}
	for _, span := range figure.FindAllStringIndex(text, -1) {
		if at := w.paramFor(func(p Param) bool { return p.Argument == text[span[0]:span[1]] }); at >= 0 {
			return w.template(text[:span[0]], w.use(at), text[span[1]:])
		}
	}
	return w.Language.Quote(text)
}

var (
	doubledBraces   = strings.NewReplacer("{", "{{", "}", "}}")
	templateEscapes = strings.NewReplacer("`", "\\`", "${", `\${`)
)

func (w *Writer) template(before, variable, after string) string {
	if w.Language == codegen.Python {
		return "f" + w.Language.Quote(doubledBraces.Replace(before)+"{"+variable+"}"+doubledBraces.Replace(after))
	}
	inner := func(text string) string {
		quoted := w.Language.Quote(text)
		return templateEscapes.Replace(quoted[1 : len(quoted)-1])
	}
	return "`" + inner(before) + "${" + variable + "}" + inner(after) + "`"
}

// In gives the cell of a table that a value of the form Beside or Below stands for.
func (v Value) In(table [][]string) string {
	if v.Form == Below && len(table) < 2 || len(table) == 0 {
		return ""
	}
	if at := slices.Index(table[0], v.Text); v.Form == Below && at >= 0 && at < len(table[1]) {
		return table[1][at]
	}
	for _, row := range table {
		if len(row) == 2 && row[0] == v.Text {
			return row[1]
		}
	}
	return ""
}
