// Package lazy puts off compiling a regular expression until it is used. The command links some
// 700 of them, and a run needs few, so a pattern in a package-level variable is declared with [Regexp].
package lazy

import (
	"os"
	"regexp"
	"strings"
	"sync"
)

var inTest = len(os.Args) > 0 && strings.HasSuffix(strings.TrimSuffix(os.Args[0], ".exe"), ".test")

// Pattern is a regular expression that is compiled at its first use. Its methods are those of
// [regexp.Regexp], and it is safe for concurrent use.
type Pattern struct {
	expression string
	once       sync.Once
	compiled   *regexp.Regexp
}

// Regexp declares a pattern, which must be valid. A test binary compiles it at once, so that a
// mistake in one that no test uses still fails the tests of its package.
func Regexp(expression string) *Pattern {
	p := &Pattern{expression: expression}
	if inTest {
		p.Compiled()
	}
	return p
}

// Compiled gives the pattern as a [regexp.Regexp].
func (p *Pattern) Compiled() *regexp.Regexp {
	p.once.Do(func() { p.compiled = regexp.MustCompile(p.expression) })
	return p.compiled
}

// String gives the expression, without compiling it.
func (p *Pattern) String() string { return p.expression }

// Match is [regexp.Regexp.Match].
func (p *Pattern) Match(b []byte) bool { return p.Compiled().Match(b) }

// MatchString is [regexp.Regexp.MatchString].
func (p *Pattern) MatchString(s string) bool { return p.Compiled().MatchString(s) }

// Find is [regexp.Regexp.Find].
func (p *Pattern) Find(b []byte) []byte { return p.Compiled().Find(b) }

// FindIndex is [regexp.Regexp.FindIndex].
func (p *Pattern) FindIndex(b []byte) []int { return p.Compiled().FindIndex(b) }

// FindSubmatch is [regexp.Regexp.FindSubmatch].
func (p *Pattern) FindSubmatch(b []byte) [][]byte { return p.Compiled().FindSubmatch(b) }

// FindAllSubmatch is [regexp.Regexp.FindAllSubmatch].
func (p *Pattern) FindAllSubmatch(b []byte, n int) [][][]byte {
	return p.Compiled().FindAllSubmatch(b, n)
}

// FindAllSubmatchIndex is [regexp.Regexp.FindAllSubmatchIndex].
func (p *Pattern) FindAllSubmatchIndex(b []byte, n int) [][]int {
	return p.Compiled().FindAllSubmatchIndex(b, n)
}

// FindString is [regexp.Regexp.FindString].
func (p *Pattern) FindString(s string) string { return p.Compiled().FindString(s) }

// FindStringIndex is [regexp.Regexp.FindStringIndex].
func (p *Pattern) FindStringIndex(s string) []int { return p.Compiled().FindStringIndex(s) }

// FindStringSubmatch is [regexp.Regexp.FindStringSubmatch].
func (p *Pattern) FindStringSubmatch(s string) []string { return p.Compiled().FindStringSubmatch(s) }

// FindStringSubmatchIndex is [regexp.Regexp.FindStringSubmatchIndex].
func (p *Pattern) FindStringSubmatchIndex(s string) []int {
	return p.Compiled().FindStringSubmatchIndex(s)
}

// FindAllString is [regexp.Regexp.FindAllString].
func (p *Pattern) FindAllString(s string, n int) []string { return p.Compiled().FindAllString(s, n) }

// FindAllStringIndex is [regexp.Regexp.FindAllStringIndex].
func (p *Pattern) FindAllStringIndex(s string, n int) [][]int {
	return p.Compiled().FindAllStringIndex(s, n)
}

// FindAllStringSubmatch is [regexp.Regexp.FindAllStringSubmatch].
func (p *Pattern) FindAllStringSubmatch(s string, n int) [][]string {
	return p.Compiled().FindAllStringSubmatch(s, n)
}

// FindAllStringSubmatchIndex is [regexp.Regexp.FindAllStringSubmatchIndex].
func (p *Pattern) FindAllStringSubmatchIndex(s string, n int) [][]int {
	return p.Compiled().FindAllStringSubmatchIndex(s, n)
}

// ReplaceAll is [regexp.Regexp.ReplaceAll].
func (p *Pattern) ReplaceAll(b, template []byte) []byte { return p.Compiled().ReplaceAll(b, template) }

// ReplaceAllFunc is [regexp.Regexp.ReplaceAllFunc].
func (p *Pattern) ReplaceAllFunc(b []byte, replace func([]byte) []byte) []byte {
	return p.Compiled().ReplaceAllFunc(b, replace)
}

// ReplaceAllString is [regexp.Regexp.ReplaceAllString].
func (p *Pattern) ReplaceAllString(s, template string) string {
	return p.Compiled().ReplaceAllString(s, template)
}

// ReplaceAllStringFunc is [regexp.Regexp.ReplaceAllStringFunc].
func (p *Pattern) ReplaceAllStringFunc(s string, replace func(string) string) string {
	return p.Compiled().ReplaceAllStringFunc(s, replace)
}

// Split is [regexp.Regexp.Split].
func (p *Pattern) Split(s string, n int) []string { return p.Compiled().Split(s, n) }
