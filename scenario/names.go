package scenario

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// longestName is the most characters of a name that is cut to fit.
const longestName = 110

// scenarioNames holds the names in a feature, those of outline rows included.
type scenarioNames map[string]bool

// settle gives a scenario the plainest name that is free: its own, then that with
// its outcome, then that with its criterion's ID.
func (taken scenarioNames) settle(s *Scenario) {
	own, name := s.Name, shortened(s.Name)
	if s.Examples != nil {
		name = namedByRow(*s)
	}
	if taken.claim(s, name) {
		return
	}
	at := slices.IndexFunc(s.Steps, func(step Step) bool { return step.Keyword == parse.Then })
	if at >= 0 && !strings.EqualFold(s.Steps[at].Text, own) && s.Examples == nil && taken.claim(s, shortened(own+": "+s.Steps[at].Text)) {
		return
	}
	candidate := name + " (" + s.Criterion + ")"
	for n := 2; !taken.claim(s, candidate); n++ {
		candidate = fmt.Sprintf("%s (%s, %d)", name, s.Criterion, n)
	}
}

// claim gives s the name, and tells whether that was free.
func (taken scenarioNames) claim(s *Scenario, name string) bool {
	s.Name = name
	names := namesOf(*s)
	if slices.ContainsFunc(names, func(one string) bool { return taken[one] }) {
		return false
	}
	for _, one := range names {
		taken[one] = true
	}
	return true
}

// namesOf gives the names of a scenario's cases, in the form in which they are compared.
func namesOf(s Scenario) []string {
	if s.Examples == nil {
		return []string{words.Folded(s.Name)}
	}
	names := make([]string, len(s.Examples.Rows))
	for i, row := range s.Examples.Rows {
		names[i] = words.Folded(bindRow(s.Examples.Columns, row).text(s.Name))
	}
	return names
}

// namedByRow adds columns to an outline's name until its rows differ in it.
func namedByRow(s Scenario) string {
	link := ": "
	for _, column := range s.Examples.Columns {
		names := namesOf(s)
		if slices.Sort(names); len(slices.Compact(names)) == len(s.Examples.Rows) {
			break
		}
		if mark := "<" + column + ">"; !strings.Contains(s.Name, mark) {
			s.Name, link = s.Name+link+mark, ", "
		}
	}
	return s.Name
}

// shortened cuts a long name at a word. The steps keep all of the text.
func shortened(name string) string {
	if len(name) <= longestName || utf8.RuneCountInString(name) <= longestName {
		return name
	}
	cut := string([]rune(name)[:longestName])
	for _, pause := range []string{" (", " — ", ", ", " "} {
		if at := strings.LastIndex(cut, pause); at > len(cut)/2 {
			return strings.TrimRight(cut[:at], " ,;:") + " …"
		}
	}
	return cut + "…"
}
