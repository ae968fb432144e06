package playwright

import (
	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/parse"
)

func (typeScript) readPage(_ string, source []byte) ([]*class, *parse.Diagnostic) {
	r := newReader(lexer.JavaScript, source)
	for i := 0; i < len(r.tokens); i = r.closing(i) + 1 {
		if !r.at(i).Is("export") || !r.at(i+1).Is("class") {
			continue
		}
		c := &class{name: r.at(i + 2).Text}
		for angles := 0; i < len(r.tokens) && (angles > 0 || !r.at(i).Is("{")); i = r.closing(i) + 1 {
			angles += map[string]int{"<": 1, ">": -1}[r.at(i).Text]
		}
		if end := r.closing(i); end < len(r.tokens) {
			r.typeScriptClass(c, i, end)
		}
	}
	return r.result()
}

func (r *reader) typeScriptClass(c *class, open, end int) {
	c.end, r.classes = r.at(end).Offset, append(r.classes, c)
	if offset, _, isFirst := r.lineStart(r.at(end)); isFirst {
		c.end = offset
	}
	if _, indent, isFirst := r.lineStart(r.at(open + 1)); isFirst && open+1 < end {
		c.indent = indent
	}
	for i := open + 1; i < end; i = r.closing(i) + 1 {
		if r.above[i] == nil {
			continue
		}
		name := r.afterDecorators(i)
		for r.at(name).Is("public", "override", "async") && r.at(name+1).Kind == lexer.Name {
			name++
		}
		if r.at(name).Kind != lexer.Name || !r.at(name+1).Is("(") {
			continue
		}
		r.addMethod(c, r.take(i), name)
		body := name
		for body < end && !r.at(body).Is("{") {
			body = r.closing(body) + 1
		}
		r.noteUnwritten(body, r.closing(body))
		r.notePlace(i, body, r.closing(body), r.closing(body))
	}
}
