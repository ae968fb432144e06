package intent_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/ground/intent"
)

var update = flag.Bool("update", false, "rewrite the readings in testdata")

const wordings = "testdata/wordings.txt"

func show(in intent.Intent) string {
	text := string(in.Kind)
	if in.Not {
		text = "not " + text
	}
	for _, part := range [][2]string{{"", in.Name}, {"in ", in.Within}} {
		if part[1] != "" {
			text += " " + part[0] + "<" + part[1] + ">"
		}
	}
	if v := in.Value; v.Kind != intent.Literal || v.Text != "" {
		text += " = " + strings.Join(strings.Fields(fmt.Sprint(v.Kind, " ", v.Text, " ", v.Unit, " ", strings.Join(v.Listed, ","))), " ")
	}
	for _, with := range in.With {
		text += " (" + show(with) + ")"
	}
	return text
}

// reading gives the first two readings of each clause.
func reading(line string) string {
	keyword, text, _ := strings.Cut(line, " ")
	var clauses []string
	for _, clause := range intent.Read(intent.Step{Text: text, IsCheck: keyword == "Then", Role: "beekeeper"}) {
		var readings []string
		for _, in := range clause[:min(2, len(clause))] {
			readings = append(readings, show(in))
		}
		clauses = append(clauses, strings.Join(readings, " | "))
	}
	if clauses == nil {
		return "not understood"
	}
	return strings.Join(clauses, "; ")
}

func TestWordings(t *testing.T) {
	content, err := os.ReadFile(wordings)
	require.NoError(t, err)
	var got strings.Builder
	for line := range strings.Lines(string(content)) {
		if !strings.HasPrefix(line, "\t") {
			got.WriteString(line + "\t" + reading(strings.TrimSpace(line)) + "\n")
		}
	}
	if *update {
		require.NoError(t, os.WriteFile(wordings, []byte(got.String()), 0o644))
		return
	}
	assert.Equal(t, string(content), got.String())
}

func TestATableGivesOneAssignmentForEachLabel(t *testing.T) {
	for name, table := range map[string][][]string{
		"beside": {{"Field", "Value"}, {"Name", "Ana"}, {"City", "Oslo"}, {"Age", "30"}},
		"below":  {{"Name", "City", "Age"}, {"Ana", "Oslo", "30"}},
	} {
		clauses := intent.Read(intent.Step{Text: "I fill in the form with:", Table: table})
		require.Len(t, clauses, 1, name)
		assert.Equal(t, fmt.Sprintf("fill = valid (set <Name> = %[1]s Name) (set <City> = %[1]s City) (set <Age> = %[1]s Age)", name), show(clauses[0][0]), name)
	}
}

func TestAnActorOfOneStepIsKnownInAllOthers(t *testing.T) {
	actors := intent.Actors(`the hirer presses "Go"`, "the bank confirms the payment", "the dialog opens a menu", "a suspended tenant clicks Pay")
	assert.Equal(t, []string{"hirer", "tenant"}, actors)
	assert.Nil(t, intent.Read(intent.Step{Text: "a suspended tenant clicks Pay", Actors: actors}))
	clauses := intent.Read(intent.Step{Text: `the hirer cancels "Attic"`, Actors: actors})
	require.Len(t, clauses, 1)
	assert.Equal(t, "goal <cancel §> in <Attic>", show(clauses[0][0]))
}

func TestWhatIsChosenIsNotTyped(t *testing.T) {
	assert.Equal(t, "option", intent.Read(intent.Step{Text: `I select "Garden Room"`})[0][0].Role)
}

func TestStrayCommasAndLettersThatChangeTheirLengthAreRead(t *testing.T) {
	assert.Equal(t, "not understood", reading(`When the user clicks "A", , user clicks "B"`))
	assert.Contains(t, reading(`When I click "Edit" for , I click "Save"`), "click <Save>")
	for _, name := range []string{"İşlem", "ȺȺȺȺ"} {
		assert.Equal(t, "not see = "+name, reading("Then no "+name+" is shown"))
	}
}

func TestAWordInCapitalsMeansTheSame(t *testing.T) {
	for line, word := range map[string]string{
		"Given I am logged out":                     "out",
		"Then I am logged out":                      "out",
		`When I turn on "Alerts"`:                   "on ",
		`When I click "Save" without a title`:       "without",
		"When I register without a password":        "without",
		"When I submit the form empty":              "empty",
		"When the email is not valid":               "valid",
		"When the name is longer than 8 characters": "longer",
		"When the date is 3 days ago":               "ago",
	} {
		first := func(line string) string {
			text, _, _ := strings.Cut(reading(line), " | ")
			return text
		}
		require.NotEqual(t, "not understood", first(line), line)
		assert.Equal(t, first(line), first(strings.Replace(line, word, strings.ToUpper(word), 1)), line)
	}
}

func FuzzRead(f *testing.F) {
	content, err := os.ReadFile(wordings)
	require.NoError(f, err)
	for line := range strings.Lines(string(content)) {
		if keyword, text, _ := strings.Cut(line, " "); !strings.HasPrefix(line, "\t") {
			f.Add(text, keyword == "Then")
			f.Add(text[:len(text)/2], keyword != "Then")
		}
	}
	f.Add("§7§ is \"\xff\"", true)
	f.Add("", false)
	f.Fuzz(func(t *testing.T, text string, isCheck bool) {
		for _, clause := range intent.Read(intent.Step{Text: text, IsCheck: isCheck}) {
			assert.NotEmpty(t, clause)
		}
	})
}
