package parse_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/parsetest"
)

func TestOnlyAShortNameGoesBeforeAGenericHeading(t *testing.T) {
	for _, test := range []struct{ title, heading, want string }{
		{"Ferry", "Functional requirements", "Ferry: Functional requirements"},
		{"Ferry", "Safety requirements", "Safety requirements"},
		{"Ferry SRS", "Functional requirements", "Functional requirements"},
		{"Gate and ticket control for the island ferry (GTC)", "Edge cases", "Edge cases"},
	} {
		assert.Equal(t, []string{test.want}, titlesOf(read(t, "# "+test.title+"\n## "+test.heading+"\n- It shall float.\n")))
	}
}

func TestBoldNumberedLinesAreHeadings(t *testing.T) {
	for _, text := range []string{
		"# Ferry\n## Draft\n**3.1 Safety requirements:**\n\n- Rails on each deck\n\n**3.2 Notes:**\n\n- The paint must dry.\n",
		"1. **Safety requirements**\n   - Rails on each deck\n2. **Risks and issues to expect:**\n   - The paint must dry.\n",
	} {
		document := read(t, text)
		assert.Equal(t, []string{"Rails on each deck"}, parsetest.Texts(document), text)
		assert.Contains(t, titlesOf(document)[0], "Safety requirements", text)
	}
}

func TestCaptionsAndEmptyAnnouncementsAreNoCriteria(t *testing.T) {
	const text = "## Requirements\n### Gates\nFig. 3. The gate as a guest sees it.\n\nTable 1: Must have features\n\n" +
		"Table 4 must stay free for the crew.\n\nThe gate shall open. Each of its phases is given below:\n"
	assert.Equal(t, []string{"Table 4 must stay free for the crew.", "The gate shall open."}, parsetest.Texts(read(t, text)))
}

func TestALeadInThatOnlyAnnouncesDemandsIsNoTitle(t *testing.T) {
	criteria := parsetest.Criteria(read(t, "## Requirements\nThe gate must meet these demands:\n- It must open in 2 s.\n- It must be quiet at night.\n"))
	require.Len(t, criteria, 2)
	assert.Empty(t, criteria[0].Title)
}
