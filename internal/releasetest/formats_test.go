package releasetest_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// formats has, for each folder of testdata/kept, where the source states the versions of its files.
// A version's folder is named after them in this order, as in "v1.2", so add to a row at its end.
var formats = map[string][]string{
	"answers":   {"coverage.answersVersion"},
	"api":       {"internal/apifolder.Version", "scenario/results.baselineVersion"},
	"case-ids":  {"internal/caselist.version"},
	"cycle":     {"internal/cycle.stateVersion"},
	"domain":    {"coverage/domainfile.newestVersion"},
	"gaps":      {"format/suite/check.baselineVersion"},
	"interview": {"internal/workflow.progressVersion", "internal/workflow.fileVersion", "internal/workflow/mcpflow.stateVersion"},
	"jobs":      {"internal/service/jobs.Migrations", "internal/service.payloadVersion", "internal/service/review.stateVersion", "internal/jsontext.Version"},
	"journal":   {"internal/journal.listVersion"},
	"lock":      {"internal/lockfile.Version"},
	"pages":     {"plugin/internal/playwright.rosterVersion"},
	"policy":    {"plugin/audit.policyVersion"},
	"postgres":  {"store/postgres.Migrations", "internal/service/jobs.Migrations"},
	"runs":      {"internal/runs.version", "internal/browser/record.version"},
	"service":   {"internal/service/auth.keyFileVersion", "internal/service/schedule.fileVersion"},
	"settings":  {"internal/cli.configVersion"},
	"store":     {"store/sqlite.Migrations", "store.exportVersion", "internal/storefeed.patternsVersion"},
}

// notKept are the other versions in the source, with the reasons.
var notKept = map[string]string{
	"internal/browser/guard.trialVersion":      "the file lasts only while one patch is on trial",
	"internal/browser/trace.newestVersion":     "the format is Playwright's",
	"internal/service/mcpserver.cursorVersion": "a cursor lasts for one listing",
	"llm.cacheVersion":                         "an entry of another version is asked for again",
	"scenario/sample.fixtureVersion":           "qagen never reads these files",
}

func TestEachFormatVersionHasKeptFiles(t *testing.T) {
	stated := statedVersions(t)
	known := slices.Collect(maps.Keys(notKept))
	for name, places := range formats {
		known = append(known, places...)
		for i, place := range places {
			assert.NotZero(t, stated[place], "the source has no %s; if it has moved, mend its row", place)
			for version := 1; version <= stated[place]; version++ {
				isKept := slices.ContainsFunc(keptVersions(t, name), func(folder string) bool {
					numbers := strings.Split(strings.TrimPrefix(filepath.Base(folder), "v"), ".")
					return i < len(numbers) && numbers[i] == strconv.Itoa(version)
				})
				assert.True(t, isKept, "testdata/kept/%s has no files for %s = %d; doc.go says how to add them", name, place, version)
			}
		}
	}
	for place := range stated {
		assert.True(t, slices.Contains(known, place), "%s is a new format; doc.go says how to keep its files", place)
	}
}

func keptVersions(t *testing.T, name string) []string {
	t.Helper()
	folders, err := filepath.Glob(filepath.Join("testdata", "kept", name, "v*"))
	require.NoError(t, err)
	return folders
}

var mayStateVersion = regexp.MustCompile(`[vV]ersion +=|Migrations:`)

// statedVersions finds each constant that ends in "version" and is a whole number, and the length
// of each list of migrations.
func statedVersions(t *testing.T) map[string]int {
	t.Helper()
	stated := map[string]int{}
	for _, name := range checkoutFiles(t) {
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata/") {
			continue
		}
		source, err := os.ReadFile(filepath.Join(checkout, name))
		require.NoError(t, err)
		if !mayStateVersion.Match(source) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			if identifier, version := versionIn(node); version > 0 {
				stated[path.Dir(name)+"."+identifier] = version
			}
		}
	}
	return stated
}

func versionIn(node ast.Node) (identifier string, version int) {
	switch node := node.(type) {
	case *ast.ValueSpec:
		if len(node.Values) != 1 || !strings.HasSuffix(strings.ToLower(node.Names[0].Name), "version") {
			return "", 0
		}
		if literal, ok := node.Values[0].(*ast.BasicLit); ok {
			version, _ = strconv.Atoi(strings.Trim(literal.Value, `"`)) // A vendor's dated version gives 0.
			return node.Names[0].Name, version
		}
	case *ast.KeyValueExpr:
		key, isName := node.Key.(*ast.Ident)
		if list, isList := node.Value.(*ast.CompositeLit); isName && isList && key.Name == "Migrations" {
			return key.Name, len(list.Elts)
		}
	}
	return "", 0
}
