package intent

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

func (r *reader) actions(text string) []Clause {
	if (len(r.Table) > 0 || r.HasDocString) && (!takesAttachment.MatchString(text) || len(split(text, r.startsAction)) > 1) {
		return nil // What it carries would be dropped.
	}
	if givenAccount.MatchString(text) {
		return []Clause{{{Kind: Fresh}}}
	}
	if m := match(exists, text); m != nil {
		in := r.goalOf("add " + m[1] + m[2])[0]
		in.Kind = Exists
		return []Clause{{in}}
	}
	var all []Clause
	for i, part := range split(text, r.startsAction) {
		about, rest, hasSubject := r.cutSubject(part)
		before, understood := r.standing(about)
		var clauses []Clause
		switch first, _, _ := strings.Cut(strings.ToLower(rest), " "); {
		case !understood:
			return nil
		case hasSubject && rest == "":
			if len(before) == 0 && !strings.Contains(about, "registered") && !strings.Contains(about, "existing") {
				before = []Clause{{{Kind: Fresh}}}
			}
			if all = append(all, before...); len(before) == 0 {
				return nil
			}
			continue
		case hasSubject, i > 0 && slices.Contains(helpers, first), slices.Contains(pageVerbs, lemma(first)) && !stateVerb.MatchString(rest):
			clauses = r.deed(rest)
		default:
			if clauses = r.state(rest); clauses == nil && i > 0 {
				clauses = r.deed(rest)
			}
		}
		if len(clauses) == 0 {
			return nil
		}
		all = slices.Concat(all, before, clauses)
	}
	return all
}

func (r *reader) startsAction(before, after string) bool {
	first, rest, _ := strings.Cut(after, " ")
	_, _, hasSubject := r.cutSubject(after)
	isVerb := first == strings.ToLower(first) && (slices.Contains(pageVerbs, lemma(first)) || slices.Contains(helpers, first))
	return hasSubject && rest != "" || isVerb || stateVerb.MatchString(before) && stateVerb.MatchString(after)
}

var (
	// givenAccount states what the application is seeded with.
	givenAccount = rule(`(?:there is )?an? (?:registered |existing )?(?:user|account|customer|member)(?: exists)?(?: with DET?\w+)? Q (?:with|and) DET?password Q(?: exists)?`)

	exists          = rule(`there is (an? [\pL ]+ Q)|(DET[\pL ]+ Q) (?:exists|is (?:in|on) the list|is listed)`)
	takesAttachment = rule(`.*\b(?:submit|send|complete|enter|type|fill|provide|write|paste)(?:s|ed|d)?\b.*`)
	stateVerb       = rule(`(.+?) (?:is|are|was|were|has been|have been) (not )?(.+)`)
	auxiliary       = rule(`(?:(?:has|have|had) been |(?:then|also|just|already|now|first|successfully|can|will|has|have|had|is|are|am|does|do|did) )*(not |never )?(?:yet )?(?:(?:tr(?:y|ies|ied)|attempts?) to )?(.+)`)
	onPage          = rule(`(?:on|at|viewing) (.+)`)
	session         = rule(`(?:an? )?(?:signed|logged)[- ](in|out)(?: user| customer| member)?(.*)`)
	possessed       = rule(`(.+) in (DET?(?:shopping )?\w+)`)
	emptyCart       = rule(`(?:an empty|no \w+ in DET?|nothing in DET?) ?(?:shopping )?(?:cart|basket|bag)`)
)

// deed reads what a person does, from its verb on.
func (r *reader) deed(text string) []Clause {
	m := match(auxiliary, text)
	if m == nil {
		return nil
	}
	not, text := m[1] != "", m[2]
	word, object, _ := strings.Cut(text, " ")
	verb := lemma(word)
	if m := match(session, text); m != nil {
		if not != strings.EqualFold(m[1], "out") {
			return []Clause{{{Kind: Fresh}, {Kind: Goal, Name: "sign out"}}}
		}
		return r.goal("sign in" + m[2])
	}
	if m := match(onPage, text); m != nil && !not {
		return []Clause{{r.named(Be, m[1])}}
	}
	if emptyCart.MatchString(text) && !not {
		return []Clause{{{Kind: Fresh}}}
	}
	if m := match(possessed, text); m != nil && !not && (verb == "" || english.IsDeterminer(word)) {
		return r.goal("add " + m[1] + " to " + m[2])
	}
	if verb == "" {
		return nil
	}
	clauses := r.byVerb(verb, object)
	if not {
		return negated(clauses)
	}
	return clauses
}

// negated gives what it means not to do something.
func negated(clauses []Clause) []Clause {
	for _, clause := range clauses {
		for i, in := range clause {
			switch {
			case in.Kind == Tick:
				clause[i].Not = !in.Not
			case in.Kind == Set && in.Value.Kind == Empty:
				clause[i].Value = Value{Kind: Valid}
			case in.Kind == Set && in.Name != "":
				clause[i].Value = Value{Kind: Empty}
			default:
				clause[i] = Intent{Kind: Refrain, Name: in.Name}
			}
		}
	}
	return clauses
}

var (
	particle   = rule(`(?:back to|to|on|in|out|over|at|up)(?: (.*))?`)
	key        = rule(`(?:the )?(enter|return|escape|esc|tab)(?: key)?`)
	leftEmpty  = rule(`(.+?) (empty|blank|out|unticked|unchecked|unselected)`)
	onOrOff    = rule(`(on|off) (.+)|(.+) (on|off)`)
	wholeForm  = rule(`(?:it|DET?(?:(empty|blank) |(?:valid|completed?) )?(?:(.+) )?form)(?: (?:with|using) (.+)| without (.+)| (correctly|empty|blank|again))?`)
	validForm  = rule(`DET?(?:valid|completed?) .*`)
	byOption   = rule(`(?:.+ )?by (?:\w+ )??(Q|\w+)`)
	markedAs   = rule(`(?:.+ )?(Q) as (done|completed?)`)
	thisPage   = rule(`(?:DET?(?:page|browser|screen))?`)
	dialogWord = rule(`(?:it|DET?(?:\w+ )?(?:dialog|prompt|confirmation|deletion|removal|action|alert))?`)
	keyNames   = map[string]string{"enter": "Enter", "return": "Enter", "escape": "Escape", "esc": "Escape", "tab": "Tab"}
)

