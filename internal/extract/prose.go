package extract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/runes"
)

// origin is where a statement stands: under which heading, and as which part of a paragraph.
type origin struct {
	heading   string
	paragraph *node
	part      int
}

func (o origin) follows(previous origin) bool {
	return o.paragraph != nil && o.paragraph == previous.paragraph && o.part == previous.part+1
}

func (w *walker) setAside(statement Criterion) {
	if statement.Text != "" {
		w.current.asides = append(w.current.asides, proposal{Criterion: statement, origin: w.origin})
	}
}

// setCellAside keeps a table cell that is long enough to be a statement.
func (w *walker) setCellAside(cell []blocks.Block, text string, row blocks.Position, s scope) {
	const fewestSpaces, fewestUnspacedBytes = 4, 24
	if strings.Count(text, " ") < fewestSpaces && (len(text) < fewestUnspacedBytes || !runes.Unspaced(runes.First(text))) {
		return
	}
	if content := nodes(cell); !slices.ContainsFunc(content, (*node).struck) {
		w.origin = origin{heading: s.caption}
		w.setAside(Criterion{Text: text, Position: cmp.Or(cell[0].Position, row)})
	}
}

func appendPassages(passages []Passage, owner *Requirement, left []proposal) []Passage {
	var previous origin
	for _, p := range left {
		continues := p.origin.follows(previous)
		for _, statement := range caselessSentences(p) {
			passages = append(passages, Passage{Criterion: statement, Heading: p.origin.heading, Continues: continues, Owner: owner})
			continues = true
		}
		previous, passages[len(passages)-1].Next = p.origin, p.next
	}
	return passages
}

// caselessBreak is the end of a sentence in a script without capitals, such as Korean.
var caselessBreak = lazy.Regexp(`\p{Lo}[.!] `)

// caselessSentences parts what the rules, which look for a capital, took for one sentence.
func caselessSentences(p proposal) []Criterion {
	whole := []Criterion{p.Criterion}
	if p.origin.paragraph == nil || !strings.Contains(p.Text, ". ") || len(p.Items) > 0 || p.Table != nil || p.Sample != nil {
		return whole
	}
	var cuts []int
	for i := 0; i < len(p.Text); i++ {
		if end := quotedEnd(p.Text, i); end > i {
			i = end - 1
		} else if p.Text[i] == ' ' && caselessBreak.MatchString(p.Text[max(0, i-4):i+1]) {
			cuts = append(cuts, i)
		}
	}
	if len(cuts) == 0 {
		return whole
	}
	// Only a whole paragraph still knows the line of each sentence.
	source := join(p.origin.paragraph.lines)
	if source.text != p.Text {
		source = join([]line{{text: p.Text, at: p.Position}})
	}
	var parts []Criterion
	for _, part := range source.split(cuts) {
		parts = append(parts, Criterion{Title: p.Title, Text: part.text, Priority: p.Priority, Position: part.at})
	}
	parts[0].Label, parts[0].Position = p.Label, p.Position
	return parts
}

// proseLanguage is the language of a document in which the rules found nothing.
func proseLanguage(passages []Passage) string {
	const sample = 500
	var texts []string
	for _, passage := range passages[:min(len(passages), sample)] {
		texts = append(texts, passage.Text)
	}
	return cmp.Or(lexicon.Language(texts), "en")
}
