package limitstest_test

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// sources holds, by folder and name, the expressions of the constants that have been read. Most limits
// are unexported, so they are taken from the source. One within a function is also there as FUNCTION.NAME.
type sources map[string]map[string][]ast.Expr

func (s sources) constantsIn(t *testing.T, folder string) map[string][]ast.Expr {
	t.Helper()
	if s[folder] != nil {
		return s[folder]
	}
	s[folder] = map[string][]ast.Expr{}
	paths, err := filepath.Glob(filepath.Join(checkout, folder, "*.go"))
	require.NoError(t, err)
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		for _, declaration := range file.Decls {
			collect(declaration, s[folder])
		}
	}
	return s[folder]
}

func collect(declaration ast.Decl, into map[string][]ast.Expr) {
	prefixes := []string{""}
	if function, found := declaration.(*ast.FuncDecl); found {
		prefixes = append(prefixes, function.Name.Name+".")
	}
	for node := range ast.Preorder(declaration) {
		group, found := node.(*ast.GenDecl)
		if !found || group.Tok != token.CONST {
			continue
		}
		for _, spec := range group.Specs {
			for i, value := range spec.(*ast.ValueSpec).Values {
				for _, prefix := range prefixes {
					name := prefix + spec.(*ast.ValueSpec).Names[i].Name
					into[name] = append(into[name], value)
				}
			}
		}
	}
}

var identifier = regexp.MustCompile(`\b[A-Za-z][\w.]*`)

// evaluate gives the number of a "value" in testdata/rows.txt.
func (s sources) evaluate(t *testing.T, value string) int64 {
	t.Helper()
	folder, expression, found := strings.Cut(value, ":")
	if !found {
		expression = value
	}
	result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, s.inline(t, folder, expression))
	require.NoError(t, err, value)
	number, exact := constant.Int64Val(constant.ToInt(result.Value))
	require.True(t, exact, value)
	return number
}

// inline replaces each name in an expression by its definition.
func (s sources) inline(t *testing.T, folder, expression string) string {
	t.Helper()
	return identifier.ReplaceAllStringFunc(expression, func(name string) string {
		if unit, found := map[string]time.Duration{"time.Second": time.Second, "time.Minute": time.Minute}[name]; found {
			return constant.MakeInt64(int64(unit)).String()
		}
		definitions := s.constantsIn(t, folder)[name]
		if other, exported, found := strings.Cut(name, "."); found && definitions == nil {
			return s.inline(t, "internal/"+other, exported)
		}
		require.Len(t, definitions, 1, "constants called %s in %s", name, folder)
		return "(" + s.inline(t, folder, types.ExprString(definitions[0])) + ")"
	})
}
