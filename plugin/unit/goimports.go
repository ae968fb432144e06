package unit

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
)

type goImport struct{ path, name string }

func importOf(spec *ast.ImportSpec) goImport {
	imported := goImport{path: strings.Trim(spec.Path.Value, "\"`")}
	if imported.name = path.Base(imported.path); spec.Name != nil {
		imported.name = spec.Name.Name
	}
	return imported
}

func (i goImport) String() string {
	if i.name == path.Base(i.path) {
		return strconv.Quote(i.path)
	}
	return i.name + " " + strconv.Quote(i.path)
}

func (i goImport) isStandard() bool {
	first, _, _ := strings.Cut(i.path, "/")
	return !strings.Contains(first, ".")
}

// withImport inserts one line where gofmt would have it, and leaves all others as they are.
func withImport(content []byte, added goImport) ([]byte, error) {
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, "", content, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	file := files.File(tree.Pos())
	insert := func(line int, text string) []byte {
		if line > file.LineCount() {
			return appended(content, text)
		}
		at := file.Offset(file.LineStart(line))
		return slices.Concat(content[:at], []byte(inLineEndsOf(content, text)), content[at:])
	}
	last := tree.Name.End()
	for _, node := range tree.Decls {
		block := node.(*ast.GenDecl) // Only imports were parsed.
		last = block.End()
		if !block.Lparen.IsValid() || len(block.Specs) == 0 || file.Line(block.Specs[0].Pos()) == file.Line(block.Lparen) || file.Line(block.Specs[len(block.Specs)-1].End()) == file.Line(block.Rparen) {
			continue
		}
		line, after := "\t"+added.String()+"\n", 0
		for _, spec := range block.Specs {
			switch other := importOf(spec.(*ast.ImportSpec)); {
			case other.isStandard() != added.isStandard():
			case other.path > added.path:
				return insert(file.Line(spec.Pos()), line), nil
			default:
				after = file.Line(spec.End())
			}
		}
		if after == 0 {
			return insert(file.Line(block.Rparen), "\n"+line), nil
		}
		return insert(after+1, line), nil
	}
	// The parser has stopped before the lines that follow.
	at := file.Offset(last)
	rest, _, _ := strings.Cut(string(content[at:]), "\n")
	at += len(strings.TrimSuffix(rest, "\r"))
	return slices.Concat(content[:at], []byte(inLineEndsOf(content, "\n\nimport "+added.String())), content[at:]), nil
}
