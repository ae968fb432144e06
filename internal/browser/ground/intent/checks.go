package intent

import (
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/lazy"
)

const (
	showVerbs = `shows?|displays?|sees?|lists?|reads?|says?|states?|contains?|includes?|has|have|holds?|presents?|reports?|gets?|receives?|offers?|renders?|returns?|finds?|gives?`
	moveVerbs = `stays?|remains?|lands?|arrives?|returns?|ends? up|reach(?:es)?|opens?|goes|go|navigates?|redirects?|takes?|sends?|loads?`
	linkVerbs = `is|are|am|be|becomes?|equals?|appears?|disappears?|changes?|updates?|increases?|decreases?|drops?|succeeds?|fails?|accepts?|rejects?|refuses?|creates?|saves?|registers?`
)

var (
	modal     = lazy.Regexp(`(?i)\b(?:should|shall|must|will|can|does|do|still|then|now|also|again|immediately|successfully) `)
	only      = lazy.Regexp(`(?i)\bonly §`)
	negation  = lazy.Regexp(`(?i)\b(?:not|no longer|never) `)
	quotesAre = rule(`(?:both )?(Q(?:(?:,| and|, and) Q)+) ((?:are|appear)\b.*)`)
	required  = rule(`(DET?(?:Q|[\pL-]+(?: [\pL-]+)?)(?: field)?) is (?:required|mandatory|a required field)`)
	verbOf    = rule(`(?:(.*?) )??(` + showVerbs + `|` + moveVerbs + `|` + linkVerbs + `)(?: (.*))?`)
)

func (r *reader) checks(text string) []Clause {
	if len(r.Table) > 0 || r.HasDocString {
		return nil // What it carries would go unchecked.
	}
	if m := match(quotesAre, text); m != nil {
		text = strings.Join(anyMark.FindAllString(m[1], -1), " "+m[2]+" and ") + " " + m[2]
	}
	if m := match(required, text); m != nil && !wholePage.MatchString(m[1]) {
		// Only sending the form without the field shows that.
		return []Clause{r.probe(m[1], Value{Kind: Empty}), {{Kind: Accepted, Not: true}}}
	}
	var all []Clause
	subject, verb, not := "", "", false
	for _, part := range split(text, r.startsCheck) {
		isOwnNot := negation.MatchString(part)
		part = negation.ReplaceAllString(modal.ReplaceAllString(part, ""), "")
		var readings Clause
		if cuts := r.cuts(part); len(cuts) == 0 && verb != "" {
			readings = r.check(subject, verb, part, not || isOwnNot)
		} else {
			for i, cut := range cuts {
				if cut[0] == "" {
					cut[0] = subject
				}
				if readings = append(readings, r.check(cut[0], cut[1], cut[2], isOwnNot)...); i == 0 {
					subject, verb, not = cut[0], cut[1], isOwnNot
				}
			}
		}
		if len(readings) == 0 {
			return nil
		}
		if all = append(all, readings); only.MatchString(part) {
			count := strconv.Itoa(len(anyMark.FindAllString(text, -1)))
			all = append(all, Clause{{Kind: Count, Name: "items", Value: Value{Text: count}}})
		}
	}
	return all
}

// cuts gives a clause's subject, verb and rest, for each word that may be its verb: "the list shows" has two.
func (r *reader) cuts(text string) [][3]string {
	var cuts [][3]string
	words := strings.Fields(text)
	for i, word := range words {
		isNoun := i > 0 && english.IsDeterminer(strings.ToLower(words[i-1])) || i+1 < len(words) && finite.MatchString(words[i+1])
		if verbOf.MatchString(word) && word == strings.ToLower(word) && !isNoun {
			if cuts = append(cuts, [3]string{strings.Join(words[:i], " "), word, strings.Join(words[i+1:], " ")}); finite.MatchString(word) {
				break
			}
		}
	}
	return cuts
}

