// Package lexicon holds the words that give a requirements document its shape,
// as one data file for each language. Documents mix languages, so a list matches
// the phrases of all of them.
package lexicon

import (
	"embed"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/qagen/qagen/internal/runes"
)

//go:embed words/*.txt
var files embed.FS

// languages are Gherkin's codes. The first wins a tie.
var languages = []string{"en", "de", "es", "pt", "fr", "ru", "ja", "zh-CN"}

// List names a list in the data files.
type List string

// Headings and labels. A list named "In" may match a part of one.
const (
	Criteria       List = "criteria"
	CriteriaIn     List = "criteria-in"
	Requirements   List = "requirements"
	RequirementsIn List = "requirements-in"
	// StoryHeading introduces the story or the statement of a requirement.
	StoryHeading List = "story"
	// Background sections describe rather than demand.
	Background   List = "background"
	BackgroundIn List = "background-in"
	// Aside sections hold notes, tasks and definitions.
	Aside   List = "aside"
	AsideIn List = "aside-in"
	// Closed sections hold nothing to test, however it is worded.
	Closed   List = "closed"
	ClosedIn List = "closed-in"
	// Constraints sections are background, but for the rules that they state.
	Constraints List = "constraints"
	// FeatureName headings are background or asides, except among requirements,
	// where "Comments" or "Users" names a part of the product.
	FeatureName List = "feature-name"
	// Qualifiers do not change what a heading is: "Technical" notes.
	Qualifiers List = "qualifiers"
	// Generic headings do not name a feature.
	Generic List = "generic"
	// Field labels introduce facts about a requirement, such as its status.
	Field     List = "field"
	Priority  List = "priority"
	Withdrawn List = "withdrawn"
	// OwnerLabel and ScenarioLabel come before a number or a colon: "Story 2.1".
	OwnerLabel    List = "owner-label"
	ScenarioLabel List = "scenario-label"
	Examples      List = "examples"
	SharedSteps   List = "shared-steps"
	// Caption words come before the number of a figure or a table.
	Caption List = "caption"
	// RoleField, GoalField and BenefitField label the parts of a story.
	RoleField    List = "role-field"
	GoalField    List = "goal-field"
	BenefitField List = "benefit-field"
)

// Words in a sentence.
const (
	// Binding verbs mark a requirement wherever it stands, Modal ones usually do,
	// and WeakModal ones sometimes.
	Binding   List = "binding"
	Modal     List = "modal"
	WeakModal List = "weak-modal"
	Condition List = "condition"
	// ConditionList announces a list of conditions.
	ConditionList List = "condition-list"
	Verb          List = "verb"
	// OpenEnd words end a lead-in that each item of its list completes.
	OpenEnd List = "open-end"
	// Showing words end a lead-in whose list is what a thing shows or holds.
	Showing List = "showing"
	// Dependent words start a sentence that needs the one before it.
	Dependent     List = "dependent"
	AboutDocument List = "about-document"
	// Explanation words start a sentence that gives the reason for the one before.
	Explanation List = "explanation"
	// Boilerplate has modal verbs and demands nothing.
	Boilerplate List = "boilerplate"
	// Narration marks the author speaking of themselves or to the reader.
	Narration      List = "narration"
	StoryStart     List = "story-start"
	StoryContinues List = "story-continues"
	// StoryGoal words start the part of a story that says what its role wants.
	StoryGoal List = "story-goal"
)

// Table headers and cells.
const (
	IDColumn          List = "id-column"
	TitleColumn       List = "title-column"
	TextColumn        List = "text-column"
	DescriptionColumn List = "description-column"
	GroupColumn       List = "group-column"
	StatusColumn      List = "status-column"
	OutcomeColumn     List = "outcome-column"
	// Reference words mark a column that holds the ID of another row.
	Reference List = "reference"
	// SchemaColumn headers mark a table that describes things and decides nothing.
	SchemaColumn List = "schema-column"
	YesNo        List = "yes-no"
)

// The fields of a use case, matched at the start of a field's name.
const (
	UseCaseName   List = "use-case-name"
	Precondition  List = "precondition"
	MainFlow      List = "main-flow"
	OtherFlow     List = "other-flow"
	Postcondition List = "postcondition"
)

// entry is a phrase as its data file spells it.
type entry struct{ language, text string }

