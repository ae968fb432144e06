// Package words holds the phrases that many of qagen's messages share.
package words

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Count gives a number with its noun: "1 file", "2 files", "3 criteria".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case noun == "criterion":
		return fmt.Sprintf("%d criteria", n)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// SwapCase turns capitals into small letters, and those into capitals.
func SwapCase(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsUpper(r) {
			return unicode.ToLower(r)
		}
		return unicode.ToUpper(r)
	}, text)
}

// OneLine joins a text's words with single spaces.
func OneLine(text string) string {
	previous := byte(' ')
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == ' ' && previous == ' ' {
			return strings.Join(strings.Fields(text), " ")
		}
		previous = text[i]
	}
	return strings.TrimSuffix(text, " ")
}

// Folded is the same for names that differ only in case and white space.
func Folded(name string) string { return strings.ToLower(OneLine(name)) }

// Some lists the first few names, and counts the rest.
func Some(names []string, most int) string {
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}

// Unknown is the error for a name that is not among the known ones. What is a
// noun: "format".
func Unknown(what, name string, known []string) error {
	if len(known) == 0 {
		return fmt.Errorf("unknown %s %q; there are none", what, name)
	}
	list := strings.Join(known, ", ")
	if nearest := Nearest(name, known); nearest != "" {
		return fmt.Errorf("unknown %s %q; did you mean %q? Known: %s", what, name, nearest, list)
	}
	return fmt.Errorf("unknown %s %q; known: %s", what, name, list)
}

// Nearest gives the known name that was most likely meant, or "" if none is close.
func Nearest(name string, known []string) string {
	typed := strings.ToLower(name)
	nearest, least := "", 2+len([]rune(typed))/4
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		edits := distance([]rune(typed), []rune(lower))
		if min(len(typed), len(lower)) >= 3 && (strings.HasPrefix(typed, lower) || strings.HasPrefix(lower, typed)) {
			edits = min(edits, 1)
		}
		if edits < least {
			nearest, least = candidate, edits
		}
	}
	return nearest
}

// distance counts the insertions, deletions, replacements and swaps of
// neighbours that turn a into b.
func distance(a, b []rune) int {
	var beforeLast, last []int
	for i := range len(a) + 1 {
		row := make([]int, len(b)+1)
		for j := range row {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = last[j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				row[j] = 1 + min(beforeLast[j-2], last[j], row[j-1])
			default:
				row[j] = 1 + min(last[j-1], last[j], row[j-1])
			}
		}
		beforeLast, last = last, row
	}
	return last[len(b)]
}

// OneOf returns the error of [Unknown] where a name is not among the known ones.
func OneOf[T ~string](what string, name T, known ...T) error {
	if slices.Contains(known, name) {
		return nil
	}
	return Unknown(what, string(name), Strings(known))
}

// Strings gives names of any string type as plain text.
func Strings[T ~string](names []T) []string {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = string(name)
	}
	return texts
}
