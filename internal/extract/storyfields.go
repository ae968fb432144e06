package extract

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/extract/lexicon"
)

// storyFieldNames are in the order of a story's parts.
var storyFieldNames = []lexicon.List{lexicon.RoleField, lexicon.GoalField, lexicon.BenefitField}

// storyPart gives the index in storyFieldNames of a name such as "Role", or -1.
func storyPart(name string) int {
	return slices.IndexFunc(storyFieldNames, lexicon.Fold(name).Is)
}

// cutStoryField reads "Role: pilot". The part is -1 for any other text.
func cutStoryField(text string) (part int, value string) {
	const longestName = 40
	end := indexColon(text, longestName)
	if end <= 0 {
		return -1, ""
	}
	return storyPart(text[:end]), strings.TrimLeft(text[end:], " :：")
}

// joinStoryFields makes one story of "Role:", "Goal:" and "Benefit:" in a row. It
// takes all three, since a persona has a role and a goal too.
func joinStoryFields(sequence []*node) []*node {
	result := make([]*node, 0, len(sequence))
	for i := 0; i < len(sequence); i++ {
		n := sequence[i]
		if fields := sequence[i:min(i+len(storyFieldNames), len(sequence))]; areStoryFields(fields) {
			var texts []string
			joined := &node{kind: n.kind, at: n.at, number: n.number}
			for _, field := range fields {
				texts = append(texts, field.text())
				joined.lines, joined.children = append(joined.lines, field.lines...), append(joined.children, field.children...)
			}
			joined.story = storyOfFields(texts)
			n, i = joined, i+len(fields)-1
		}
		result = append(result, n)
	}
	return result
}

func areStoryFields(fields []*node) bool {
	for i, n := range fields {
		if !n.isText() || n.struck() {
			return false
		}
		if part, value := cutStoryField(n.lines[0].text); part != i || value == "" || isPlaceholder(value) {
			return false
		}
	}
	return len(fields) == len(storyFieldNames)
}

// storyOfFields keeps the author's labels in the text, which may be in any language.
func storyOfFields(fields []string) *Story {
	story := &Story{}
	values := []*string{&story.Role, &story.Goal, &story.Benefit}
	var texts []string
	for _, field := range fields {
		field = trimListPunctuation(field)
		if part, value := cutStoryField(field); part >= 0 {
			*values[part], texts = value, append(texts, field)
		}
	}
	// The values may be the three parts of the usual sentence.
	if read, found := lexicon.ReadStory(story.Role + ", " + story.Goal + ", " + story.Benefit); found && read.Benefit != "" {
		story.Role, story.Goal, story.Benefit = read.Role, read.Goal, read.Benefit
	}
	story.Text = strings.Join(texts, "; ")
	return story
}

// findStoryFields takes "Role", "Goal" and "Benefit" columns for a story.
func (l *layout) findStoryFields(header []string) {
	var columns []int
	for part := range storyFieldNames {
		columns = append(columns, slices.IndexFunc(header, func(name string) bool { return storyPart(name) == part }))
	}
	if slices.Contains(columns, -1) || l.has(roleColumn) || l.has(goalColumn) {
		return
	}
	for part, of := range storyColumns {
		l.columns[of] = []int{columns[part]}
	}
}