var entries = sync.OnceValue(func() map[List][]entry {
	all := map[List][]entry{}
	for _, language := range languages {
		data, _ := files.ReadFile("words/" + language + ".txt") // Embedded, so it is there.
		for line := range strings.Lines(string(data)) {
			name, phrases, found := strings.Cut(strings.TrimSpace(line), ": ")
			if !found || strings.HasPrefix(name, "#") {
				continue
			}
			for phrase := range strings.SplitSeq(phrases, " | ") {
				all[List(name)] = append(all[List(name)], entry{language, phrase})
			}
		}
	}
	return all
})

// index holds a list's folded phrases. Those in scripts without spaces can match
// anywhere, and the others are found by their first word.
type index struct {
	byFirstWord map[string][]string
	unspaced    []string
}

var indexes = sync.OnceValue(func() map[List]index {
	all := map[List]index{}
	for list, phrases := range entries() {
		built := index{byFirstWord: map[string][]string{}}
		for _, phrase := range phrases {
			folded := string(Fold(phrase.text))
			if first, _, _ := strings.Cut(folded, " "); strings.ContainsFunc(folded, runes.Unspaced) {
				built.unspaced = append(built.unspaced, folded)
			} else {
				built.byFirstWord[first] = append(built.byFirstWord[first], folded)
			}
		}
		all[list] = built
	}
	return all
})

// Words is text in lower case, without accents, with one space for each run of
// anything but letters and digits.
type Words string

// Fold prepares text for matching.
func Fold(text string) Words {
	var folded strings.Builder
	folded.Grow(len(text))
	gap := false
	for _, r := range text {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			gap = folded.Len() > 0
			continue
		}
		if gap {
			folded.WriteByte(' ')
			gap = false
		}
		if r = unicode.ToLower(r); r >= 0xc0 && r < 0x250 || r == 'ё' {
			r, _ = utf8.DecodeRuneInString(norm.NFD.String(string(r)))
		}
		folded.WriteRune(r)
	}
	return Words(folded.String())
}

// Is tells whether w is a phrase of the list.
func (w Words) Is(list List) bool {
	phrases := indexes()[list]
	first, _, _ := strings.Cut(string(w), " ")
	return slices.Contains(phrases.byFirstWord[first], string(w)) || slices.Contains(phrases.unspaced, string(w))
}

// Starts tells whether w begins with a phrase of the list.
func (w Words) Starts(list List) bool {
	phrases := indexes()[list]
	return phrases.starts(string(w)) ||
		slices.ContainsFunc(phrases.unspaced, func(phrase string) bool { return strings.HasPrefix(string(w), phrase) })
}

func (x index) starts(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	for _, phrase := range x.byFirstWord[first] {
		if rest, found := strings.CutPrefix(text, phrase); found && (rest == "" || rest[0] == ' ') {
			return true
		}
	}
	return false
}

// Ends tells whether the last one or two words of w are a phrase of the list.
func (w Words) Ends(list List) bool {
	last := strings.LastIndexByte(string(w), ' ')
	return w[last+1:].Is(list) || last > 0 && w[strings.LastIndexByte(string(w[:last]), ' ')+1:].Is(list)
}

// Has tells whether a phrase of the list stands anywhere in w.
func (w Words) Has(list List) bool {
	phrases, text := indexes()[list], string(w)
	if strings.ContainsFunc(text, runes.Unspaced) {
		if slices.ContainsFunc(phrases.unspaced, func(phrase string) bool { return strings.Contains(text, phrase) }) {
			return true
		}
		text = strings.Map(func(r rune) rune {
			if runes.Unspaced(r) {
				return ' '
			}
			return r
		}, text)
	}
	for more := true; more; _, text, more = strings.Cut(text, " ") {
		if phrases.starts(text) {
			return true
		}
	}
	return false
}

// Count gives the number of words, taking two unspaced characters as one.
func (w Words) Count() int {
	if w == "" {
		return 0
	}
	unspaced := 0
	for _, r := range w {
		if runes.Unspaced(r) {
			unspaced++
		}
	}
	return strings.Count(string(w), " ") + 1 + max(0, unspaced-1)/2
}

// PriorityLevel gives critical, high, medium or low where w is a name for it.
func (w Words) PriorityLevel() string {
	for _, level := range []List{"critical", "high", "medium", "low"} {
		if w.Is(level) {
			return string(level)
		}
	}
	return ""
}