var finite = rule(`is|are|shows|displays|contains|has|reads|says|appears`)

// startsCheck also parts the quoted texts of a list, but not two that share a verb after them.
func (r *reader) startsCheck(before, after string) bool {
	next := joint.Split(after, 2)[0]
	return len(r.cuts(before)) > 0 && len(r.cuts(next)) > 0 || anyMark.MatchString(next) && (len(r.cuts(before)) > 0 || isMark(before) && len(r.cuts(after)) == 0)
}

var (
	wholePage   = rule(`it|there|DET?(?:(?:web )?(?:system|site|website|app|application|shop|store|portal|service)|page|screen|browser|ui|form)`)
	showVerb    = rule(showVerbs)
	moveVerb    = rule(moveVerbs)
	movedTo     = rule(`(?:(?:taken|redirected|sent|returned|brought|directed|forwarded|navigated|kept|left|back|them|me|him|her|DET\w+) )*(?:on|to|at) (.+)`)
	shown       = rule(`(?:shown|displayed|visible|listed|present|presented|available|offered|rendered|there)(?: to DET\w+)?(?: (.+))?`)
	gone        = rule(`(?:hidden|gone|absent|invisible|removed|deleted)(?: (.+))?`)
	someRecord  = rule(`DET(?-i:[a-z -]+) is (?:removed|deleted)\b.*`)
	verdict     = rule(`(accepted|allowed|submitted|successful)|(refused|rejected|blocked|denied|(?:marked|flagged|highlighted) (?:as )?invalid)(?: with (.+))?`)
	achieved    = rule(`added|created|registered|saved|sent|placed|booked|subscribed|made|completed|posted|reserved`)
	signedState = rule(`(?:signed|logged)[- ](in|out)`)
	becomes     = rule(`(?:(?:set|changed|updated|reset|reduced|increased|equal) )?(?:to |at |as |with )?(.+)`)
	chosenAs    = rule(`(?:selected|chosen) (?:as|in|for) (.+)`)
	states      = map[string]Intent{
		"enabled": {Kind: Enabled}, "clickable": {Kind: Enabled}, "disabled": {Kind: Enabled, Not: true}, "greyed out": {Kind: Enabled, Not: true}, "grayed out": {Kind: Enabled, Not: true},
		"checked": {Kind: Checked}, "ticked": {Kind: Checked}, "selected": {Kind: Checked}, "chosen": {Kind: Checked},
		"unchecked": {Kind: Checked, Not: true}, "unticked": {Kind: Checked, Not: true}, "focused": {Kind: Focused}, "focus": {Kind: Focused}, "the focus": {Kind: Focused},
		"empty": {Kind: Shows, Value: Value{Kind: Empty}}, "blank": {Kind: Shows, Value: Value{Kind: Empty}}, "cleared": {Kind: Shows, Value: Value{Kind: Empty}},
	}
)

func (r *reader) check(subject, verb, rest string, not bool) Clause {
	if first, after, found := strings.Cut(subject, " "); found && strings.EqualFold(first, "no") {
		subject, not = after, !not
	}
	rest = strings.TrimSuffix(rest, " by default")
	readings := r.affirmed(subject, verb, rest)
	for i := range readings {
		readings[i].Not = readings[i].Not != not
	}
	return readings
}

