package story_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/parsetest"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/story"
)

const (
	asYAML = `id: US-1
title: Notes
story: As a guest, I want to leave a note so that the desk knows.
context: The desk reads notes each morning.
priority: high
criteria:
  - A note has at most 200 characters.
  - The page says: thank you
  - given: an empty note
    when: I send it
    then: [I am refused, nothing is stored]
  - {id: AC-9, text: A note can be withdrawn.}
`
	asJSON = `{"id": "US-1",
"title": "Notes",
"userStory": {"as": "guest", "iWant": "to leave a note", "soThat": "the desk knows."},
"context": ["The desk reads notes each morning."],
"priority": "high",
"acceptance_criteria": [
  "A note has at most 200 characters.",
  "The page says: thank you",
  {"given": "an empty note",
   "when": "I send it",
   "then": "I am refused", "and": "nothing is stored"},
  {"id": "AC-9", "text": "A note can be withdrawn."}]}
`
)

func TestOneStory(t *testing.T) {
	for _, content := range []string{asYAML, asJSON, "\ufeff" + strings.ReplaceAll(asYAML, "\n", "\r\n"), string(parsetest.UTF16("\ufeff" + asJSON))} {
		document, diagnostics := parsetest.Read(t, story.Parser{}, []byte(content))
		assert.Equal(t, []string{
			"# US-1 Notes (high)", "US-1.1 A note has at most 200 characters.", "US-1.2 The page says: thank you",
			"US-1.3 Given an empty note / When I send it / Then I am refused / And nothing is stored", "AC-9 A note can be withdrawn.",
		}, parsetest.Outline(document))
		requirement := document.Requirements[0]
		assert.Equal(t, "guest", requirement.Story.Role)
		assert.Equal(t, "The desk reads notes each morning.", requirement.Description)
		for i, line := range []int{7, 8, 9, 12} {
			assert.Equal(t, line, requirement.Criteria[i].Position.Line)
		}
		assert.Empty(t, diagnostics)
		assert.True(t, story.Sniff([]byte(content)))
	}
}

var lists = []string{
	`[{"story": "As a guest, I want to book.", "criteria": ["It is free."]}, {"story": "As a guest, I want to pay.", "criteria": "It is free."}]`,
	`{"story": "As a guest, I want to book.", "criteria": ["It is free."]}` + "\n" + `{"story": "As a guest, I want to pay.", "criteria": ["It is free."]}`,
	"stories:\n- story: As a guest, I want to book.\n  criteria: &shared [It is free.]\n- story: As a guest, I want to pay.\n  criteria: *shared\n",
	"---\nstory: As a guest, I want to book.\ncriteria: |\n  - It is free.\n---\nstory: >\n  As a guest, I want\n  to pay.\ncriteria: [It is free.]\n",
	"- &first {story: 'As a guest, I want to book.', criteria: [It is free.]}\n- <<: *first\n  story: As a guest, I want to pay.\n",
}

func TestSeveralStories(t *testing.T) {
	for _, content := range append([]string{"```json\n" + lists[0] + "\n```\n"}, lists...) {
		document, _ := parsetest.Read(t, story.Parser{}, []byte(content))
		assert.Equal(t, []string{"# book Book", "book.1 It is free.", "# pay Pay", "pay.1 It is free."}, parsetest.Outline(document), content)
		assert.Equal(t, content[0] != '`', story.Sniff([]byte(content)), content)
	}
}

func TestContextIsNoCriterion(t *testing.T) {
	for _, content := range []string{
		"story: Leave a note\ncontext: The desk must be staffed.\ncriteria: [It is free.]",
		"title: Leave a note\ncontext: The desk must be staffed.\ncriteria: [It is free.]",
		"criteria: [It is free.]\ncontext: The desk must be staffed.",
	} {
		document, _ := parsetest.Read(t, story.Parser{}, []byte(content))
		assert.Equal(t, []string{"It is free."}, parsetest.Texts(document), content)
		assert.Contains(t, document.Requirements[0].Description, "The desk must be staffed.")
	}
}

func TestUnknownKeysAreNamed(t *testing.T) {
	_, diagnostics := parsetest.Read(t, story.Parser{}, []byte("story: As a guest, I want to pay.\ncritera: [It is free.]\npoints: 3\n"))
	require.Len(t, diagnostics, 2)
	assert.Equal(t, `shop:2: warning: the key "critera" was not read; did you mean "criteria"? [unknown-key]`, diagnostics[0].String())
	assert.Equal(t, parse.SeverityNote, diagnostics[1].Severity)
}

