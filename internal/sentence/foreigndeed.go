package sentence

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// deed is an infinitive with what depends on it.
type deed struct {
	// foreignVerb is zero where the deed cannot be conjugated safely.
	foreignVerb
	// infinitive is as written, with any reflexive pronoun.
	infinitive string
	reflexive  bool
	rest       string
	// clause follows a German verb, from its comma.
	clause string
	// unprompted is true where no earlier step has brought in the object.
	unprompted bool
}

// deeds gives one deed for each verb of a phrase, and none unless the phrase is an infinitive.
func (g *Language) deeds(text string) []deed {
	if strings.ContainsAny(text, ";?") || strings.Contains(text, ". ") {
		return nil
	}
	if g.verbLast {
		return g.closingDeeds(text)
	}
	words := wordsOf(text)
	var deeds []deed
	for start, i := 0, 1; i <= len(words); i++ {
		end := i
		if i < len(words) {
			if g.is(words[i-1], "joins") {
				end--
			} else if !strings.HasSuffix(words[i-1], ",") {
				continue
			}
			if next, _ := g.leadingDeed(words[i:]); next.class == "" || end <= start || g.nestsVerb(words[start:end]) {
				continue
			}
		}
		d, found := g.leadingDeed(words[start:end])
		if !found {
			return nil
		}
		if g.chainsVerb(d.rest) {
			d.foreignVerb = foreignVerb{}
		}
		deeds, start = append(deeds, d), i
	}
	for i := len(deeds) - 2; i >= 0; i-- {
		if d := &deeds[i]; d.rest == "" && !d.reflexive && d.class != movesAbout && deeds[i+1].class != movesAbout {
			d.rest = deeds[i+1].rest
		}
	}
	return deeds
}

func (g *Language) leadingDeed(words []string) (deed, bool) {
	text := strings.TrimSuffix(strings.Join(words, " "), ",")
	bare, _, reflexive := g.after(text, "reflexives")
	word := firstWord(bare)
	d := deed{reflexive: reflexive, rest: strings.TrimSpace(bare[len(word):])}
	d.infinitive = strings.ToLower(strings.TrimRight(strings.TrimSuffix(text, d.rest), ", "))
	if suffix, _ := g.ending(word, "reflexive suffixes"); suffix != "" {
		word, d.reflexive = strings.TrimSuffix(plainWord(word), suffix)+"r", true
	}
	d.foreignVerb, _ = g.verb(word)
	if d.reflexive && d.class != "" {
		d.class = movesAbout
	}
	if strings.HasSuffix(word, ",") {
		d.foreignVerb, d.rest = foreignVerb{}, ", "+d.rest
	}
	return d, g.looksInfinitive(word)
}

// nestsVerb tells whether a deed holds another verb, to which a later one may belong.
func (g *Language) nestsVerb(words []string) bool {
	d, _ := g.leadingDeed(words)
	return g.mentions(d.rest, "subordinators") || slices.ContainsFunc(wordsOf(d.rest), func(word string) bool {
		_, known := g.verb(word)
		return known
	})
}

// chainsVerb tells whether a further infinitive may share the first one's modal.
func (g *Language) chainsVerb(rest string) bool {
	words := wordsOf(rest)
	for i := 1; i < len(words); i++ {
		if !g.is(words[i-1], "joins", "sequels") && !strings.HasSuffix(words[i-1], ",") {
			continue
		}
		for _, word := range words[i:min(i+2, len(words))] {
			if ending, _ := g.ending(word, "pronoun suffixes"); ending != "" || g.looksInfinitive(word) {
				return true
			}
		}
	}
	return false
}

// closingDeeds reads German, where each verb ends its deed.
func (g *Language) closingDeeds(text string) []deed {
	text, _ = g.cutBefore(text, "purposes")
	text, clause := g.cutBefore(text, "subordinators")
	words := wordsOf(text)
	var deeds []deed
	start := 0
	for i, word := range words {
		last := i == len(words)-1
		infinitive := cmp.Or(g.infinitiveWith(func(v foreignVerb) bool { return v.marked == plainWord(word) }), plainWord(word))
		v, known := g.verb(infinitive)
		closes := last || strings.HasSuffix(word, ",") || g.is(words[i+1], "joins")
		switch {
		case !startsLower(word) || i < start:
			continue
		case strings.HasSuffix(word, "-"), !closes && known && v.class != holdsState:
			return nil
		case closes && !known && g.looksInfinitive(word) && (!last || strings.Contains(word[1:], "zu")):
			return nil // It may be an adjective, or hold its "zu".
		case !closes || !g.looksInfinitive(infinitive):
			continue
		}
		d := deed{foreignVerb: v, infinitive: infinitive, rest: strings.TrimSuffix(strings.TrimSuffix(" "+strings.Join(words[start:i], " "), " zu"), ",")}
		if d.rest = strings.TrimSpace(d.rest); d.rest == "" && len(deeds) > 0 {
			d.rest, _ = g.cutBefore(deeds[len(deeds)-1].rest, "prepositions")
		}
		d.reflexive = g.mentions(d.rest, "reflexives")
		if start = i + 1; !last && g.is(words[start], "joins") {
			start++
		}
		deeds = append(deeds, d)
	}
	if start != len(words) || len(deeds) == 0 {
		return nil
	}
	if clause != "" {
		deeds[len(deeds)-1].clause = ", " + clause
	}
	return deeds
}

