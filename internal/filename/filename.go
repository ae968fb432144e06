// Package filename knows which names of files Windows and macOS refuse, or take for one another.
package filename

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Fold gives the same text for paths that some system takes for one file. That goes beyond lower
// case: macOS has one file for "maße" and "masse", and for "é" in either of its encodings.
func Fold(path string) string {
	if !strings.ContainsFunc(path, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(path)
	}
	return norm.NFD.String(cases.Fold().String(strings.ToUpper(norm.NFD.String(path))))
}

// IsDevice tells whether Windows keeps a name for a device. It does so with any extension.
func IsDevice(name string) bool {
	stem, _, _ := strings.Cut(name, ".")
	stem = strings.ToLower(strings.TrimRight(stem, " "))
	if strings.HasPrefix(stem, "com") || strings.HasPrefix(stem, "lpt") {
		return utf8.RuneCountInString(stem) == 4 && strings.ContainsAny(stem[3:], "0123456789¹²³")
	}
	return slices.Contains([]string{"con", "prn", "aux", "nul", "conin$", "conout$"}, stem)
}

// IsPortable tells whether Windows allows each name in a slash-separated path.
func IsPortable(path string) bool {
	for name := range strings.SplitSeq(path, "/") {
		if IsDevice(name) || strings.HasSuffix(name, ".") || strings.HasSuffix(name, " ") {
			return false
		}
	}
	return !strings.ContainsAny(path, `<>:"|?*\`) && !strings.ContainsFunc(path, unicode.IsControl)
}