func TestKeysThatAreOutOfPlaceAreNamed(t *testing.T) {
	const goal = "story: As a guest, I want to pay.\n"
	for key, content := range map[string]string{
		"criteria": "id: US-1\nstory: {as: guest, want: to pay, criteria: [It is free.]}\n",
		"summary":  goal + "name:\ntitle: Pay\nsummary: Paying\n",
		"benefit":  goal + "benefit: I can leave\n",
		"text":     goal + "criteria: [{text: It is free., when: I pay, then: I get a receipt}]\n",
		"title":    goal + "criteria: [{title: Price, text: It is free.}]\n",
	} {
		_, diagnostics := parsetest.Read(t, story.Parser{}, []byte(content))
		assert.Equal(t, []string{fmt.Sprintf("the key %q was not read", key)}, parsetest.Messages(diagnostics))
	}
}

func TestFurtherUnknownKeysAreCounted(t *testing.T) {
	content := "story: As a guest, I want to pay.\n"
	for i := range 12 {
		content += fmt.Sprintf("field%02d: x\n", i)
	}
	_, diagnostics := parsetest.Read(t, story.Parser{}, []byte(content))
	assert.Contains(t, parsetest.Messages(diagnostics), "skipped 2 more keys: field10, field11")
}

func TestOtherContentIsNotClaimed(t *testing.T) {
	for _, content := range []string{
		`{"name": "app", "scripts": {"story": "storybook"}}`,
		"story: Once upon a time\nauthor: nobody\n",
		"Story: As a guest, I want to pay.\nAcceptance criteria:\n- The # of nights is shown.\n",
		"---\nstory: 4\ncriteria: 2\n---\n# Pay\n\n- It must be free.\n",
		"openapi: 3.0.3\ncomponents:\n  story: a\n  criteria: b\n",
	} {
		assert.False(t, story.Sniff([]byte(content)), content)
	}
	assert.True(t, story.Sniff([]byte(asJSON[:len(asJSON)-20])), "a broken story gets its error")
}

func TestBadData(t *testing.T) {
	laughs := "a0: &a0 [ha, ha]\n"
	for i := range 25 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for _, test := range []struct {
		content, message string
		is               error
	}{
		{`{"name": "app"}`, `no story, only "name"; a story has the keys`, parse.ErrNoRequirements},
		{`{"openapi": "3.1.0"}`, "describes an API", parse.ErrNoRequirements},
		{asJSON[:len(asJSON)-20], "cut short", nil},
		{"{\"story\": \"a\"\n\"criteria\": []}", "line 2: it is not valid JSON", nil},
		{"story: a\ncriteria:\n\t- b\n", "it is not valid YAML: line 3", nil},
		{"- story: As a guest, I want to pay.\n- title: Nothing\n", "line 2: this entry is no story", nil},
		{"story: a\nid: [1]\n", `line 2: "id" must be a plain value`, nil},
		{strings.Repeat("[", 100_000), "64 deep", parse.ErrTooLarge},
		{"a: " + strings.Repeat("[", 100_000), "64 deep", parse.ErrTooLarge},
		{strings.Repeat("- ", 100_000), "64 deep", parse.ErrTooLarge},
		{laughs, "aliases expand", parse.ErrTooLarge},
		{strings.Repeat("a", 5<<20), "4 MiB", parse.ErrTooLarge},
	} {
		err := parsetest.Refusal(t, story.Parser{}, []byte(test.content))
		require.ErrorContains(t, err, test.message)
		if test.is != nil {
			require.ErrorIs(t, err, test.is)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, content := range append([]string{asYAML, asJSON}, lists...) {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		story.Sniff(content)
		parsetest.Survives(t, story.Parser{}, content)
	})
}

func BenchmarkTenThousandCriteria(b *testing.B) {
	content := []byte(strings.Repeat("- story: As a guest, I want to pay.\n  criteria:\n"+strings.Repeat("  - The system shall lock the door.\n", 10), 1000))
	for b.Loop() {
		parsetest.Read(b, story.Parser{}, content)
	}
}
