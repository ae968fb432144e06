package speedbench

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
)

// Requirements gives a document of so many criteria, five to ten under each story. No two have the same text.
func Requirements(seed uint64, criteria int) []byte {
	w := newWriter(seed)
	for number := 1; criteria > 0; number++ {
		count := min(criteria, 5+w.random.IntN(6))
		w.story(number)
		w.numbered(count, false)
		criteria -= count
	}
	return []byte(w.text.String())
}

// HugeRequirement gives a document with all its criteria under one story.
func HugeRequirement(seed uint64, criteria int) []byte {
	w := newWriter(seed)
	w.story(1)
	w.numbered(criteria, true)
	return []byte(w.text.String())
}

// LongLine gives a document whose one story has so many sentences on one line.
func LongLine(seed uint64, criteria int) []byte {
	w := newWriter(seed)
	w.story(1)
	w.text.WriteString(w.fresh(sentences[:1])) // A line that starts with "Given" would be one scenario.
	for range criteria - 1 {
		w.changeTopic()
		w.text.WriteString(" " + w.fresh(sentences))
	}
	return []byte(w.text.String() + "\n")
}

// LongSentence gives a document whose last criterion has so many clauses, and one full stop.
func LongSentence(seed uint64, clauses int) []byte {
	w := newWriter(seed)
	w.story(1)
	w.numbered(3, false)
	w.text.WriteString("4. The system shall keep a log")
	for range clauses {
		w.changeTopic()
		w.text.WriteString(w.fresh([]string{", and {react} the {field} of the {thing} in the {place}", " with the {amount} of the {thing}"}))
	}
	return []byte(w.text.String() + ".\n")
}

type writer struct {
	random      *rand.Rand
	text        strings.Builder
	written     map[string]bool
	role, thing string
}

func newWriter(seed uint64) *writer {
	w := &writer{random: rand.New(rand.NewPCG(seed, 0)), written: map[string]bool{}}
	w.text.WriteString("# Back office\n\nWhat the back office does for its staff and their customers.\n")
	return w
}

func (w *writer) pick(words []string) string { return words[w.random.IntN(len(words))] }

func (w *writer) anyThing() string { return w.pick(kinds) + " " + w.pick(things) }

func (w *writer) changeTopic() { w.role, w.thing = w.pick(roles), w.anyThing() }

func (w *writer) story(number int) {
	w.changeTopic()
	action := w.pick(actions)
	fmt.Fprintf(&w.text, "\n## REQ-%d %s a %s\n\nAs a %s, I want to %s a %s so that %s.\n\nAcceptance criteria:\n\n",
		number, capital(action), w.thing, w.role, action, w.thing, w.pick(benefits))
}

// numbered writes a list of criteria. A list that wanders changes its topic as often as a document changes its story.
func (w *writer) numbered(count int, wanders bool) {
	const criteriaPerTopic, criteriaPerTable = 8, 50
	for i := 1; i <= count; i++ {
		if wanders && i%criteriaPerTopic == 0 {
			w.changeTopic()
		}
		patterns := sentences
		if w.random.IntN(criteriaPerTable) == 0 {
			patterns = tables
		}
		marker := strconv.Itoa(i) + ". "
		w.text.WriteString(marker + strings.ReplaceAll(w.fresh(patterns), "\n    ", "\n"+strings.Repeat(" ", len(marker))) + "\n")
	}
}

var slot = regexp.MustCompile(`\{\w+\}`)

// fresh fills in one of the patterns, in a way that the document does not have yet.
func (w *writer) fresh(patterns []string) string {
	for {
		if text := slot.ReplaceAllStringFunc(w.pick(patterns), w.fill); !w.written[text] {
			w.written[text] = true
			return text
		}
	}
}

var slotWords = map[string][]string{
	"{someone}": roles, "{field}": fields, "{amount}": amounts, "{action}": actions, "{react}": reactions,
	"{state}": states, "{place}": places, "{option}": options, "{vague}": vagueWords,
}

func (w *writer) fill(slot string) string {
	switch slot {
	case "{role}":
		return w.role
	case "{thing}":
		return w.thing
	case "{other}":
		return w.anyThing()
	case "{Other}":
		return capital(w.anyThing())
	case "{actions}":
		return thirdPerson(w.pick(actions))
	case "{reacts}":
		return thirdPerson(w.pick(reactions))
	case "{code}":
		return w.pick(things) + "_id"
	case "{low}":
		return strconv.Itoa(2 + w.random.IntN(28))
	case "{high}":
		return strconv.Itoa(40 + w.random.IntN(960))
	}
	return w.pick(slotWords[slot])
}

func thirdPerson(verb string) string {
	if strings.HasSuffix(verb, "sh") {
		return verb + "es"
	}
	return verb + "s"
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
