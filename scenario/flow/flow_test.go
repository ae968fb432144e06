package flow_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/scenario/flow"
)

func story(id, goal, benefit string, criteria ...string) string {
	return fmt.Sprintf("## %s %s\n\nAs a user, I want to %s so that %s.\n\nAcceptance criteria:\n\n- %s\n\n", id, id, goal, benefit, strings.Join(criteria, "\n- "))
}

var (
	create = story("A-1", "create a note", "I remember", "WHEN the user creates a note with no title THEN the system SHALL show an error.",
		"WHEN the user creates a note THEN the system SHALL list the note.")
	share  = story("A-2", "share a note", "others read it", "WHEN the user shares a note THEN the system SHALL send a link.")
	remove = story("A-3", "delete a note", "it is gone", "WHEN the user deletes a note THEN the system SHALL show the bin.")
	output = story("A-4", "print a note", "I have paper", "WHEN the user prints a note THEN the system SHALL count a copy.")
	theme  = story("B-1", "choose a theme", "my eyes rest", "WHEN the user chooses a theme THEN the system SHALL apply the theme.")
)

func flowsOf(ctx context.Context, documents ...string) ([]scenario.Scenario, error) {
	var inputs []qagen.Input
	for i, text := range documents {
		inputs = append(inputs, qagen.Reader(fmt.Sprintf("doc%d.md", i), strings.NewReader(text)))
	}
	result, err := qagen.Generate(ctx, inputs...)
	if err != nil {
		return nil, err
	}
	var all []scenario.Scenario
	for _, feature := range flow.Features(result.Plan, result.Features) {
		all = append(all, feature.Scenarios...)
	}
	return all, nil
}

func TestFlows(t *testing.T) {
	const states = `## S-1 Orders

Acceptance criteria:

1. The status of an order changes as follows:

   | From | Event | To |
   | --- | --- | --- |
   | New | the user cancels | Cancelled |
   | New | the user pays | Paid |
   | Paid | the clerk refunds | New |
   | Paid | the clerk ships | Sent |
   | Lost | the clerk finds it | Paid |
`
	signUp := story("C-1", "open an account", "I can create notes", "WHEN the user opens an account THEN the system SHALL greet the user.")
	for name, c := range map[string]struct {
		documents []string
		want      string
	}{
		"unrelated stories":                   {[]string{create + theme}, ""},
		"nothing follows a removal":           {[]string{create + share + remove + output}, "A-1.2 A-2.1 A-3.1 | A-1.2 A-4.1"},
		"a removal opens nothing":             {[]string{remove + create + share}, "A-1.2 A-2.1"},
		"a benefit orders them":               {[]string{create + signUp}, "C-1.1 A-1.2"},
		"a benefit links documents":           {[]string{create, signUp}, "C-1.1 A-1.2"},
		"a shared word links no documents":    {[]string{create, share}, ""},
		"edge cases are no stage":             {[]string{create + "## Edge cases\n\nAcceptance criteria:\n\n- WHEN the user pastes a note THEN the system SHALL keep its links.\n"}, ""},
		"each transition that can be reached": {[]string{states}, "New → Paid → New | New → Paid → Sent"},
	} {
		flows, err := flowsOf(t.Context(), c.documents...)
		require.NoError(t, err)
		var got []string
		for _, s := range flows {
			if s.Description == "" {
				got = append(got, s.Name)
			} else {
				got = append(got, strings.TrimSuffix(strings.Join(s.Tags, " "), " assumed"))
			}
		}
		assert.Equal(t, c.want, strings.Join(got, " | "), name)
	}
}
