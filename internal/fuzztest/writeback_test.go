package fuzztest_test

import (
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/clarify/mdedit"
	"github.com/qagen/qagen/parse"
)

// FuzzWriteBack rewords, removes and adds a criterion wherever the Markdown parser finds one.
func FuzzWriteBack(f *testing.F) {
	f.Add(signUp, "The password must be 12 to 64 *characters* long")
	f.Add("\ufeff# A\r\n- **FR-1**: The _form_ shall [feel](a) fast,\r\n  and `look` good.\r\n", "The form shall respond\nin 2 s | less")
	f.Add("| ID | Requirement |\n|-|-|\n| R-1 | The system shall lock \\| it. |\n", "The system shall not lock.")
	f.Add("- As a buyer, I want to pay so that I own it.\n\n## B\nAcceptance criteria:\n- Given a\n  When b\n  Then c", "Given a\nAnd d\nWhen b\nThen e")
	f.Fuzz(func(t *testing.T, source, wording string) {
		document, _, err := parse.Markdown{}.Parse(t.Context(), parse.Source{Name: "a.md", Content: []byte(source)})
		if err != nil || !utf8.ValidString(source) || !utf8.ValidString(wording) {
			return
		}
		lines := strings.SplitAfter(source, "\n")
		keepsWhatIsAbove := func(place mdedit.Place, candidates []string) {
			above := strings.Join(lines[:min(place.First-1, len(lines))], "")
			for _, edited := range candidates {
				require.True(t, utf8.ValidString(edited), "%q", edited)
				require.True(t, strings.HasPrefix(edited, above), "%q", edited)
			}
		}
		for _, requirement := range document.Requirements {
			story := mdedit.Place{First: max(requirement.Position.Line, 1), Last: math.MaxInt32}
			keepsWhatIsAbove(story, mdedit.WithFirstCriterion(source, story, wording))
			for _, criterion := range requirement.Criteria {
				place := mdedit.Place{First: criterion.Position.Line, Last: math.MaxInt32, Text: criterion.Text}
				keepsWhatIsAbove(place, mdedit.Reworded(source, place, wording))
				keepsWhatIsAbove(place, mdedit.Without(source, place))
				for _, same := range mdedit.Reworded(source, place, criterion.Text) {
					require.Equal(t, source, same)
				}
			}
		}
	})
}
