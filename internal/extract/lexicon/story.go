package lexicon

import (
	"regexp"
	"strings"
	"sync"
)

// maxStoryLength keeps the patterns off text that is too long to be a story.
const maxStoryLength = 2000

var storyForms = sync.OnceValue(func() []*regexp.Regexp {
	var forms []*regexp.Regexp
	for _, form := range entries()["story-form"] {
		forms = append(forms, regexp.MustCompile("(?i)"+form.text))
	}
	return forms
})

// Story is the parts of a user story.
type Story struct {
	Role, Goal, Benefit string
}

// ReadStory takes apart a story that is written on one line.
func ReadStory(text string) (Story, bool) {
	if len(text) > maxStoryLength {
		return Story{}, false
	}
	opening := Fold(text[:min(len(text), 40)])
	if !opening.Starts(StoryStart) && !strings.HasPrefix(string(opening), "as ") && !strings.Contains(text, "として") ||
		strings.HasPrefix(string(opening), "as a result") {
		return Story{}, false
	}
	for _, form := range storyForms() {
		match := form.FindStringSubmatch(text)
		if match == nil {
			continue
		}
		part := func(name string) string {
			if i := form.SubexpIndex(name); i >= 0 {
				return match[i]
			}
			return ""
		}
		role, _, _ := strings.Cut(part("role"), ", ")
		story := Story{Role: trim(role), Goal: trim(part("goal")), Benefit: trim(part("subject") + part("benefit"))}
		if part("able") != "" {
			story.Goal = "to " + story.Goal
		}
		return story, true
	}
	return Story{}, false
}

func trim(part string) string { return strings.Trim(part, " ,.;:_。，、") }
