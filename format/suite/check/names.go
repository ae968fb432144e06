package check

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/qagen/qagen/internal/lazy"
)

var (
	// rowSuffix is what runners add to the name of an outline's row, or of a repeated name.
	rowSuffix = lazy.Regexp(`(?: -- @(\d+(?:\.\d+)?).*|[ _]?#(\d+(?:\.\d+)?))$`)
	// pytestName has the function, and the ID of its parameters.
	pytestName = lazy.Regexp(`(?s)^test_([\pL\pN_]+)(?:\[(.*)\])?$`)
	// pytestRepeat ends the function of a scenario whose name another one has.
	pytestRepeat = lazy.Regexp(`_\d+$`)
	// assumedSuffix ends the name of an assumed row in the unit tests that qagen writes.
	assumedSuffix = lazy.Regexp(`[ _]@assumed(\]?)$`)
	// moduleDigest ends the name of a module whose feature's is not in ASCII.
	moduleDigest = lazy.Regexp(`_[0-9a-f]{6}$`)
	pythonEscape = lazy.Regexp(`\\(?:x[0-9a-f]{2}|u[0-9a-f]{4}|U[0-9a-f]{8}|[ntr\\])`)
)

// letters is what a name keeps in every runner's report.
func letters(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Letter, unicode.Digit) || r == '.' || r == '-' {
			return unicode.ToLower(r)
		}
		return -1
	}, strings.TrimRight(name, ". "))
}

// identifier is what a name keeps as that of a function or a module.
func identifier(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(letters(norm.NFD.String(name)), ".", ""), "-", "")
}

// rowNumber gives 2, 1 for "Notes #2.1", and nil for a name with no number.
func rowNumber(reported string) []int {
	var numbers []int
	if found := rowSuffix.FindStringSubmatch(reported); found != nil {
		for digits := range strings.SplitSeq(found[1]+found[2], ".") {
			number, _ := strconv.Atoi(digits) // Too many digits give the greatest number.
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// mostParts bounds the ways in which one name is cut.
const mostParts = 12

// tails gives what follows each separator, the longest first.
func tails(name, separator string) []string {
	var found []string
	for _, rest, cut := strings.Cut(name, separator); cut && len(found) < mostParts; _, rest, cut = strings.Cut(rest, separator) {
		found = append(found, rest)
	}
	return found
}

// namesIn gives what a result's name may have been in the feature, the likeliest first.
// Runners put the names of a Go test, a group, a rule or the examples around it.
func namesIn(reported string) []string {
	bare := rowSuffix.ReplaceAllString(reported, "")
	names := slices.Concat([]string{reported, bare}, tails(reported, " › "), tails(bare, " › "), tails(bare, " > "))
	if strings.HasPrefix(bare, "Test") {
		names = append(names, tails(bare, "/")...)
	}
	if !strings.Contains(reported, " - ") {
		return names
	}
	names = slices.Concat(names, tails(reported, ": "), tails(bare, " - ")) // "Rule - Outline - Examples - #1.1: its name"
	for _, part := range slices.Backward(strings.Split(bare, " - ")) {
		names = append(names, part)
	}
	return names
}

// readPytestName gives the function without "test_", and what the ID of its parameters
// may have been before a browser's name was put in front.
func readPytestName(reported string) (function string, ids []string) {
	found := pytestName.FindStringSubmatch(reported)
	if found == nil {
		return "", nil
	}
	id := pythonEscape.ReplaceAllStringFunc(found[2], func(escape string) string {
		r, _, _, _ := strconv.UnquoteChar(escape, 0) // The pattern admits only what it can read.
		return string(r)
	})
	if id == "" {
		return found[1], nil
	}
	return found[1], append([]string{id}, tails(id, "-")...)
}

// moduleOf takes from a name what a Python module adds to that of its feature.
func moduleOf(name string) string {
	if rest, isModule := strings.CutPrefix(name, "test_"); isModule {
		return moduleDigest.ReplaceAllString(rest, "")
	}
	return name
}
