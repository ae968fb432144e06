package extract

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/runes"
)

// class is what a heading or a label says about the text under it.
type class uint8

const (
	unknown class = iota
	criteriaClass
	requirementsClass
	storyClass
	backgroundClass
	asideClass
	closedClass
	fieldClass
	priorityClass
)

const maxHeadingWords = 10

var (
	brackets    = lazy.Regexp(`[(（\[][^()（）\[\]]*[)）\]]`)
	conjunction = lazy.Regexp(`(?i)\s*(?:[&/,:、・与和]|\s(?:and|und|y|e|et|и|-|–|—)\s)\s*`)
)

// classify reads a heading without its number. The words that exclude a section
// must be nearly the whole heading, since "Share notes" names a feature.
func classify(text string) class {
	if len(text) > 200 {
		return unknown
	}
	whole := lexicon.Fold(text)
	words := whole
	if bare := withoutBrackets(text); bare != text {
		text, words = bare, lexicon.Fold(bare)
	}
	switch {
	case words.Count() > maxHeadingWords:
		return unknown
	case whole.Has(lexicon.ClosedIn) || words.Is(lexicon.Closed):
		return closedClass
	case whole.Has(lexicon.CriteriaIn) || words.Is(lexicon.Criteria):
		return criteriaClass
	case words.Has(lexicon.AsideIn):
		return asideClass
	case words.Is(lexicon.Priority):
		return priorityClass
	case words.Is(lexicon.StoryHeading):
		return storyClass
	case words.Is(lexicon.Field):
		return fieldClass
	case words.Has(lexicon.BackgroundIn):
		return backgroundClass
	}
	parts := conjunction.Split(text, 4)
	if namesRequirements(parts) {
		return requirementsClass
	}
	found := classifyPart(words)
	if found == unknown && len(parts) > 1 {
		found = classifyPart(lexicon.Fold(parts[0]))
		if classifyPart(lexicon.Fold(parts[1])) == unknown && !strings.Contains(text, ":") {
			return unknown
		}
	}
	return found
}

func withoutBrackets(text string) string {
	if !strings.ContainsAny(text, "([") && !strings.Contains(text, "（") {
		return text
	}
	return brackets.ReplaceAllString(text, "")
}

// namesRequirements passes over a heading that only mentions them, such as "How
// requirements shaped the design".
func namesRequirements(parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool {
		words := lexicon.Fold(part)
		return words.Starts(lexicon.RequirementsIn) || words.Ends(lexicon.RequirementsIn) ||
			words.Has(lexicon.RequirementsIn) && (strings.ContainsFunc(part, runes.Unspaced) || words.Starts(lexicon.Qualifiers))
	})
}

func classifyPart(words lexicon.Words) class {
	core := lexicon.Words(strings.Join(slices.DeleteFunc(strings.Fields(string(words)), func(word string) bool {
		return lexicon.Words(word).Is(lexicon.Qualifiers) || strings.Trim(word, "0123456789") == ""
	}), " "))
	for _, form := range []lexicon.Words{words, core} {
		switch {
		case form.Is(lexicon.Aside):
			return asideClass
		case form.Is(lexicon.Background):
			return backgroundClass
		case form.Is(lexicon.Requirements):
			return requirementsClass
		}
	}
	return unknown
}

// cutField splits "Label: value" where the label is a known one, or is bold.
func cutField(l line) (name string, value line, found bool) {
	end := indexColon(l.text, 100)
	if end <= 0 || strings.HasPrefix(l.text[end:], "://") {
		return "", l, false
	}
	name = strings.TrimSpace(l.text[:end])
	if l.bold < len(name) && (lexicon.Fold(name).Count() > 4 || classify(name) == unknown || forceOf(name) >= modal) {
		return "", l, false
	}
	return name, l.from(end + len(string(runes.First(l.text[end:])))), true
}
