package flow_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/scenario/flow"
)

const notes = `## A-1 Create a note

As a user, I want to create a note so that I remember.

Acceptance criteria:
- WHEN the user creates a note with no title THEN the system SHALL show an error.
- WHEN the user creates a note THEN the system SHALL list the note.

## B-1 Choose a theme

As a user, I want to choose a theme so that my eyes rest.

Acceptance criteria:
- WHEN the user chooses a theme THEN the system SHALL apply the theme.

## A-2 Share a note

As a user, I want to share a note so that others read it.

Acceptance criteria:
- WHEN the user shares a note THEN the system SHALL send a link.
`

// The stories about notes make a journey. The refusal and the theme take no part.
func ExampleFeatures() {
	result, err := qagen.Generate(context.Background(), qagen.Reader("notes.md", strings.NewReader(notes)))
	if err != nil {
		log.Fatal(err)
	}
	journey := flow.Features(result.Plan, result.Features)[0].Scenarios[0]
	fmt.Println(journey.Tags)
	for _, step := range journey.Steps {
		fmt.Println(step.Keyword, step.Text)
	}
	// Output:
	// [A-1.2 A-2.1 assumed]
	// When the user creates a note
	// Then the system lists the note
	// When the user shares a note
	// Then the system sends a link
}
