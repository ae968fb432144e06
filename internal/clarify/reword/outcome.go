package reword

import (
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/words"
)

const outcomeExample = "the page shows the order number"

// behaviour asks for a whole new criterion, in two halves.
func behaviour() Way {
	return Way{
		ID: "outcome", Label: "Say what happens, and what a tester must see then",
		Fields: []Field{
			{Name: Case, Prompt: "What happens first?", Help: "For example: the customer pays"},
			{Name: Detail, Prompt: "What must a tester see then?", Help: "For example: " + outcomeExample},
		},
		Word: func(v []string) string { return "When " + condition(v[0]) + ", " + observation(v[1]) + "." },
	}
}

func outcomeWays(doubt coverage.Doubt, text string) []Way {
	ending := func(word func(outcome string) string) []Way {
		return []Way{detailed("outcome", "Say what must happen", "What must happen then?", outcomeExample, func(seen string) string { return word(observation(seen)) })}
	}
	switch doubt.Kind {
	case "trigger":
		if !strings.HasSuffix(open(text), open(doubt.Words)) && english.Split(text).Has(".") {
			break
		}
		return ending(func(outcome string) string {
			if lead := open(text); strings.HasSuffix(strings.ToLower(lead), " then") {
				return lead + " " + outcome + "."
			}
			return open(text) + ", " + outcome + "."
		})
	case "steps":
		return ending(func(outcome string) string { return open(text) + "\nThen " + outcome })
	case "colon":
		return []Way{detailed("list", "Give what follows the colon", "What belongs there? Put commas between the items.", "sign in, search, sign out", func(list string) string {
			if lead := english.Split(open(text)); english.IsHelper(lead.Word(lead.Len()-1)) || lead.Is(lead.Len()-1, "to") {
				return open(text) + " " + series(list, "and") + "."
			}
			return text + " " + series(list, "and") + "."
		})}
	case "permission":
		if s, found := find(text, doubt.Words); found {
			must := s.replaced("must")
			return []Way{{ID: "always", Label: `It must happen: "must" in place of "may"`, Word: fixed(must)}, conditional("It must happen in one case", must)}
		}
	}
	return []Way{behaviour()}
}

// conditional puts a condition before a wording.
func conditional(label, text string) Way {
	return Way{
		ID: "cases", Label: label,
		Fields: []Field{{Name: Case, Prompt: "When does it apply?", Help: "For example: the user is an admin"}},
		Word: func(v []string) string {
			switch p := english.Split(text); {
			case strings.Contains(text, "\n") && p.Is(0, "given"):
				return "Given " + condition(v[0]) + "\nAnd " + text[p.At(1).Start:]
			case strings.Contains(text, "\n"):
				return "Given " + condition(v[0]) + "\n" + text
			case p.Is(0, "when", "if", "while"):
				return p.At(0).Text + " " + condition(v[0]) + " and " + p.From(1).String()
			}
			return "When " + condition(v[0]) + ", " + english.Lower(text)
		},
	}
}

func formulaWays(thing, text string) []Way {
	s, found := find(text, english.Bare(thing))
	if !found {
		return []Way{behaviour()}
	}
	end := s.sentenceEnd()
	return []Way{
		detailed("formula", "Give the formula", "What is the formula for "+thing+"?", "the sum of the prices minus the discount", func(formula string) string {
			return s.with(edit{s.clauseEnd(), s.clauseEnd(), "as " + strings.TrimPrefix(piece(formula), "as ")})
		}),
		{
			ID: "example", Label: "Give a worked example",
			Fields: []Field{
				{Name: Case, Prompt: "Which inputs does the example have?", Help: "For example: prices of $2 and $3"},
				{Name: Detail, Prompt: "What is the result for them?", Help: "For example: $5"},
			},
			Word: func(v []string) string {
				return s.with(edit{end, end, "(for example, " + open(words.OneLine(v[1])) + " for " + piece(v[0]) + ")"})
			},
		},
	}
}