func (r *reader) byVerb(verb, object string) []Clause {
	bare := object
	if m := match(particle, object); m != nil {
		bare = m[1]
	}
	goal := r.goal(strings.TrimSpace(verb + " " + object))
	switch verb {
	case "open", "go", "navigate", "visit", "browse", "view", "see", "load", "land", "return", "access":
		if object == "back" {
			return []Clause{{{Kind: Back}}}
		}
		return or(Clause{r.named(Open, bare)}, []Clause{r.targets(Click, bare)}, goal)
	case "reload", "refresh":
		if thisPage.MatchString(object) {
			return []Clause{{{Kind: Reload}}}
		}
	case "click", "press", "tap", "hit", "follow", "push":
		if m := match(key, r.plain(object)); m != nil && verb != "click" {
			return []Clause{{{Kind: Key, Name: keyNames[strings.ToLower(m[1])]}}}
		}
		return r.click(bare)
	case "double-click", "right-click", "drag", "attach", "upload":
		return nil // A button of that name would not do it.
	case "hover":
		return []Clause{r.targets(Hover, bare)}
	case "confirm", "accept", "agree":
		if dialogWord.MatchString(object) {
			return or(Clause{{Kind: Confirm}}, goal)
		}
		if verb != "confirm" {
			return or(r.targets(Tick, bare), goal)
		}
	case "filter", "sort":
		if m := match(byOption, object); m != nil {
			option := Intent{Kind: Set, Role: "option", Value: Value{Text: r.plain(m[1])}}
			return or(nil, goal, []Clause{{option, r.named(Tick, m[1]), r.named(Click, m[1])}})
		}
	case "mark":
		if m := match(markedAs, object); m != nil {
			return or(nil, goal, []Clause{{{Kind: Click, Name: m[2], Within: r.plain(m[1])}, r.named(Tick, m[1])}})
		}
	case "tick", "check", "toggle", "enable":
		if object == "out" || object == "in" {
			return goal
		}
		return or(r.targets(Tick, strings.TrimPrefix(object, "off ")), goal)
	case "untick", "uncheck", "deselect", "disable":
		return negated([]Clause{r.targets(Tick, object)})
	case "turn", "switch":
		if m := match(onOrOff, object); m != nil && strings.EqualFold(m[1]+m[4], "on") {
			return []Clause{r.targets(Tick, m[2]+m[3])}
		} else if m != nil {
			return negated([]Clause{r.targets(Tick, m[2]+m[3])})
		}
		return []Clause{r.targets(Click, bare)}
	case "select", "choose", "pick":
		if clicks := r.targets(Click, object); slices.Contains([]string{"button", "link", "tab", "menu item"}, clicks[0].Role) {
			return []Clause{slices.Concat(clicks, r.targets(Tick, object))}
		}
		clauses, _, _ := r.assignments(object)
		for _, clause := range clauses {
			for i := range clause {
				if clause[i].Name == "" {
					clause[i].Role = "option" // What is chosen is never typed into the only field there is.
				}
			}
		}
		if len(clauses) > 1 {
			return clauses
		}
		return or(slices.DeleteFunc(slices.Concat(clauses...), isVague), []Clause{r.targets(Tick, object)}, clauses, []Clause{r.targets(Click, object)})
	case "leave", "clear", "omit":
		if m := match(leftEmpty, object); m != nil {
			return r.emptied(m[1])
		} else if verb != "leave" {
			return or(nil, r.emptied(object), goal)
		}
	case "submit", "send", "complete", "enter", "type", "input", "fill", "set", "change", "put", "provide", "give", "write", "paste", "update":
		return r.entry(verb, bare, goal)
	}
	return goal
}

var (
	clickWith = rule(`(.*?(?:Q|button)(?: button)?) (with|without|leaving|after entering) (.+)`)
	// clickWithout needs a verb, since "Continue without an account" may be a button's name.
	clickWithout = rule(`(.+?) (without) ((?:entering|filling in|typing) .+)`)
)

// click also reads what is said of the form: "clicks "Save" without a title".
func (r *reader) click(text string) []Clause {
	m := match(clickWith, text)
	if m == nil {
		m = match(clickWithout, text)
	}
	if m == nil {
		return []Clause{slices.Concat(r.targets(Click, text), r.targets(Tick, text))}
	}
	before, _, understood := r.assignments(m[3])
	switch {
	case nothingAtAll.MatchString(m[3]) || strings.EqualFold(m[3], "an empty form"):
		before = nil
	case strings.EqualFold(m[2], "without"):
		before = r.without(m[3])
	case !understood:
		return nil
	}
	return append(before, r.targets(Click, m[1]))
}

func isVague(in Intent) bool { return in.Value.Kind == Valid }

// or joins the readings of clauses that stand for the same words. One that is cut into several is left out.
func or(first Clause, others ...[]Clause) []Clause {
	for _, clauses := range others {
		if len(clauses) == 1 {
			first = slices.Concat(first, clauses[0])
		} else if len(first) == 0 && len(clauses) > 1 {
			return clauses
		}
	}
	if len(first) == 0 {
		return nil
	}
	return []Clause{first}
}
