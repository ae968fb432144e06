package scenario

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen/parse"
)

// longestName is the most characters of a name that is cut to fit.
const longestName = 110

// scenarioNames holds the names in a feature, those of outline rows included.
type scenarioNames map[string]bool

// settle gives a scenario the plainest name that is free: its own, then that with
// its outcome, then that with its criterion's ID.
func (taken scenarioNames) settle(s *Scenario) {
	name := shortened(s.Name)
	if s.Examples != nil {
		name = namedByRow(*s)
	}
	candidates := []string{name}
	if at := slices.IndexFunc(s.Steps, func(step Step) bool { return step.Keyword == parse.Then }); at >= 0 && !strings.EqualFold(s.Steps[at].Text, s.Name) && s.Examples == nil {
		candidates = append(candidates, shortened(s.Name+": "+s.Steps[at].Text))
	}
	candidates = append(candidates, fmt.Sprintf("%s (%s)", name, s.Criterion))
	for n := 0; ; n++ {
		if s.Name = fmt.Sprintf("%s (%s, %d)", name, s.Criterion, n-len(candidates)+2); n < len(candidates) {
			s.Name = candidates[n]
		}
		names := namesOf(*s)
		if !slices.ContainsFunc(names, func(one string) bool { return taken[one] }) {
			for _, one := range names {
				taken[one] = true
			}
			return
		}
	}
}

func namesOf(s Scenario) []string {
	var names []string
	for _, row := range (Scenario{Name: s.Name, Examples: s.Examples}).Expand() {
		names = append(names, strings.ToLower(strings.Join(strings.Fields(row.Name), " ")))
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
	if utf8.RuneCountInString(name) <= longestName {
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
