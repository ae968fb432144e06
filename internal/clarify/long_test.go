package clarify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/clarify/answersfile"
)

// A long document is planned in excerpts, and must get the answers that a short one gets.
func TestALongDocumentGetsTheSameAnswers(t *testing.T) {
	const head = "## R-1 Orders\n\nAcceptance criteria:\n- The system prints the receipt.\n- The form should feel fast.\n- The order can be edited.\n\n"
	const tail = "## R-2 Refunds\n\nAcceptance criteria:\n- The form should feel fast.\n- The order cannot be edited.\n- The system sends a reminder if needed.\n- The system prints the receipt.\n"
	var filler strings.Builder
	for i := range 101 {
		fmt.Fprintf(&filler, "- The page shows banner B%d.\n", i)
	}
	var kept []coverage.Answers
	for _, middle := range []string{"", "## R-9 Banners\n\nAcceptance criteria:\n" + filler.String() + "\n"} {
		p := newProject(t, head+middle+tail)
		state := p.clarify("2 seconds", "yes", "3 seconds", "yes", "cases", "the order has shipped", "yes",
			"If the invoice is overdue and the customer is active, the system sends a reminder.", "yes", "withdraw", "yes", "confirm")
		assert.Contains(t, state.Summary, "0 questions and 0 assumed outcomes left")
		answers, err := coverage.ReadAnswers([]byte(p.read(answersfile.Name)))
		require.NoError(t, err)
		kept = append(kept, answers)

		assert.Empty(t, p.rewrite())
		assert.Equal(t, strings.Replace(head, "feel fast", "respond within 2 seconds", 1)+middle+`## R-2 Refunds

Acceptance criteria:
- The form should respond within 3 seconds.
- When the order has shipped, the order cannot be edited.
- If the invoice is overdue and the customer is active, the system sends a reminder.
`, p.read(p.document))
		assert.Empty(t, p.generate().Plan.Diagnostics)
	}
	assert.Equal(t, kept[0], kept[1])
}

func TestWhatAnInterviewHasNoRoomForIsCounted(t *testing.T) {
	var vague []string
	for i := range 203 {
		vague = append(vague, fmt.Sprintf("The form F%d should feel fast.", i))
	}
	p := newProject(t, story(vague...))
	session := p.start(slices.Repeat([]string{"skip"}, 200)...)
	require.Nil(t, session.State().Question)
	require.NoError(t, session.Complete(t.Context()))
	assert.Contains(t, session.State().Summary, "203 questions and 0 assumed outcomes left")
}
