package lexicon

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// maxStoryLength keeps the patterns off text that is too long to be a story.
const maxStoryLength = 2000

// storyForm is a pattern of the data files. Their bound on the role's length is held
// apart, since it would make the pattern too large for the quicker of regexp's engines.
type storyForm struct {
	pattern     func() *regexp.Regexp
	longestRole int
}

var storyForms = sync.OnceValue(func() []storyForm {
	const role = "(?P<role>."
	var forms []storyForm
	for _, written := range entries()["story-form"] {
		source, longestRole := written.text, maxStoryLength
		if before, rest, bounded := strings.Cut(source, role+"{1,"); bounded {
			bound, after, _ := strings.Cut(rest, "}")
			longestRole, _ = strconv.Atoi(bound) // The files are embedded, and their tests read a story in each language.
			source = before + role + "+" + after
		}
		forms = append(forms, storyForm{sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?i)" + source) }), longestRole})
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
		match := form.pattern().FindStringSubmatch(text)
		if match == nil {
			continue
		}
		part := func(name string) string {
			if i := form.pattern().SubexpIndex(name); i >= 0 {
				return match[i]
			}
			return ""
		}
		if utf8.RuneCountInString(part("role")) > form.longestRole {
			continue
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
