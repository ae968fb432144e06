// Package answersfile changes entries of an answers file, and leaves its other lines and comments as they are.
package answersfile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/textenc"
)

// Name is that of the answers file which the command finds beside its settings.
const Name = "qagen-answers.yaml"

// Section is a key at the top of the file.
type Section string

// The sections that can be changed. Confirmed and Withdrawn are lists.
const (
	Wordings  Section = "answers"
	Confirmed Section = "confirmed"
	Outcomes  Section = "outcomes"
	Withdrawn Section = "withdrawn"
)

func (s Section) isList() bool { return s == Confirmed || s == Withdrawn }

// Change sets, renames or removes one entry.
type Change struct {
	Section    Section
	Key, Value string
	// About becomes a comment above the entry, so that a reviewer need not look the key up.
	About string
	// Was is the key of the entry whose place and comments this one takes.
	Was    string
	Remove bool
}

// Applied gives a copy of the answers with the changes made.
func Applied(answers coverage.Answers, changes ...Change) coverage.Answers {
	wordings, outcomes := map[string]string{}, map[string]string{}
	maps.Copy(wordings, answers.Answers)
	maps.Copy(outcomes, answers.Outcomes)
	answers.Answers, answers.Outcomes = wordings, outcomes
	answers.Confirmed, answers.Withdrawn = slices.Clone(answers.Confirmed), slices.Clone(answers.Withdrawn)
	for _, c := range changes {
		if list := map[Section]*[]string{Confirmed: &answers.Confirmed, Withdrawn: &answers.Withdrawn}[c.Section]; list != nil {
			if *list = slices.DeleteFunc(*list, func(key string) bool { return key == c.Key || key == c.Was }); !c.Remove {
				*list = append(*list, c.Key)
			}
			continue
		}
		values := map[Section]map[string]string{Wordings: wordings, Outcomes: outcomes}[c.Section]
		delete(values, c.Was)
		if values[c.Key] = c.Value; c.Remove {
			delete(values, c.Key)
		}
	}
	return answers
}

// Edit gives a file's content after the changes. Empty content is a new file.
func Edit(content []byte, changes ...Change) ([]byte, error) {
	before, err := coverage.ReadAnswers(content)
	if err != nil {
		return nil, err
	}
	decoded, _ := textenc.Decode(content) // ReadAnswers has refused what is no text.
	file, err := layoutOf(decoded.Text, before)
	if err != nil {
		return nil, err
	}
	for _, change := range changes {
		file.apply(change)
	}
	text := file.String()
	if strings.Contains(string(content), "\r\n") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if after, err := coverage.ReadAnswers([]byte(text)); err != nil || summary(after) != summary(Applied(before, changes...)) {
		return nil, errors.New("the answers file has a layout that cannot be changed safely; write it as plain YAML, with one entry on each line and no anchors")
	}
	return []byte(text), nil
}

// summary is the same for answers that mean the same.
func summary(a coverage.Answers) string {
	set := func(keys []string) []string { return slices.Compact(slices.Sorted(slices.Values(keys))) }
	clean := func(values map[string]string) (pairs []string) {
		for _, key := range slices.Sorted(maps.Keys(values)) {
			pairs = append(pairs, key, textenc.Clean(values[key]))
		}
		return pairs
	}
	return fmt.Sprintf("%q %q %q %q %v", clean(a.Answers), clean(a.Outcomes), set(a.Confirmed), set(a.Withdrawn), a.Readings)
}
