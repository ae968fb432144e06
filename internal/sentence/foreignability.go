package sentence

import (
	"cmp"
	"slices"
	"strings"
)

// Actor is the person of a story in another language, and what that person does there. Goal may be "".
type Actor struct {
	Person, Goal string
	// InStory is false where Person only stands in for a role that is missing or no person.
	InStory bool
}

// ActorOf reads a story's role and goal, which may be "".
func (g *Language) ActorOf(role, goal string) Actor {
	if role == "" || g.mentions(role, "no people") {
		return Actor{Person: g.Say("user", "")}
	}
	return Actor{Person: g.person(role), Goal: g.goalAction(g.person(role), goal), InStory: true}
}

// Attempt is one thing that a person does or tries, and what comes of it.
type Attempt struct {
	// Name is "" where the author's sentence names the attempt well.
	Name string
	// States hold beforehand. Actions may be empty where the person only sees something.
	States, Actions []string
	Result          string
	Denied          bool
	// Beyond is true for an attempt at what the sentence leaves out with "only".
	Beyond bool
}

// Attempts reads what a person can, cannot or must do: "l'utilisateur peut exporter
// une liste". It gives one attempt for each verb, and none for any other sentence.
func (g *Language) Attempts(text string, story Actor) []Attempt {
	for _, found := range g.matches(text, "ability forms") {
		who, action := story.Person, found["deed"]
		switch {
		case found["who"] != "":
			who = g.subject(found["who"], false)
		case found["whom"] != "":
			if who = g.subject(found["whom"], true); g.mentions(action, "their") {
				continue
			}
		case found["i"] != "":
			if action = g.thirdPerson(action); g.mentions(action, "first person") {
				continue
			}
		}
		if who == "" {
			continue
		}
		actor := Actor{Person: who}
		if story.Person == who || who == g.Say("user", "") {
			actor.Goal = story.Goal
		}
		if attempts := g.attemptsOf(found, action, actor); len(attempts) > 0 {
			return attempts
		}
	}
	if deeds := g.bareDeeds(text); story.InStory && !slices.ContainsFunc(deeds, func(d deed) bool { return d.class != changesThing && d.class != movesAbout }) {
		return g.allowed(deeds, story)
	}
	return nil
}

func (g *Language) attemptsOf(found slots, action string, actor Actor) []Attempt {
	if found["kind"] == "needs" {
		return g.prerequisites(found["aim"], action, actor.Person)
	}
	if found["kind"] == "subjunctive" {
		action = g.fromSubjunctive(action)
	}
	if last := found["last"]; last != "" {
		action += " " + last
	}
	deeds := g.deeds(action)
	if g.mentions(action, "exclusive", "negations") || slices.ContainsFunc(deeds, func(d deed) bool { return g.is(d.infinitive, "to be") || d.class == holdsState }) {
		return nil
	}
	switch found["kind"] {
	case "cannot":
		var attempts []Attempt
		for _, d := range deeds {
			if _, _, negated := g.after(d.rest, "negative articles"); negated {
				return nil
			}
			attempts = append(attempts, g.denied(actor.Person, d))
		}
		return g.named(attempts, "is unable", actor.Person, deeds)
	case "can only":
		if len(deeds) != 1 || deeds[0].rest != "" {
			return nil
		}
		within, beyond := deeds[0], deeds[0]
		within.rest, beyond.rest = found["thing"], g.Say("other", found["thing"])
		other := g.denied(actor.Person, beyond)
		other.Name, other.Beyond = other.Actions[0], true
		return append(g.allowed([]deed{within}, Actor{Person: actor.Person}), other)
	}
	if means, aim := g.cutBefore(action, "purposes"); aim != "" && !g.verbLast {
		aim, _, _ = g.after(aim, "purposes")
		if steps, aims := g.deeds(means), g.deeds(aim); len(steps) == 1 && len(aims) == 1 && steps[0].class != "" && aims[0].class != "" && aims[0].class != holdsState {
			_, result := g.perform(actor.Person, aims[0], "")
			return []Attempt{{Actions: []string{g.sayDeed("does", actor.Person, steps[0])}, Result: result}}
		}
	}
	return g.allowed(deeds, actor)
}

