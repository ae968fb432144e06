// Package lexicon holds the words that give a requirements document its shape,
// as one data file for each language. Documents mix languages, so a list matches
// the phrases of all of them.
package lexicon

import (
	"embed"
	"strings"
	"sync"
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
	// Nothing starts a short value of such a field that says there is none.
	Nothing List = "nothing"
	// FlowEnd is a whole step that only marks the end.
	FlowEnd List = "flow-end"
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
