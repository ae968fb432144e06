package playwright

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/plugin/codegen"
)

const ts = codegen.TypeScript

type typeScript struct{}

func (typeScript) language() codegen.Language { return ts }

func (typeScript) paths(document, requirement string) (spec, page string) {
	return path.Join(root, document, requirement+".spec.ts"), path.Join(root, document, pagesFolder, requirement+".page.ts")
}

func (typeScript) specPattern() string { return "*.spec.ts" }

func (typeScript) setup() (fixed, editable []string) {
	return []string{"support.ts"}, []string{"fixtures.ts", "playwright.config.ts"}
}

func (typeScript) packageFiles(string) []string { return nil }

func (typeScript) newPage(name, title string) string {
	return "import { expect } from '@playwright/test';\nimport { PageObject } from '../../support.js';\n\n" +
		pageComment(ts, title) + "export class " + name + " extends PageObject {\n}\n"
}

func pageComment(language codegen.Language, title string) string {
	return language.Comment(headingStart+title) + "\n" +
		language.Comment("This file is yours. Keep each Step comment above its method: qagen finds it by that.") + "\n"
}

func (typeScript) writeMethod(m stub, body string) string {
	params := m.signature(func(s slot) string {
		if s.isNumber() {
			return "number"
		}
		return cmp.Or(quoteAll(ts, s.choices, " | "), "string")
	}, "string", "string[][]")
	return fmt.Sprintf("%s\nasync %s(%s): Promise<void> {\n%s}\n", m.comment, m.name, strings.Join(params, ", "), nested(body))
}

func (typeScript) expectImport() string { return "import { expect } from '@playwright/test';\n" }

func (d typeScript) addMethods(source []byte, to *class, methods []stub) []insertion {
	var texts []string
	for _, m := range methods {
		texts = append(texts, d.writeMethod(m, "this.unwritten(); // "+codegen.Unwritten+"\n"))
	}
	text, before := indented(nested(strings.Join(texts, "\n")), cmp.Or(to.indent, "  ")), string(source[:to.end])
	if !strings.HasSuffix(before, "\n") {
		text = "\n" + text
	}
	if !strings.HasSuffix(strings.TrimSpace(before), "{") {
		text = "\n" + text
	}
	return []insertion{{at: to.end, text: text}}
}

// signature gives each parameter with its type.
func (s stub) signature(typeOf func(slot) string, docString, table string) []string {
	var params []string
	for i, name := range s.params {
		switch {
		case i < len(s.slots):
			params = append(params, name+": "+typeOf(s.slots[i]))
		case i == len(s.slots) && s.docString:
			params = append(params, name+": "+docString)
		default:
			params = append(params, name+": "+table)
		}
	}
	return params
}

func (d typeScript) writeSpec(s *spec) string {
	text := s.header(ts) + "\nimport { test as base } from '../fixtures.js';\nimport { withPages } from '../support.js';\n"
	pages := ""
	for _, f := range s.fixtures {
		// Only the ending .js resolves in CommonJS and in ES modules alike.
		up, down := relative(s.path, strings.TrimSuffix(f.class.page.Path, ".ts")+".js")
		text += "import { " + f.imported() + " } from " + ts.Quote(cmp.Or(strings.Repeat("../", up), "./")+path.Join(down...)) + ";\n"
		pages += "\t" + f.name + ": " + f.alias + ",\n"
	}
	var blocks []string
	for _, part := range s.sections {
		var tests []string
		for _, t := range part.tests {
			tests = append(tests, d.writeTest(s, t))
		}
		block := strings.Join(tests, "\n")
		if part.name != "" {
			block = "test.describe(" + ts.Quote(untagged(part.name)) + ", () => {\n" + nested(block) + "});\n"
		}
		blocks = append(blocks, block)
	}
	text += "\nconst test = withPages(base, {\n" + pages + "});\n\n"
	text += "test.describe(" + ts.Quote(untagged(s.title())) + ", { " + tagList(s.feature.Tags) + " }, () => {\n" + nested(strings.Join(blocks, "\n")) + "});\n"
	return indented(text, "  ")
}

func (f *fixture) imported() string {
	if f.alias == f.class.name {
		return f.alias
	}
	return f.class.name + " as " + f.alias
}

// untagged gives a title the full-width at sign, since Playwright takes what follows any "@" for a tag.
func untagged(title string) string { return strings.ReplaceAll(title, "@", "＠") }

func tagList(tags []string) string {
	var marked []string
	for _, tag := range tags {
		if tag != "" {
			marked = append(marked, "@"+strings.Join(strings.Fields(tag), "-"))
		}
	}
	return "tag: [" + quoteAll(ts, marked, ", ") + "]"
}

func (typeScript) writeTest(s *spec, t *test) string {
	columns, lines := s.tabulate(t, ts)
	var body strings.Builder
	for _, l := range lines {
		fmt.Fprintf(&body, "await test.step(%s, () =>\n%s);\n", template(l), nested(l.call()+",\n"))
	}
	var used []string
	for _, f := range t.fixtures() {
		used = append(used, f.name)
	}
	declare, title, details, params := "test", "title", tagList(slices.Concat([]string{t.criterion}, t.tags)), ""
	if !t.checks() {
		declare, details = "test.fixme", details+", annotation: { type: 'fixme', description: "+ts.Quote(noCheck)+" }"
	}
	if len(t.rows) == 1 {
		title = ts.Quote(untagged(t.rows[0].title))
	}
	if len(used) > 0 {
		params = "{ " + strings.Join(used, ", ") + " }"
	}
	text := fmt.Sprintf("%s(%s, {\n\t%s,\n}, async (%s) => {\n%s});\n", declare, title, details, params, nested(body.String()))
	if len(t.rows) == 1 {
		return text
	}
	variables := "title"
	for _, c := range columns {
		variables += ", " + c.name
	}
	var rows strings.Builder
	for i, r := range t.rows {
		rows.WriteString("\t{ title: " + ts.Quote(untagged(r.title)))
		for _, c := range columns {
			rows.WriteString(", " + c.name + ": " + c.cells[i])
		}
		rows.WriteString(" },\n")
	}
	return "for (const { " + variables + " } of [\n" + rows.String() + "] as const) {\n" + nested(text) + "}\n"
}

var templateEscapes = strings.NewReplacer("`", "\\`", "${", `\${`)

// template gives the literal of a step's title.
func template(l line) string {
	if len(l.variables) == 0 {
		return ts.Quote(l.texts[0])
	}
	text := "`"
	for i, part := range l.texts {
		quoted := ts.Quote(part)
		if text += templateEscapes.Replace(quoted[1 : len(quoted)-1]); i < len(l.variables) {
			text += "${" + l.variables[i] + "}"
		}
	}
	return text + "`"
}
