package assist

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/runes"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// textKind says which part of a requirement a text is.
type textKind string

const (
	titleText     textKind = "title"
	storyText     textKind = "story"
	criterionText textKind = "criterion"
	stepText      textKind = "step"
	itemText      textKind = "item"
	cellText      textKind = "cell"
)

type source struct {
	Kind textKind
	Text string
}

// textData is one text, as the template of "translate" sees it.
type textData struct {
	Number int
	source
	position parse.Position
}

var sampleText = textData{Number: 1, source: source{criterionText, "Der Name ist ein Pflichtfeld."}}

func (textData) entries() int { return 1 }

type translateReply struct {
	Texts []translation `json:"texts" jsonschema:"maxItems=40"`
}

type translation struct {
	Number  int    `json:"number"`
	English string `json:"english" jsonschema:"maxLength=1000"`
}

// glossary holds the English for each of a document's texts. A text that repeats
// is translated once, so that the same step stays the same step.
type glossary struct {
	english map[source]string
	// wanted lists the texts that were looked up, in that order.
	wanted []textData
}

// translateAll words the document twice: first to learn which texts that takes.
func (j *job) translateAll(ctx context.Context) error {
	g := &glossary{english: map[source]string{}}
	for _, requirement := range j.document.Requirements {
		g.requirement(requirement)
		for _, criterion := range requirement.Criteria {
			g.criterion(criterion)
		}
	}
	answers, err := j.translate.askAll(ctx, instructions{}, material[textData]{j.document.Title, g.wanted})
	if err != nil {
		return err
	}
	for _, a := range answers {
		if a.err != nil {
			j.report.untranslated.add(len(a.items), a.items[0].position, a.err)
			continue
		}
		for _, text := range a.items {
			g.english[text.source] = j.checked(text, a.reply)
		}
	}
	j.applyGlossary(g)
	return nil
}

// checked gives a text's translation, or "" where the reply has none that will do.
func (j *job) checked(text textData, reply translateReply) string {
	english, why := "", missing
	if i := slices.IndexFunc(reply.Texts, func(t translation) bool { return t.Number == text.Number }); i >= 0 {
		english = strings.TrimRight(words.OneLine(reply.Texts[i].English), ":：")
	}
	switch {
	case text.Kind != criterionText && text.Kind != storyText:
		english = strings.TrimSuffix(english, ".")
	case runes.EndsWithColon(text.Text) && english != "":
		english = strings.TrimSuffix(english, ".") + ":"
	}
	if english != "" {
		why = faultOf(text.Text, english, j.language.of(text.Text), text.Kind != titleText && text.Kind != storyText)
	}
	if why != "" {
		j.report.drop("translation", why, text.position)
		return ""
	}
	return english
}

// applyGlossary leaves a document in its language unless a criterion, or a story
// without criteria, could be translated.
func (j *job) applyGlossary(g *glossary) {
	translated, useful := detached(j.document), false
	for i := range translated.Requirements {
		requirement := &translated.Requirements[i]
		requirement.Wording = g.requirement(*requirement)
		useful = useful || len(requirement.Criteria) == 0 && requirement.Wording != nil
		for k := range requirement.Criteria {
			criterion := &requirement.Criteria[k]
			j.report.toTranslate++
			if criterion.Wording = g.criterion(*criterion); criterion.Wording == nil {
				continue
			}
			if mergesValues(*criterion) {
				criterion.Wording = nil
				j.report.drop("translation", mergedValues, criterion.Position)
				continue
			}
			if !slices.Contains(criterion.Tags, Tag) {
				criterion.Tags = append(slices.Clone(criterion.Tags), Tag)
			}
			j.report.translated++
			useful = true
		}
	}
	if useful {
		translated.Language, translated.TranslatedFrom = string(inEnglish), string(j.language)
		j.document = translated
	}
}

