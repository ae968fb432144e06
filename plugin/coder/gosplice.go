package coder

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/module"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/plugin/codegen"
)

// goStandard are the standard packages that a body may use. It need not list them.
var goStandard = strings.Fields(`bufio bytes cmp context encoding/base64 encoding/hex encoding/json errors fmt io maps math math/big net/http
	net/http/cookiejar net/http/httptest net/url os reflect regexp slices sort strconv strings sync sync/atomic testing time unicode unicode/utf8`)

var (
	goTestTools = lazy.Regexp(`^github\.com/(cucumber/godog|stretchr/testify/(assert|require))$`)
	goVersion   = lazy.Regexp(`[/.]v\d+$`)
)

// goText is a parsed file. Its positions are its offsets, plus 1.
type goText struct {
	*ast.File
	files *token.FileSet
	text  string
}

func parseGo(text string) (goText, error) {
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, "", text, parser.ParseComments)
	return goText{tree, files, text}, err
}

func (g goText) insert(at token.Pos, text string) string { return g.text[:at-1] + text + g.text[at-1:] }

func (e *edit) applyGo() error {
	code, inString, err := goStatements(e.reply.Code)
	if err != nil {
		return err
	}
	imports, err := e.goImports()
	if err != nil {
		return err
	}
	file := e.body.Position.File
	before := map[string]string{file: e.text(file)}
	skipLine := e.replaceLine(code, inString)
	if err := e.addGoState(before); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if e.files[name], err = settleGoImports(e.files[name], imports, skipLine); err != nil {
			return err
		}
		// A file that gofmt would change stays as the person laid it out.
		if tidy, err := format.Source([]byte(before[name])); err == nil && string(tidy) == before[name] {
			if tidy, err = format.Source([]byte(e.files[name])); err == nil {
				e.files[name] = string(tidy)
			}
		}
	}
	return nil
}

// goStatements formats code that is nothing but a list of statements.
func goStatements(code string) (string, map[int]bool, error) {
	const header = "package p\n\nfunc _() {\n"
	whole := header + code + "\n}\n"
	if tidy, err := format.Source([]byte(whole)); err == nil {
		whole = string(tidy)
	}
	g, err := parseGo(whole)
	if err != nil {
		return "", nil, fmt.Errorf("%w: %s", errEscapes, regexp.MustCompile(`^\d+:\d+: `).ReplaceAllString(err.Error(), ""))
	}
	if len(g.Decls) != 1 || int(g.Decls[0].End()) != len(whole) || !strings.HasPrefix(whole, header) {
		return "", nil, errEscapes
	}
	for _, group := range g.Comments {
		for _, comment := range group.List {
			if err := checkComment(comment.Text); err != nil {
				return "", nil, err
			}
		}
	}
	inString := map[int]bool{}
	for node := range ast.Preorder(g.File) {
		if literal, ok := node.(*ast.BasicLit); ok {
			markString(inString, g.files.Position(literal.Pos()).Line-strings.Count(header, "\n"), literal.Value)
		}
	}
	return unindent(strings.TrimSuffix(whole[len(header):], "\n}\n"), inString), inString, nil
}

// goImports gives the packages on offer by their names.
func (e *edit) goImports() (map[string]string, error) {
	imports := map[string]string{}
	for _, name := range goStandard {
		imports[path.Base(name)] = name
	}
	for _, wanted := range e.reply.Imports {
		name := strings.Trim(wanted.Module, `" `)
		isKnown := slices.Contains(goStandard, name) || goTestTools.MatchString(name)
		if first, _, _ := strings.Cut(name, "/"); strings.Contains(first, ".") {
			isKnown = isKnown || e.isImported(regexp.QuoteMeta(strconv.Quote(name)))
		}
		local := path.Base(goVersion.ReplaceAllString(name, ""))
		for _, file := range e.application.files {
			if g, _ := parseGo(file.Text); file.ImportPath == name && name != "" && g.File != nil { // A fault further on hides no name.
				isKnown, local = true, strings.TrimSuffix(g.Name.Name, "_test")
			}
		}
		if !isKnown || module.CheckImportPath(name) != nil {
			return nil, unknownModule(name)
		}
		imports[local] = name
	}
	return imports, nil
}

// isImported tells whether the tests or the application have an import of some pattern.
func (e *edit) isImported(pattern string) bool {
	matcher := regexp.MustCompile(`(?m)^\s*(import\s+)?([\w.]+\s+)?` + pattern + `\s*(//.*)?$`)
	return slices.ContainsFunc(slices.Collect(maps.Values(e.draft.files)), matcher.MatchString) ||
		slices.ContainsFunc(e.application.files, func(f shownFile) bool { return matcher.MatchString(f.Text) })
}