func (g *Language) allowed(deeds []deed, actor Actor) []Attempt {
	var attempts []Attempt
	for _, d := range deeds {
		action, result := g.perform(actor.Person, d, actor.Goal)
		attempts = append(attempts, Attempt{Actions: []string{action}, Result: result})
	}
	return g.named(attempts, "is able", actor.Person, deeds)
}

func (g *Language) denied(who string, d deed) Attempt {
	return Attempt{Actions: []string{g.tries(who, d)}, Result: g.Say("stopped", ""), Denied: true}
}

// named tells apart the attempts that share a sentence.
func (g *Language) named(attempts []Attempt, phrase, who string, deeds []deed) []Attempt {
	for i := range attempts {
		if len(attempts) > 1 {
			attempts[i].Name = g.sayDeed(phrase, who, deeds[i])
		}
	}
	return attempts
}

// prerequisites reads "pour commander, le client doit se connecter et choisir une adresse".
func (g *Language) prerequisites(aim, needs, who string) []Attempt {
	aims, deeds := g.deeds(aim), g.deeds(needs)
	if len(aims) != 1 || len(deeds) == 0 || g.mentions(needs, "alternatives", "negations") {
		return nil
	}
	var attempt Attempt
	for _, d := range deeds {
		switch {
		case d.class == "":
			return nil
		case d.class == holdsState && !g.verbLast:
			attempt.States = append(attempt.States, g.sayDeed("does", who, d))
		default:
			attempt.Actions = append(attempt.Actions, g.sayDeed("does", who, d))
		}
		who = g.mentioned(who)
	}
	switch d := aims[0]; {
	case d.class == holdsState || d.class == receives:
		attempt.Result = g.sayDeed("states", who, d)
	case len(attempt.Actions) == 0 || g.verbLast && deeds[len(deeds)-1].class == holdsState:
		action, result := g.perform(who, d, "")
		attempt.Actions, attempt.Result = append(attempt.Actions, action), result
	default:
		attempt.Result = cmp.Or(g.sayDeed("may", who, d), g.sayDeed("is able", who, d))
	}
	return []Attempt{attempt}
}

// TakesGoal tells whether a story's goal can be the When step of an outcome. It cannot
// where the outcome has a trigger or an actor of its own, names a control that is there
// beforehand, or is the goal itself.
func (g *Language) TakesGoal(outcome string, facts []string, goal string) bool {
	_, _, triggered := g.after(outcome, "trigger openers")
	_, _, control := g.after(outcome, "things")
	if goal == "" || triggered || g.personActs(outcome) || control && !g.hasFinite(outcome) || g.IsProcess(outcome) || g.mentions(outcome, "markers", "modals of ability") {
		return false
	}
	if len(facts) == 1 && strings.EqualFold(facts[0], outcome) && !g.verbLast && g.looksInfinitive(strings.ToLower(firstWord(outcome))) {
		return false // An infinitive that could not be read may be a task for the team.
	}
	stated := strings.ToLower(strings.Join(facts, " "))
	goalWords := slices.DeleteFunc(wordsOf(goal), func(word string) bool { return len([]rune(word)) < 4 })
	repeats := !slices.ContainsFunc(goalWords, func(word string) bool { return !strings.Contains(stated, stemOf(word, 5)) })
	return !repeats || len(wordsOf(stated)) > len(wordsOf(goal))+2
}

// personActs tells whether a sentence says what a person does or must do, as against what happens to one.
func (g *Language) personActs(text string) bool {
	noun, _, _ := g.after(text, "articles")
	words := wordsOf(noun)
	if len(words) < 3 || !g.is(words[0], "people") {
		return false
	}
	if g.is(words[1], "demands") {
		v, _ := g.verb(words[2])
		return v.class != perceives && v.class != receives
	}
	return g.infinitiveWith(func(v foreignVerb) bool {
		return v.present == words[1] && (v.class == changesThing || v.class == movesAbout)
	}) != ""
}

// stemOf is enough of a word to tell "supprime" and "suppression" for kin.
func stemOf(word string, most int) string {
	letters := []rune(plainWord(word))
	return string(letters[:max(min(len(letters)-1, most), 0)])
}
