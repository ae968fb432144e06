package sentence

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// Cue is a list of things that each set off the same outcome.
type Cue struct {
	// Things are noun phrases, as written.
	Things []string
	// Outcome points back to the thing with a pronoun, or leaves it out.
	Outcome string
}

// ReadCue reads "the job runs on pushes and merges", "broken links and typos are
// detected" and "the owner is notified about changes".
func ReadCue(text, system string) (Cue, bool) {
	c := english.Parse(text)
	if c.Form == english.Fragment || c.Form == english.Gerund || c.Denies() || c.Modal == "can" || hasNumber(c.Phrase) {
		return Cue{}, false
	}
	events := clauseWords.Get("events")
	isEvent := func(thing string) bool { return events.HasNoun(english.HeadWord(thing)) }
	rest := c.Rest()
	switch link := lastIndex(rest, "on", "about", "of"); {
	case c.Lemma == "detect" && c.Passive && rest.Len() == 0:
		return cueOf(english.Split(english.LowerFirst(c.Subject())), "it is detected")
	case c.Lemma == "detect" && !c.Passive && !rest.Has("when", "whether", "if", "that", "by", "using", "from", "to"):
		return cueOf(rest, english.Present(c.Replace(c.Main+1, c.Len(), "it"), system))
	case link < 0 || rest.Is(link-1, "based", "only", "depending", "and", "or") || c.Lemma == "depend" || c.Lemma == "rely" || rest.Slice(0, link).Has("and", "that", "which"):
	case rest.Is(link, "on"), link == 0 && c.Passive && clauseWords.Get("verbs that tell").Has(c.Lemma):
		things := rest.From(link + 1)
		if things.Is(0, "both") {
			things = things.From(1)
		}
		cue, found := cueOf(things, english.Present(c.Slice(0, c.Main+1+link).String(), system))
		return cue, found && !slices.ContainsFunc(cue.Things, func(thing string) bool { return !isEvent(thing) })
	}
	return Cue{}, false
}

func cueOf(list english.Phrase, outcome string) (Cue, bool) {
	cue, events := Cue{Outcome: outcome}, clauseWords.Get("events")
	for _, thing := range chunks(list) {
		if thing.Len() == 0 || thing.Len() > 3 || english.IsDeterminer(thing.Word(0)) || english.IsVerb(thing.Word(0)) && thing.Len() > 1 && !english.IsPlural(thing.String()) {
			return Cue{}, false
		}
		words := thing.String()
		if shared := list.Word(0); thing.Len() == 1 && len(cue.Things) > 0 && strings.HasPrefix(cue.Things[0], shared+" ") && !events.HasNoun(thing.Word(0)) && !clauseWords.Get("faults").HasNoun(thing.Word(0)) {
			if !english.IsParticiple(shared) && !clauseWords.Get("faults of an input").Has(shared) {
				return Cue{}, false
			}
			words = shared + " " + words // "broken links and forms"
		}
		cue.Things = append(cue.Things, words)
	}
	return cue, len(cue.Things) > 0
}
