// Package likeness tells how alike two test cases are, and whether they differ in
// a way that makes them two tests however alike they read.
package likeness

import (
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/scenario"
)

// Values is the same for any two cases that do not differ. Databases hold a digest of
// it, so it goes by no word list that may grow.
func Values(c scenario.Case) string {
	var values []string
	for _, step := range c.AllSteps() {
		values = append(values, valuesOf(step)...)
	}
	// "A book" and "1 book" are the same.
	values = slices.DeleteFunc(values, func(value string) bool { return value == "1" })
	slices.Sort(values)
	return strings.Join(slices.Compact(values), "\n")
}

var (
	smallNumbers = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")
	thousands    = lazy.Regexp(`^-?\d{1,3}(,\d{3})+(\.\d+)?$`)
	literal      = lazy.Regexp(strings.Join([]string{
		`"(?:[^"\\]|\\.)*"`, `\B'[^']*'\B`, "`[^`]*`", `[“„][^“”]*[“”]`, `‘[^’]*’`, `«[^»]*»`, `「[^」]*」`,
		`[\w.+-]*[@/][\w./@?=&{}-]*[\w}]`, // An address or a path.
		`(?:\B[-−])?\pN+(?:[.,:-]\pN+)*`,
		`\b(?i:` + strings.Join(slices.Delete(slices.Clone(smallNumbers), 1, 2), "|") + `)\b`, // "One" is often a pronoun.
	}, "|"))
)

// literalSpan leaves out the plain words at both ends of a text, which is most of it, since the pattern is slow.
func literalSpan(text string) (from, to int) {
	at := 0
	for word := range strings.SplitSeq(text, " ") {
		isPlain := !strings.ContainsFunc(word, func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' }) &&
			!slices.ContainsFunc(smallNumbers, func(number string) bool { return len(number) == len(word) && strings.EqualFold(number, word) })
		if !isPlain {
			if to == 0 {
				from = at
			}
			to = at + len(word)
		}
		at += len(word) + 1
	}
	return from, to
}

// inDigits gives "three" as 3 and "5,000" as 5000, and any other value as it is.
func inDigits(value string) string {
	if spelled := slices.Index(smallNumbers, strings.ToLower(value)); spelled >= 0 {
		return strconv.Itoa(spelled)
	}
	if thousands.MatchString(value) {
		return strings.ReplaceAll(value, ",", "")
	}
	return value
}

// valuesOf gives a step's numbers, quotations, addresses, doc string and rows, in order.
func valuesOf(step scenario.Step) []string {
	var values []string
	from, to := literalSpan(step.Text)
	for _, value := range literal.FindAllString(step.Text[from:to], -1) {
		if letters := []rune(value); strings.ContainsRune("\"'`“„‘«「", letters[0]) {
			value = strconv.Quote(string(letters[1 : len(letters)-1]))
		}
		values = append(values, inDigits(value))
	}
	if step.DocString != nil {
		values = append(values, strconv.Quote(step.DocString.Content))
	}
	for _, row := range step.Table {
		values = append(values, strconv.Quote(strings.Join(row, "\x00")))
	}
	return values
}
