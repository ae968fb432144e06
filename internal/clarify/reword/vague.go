package reword

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/words"
)

func vagueWays(doubt coverage.Doubt, text string) []Way {
	s, found := find(text, doubt.Words)
	if !found {
		return nil
	}
	switch doubt.Kind {
	case "placeholder":
		return []Way{s.filling()}
	case "list":
		return s.listWays()
	case "escape":
		return s.escapeWays()
	case "which":
		return s.namingWays()
	}
	if s = s.widened(); doubt.Kind == "ease" || doubt.Kind == "manner" {
		s = s.withSynonym()
	}
	ways := s.idiomWays()
	// Taking a word out of a denial could turn its meaning round: "must not load slowly".
	if role := s.role(); ways == nil && role != unknown && (!s.denied() || role == predicate || doubt.Kind == "amount") {
		ways = slices.Concat(s.measureWays(doubt.Kind), s.opinionWays(doubt.Kind))
		if s.Is(s.end-1, "responsive") && s.Has("mobile", "desktop", "devices", "screen", "screens", "layout", "design") {
			ways = append(s.opinionWays("look"), ways...) // Here it means that the layout adapts.
		}
	}
	replacing := s.rephrasing()
	if ways == nil && !s.denied() {
		return []Way{replacing, behaviour()}
	}
	return append(ways, replacing)
}

// detailed is a way with one follow-up in free text.
func detailed(id, label, prompt, example string, word func(detail string) string) Way {
	return Way{
		ID: id, Label: label, Fields: []Field{{Name: Detail, Prompt: prompt, Help: "For example: " + example}},
		Word: func(values []string) string { return word(values[0]) },
	}
}

func (s spot) replacing(label string) Way {
	return Way{
		ID: "replace", Label: label, Fields: []Field{{Name: Detail, Prompt: "What goes in the gap?", Help: words.OneLine(s.replaced("____"))}},
		Word: func(values []string) string { return s.replaced(open(words.OneLine(values[0]))) },
	}
}

func (s spot) rephrasing() Way {
	return s.replacing("Put other words in place of " + quoted(s.words()))
}

func (s spot) filling() Way {
	if s.Is(s.start-1, "[", "<") && s.Is(s.end, "]", ">") {
		s.start, s.end = s.start-1, s.end+1
	}
	return s.replacing("Fill in " + quoted(s.words()))
}

// opinionWays ask for what a tester can observe in place of a judgement.
func (s spot) opinionWays(kind string) []Way {
	var ways []Way
	noun := english.HeadWord(s.noun())
	if s.role() == predicate && !s.denied() {
		noun = s.subject()
	}
	if (s.role() == attribute || s.role() == predicate) && slices.Contains([]string{"message", "error", "warning", "notice", "label", "hint"}, english.Singular(noun)) {
		ways = append(ways, detailed("text", "Give the text of the "+noun, "What is the exact text?", "The name is missing", func(text string) string {
			text = quoted(strings.ReplaceAll(strings.Trim(words.OneLine(text), `"`), `"`, "'"))
			if s.role() == predicate {
				return s.stating("read", text)
			}
			return s.described("that " + english.Agree(noun, "read") + " " + text)
		}))
	}
	if s.role() == attribute && s.Is(s.end-1, "relevant", "pertinent") {
		ways = append(ways, s.namingWays()...)
	}
	if s.inCondition() {
		return ways
	}
	switch kind {
	case "ease":
		ways = append(ways, Way{
			ID: "task", Label: "Name a task, and the steps or the time that it may take",
			Fields: []Field{
				{Name: Case, Prompt: "What must a user be able to do?", Help: "For example: place an order"},
				{Name: Number, Prompt: "In at most how many steps, or how much time?"},
				{Name: Unit, Prompt: "In which unit?", Choices: []string{"steps", "clicks", "seconds", "minutes"}},
			},
			Word: func(v []string) string {
				task := strings.TrimPrefix(piece(v[0]), "to ")
				if !english.Parse(task).HasVerb() || english.IsVerb(english.Split(task).Word(0)) {
					task = "a user can " + english.LowerFirst(task)
				}
				return s.followed(task + " in at most " + amount(v[1], v[2]))
			},
		})
	case "look":
		ways = append(ways, s.referring("design", "match", "Name the design or the rule", "the style guide"))
	case "quality":
		ways = append(ways, s.referring("standard", "meet", "Name the figure or the standard", "WCAG 2.2 AA"))
	case "manner":
	default:
		return ways
	}
	return append(ways, detailed("outcome", "Say what a tester must see", "What must a tester see?", "the page shows the order number", func(seen string) string {
		return s.followed(observation(seen))
	}))
}

// referring has the product match a design or meet a standard.
func (s spot) referring(id, verb, label, example string) Way {
	return detailed(id, label, "Which "+id+" decides?", example, func(reference string) string {
		reference = piece(reference)
		switch s.role() {
		case predicate:
			return s.stating(verb, reference)
		case attribute:
			return s.described(english.Join("that", english.Agree(s.noun(), verb), reference))
		default:
			return s.qualified("according to " + reference)
		}
	})
}