func (r *reader) affirmed(subject, verb, rest string) Clause {
	_, after, isPerson := r.cutSubject(subject)
	isGeneral := subject == "" || isPerson && after == "" || wholePage.MatchString(subject)
	if state, found := states[strings.ToLower(rest)]; found {
		return r.inState(subject, state)
	}
	if m := match(movedTo, rest); m != nil && isGeneral && (moveVerb.MatchString(verb) || !showVerb.MatchString(verb)) {
		return Clause{r.named(OnPage, m[1])}
	}
	if m := match(verdict, rest); m != nil && m[3] != "" {
		return r.sight(m[3], "")
	} else if m != nil {
		return Clause{{Kind: Accepted, Not: m[2] != ""}}
	}
	switch verb = strings.TrimSuffix(verb, "s"); {
	case verb == "accept" || verb == "reject" || verb == "refuse" || (verb == "succeed" || verb == "fail") && rest == "":
		if anyMark.MatchString(rest) {
			return nil
		}
		return Clause{{Kind: Accepted, Not: verb != "accept" && verb != "succeed"}}
	case verb == "create" || verb == "save" || verb == "register":
		if anyMark.MatchString(rest) || !isGeneral {
			return nil
		}
		return Clause{{Kind: Accepted, Name: verb + " " + rest}}
	case verb == "appear":
		return r.sight(subject, rest)
	case verb == "disappear":
		return opposite(r.sight(subject, rest))
	case (verb == "open" || verb == "load") && rest == "", rest == "open", rest == "opened":
		return Clause{r.named(OnPage, subject), r.named(Present, subject)}
	case isGeneral && (verb == "open" || verb == "load" || verb == "reache" || verb == "reach"):
		return Clause{r.named(OnPage, rest), r.named(Present, rest)}
	case isGeneral && (showVerb.MatchString(verb) || verb == "ha" || strings.EqualFold(subject, "there")):
		return r.sight(rest, "")
	case showVerb.MatchString(verb) || verb == "ha":
		if counted.MatchString(rest) {
			return slices.Concat(r.sight(rest, "in "+subject), r.shows(subject, rest))
		}
		return slices.Concat(r.shows(subject, rest), r.sight(rest, "in "+subject))
	}
	return r.linked(subject, rest, isGeneral)
}

// linked reads what follows "is" and its kin.
func (r *reader) linked(subject, rest string, isGeneral bool) Clause {
	if m := match(signedState, rest); m != nil {
		return Clause{{Kind: SignedIn, Not: strings.EqualFold(m[1], "out")}}
	}
	if m := match(shown, rest); m != nil {
		if isGeneral {
			return r.sight(m[1], "")
		}
		if value, found := strings.CutPrefix(m[1], "as "); found {
			return r.shows(subject, value)
		}
		return r.sight(subject, m[1])
	}
	if m := match(gone, rest); m != nil && !isGeneral {
		if someRecord.MatchString(subject+" is "+rest) && r.named(Present, subject).Role == "" {
			return nil // Nothing on a page is called "task", so its absence shows nothing.
		}
		return opposite(r.sight(subject, m[1]))
	}
	if m := match(chosenAs, rest); m != nil {
		in := r.named(Shows, m[1])
		in.Value = Value{Text: r.plain(subject)}
		return Clause{in, r.named(Checked, subject)}
	}
	switch place := strings.TrimPrefix(rest, "added "); {
	case achieved.MatchString(rest) && !anyMark.MatchString(subject):
		return Clause{{Kind: Accepted, Name: lemma(rest) + " " + r.plain(subject)}}
	case told.MatchString(rest) && isGeneral:
		return r.sight(match(told, rest)[1], "")
	case anyMark.MatchString(subject) && where.MatchString(place) && !anyMark.MatchString(place):
		return r.sight(subject, place)
	case isGeneral && (!isMark(rest) || wholePage.MatchString(subject) || slices.Contains(pronouns, strings.ToLower(subject))):
		return nil
	}
	return r.shows(subject, match(becomes, rest+" ")[1])
}

var told = rule(`(?:told|warned|informed|greeted|notified)(?: with| that| by)? (.+)`)

func (r *reader) inState(subject string, state Intent) Clause {
	readings := r.targets(state.Kind, subject)
	for i := range readings {
		readings[i].Not, readings[i].Value = state.Not, state.Value
	}
	return readings
}

func opposite(readings Clause) Clause {
	for i := range readings {
		readings[i].Not = !readings[i].Not
	}
	return readings
}