// lookup finds the texts of one part of a document, and knows whether it found all.
type lookup struct {
	*glossary
	position   parse.Position
	incomplete bool
}

func (l *lookup) text(kind textKind, text string) string {
	if !strings.ContainsFunc(text, unicode.IsLetter) {
		return text
	}
	english, seen := l.english[source{kind, text}]
	if !seen {
		l.english[source{kind, text}] = ""
		l.wanted = append(l.wanted, textData{len(l.wanted) + 1, source{kind, text}, l.position})
	}
	l.incomplete = l.incomplete || english == ""
	return english
}

func (l *lookup) texts(kind textKind, texts []string) []string {
	english := slices.Clone(texts)
	for i, text := range texts {
		english[i] = l.text(kind, text)
	}
	return english
}

func (l *lookup) table(table parse.Table) parse.Table {
	table.Caption, table.Header, table.Rows = l.text(titleText, table.Caption), l.texts(cellText, table.Header), slices.Clone(table.Rows)
	for i, row := range table.Rows {
		table.Rows[i] = l.texts(cellText, row)
	}
	return table
}

// requirement keeps each part that has a translation.
func (g *glossary) requirement(requirement parse.Requirement) *parse.RequirementWording {
	l := &lookup{glossary: g, position: requirement.Position}
	wording := parse.RequirementWording{Title: l.text(titleText, requirement.Title)}
	if requirement.Story != nil {
		if text := l.text(storyText, requirement.Story.Text); text != "" {
			story, _ := lexicon.ReadStory(text)
			wording.Story = &parse.Story{Role: story.Role, Goal: story.Goal, Benefit: story.Benefit, Text: text}
		}
	}
	for _, table := range requirement.Tables {
		l := &lookup{glossary: g, position: table.Position}
		if english := l.table(table); !l.incomplete {
			table = english
		}
		wording.Tables = append(wording.Tables, table)
	}
	if wording.Title == "" && wording.Story == nil {
		return nil
	}
	return &wording
}

// criterion is nil unless all that the engine reads has a translation. The tables
// and the blocks of the author's own steps are test data, and stay as they are.
func (g *glossary) criterion(criterion parse.Criterion) *parse.Wording {
	title := (&lookup{glossary: g, position: criterion.Position}).text(titleText, criterion.Title)
	l := &lookup{glossary: g, position: criterion.Position}
	wording := parse.Wording{Title: title, Steps: slices.Clone(criterion.Steps)}
	for i, step := range wording.Steps {
		wording.Steps[i].Text = l.text(stepText, step.Text)
	}
	if wording.Text = stepLines(wording.Steps); len(criterion.Steps) == 0 {
		wording.Text, wording.Items = l.text(criterionText, criterion.Text), l.texts(itemText, criterion.Items)
		if criterion.Table != nil {
			table := l.table(*criterion.Table)
			wording.Table = &table
		}
	}
	if l.incomplete {
		return nil
	}
	return &wording
}

func stepLines(steps []parse.Step) string {
	lines := make([]string, len(steps))
	for i, step := range steps {
		keyword := string(step.Keyword)
		if step.But {
			keyword = "But"
		} else if i > 0 && steps[i-1].Keyword == step.Keyword {
			keyword = "And"
		}
		lines[i] = keyword + " " + step.Text
	}
	return strings.Join(lines, "\n")
}

// mergesValues is true where two items, or two cells of a column, have become the same.
func mergesValues(criterion parse.Criterion) bool {
	worded := criterion.Worded()
	return distinctValues(worded) < distinctValues(criterion)
}

func distinctValues(criterion parse.Criterion) int {
	type value struct {
		column int
		text   string
	}
	values := map[value]bool{}
	for _, text := range criterion.Items {
		values[value{-1, bare(text)}] = true
	}
	if criterion.Table != nil {
		for _, row := range criterion.Table.Rows {
			for column, text := range row {
				values[value{column, bare(text)}] = true
			}
		}
	}
	return len(values)
}