// addGoState adds the fields that the receiver's struct lacks, and notes the file as it was before.
func (e *edit) addGoState(before map[string]string) error {
	for _, field := range e.reply.State {
		kind, err := parser.ParseExpr(field.Type)
		if err != nil || strings.ContainsAny(field.Type, "\"`/\n") {
			return fmt.Errorf("the state %s needs a plain Go type", field.Name)
		}
		name, g, fields := e.findStruct()
		if fields == nil {
			return fmt.Errorf("%s can get no new fields; use those that it has", e.body.Owner)
		}
		if slices.ContainsFunc(fields.List, func(f *ast.Field) bool {
			return slices.ContainsFunc(f.Names, func(n *ast.Ident) bool { return n.Name == field.Name })
		}) {
			continue
		}
		if before[name] == "" {
			before[name] = g.text
		}
		line := "\t" + field.Name + " " + types.ExprString(kind) + " // " + codegen.ByModel + "\n"
		if head := g.text[:fields.Closing-1]; !strings.HasSuffix(head, codegen.ByModel+"\n") {
			line = "\n" + line // Its own paragraph keeps gofmt from aligning a person's fields anew.
		}
		e.files[name] = g.insert(fields.Closing, line)
	}
	return nil
}

func (e *edit) findStruct() (string, goText, *ast.FieldList) {
	for _, file := range e.emitted {
		if !file.Editable || path.Dir(file.Path) != path.Dir(e.body.Position.File) {
			continue
		}
		g, err := parseGo(e.text(file.Path))
		if err != nil {
			continue
		}
		for node := range ast.Preorder(g.File) {
			if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.Name == e.body.Owner {
				if structure, ok := spec.Type.(*ast.StructType); ok {
					return file.Path, g, structure.Fields
				}
			}
		}
	}
	return "", goText{}, nil
}

// settleGoImports adds the packages that a file now needs, and drops one that only the skip used.
func settleGoImports(text string, offered map[string]string, skipLine string) (string, error) {
	g, err := parseGo(text)
	if err != nil {
		return "", errEscapes
	}
	used := map[string]bool{}
	for node := range ast.Preorder(g.File) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok && slices.Contains(g.Unresolved, name) {
				used[name.Name] = true
			}
		}
	}
	for _, spec := range slices.Backward(g.Imports) {
		imported, _ := strconv.Unquote(spec.Path.Value) // It was parsed.
		name := path.Base(goVersion.ReplaceAllString(imported, ""))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if !used[name] && strings.Contains(skipLine, name+".") {
			start, end := strings.LastIndexByte(text[:spec.Pos()-1], '\n')+1, int(spec.End())-1
			text = text[:start] + text[end+strings.IndexByte(text[end:], '\n')+1:]
		}
		maps.DeleteFunc(used, func(local string, _ bool) bool {
			return local == name || spec.Name == nil && offered[local] == imported
		})
	}
	for _, name := range slices.Sorted(maps.Keys(used)) {
		if offered[name] != "" {
			if text, err = addGoImport(text, offered[name]); err != nil {
				return "", errEscapes
			}
		}
	}
	return strings.Replace(text, "\nimport (\n)\n", "", 1), nil
}

// addGoImport keeps the standard packages in a group of their own, above the others.
func addGoImport(text, name string) (string, error) {
	g, err := parseGo(text)
	if err != nil {
		return "", err
	}
	line := "\t" + strconv.Quote(name) + "\n"
	if len(g.Imports) == 0 && !strings.Contains(text, "\nimport (\n)") {
		end := int(g.Name.End()) - 1
		return g.insert(token.Pos(end+strings.IndexByte(text[end:], '\n')+2), "\nimport (\n"+line+")\n"), nil
	}
	block := g.Decls[0].(*ast.GenDecl) // Imports come first.
	if !block.Lparen.IsValid() {
		end := int(block.End()) - 1
		end += strings.IndexByte(text[end:], '\n') + 1
		return addGoImport(text[:block.Pos()-1]+"import (\n\t"+text[block.Specs[0].Pos()-1:end]+")\n"+text[end:], name)
	}
	isStandard := func(name string) bool { return slices.Contains(goStandard, name) || !strings.Contains(name, ".") }
	hasGroup := len(block.Specs) == 0 || slices.ContainsFunc(g.Imports, func(spec *ast.ImportSpec) bool { return isStandard(spec.Path.Value) == isStandard(name) })
	gap := map[bool]string{false: "\n"}[hasGroup]
	if isStandard(name) {
		return g.insert(block.Lparen+1, "\n"+strings.TrimSuffix(line, "\n")+gap), nil
	}
	return g.insert(block.Rparen, gap+line), nil
}