// sayDeed fills a phrase with a person and the forms of a deed.
func (g *Language) sayDeed(phrase, who string, d deed) string {
	values := slots{
		"who": who, "rest": d.rest, "clause": d.clause, "present": d.present, "past": d.past,
		"infinitive": d.infinitive, "marked": cmp.Or(d.marked, g.elide("de", d.infinitive)),
	}
	if d.reflexive && !g.verbLast {
		values["present"] = g.elide("se", d.present)
	}
	return g.fill(phrase, values)
}

// tries states an attempt at any deed, listed or not.
func (g *Language) tries(who string, d deed) string {
	if g.verbLast && d.class == "" {
		return g.sayDeed("wants", who, d)
	}
	return g.sayDeed("tries", who, d)
}

// perform words a deed as an action and its result. Goal is what the person does in the story, or "".
func (g *Language) perform(who string, d deed, goal string) (action, result string) {
	switch passive := g.passive(d); {
	case d.class == receives:
		return goal, g.sayDeed("states", who, d)
	case d.class == perceives && !d.reflexive && d.rest+d.clause != "":
		return cmp.Or(goal, g.looksAt(who, d)), g.sayDeed("sees", g.mentioned(who), d)
	case passive != "":
		return g.sayDeed("does", who, d), passive
	case d.class == "" || d.class == movesAbout:
		return g.tries(who, d), g.sayDeed("manages", g.mentioned(who), d)
	}
	return g.tries(who, d), g.sayDeed("done", g.mentioned(who), d)
}

// looksAt words a look as an action, which mere seeing is not. It returns "" where a clause is what is seen.
func (g *Language) looksAt(who string, d deed) string {
	if look := g.list("looks").Value(d.infinitive); look != "" {
		if _, _, clause := g.after(d.rest, "subordinators"); clause || d.clause != "" {
			return ""
		}
		d.present = look
	}
	return g.sayDeed("does", who, d)
}

// goalAction turns a story's goal into what its role does, or "" for a goal that is a wish.
func (g *Language) goalAction(who, goal string) string {
	goal = strings.TrimRight(goal, ". ")
	for _, found := range g.matches(goal, "goal forms") {
		goal = found["deed"]
	}
	goal, _ = g.cutBefore(g.thirdPerson(goal), "goal ends")
	deeds := g.deeds(goal)
	if len(deeds) != 1 || g.mentions(goal, "first person", "subordinators", "negations") || len(wordsOf(goal)) > 14 || len(g.Doubts(goal)) > 0 {
		return ""
	}
	switch d := deeds[0]; d.class {
	case perceives:
		return g.looksAt(who, d)
	case changesThing, movesAbout, eitherDoes, serves:
		return g.sayDeed("does", who, d)
	}
	return ""
}

func (g *Language) thirdPerson(text string) string {
	words := wordsOf(text)
	for i, word := range words {
		if g.is(word, "own") {
			words[i] = g.list("own").Value(plainWord(word))
		} else if rest, found := strings.CutPrefix(strings.Replace(word, "’", "'", 1), "m'"); found {
			words[i] = "s'" + rest
		} else if stem, found := strings.CutSuffix(word, "me"); found && i == 0 && g.looksInfinitive(strings.TrimSuffix(stem, "-")) {
			words[i] = stem + "se"
		}
	}
	return strings.Join(words, " ")
}

// person names the person of a story's role, with an article. A role that is not listed is the user.
func (g *Language) person(role string) string {
	for _, word := range wordsOf(role) {
		if g.is(word, "people") {
			return g.list("people").Value(plainWord(word))
		}
	}
	return g.Say("user", "")
}

// mentioned makes "un client" definite, for a step that follows another about that person.
func (g *Language) mentioned(who string) string {
	noun, value, _ := g.after(who, "articles")
	if g.is(noun, "people") && strings.Contains(value, " ") && (!g.verbLast || g.is(firstWord(who), "indefinite")) {
		return g.person(noun)
	}
	return who
}

// subject words the person who opens a sentence, and returns "" for a thing. With
// plain, the words are in the plural or in another case, and only a bare noun will do.
func (g *Language) subject(text string, plain bool) string {
	noun, _, determined := g.after(text, "articles")
	if !determined {
		noun, _, _ = g.after(text, "recipients")
	}
	words := wordsOf(noun)
	switch {
	case len(words) == 1 && g.is(noun, "people") && (plain || !determined):
		return g.person(noun)
	case plain || len(words) == 0 || len(words) > 4 || strings.Contains(text, ",") || g.Joins(text) || g.hasFinite(text) || g.mentions(text, "exclusive", "negations"):
		return ""
	}
	if adjective, _ := g.ending(words[0], "adjective endings"); adjective != "" && len(words) > 1 && (startsLower(words[0]) || !g.verbLast) {
		words, text = words[1:], english.LowerFirst(text)
	}
	if compound, _ := g.ending(words[0], "people"); g.is(words[0], "people") || g.verbLast && determined && compound != "" {
		return g.Lower(text)
	}
	return ""
}
