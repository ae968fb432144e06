package parse_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/parsetest"
	"github.com/qagen/qagen/parse"
)

// textsByID gives the criteria of each requirement.
func textsByID(document parse.Document) map[string][]string {
	texts := map[string][]string{}
	for _, requirement := range document.Requirements {
		for _, criterion := range requirement.Criteria {
			texts[requirement.ID] = append(texts[requirement.ID], criterion.Text)
		}
	}
	return texts
}

func TestARowsOwnIDOutranksOtherColumns(t *testing.T) {
	for _, text := range []string{
		"|ID|ReqID|Text|\n|-|-|-|\n|5339|HK100|It shall open.|\n",
		"|#|Requirement ID|Requirement|\n|-|-|-|\n|1|HK100|It shall open.|\n",
		"|Key|ID|Requirement|\n|-|-|-|\n|HK100|17|It shall open.|\n",
		"|Source ID|Source text|Gate ID|Demand|\n|-|-|-|-|\n|UN-1|It must be safe.|HK100|It shall open.|\n",
	} {
		criteria := parsetest.Criteria(read(t, text))
		require.Len(t, criteria, 1, text)
		assert.Equal(t, []string{"HK100", "It shall open."}, []string{criteria[0].ID, criteria[0].Text}, text)
	}
}

func TestStepsInTables(t *testing.T) {
	const (
		look      = "Given a port\nWhen I look\nThen I see it"
		call      = "Given a radio\nWhen I call\nThen it rings"
		lookRows  = "|Given|A port.|\n|When|I look|\n|Then|I see it|\n"
		callTable = "\n|Given:|a radio|\n|-|-|\n|When:|I call|\n|Then:|it rings|\n"
		story     = "As a pilot, I want to see the tide"
	)
	for name, test := range map[string]struct {
		text string
		want map[string][]string
	}{
		"a table for each scenario": {
			"|Scenario|Low tide|\n|-|-|\n" + lookRows + callTable + "|And|it stops|\n",
			map[string][]string{"tides": {look, call + "\nAnd it stops"}},
		},
		"in French": {
			"|Étant donné que|Le port est ouvert|\n|-|-|\n|Quand|Je regarde|\n|Alors|Je vois la mer|\n",
			map[string][]string{"tides": {"Étant donné que le port est ouvert\nQuand je regarde\nAlors je vois la mer"}},
		},
		"on story cards": {
			"|ID|US-1|\n|-|-|\n|Story|" + story + "|\n" + lookRows + "\n|ID|US-2|\n|-|-|\n|Story|" + story + "|\n" + lookRows + "|And|it is low|\n",
			map[string][]string{"US-1": {look}, "US-2": {look + "\nAnd it is low"}},
		},
		"in columns beside a story": {
			"|ID|User story|Given|When|Then|\n|-|-|-|-|-|\n|US-1|" + story + "|a port|I look|I see it|\n|||a radio|I call|it rings|\n" +
				"|US-2|" + story + "|a radio|I call|it rings|\n",
			map[string][]string{"US-1": {look, call}, "US-2": {call}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			document := read(t, "## Tides\n\n"+test.text)
			assert.Equal(t, test.want, textsByID(document))
			for _, criterion := range parsetest.Criteria(document) {
				assert.GreaterOrEqual(t, len(criterion.Steps), 3)
			}
		})
	}
}

func TestAStoryInFields(t *testing.T) {
	for _, text := range []string{
		"Role: pilot\nGoal: see the tide\nBenefit: I can plan\n",
		"- **Persona:** pilot\n- **Goal:** see the tide.\n- **Reason:** I can plan\n",
		"Rolle: pilot\n\nZiel: see the tide\n\nNutzen: I can plan\n",
		"|Role|Goal|Benefit|\n|-|-|-|\n|pilot|see the tide|I can plan|\n",
		"|ID|US-1|\n|-|-|\n|Role|pilot|\n|Goal|see the tide|\n|Benefit|I can plan|\n",
	} {
		document := read(t, "## Tides\n\n"+text)
		require.Len(t, document.Requirements, 1, text)
		story := document.Requirements[0].Story
		require.NotNil(t, story, text)
		assert.Equal(t, []string{"pilot", "see the tide", "I can plan"}, []string{story.Role, story.Goal, story.Benefit}, text)
	}
}

func TestPeopleWithRolesAndGoalsAreNoStories(t *testing.T) {
	for _, text := range []string{
		"## Our pilot\nRole: pilot\nGoal: see the tide\nAge: 50\n",
		"## Stakeholders\n|Role|Goal|Benefit|\n|-|-|-|\n|owner|fill the boat|income|\n",
	} {
		document := read(t, "# Ferry\n"+text+"\n## Requirements\n- It shall float.\n")
		require.Len(t, document.Requirements, 1, text)
		assert.Nil(t, document.Requirements[0].Story, text)
	}
}

func TestRowsOfARequirementsSection(t *testing.T) {
	for table, want := range map[string][]string{
		"|Priority|Features|\n|-|-|\n|P0|Seat booking|\n|P1|Refunds|\n":                            {"Seat booking", "Refunds"},
		"|Priority|Features||\n|-|-|-|\n|P0|Map|It shows each port.|\n|||It shows each boat.|\n":   {"It shows each port.", "It shows each boat."},
		"|ID|Requirement|\n|-|-|\n|G-1|It shall open.<br>(Only for the crew)<br>It shall shut.|\n": {"It shall open. (Only for the crew)", "It shall shut."},
	} {
		assert.Equal(t, want, parsetest.Texts(read(t, "## Requirements\n"+table)), table)
	}
}

func TestATableAfterAListItemThatIntroducesIt(t *testing.T) {
	const text = "## Fares\nAcceptance criteria:\n1. The fare depends on the age:\n\n|Age|Fare|\n|-|-|\n|under 6|0|\n|over 5|4|\n\n2. A dog travels free.\n"
	document := read(t, text)
	require.Equal(t, []string{"The fare depends on the age:", "A dog travels free."}, parsetest.Texts(document))
	table := parsetest.Criteria(document)[0].Table
	require.NotNil(t, table)
	assert.Len(t, table.Rows, 2)
}

func TestAUseCaseKeepsItsShortSteps(t *testing.T) {
	criteria := parsetest.Criteria(read(t, "|Use case|Save a note|\n|-|-|\n|Preconditions|None|\n|Main flow|1. The user opens the editor<br>2. Click Save<br>3. Note stored<br>4. End|\n"))
	require.Len(t, criteria, 1)
	assert.Equal(t, "When the user opens the editor\nAnd click Save\nThen note stored", criteria[0].Text)
}

func TestADemandAboveAnEmptyTableIsKept(t *testing.T) {
	criteria := parsetest.Criteria(read(t, "## Requirements\n\nThe report shall show:\n\n| | |\n|-|-|\n| | |\n"))
	require.Len(t, criteria, 1)
	assert.Equal(t, "The report shall show:", criteria[0].Text)
}

func TestAUseCaseKeepsAShortPreconditionUnlessItSaysThereIsNone(t *testing.T) {
	for precondition, kept := range map[string]bool{"Logged in": true, "N/A": false, "Not applicable": false, "None required": false, "Not defined": false, "Not registered": true} {
		criteria := parsetest.Criteria(read(t, "|Use case|Save a note|\n|-|-|\n|Preconditions|"+precondition+"|\n|Main flow|1. The user saves a note<br>2. The note is stored|\n"))
		require.Len(t, criteria, 1)
		assert.Equal(t, kept, strings.HasPrefix(criteria[0].Text, "Given"), criteria[0].Text)
	}
}
