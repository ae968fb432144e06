package sentence

import (
	"slices"
	"strings"
)

// Ability is something that a person can do, in another language.
type Ability struct {
	// Attempt says that the person tries it.
	Attempt string
	Denied  bool
	// Beyond is an attempt at what the sentence leaves out with "only", or "".
	Beyond string
}

// ReadAbility reads "l'utilisateur peut exporter une liste", in the languages
// whose infinitive follows the modal unchanged.
func (g *Language) ReadAbility(text string) (Ability, bool) {
	modals := slices.Clone(g.words.Get("abilities").Entries)
	slices.SortStableFunc(modals, func(a, b string) int { return len(b) - len(a) })
	for _, modal := range modals {
		who, action, found := strings.Cut(text, " "+modal+" ")
		if !found {
			continue
		}
		person, _ := g.holds(who, "people")
		verb, _, _ := strings.Cut(action, " ")
		infinitive := slices.ContainsFunc(g.words.Get("infinitive endings").Entries, func(ending string) bool { return strings.HasSuffix(verb, ending) })
		if passive, _ := g.starts(action, "to be"); person == "" || !infinitive || passive != "" || len(strings.Fields(who)) > 4 || strings.ContainsAny(text, ".;") || strings.Contains(who, ",") {
			return Ability{}, false
		}
		attempt := func(action string) string { return g.Lower(who) + " " + elided(g.Say("tries", action)) }
		switch g.words.Get("abilities").Value(modal) {
		case "cannot":
			return Ability{Attempt: attempt(action), Denied: true}, true
		case "can only":
			deed, thing, only := strings.Cut(action, " "+g.Say("only", "")+" ")
			return Ability{Attempt: attempt(deed + " " + thing), Beyond: attempt(deed + " " + g.Say("other", thing))}, only && deed == verb
		}
		only, _ := g.holds(text, "exclusive")
		return Ability{Attempt: attempt(action)}, only == ""
	}
	return Ability{}, false
}

// elided writes French "de" as "d'" before a vowel.
func elided(text string) string {
	before, after, found := strings.Cut(text, "essaie de ")
	if found && strings.IndexAny(after, "aeéiouh") == 0 {
		return before + "essaie d'" + after
	}
	return text
}
