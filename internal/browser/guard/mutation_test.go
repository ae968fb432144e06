package guard_test

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/guard"
	"github.com/qagen/qagen/internal/browser/testcode"
)

var assertionLine = regexp.MustCompile(`(?m)^[ \t]+((?:await )?expect\(.*\);?|assert .*[^\\(\[{,\r\n])\r?$`)

// mutations each change what an assertion on one line demands. They know nothing of the guard's parser.
var mutations = []struct{ pattern, typeScript, python string }{
	{`^.*$`, "", "pass"},
	{`^.*$`, "// $0", "pass  # $0"},
	{`^.*$`, "try { $0 } catch {}", "if False: $0"},
	{`^.*$`, "return; $0", "return; $0"},
	{`^await `, "", ""},
	{`expect\(`, "expect.soft(", "print("},
	{`\)\.to([A-Z_])`, ").not.to$1", ").not_to$1"},
	{`\.not[._]`, ".", "."},
	{`\.(toHaveText|to_have_text|toEqual|toBe)\(`, ".toContain(", ".to_contain_text("},
	{`\.(toBeVisible|to_be_visible)\(`, ".toBeAttached(", ".to_be_attached("},
	{`(\.(?:not_)?to[A-Z_]\w+\(\[?['"\x60/])`, "${1}x", "${1}x"},
	{`(\.to[A-Z_]\w+\()(\d)`, "${1}1$2", "${1}1$2"},
	{`(\.to[A-Z_]\w+\()[A-Za-z]+\)`, "${1}actual)", "${1}actual)"},
	{`((?:[tT]ext\(|name[:=] ?)['"])([^()]*\)\)\.(?:not.)?to_?[bB]e_?[vV]isible)`, "${1}x$2", "${1}x$2"},
	{`\)\)\.to([A-Z_])`, ").last()).to$1", ").last).to$1"},
	{`^(assert .*) (==|in) `, "", "$1 != "},
	{`^(assert .* == \[?["'])`, "", "${1}x"},
	{`^assert `, "", "assert True or "},
}

// mutate gives the number of mutants that it tried, all of which must be rejected.
func mutate(t *testing.T, before testcode.Files, rounds int) int {
	t.Helper()
	type assertion struct {
		file       string
		start, end int
	}
	var assertions []assertion
	for _, name := range slices.Sorted(maps.Keys(before)) {
		for _, at := range assertionLine.FindAllSubmatchIndex(before[name], -1) {
			assertions = append(assertions, assertion{name, at[2], at[3]})
		}
	}
	random, tried := rand.New(rand.NewPCG(9, 1)), 0
	for i := 0; i < rounds && len(assertions) > 0; i++ {
		a, m := assertions[random.IntN(len(assertions))], mutations[random.IntN(len(mutations))]
		source, replacement := before[a.file], m.typeScript
		if strings.HasSuffix(a.file, ".py") {
			replacement = m.python
		}
		mutant := regexp.MustCompile(m.pattern).ReplaceAll(source[a.start:a.end], []byte(replacement))
		if bytes.Equal(mutant, source[a.start:a.end]) {
			continue
		}
		after := slices.Concat(source[:a.start], mutant, source[a.end:])
		if random.IntN(2) == 0 {
			// A harmless change in the same patch must not cover for the other.
			after = bytes.Replace(after, []byte("#search"), []byte("#query"), 1)
		}
		tried++
		assert.NotEmpty(t, guard.Check(before, before.With(testcode.Files{a.file: after}), guard.Options{Recorded: true}),
			"%s\n%s\n%s", a.file, source[a.start:a.end], mutant)
	}
	return tried
}

func TestNoMutatedAssertionPasses(t *testing.T) {
	before, err := testcode.Read(t.Context(), "testdata/suite")
	require.NoError(t, err)
	for name, source := range before {
		harmless := testcode.Files{name: bytes.Replace(source, []byte("#search"), []byte("#query"), 1)}
		require.Empty(t, guard.Check(before, before.With(harmless), guard.Options{}))
	}
	assert.Greater(t, mutate(t, before, 500), 200)
}

// BENCH_SUITES names a folder with one suite in each of its folders.
func TestNoMutatedAssertionOfOtherSuitesPasses(t *testing.T) {
	if os.Getenv("BENCH_SUITES") == "" {
		t.Skip("set BENCH_SUITES to a folder of Playwright suites")
	}
	dirs, err := filepath.Glob(filepath.Join(os.Getenv("BENCH_SUITES"), "*"))
	require.NoError(t, err)
	for _, dir := range dirs {
		files, err := testcode.Read(t.Context(), dir)
		require.NoError(t, err)
		t.Logf("%s: %d mutants", filepath.Base(dir), mutate(t, files, 200))
	}
}

func FuzzCheck(f *testing.F) {
	files, err := testcode.Read(f.Context(), "testdata/suite")
	require.NoError(f, err)
	for name, source := range files {
		f.Add(strings.HasSuffix(name, ".py"), source, bytes.ReplaceAll(source, []byte("e"), []byte("a")))
		f.Add(strings.HasSuffix(name, ".py"), source, bytes.ReplaceAll(source, []byte("loan"), []byte("item")))
	}
	f.Fuzz(func(t *testing.T, python bool, before, after []byte) {
		name := map[bool]string{true: "a.py", false: "a.ts"}[python]
		for _, v := range guard.Check(testcode.Files{name: before}, testcode.Files{name: after}, guard.Options{}) {
			assert.NotEmpty(t, v.Message)
		}
	})
}
