package sentence

import (
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// deeds gives the verb of a noun that names an action: "delete" for "deletion".
var deeds = clauseWords.Get("deeds")

// endOfDeed says how an action ends: "login fails" for "failed login".
func endOfDeed(deed english.Phrase) string {
	thing := deed.From(1).String()
	switch {
	case deed.Is(0, "successful"):
		return english.Join(english.Definite(thing), english.Agree(thing, "succeed"))
	case deed.Is(0, "failed", "unsuccessful"):
		return english.Join(english.Definite(thing), english.Agree(thing, "fail"))
	}
	return english.Definite(deed.String()) + " is completed"
}

// deedAsAction turns "creation of a lease" and "adding units" into "create a lease"
// and "add units". It returns "" for any other words.
func deedAsAction(p english.Phrase) string {
	if p.Is(0, "for") {
		p = p.From(1)
	}
	if p.Is(0, "the") {
		p = p.From(1)
	}
	var verbs []string
	for ; ; p = p.From(2) {
		verb := deeds.Value(p.Word(0))
		if namesWork(p.Word(0)) || english.IsGerund(p.Word(0)) && (english.IsDeterminer(p.Word(1)) || p.Is(1, "of")) {
			verb = english.Lemma(p.Word(0))
		}
		if verb == "" {
			return ""
		}
		if verbs = append(verbs, verb); !p.Is(1, "and", "or", ",") {
			break
		}
		if p.Is(1, ",") && p.Is(2, "and", "or") {
			p = p.From(1)
		}
	}
	object := p.From(1)
	if object.Is(0, "of") {
		object = object.From(1)
	} else if !english.IsGerund(p.Word(0)) || object.Len() == 0 {
		return ""
	}
	last := len(verbs) - 1
	if last > 0 {
		verbs = []string{strings.Join(verbs[:last], ", "), verbs[last]}
	}
	return english.Join(strings.Join(verbs, " and "), object.String())
}

// namesWork tells whether a word is the "-ing" form of something that people do.
func namesWork(word string) bool {
	return english.IsGerund(word) && clauseWords.Get("verbs of work").Has(english.Lemma(word))
}
