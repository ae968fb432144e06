package limitstest_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const checkout = "../.."

// backing is what testdata/rows.txt says of one row.
type backing struct{ values, tests []string }

func linesOf(t *testing.T, path string) []string {
	t.Helper()
	all, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.FieldsFunc(string(all), func(r rune) bool { return r == '\n' || r == '\r' })
}

func backings(t *testing.T) map[string]*backing {
	t.Helper()
	all := map[string]*backing{}
	var last *backing
	for _, line := range linesOf(t, "testdata/rows.txt") {
		switch word, rest, _ := strings.Cut(line, " "); word {
		case "#":
		case "\tvalue":
			last.values = append(last.values, rest)
		case "\ttest":
			last.tests = append(last.tests, rest)
		default:
			last = &backing{}
			all[line] = last
		}
	}
	return all
}

var figure = regexp.MustCompile(`(\d+(?:,\d{3})*)(?: ([KMG]iB|seconds|minutes))?`)

func figuresIn(t *testing.T, cell string) []int64 {
	t.Helper()
	units := map[string]int64{"": 1, "KiB": 1 << 10, "MiB": mebibyte, "GiB": gibibyte, "seconds": int64(time.Second), "minutes": int64(time.Minute)}
	var figures []int64
	for _, found := range figure.FindAllStringSubmatch(cell, -1) {
		number, err := strconv.ParseInt(strings.ReplaceAll(found[1], ",", ""), 10, 64)
		require.NoError(t, err)
		figures = append(figures, number*units[found[2]])
	}
	return figures
}

func TestEachRowOfTheTableIsTrueAndTested(t *testing.T) {
	t.Parallel()
	unseen, tried, code := backings(t), map[string]bool{}, sources{}
	for _, c := range allTrials() {
		tried[c.row] = true
		assert.Contains(t, unseen, c.row, "a trial names no row")
	}
	for _, line := range linesOf(t, filepath.Join(checkout, "docs", "limits.md")) {
		cells := strings.Split(line, "|")
		if !strings.HasPrefix(line, "|") || slices.Contains([]string{" Limit ", " --- "}, cells[1]) || strings.HasPrefix(cells[1], " **") {
			continue
		}
		name, untested := strings.CutSuffix(strings.TrimSpace(cells[1]), " †")
		row := unseen[name]
		require.NotNil(t, row, "testdata/rows.txt lacks %q", name)
		delete(unseen, name)

		var constants []int64
		for _, value := range row.values {
			constants = append(constants, code.evaluate(t, value))
		}
		assert.Equal(t, constants, figuresIn(t, cells[2]), "the figures of %q", name)
		assert.Equal(t, untested, !tried[name] && row.tests == nil, "%q has a dagger if, and only if, it has no test", name)
		for _, test := range row.tests {
			assert.True(t, hasTest(t, test), "%q relies on %s, which is gone", name, test)
		}
	}
	assert.Empty(t, unseen, "the table lacks these rows")
}

func hasTest(t *testing.T, reference string) bool {
	t.Helper()
	folder, name, _ := strings.Cut(reference, ":")
	paths, err := filepath.Glob(filepath.Join(checkout, folder, "*_test.go"))
	require.NoError(t, err)
	return slices.ContainsFunc(paths, func(path string) bool { return slices.Contains(linesOf(t, path), "func "+name+"(t *testing.T) {") })
}