func (s spot) namingWays() []Way {
	if s.end = s.nounEnd(); s.Is(s.end, "of") && !english.IsDeterminer(s.Word(s.end+1)) { // "Various kinds of files".
		s.end++
		s.end = s.nounEnd()
	}
	for s.Is(s.start-1, "all", "the", "a", "an") {
		s.start--
	}
	return []Way{detailed("list", "Name them", "Which ones, exactly?", "Chrome, Firefox, Safari", func(list string) string {
		return s.replaced(series(list, "and"))
	})}
}

// series puts a conjunction before the last item, unless the list has one.
func series(list, conjunction string) string {
	p := english.Split(open(words.OneLine(list)))
	for i := p.Len() - 1; i > 0 && !p.Has("and", "or"); i-- {
		if p.Is(i, ",") && !p.At(i).Nested {
			return p.Slice(0, i).String() + " " + conjunction + " " + p.From(i+1).String()
		}
	}
	return p.String()
}

func (s spot) listWays() []Way {
	if s.Is(s.end-1, "to") { // "Including, but not limited to, A and B" opens its list at the front.
		return []Way{{ID: "complete", Label: "The list is complete as it stands", Word: func([]string) string { return s.with(s.removal()) }}}
	}
	conjunction := "and"
	if s.Is(s.start, "or") {
		conjunction = "or"
	}
	if s.Is(s.end-1, "other", "such", "similar", "related", "relevant", "common") {
		s.end = s.nounEnd()
	}
	if s.Is(s.start-1, ",") {
		s.start--
	}
	if s.Is(s.end-1, "etc") && s.Is(s.end, ".") && s.end < s.Len()-1 && !english.Capitalised(s.At(s.end+1)) {
		s.end++
	}
	for s.Is(s.end, "...", "…") || s.Is(s.end, ".") && (s.Is(s.end+1, ".") || s.Is(s.end-1, ".")) { // "etc..."
		s.end++
	}
	stop := "" // The full stop of "etc." also closed the sentence.
	if s.end == s.Len() && strings.HasSuffix(s.line, ".") {
		stop = "."
	}
	// closed gives the wording where the list ends in more items.
	closed := func(more string) string {
		last := s.start - 1
		for last > s.clauseStart() && !s.Is(last, ",", "and", "or", "(", ":") {
			last--
		}
		switch more = open(words.OneLine(more)); {
		case more == "" && s.Is(last, ",") && (last != s.Index(",") || !s.opensWithCondition()):
			return s.with(edit{last, last + 1, conjunction}.spaced(), edit{s.start, s.end, ""}) + stop
		case more == "":
			return s.with(edit{s.start, s.end, ""}) + stop
		case s.Is(last, "and", "or") && !s.Is(last-1, ","):
			return s.with(edit{last, last + 1, ","}, edit{s.start, s.end, series("x, "+more, s.Word(last))[1:]}.spaced()) + stop
		}
		return s.with(edit{s.start, s.end, series("x, "+more, conjunction)[1:]}.spaced()) + stop
	}
	return []Way{
		detailed("list", "Add the rest of the list", "What else belongs in the list?", "GIF, WebP", closed),
		{ID: "complete", Label: "The list is complete as it stands", Word: func([]string) string { return closed("") }},
	}
}

// spaced keeps words apart from the token before them, where they replace a comma that was joined to it.
func (e edit) spaced() edit {
	if !strings.HasPrefix(e.words, ",") {
		e.words = " " + strings.TrimSpace(e.words)
	}
	return e
}

func (s spot) escapeWays() []Way {
	for i := s.start - 2; s.Is(s.start, "as") && i >= s.clauseStart(); i-- {
		if s.Is(i, "as") && s.Is(i+1, "many") { // "As many users as needed" lacks a number, and no condition.
			way := counted()
			way.Word = func(v []string) string { return s.with(edit{i, i + 2, v[0] + " " + v[1]}, s.removal()) }
			return []Way{way}
		} else if s.Is(i, "as") && i == s.start-2 { // "As long as needed".
			s.start = i
			return []Way{s.rephrasing()}
		}
	}
	if !s.Is(s.start, "as", "if", "when", "where", "whenever", "wherever", "in", "under", "ideally", "to", "at", "time", "depending") || s.Is(s.end-1, "deemed") {
		return []Way{s.rephrasing()}
	}
	return []Way{
		{
			ID: "cases", Label: "Say in which case it applies",
			Fields: []Field{{Name: Case, Prompt: "When must it happen?", Help: "For example: the order has a discount"}},
			Word:   func(v []string) string { return s.replaced("when " + condition(v[0])) },
		},
		{ID: "always", Label: "It always applies: drop " + quoted(s.words()), Word: func([]string) string { return s.with(s.removal()) }},
	}
}
