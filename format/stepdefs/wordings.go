package stepdefs

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/stepslots"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

var _ scenario.Vocabulary = (*Library)(nil)

// catalogue holds a library's wordings.
type catalogue struct {
	wordings []scenario.Wording
	// origins has a number for each wording, which those of one definition share.
	origins []int
	places  map[scenario.Wording]int
	// holders lists the wordings that have each content word, and sizes counts the words of each.
	holders map[string][]int
	sizes   []int
}

// usage is what the features show of a definition.
type usage struct {
	phases       []parse.Keyword
	withArgument bool
}

func (l *Library) readCatalogue() *catalogue {
	c := &catalogue{places: map[scenario.Wording]int{}, holders: map[string][]int{}}
	usages := make([]usage, len(l.definitions))
	matches := map[writtenStep]int{}
	for i, step := range l.steps {
		at, known := matches[step]
		if !known {
			at = l.find(step.keyword, step.sample)
			matches[step] = at
		}
		origin := at
		switch {
		case at < 0:
			origin = len(l.definitions) + i
		case step.hasArgument:
			usages[at].withArgument = true
		case !slices.Contains(usages[at].phases, step.keyword):
			usages[at].phases = append(usages[at].phases, step.keyword)
		}
		// What qagen wrote is no wording of the project's until somebody defines it.
		if !step.hasArgument && (at >= 0 || !step.generated) {
			c.add(scenario.Wording{Keyword: step.keyword, Text: stepslots.Mark(step.text), Defined: at >= 0}, origin, 1)
		}
	}
	for i, d := range l.definitions {
		phases := usages[i].phases
		if len(phases) == 0 && !usages[i].withArgument {
			phases = []parse.Keyword{d.keyword}
		}
		for _, text := range phrasings(d.tree) {
			for _, phase := range phases {
				c.add(scenario.Wording{Keyword: phase, Text: tidy(text), Defined: true}, i, 0)
			}
		}
	}
	return c
}

var (
	slotRun     = lazy.Regexp(`(\{text\}){2,}`)
	firstPerson = lazy.Regexp(`^i\b`)
)

func tidy(phrasing string) string {
	return firstPerson.ReplaceAllString(slotRun.ReplaceAllString(strings.TrimSpace(phrasing), scenario.TextSlot), "I")
}

func (c *catalogue) add(wording scenario.Wording, origin, uses int) {
	at, known := c.places[wording]
	if !known {
		at, c.places[wording] = len(c.wordings), len(c.wordings)
		words := contentWords(wording.Text)
		c.wordings, c.origins, c.sizes = append(c.wordings, wording), append(c.origins, origin), append(c.sizes, len(words))
		for _, word := range words {
			c.holders[word] = append(c.holders[word], at)
		}
	}
	c.wordings[at].Uses += uses
}

var withoutSlots = strings.NewReplacer(scenario.NumberSlot, "0", scenario.TextSlot, "0")

func contentWords(text string) []string {
	var words []string
	for _, token := range english.Split(withoutSlots.Replace(text)).Tokens {
		if token.Kind == english.Word && !english.IsFunctionWord(token.Lower) && token.Lower != "not" {
			words = append(words, cmp.Or(english.Lemma(token.Lower), english.Singular(token.Lower)))
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// Wordings lists the steps of the features, and each way to spell a definition's
// pattern. It leaves out steps that take a table or a doc string, and undefined
// steps of the features that qagen generated. The caller must not change the list.
func (l *Library) Wordings() []scenario.Wording {
	if l == nil || l.catalogue == nil {
		return nil
	}
	return l.catalogue().wordings
}

// Nearest gives at most limit wordings that share words with a text, the closest
// first, and one for each definition. Rare words weigh most. Each opens with its
// keyword, where that is known: "When I enter a password of {number} characters".
func (l *Library) Nearest(text string, limit int) []string {
	if len(l.Wordings()) == 0 {
		return nil
	}
	c := l.catalogue()
	scores := map[int]float64{}
	for _, word := range contentWords(text) {
		for _, at := range c.holders[word] {
			scores[at] += math.Log(1+float64(len(c.wordings))/float64(len(c.holders[word]))) / math.Sqrt(float64(c.sizes[at]))
		}
	}
	var nearest []string
	shown := map[int]bool{}
	for _, at := range slices.SortedFunc(maps.Keys(scores), func(a, b int) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), c.wordings[b].Uses-c.wordings[a].Uses, a-b)
	}) {
		if len(nearest) < limit && !shown[c.origins[at]] {
			shown[c.origins[at]] = true
			nearest = append(nearest, strings.TrimSpace(string(c.wordings[at].Keyword)+" "+c.wordings[at].Text))
		}
	}
	return nearest
}
