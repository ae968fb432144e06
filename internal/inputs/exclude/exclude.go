// Package exclude applies the patterns of the exclude setting.
package exclude

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Matches holds each pattern against a slash-separated path, and against each of its tails.
func Matches(patterns []string, shown string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern = path.Clean(filepath.ToSlash(pattern))
		pattern = strings.TrimSuffix(strings.TrimPrefix(pattern, "**/"), "/**")
		for tail, more := shown, true; more; _, tail, more = strings.Cut(tail, "/") {
			if matched, _ := path.Match(pattern, tail); matched {
				return true
			}
		}
		return false
	})
}
