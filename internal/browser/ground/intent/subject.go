package intent

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/lazy"
)

var (
	pronouns = strings.Fields("i we you they he she someone somebody anyone")
	people   = strings.Fields("shopper visitor guest member buyer reader librarian applicant attendee subscriber admin borrower diner traveller traveler tester")
	helpers  = strings.Fields("is are am has have had does do can should will shall must then also just already now still only successfully never")
	// pageVerbs are all that the rules for actions know. Any other verb makes a goal.
	pageVerbs = strings.Fields(`open go navigate visit browse view see load land return access enter type input fill set change put provide give write paste
		select choose pick tick check untick uncheck deselect accept agree toggle turn switch enable disable leave clear omit click press tap hit follow push hover submit send
		search sign log reload refresh confirm complete add remove delete apply place save create register filter sort book mark edit update cancel subscribe reserve borrow try attempt`)
	irregular = map[string]string{"went": "go", "gone": "go", "chosen": "choose", "chose": "choose", "left": "leave", "sent": "send", "given": "give", "written": "write", "seen": "see"}
)

// lemma gives the plain form of a verb, or "".
func lemma(word string) string {
	word = strings.ToLower(word)
	if plain := irregular[word]; plain != "" {
		return plain
	}
	for _, ending := range []string{"", "s", "es", "d", "ed", "ing"} {
		stem, found := strings.CutSuffix(word, ending)
		for _, plain := range []string{stem, stem + "e", stem[:max(len(stem)-1, 0)], strings.TrimSuffix(stem, "i") + "y"} {
			if found && slices.Contains(pageVerbs, plain) && (plain == stem || len(ending) > 1) {
				return plain
			}
		}
	}
	return english.Lemma(word)
}

func (r *reader) isPerson(word string) bool {
	word = strings.ToLower(word)
	return slices.Contains(pronouns, word) || english.IsPerson(word) || slices.Contains(people, english.Singular(word)) || r.isActor(word)
}

// cutSubject parts a clause that opens with a person into the words about them and the rest.
func (r *reader) cutSubject(text string) (about, rest string, found bool) {
	words := strings.Fields(text)
	for i, word := range words[:min(len(words), 5)] {
		if i > 0 && (english.IsPreposition(word) || english.IsHelper(word) || isMark(word)) && word != "in" && word != "out" {
			break
		}
		if !r.isPerson(word) || i > 0 && !english.IsDeterminer(strings.ToLower(words[0])) && !strings.HasSuffix(words[i-1], "-in") && i > 1 {
			continue
		}
		before, after := strings.Join(words[:i], " "), strings.Join(words[i+1:], " ")
		if m := match(relative, after); m != nil {
			return before + " " + m[1], m[2], true
		}
		if after == "" {
			return before, "", true
		}
		if r.isField(word, after) {
			break
		}
		next := strings.ToLower(words[i+1])
		isSingular := i > 0 && english.Singular(word) == word
		if slices.Contains(helpers, next) || next == "on" || next == "no" || lemma(next) != "" && (!isSingular || lemma(next) != next) {
			return before, after, true
		}
	}
	return "", text, false
}

var (
	relative = rule(`((?:who (?:is|are|has|have) (?:not )?(?:an? )?(?:yet )?(?:signed|logged)[- ](?:in|out)(?: (?:user|customer|member|visitor|shopper))?)|` +
		`with (?:an empty|no items in (?:the|their)|nothing in (?:the|their)) \w+|without an account)(?: (.*))?`)
	signedOut = lazy.Regexp(`(?i)\bnot (?:an? |yet )?(?:signed|logged)[- ]in|(?:signed|logged)[- ]out|\b(?:anonymous|unauthenticated|empty|no items|nothing|without)\b`)
	signedIn  = lazy.Regexp(`(?i)(?:signed|logged)[- ]in|\bauthenticated\b`)
	plainly   = rule(`DET?(?:(?:any|each|every|new|first-time|returning|registered|existing|same|guest|site|shop|library|end) ?)*`)
	rolePart  = lazy.Regexp(`\s*\S+$`)
)

// standing gives what the words about a person ask for. It fails for those that name a state which it cannot bring about.
func (r *reader) standing(about string) (clauses []Clause, understood bool) {
	about = strings.TrimSpace(about)
	switch {
	case signedOut.MatchString(about):
		return []Clause{{{Kind: Fresh}}}, true
	case signedIn.MatchString(about):
		return []Clause{{{Kind: Goal, Name: "sign in"}}}, true
	}
	bare := strings.TrimSpace(match(determined, about+" ")[1])
	return nil, plainly.MatchString(about) || bare == "" ||
		slices.ContainsFunc(r.Actors, func(actor string) bool { return strings.EqualFold(bare, rolePart.ReplaceAllString(actor, "")) })
}

var joint = lazy.Regexp(`(?i)(?:[,;] (?:and then |and |then |but )?| and then | and | then | but )`)

// split cuts a text at each joint after which a new clause starts.
func split(text string, starts func(before, after string) bool) []string {
	var parts []string
	from := 0
	for _, at := range joint.FindAllStringIndex(text, -1) {
		if starts(text[from:at[0]], text[at[1]:]) {
			parts, from = append(parts, text[from:at[0]]), at[1]
		}
	}
	return append(parts, text[from:])
}
