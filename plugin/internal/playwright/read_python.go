package playwright

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/parse"
)

func (python) readPage(file string, source []byte) ([]*class, *parse.Diagnostic) {
	r := newReader(lexer.Python, source)
	if !isImportable(file) {
		r.fail(1, "its path is no name that Python can import")
	}
	for i := 0; i < len(r.tokens); i = r.blockEnd(i) + 1 {
		if !r.at(i).Is("class") {
			continue
		}
		name := r.at(i + 1).Text
		for i < len(r.tokens) && r.at(i).Kind != lexer.Newline {
			i++
		}
		if r.at(i+1).Kind == lexer.Indent {
			r.pythonClass(&class{name: name}, i+1, r.blockEnd(i+1))
		}
	}
	return r.result()
}

// blockEnd gives the index of the Dedent for an Indent at i, and else i.
func (r *reader) blockEnd(i int) int {
	for depth := 0; i < len(r.tokens); i++ {
		if depth += map[lexer.Kind]int{lexer.Indent: 1, lexer.Dedent: -1}[r.tokens[i].Kind]; depth <= 0 {
			break
		}
	}
	return i
}

func (r *reader) pythonClass(c *class, open, end int) {
	_, c.indent, _ = r.lineStart(r.at(open + 1))
	c.end, r.classes = r.pythonEnd(end), append(r.classes, c)
	for i := open + 1; i < end; i = r.blockEnd(i) + 1 {
		def := r.afterDecorators(i)
		if r.above[i] == nil || !r.at(def).Is("def") || !r.at(def+2).Is("(") {
			continue
		}
		r.addMethod(c, r.take(i), def+1)
		body := def
		for body < end && r.at(body).Kind != lexer.Newline {
			body++
		}
		r.noteUnwritten(def, r.blockEnd(body+1))
		last := r.blockEnd(body + 1)
		for last > def && slices.Contains([]lexer.Kind{0, lexer.Dedent, lexer.Newline}, r.at(last).Kind) {
			last--
		}
		r.notePlace(i, body+1, last+1, last)
	}
}

// pythonEnd gives the offset after the last line of a block, and after the indented comments that follow it.
func (r *reader) pythonEnd(dedent int) int {
	last := r.at(dedent)
	for i := dedent; i >= 0 && slices.Contains([]lexer.Kind{0, lexer.Dedent, lexer.Newline}, last.Kind); i-- {
		last = r.at(i)
	}
	offset := last.Offset + len(last.Text)
	end, isFirst := offset, true
	for text := range strings.Lines(string(r.source[offset:])) {
		offset += len(text)
		switch trimmed := strings.TrimSpace(text); {
		case isFirst || strings.HasPrefix(trimmed, "#") && text[0] != '#':
			end, isFirst = offset, false
		case trimmed != "":
			return end
		}
	}
	return end
}

// importLiteral gives the import of typing.Literal, unless a file has it.
func importLiteral(source []byte) []insertion {
	r := newReader(lexer.Python, source)
	first := -1
	for i := 0; i < len(r.tokens); i = r.blockEnd(i) + 1 {
		if r.at(i).Is("Literal") && r.at(i-1).Is("import", ",", "(") {
			return nil
		}
		opensLine := i == 0 || r.at(i-1).Kind == lexer.Newline || r.at(i-1).Kind == lexer.Dedent
		if first < 0 && opensLine && r.at(i).Is("from", "import", "class", "@") && !r.at(i+1).Is("__future__") {
			first = i
		}
	}
	return []insertion{{at: r.at(first).Offset, text: literalImport + "\n"}}
}
