package scenario

import (
	"cmp"
	"embed"
	"io/fs"
	"strings"

	"github.com/qagen/qagen/internal/prompts"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
)

//go:embed prompts/*.tmpl
var promptFiles embed.FS

// Prompts holds the built-in templates of [ModelGenerator], under the names by
// which ModelOptions.Prompts replaces them. The manual's page on models lists their data.
func Prompts() fs.FS {
	files, _ := fs.Sub(promptFiles, "prompts") // The name is valid.
	return files
}

// Users' templates name the fields of these types, so none may be renamed.
type (
	requirementData struct {
		ID, Title, Description string
		// Story is the whole of it, and Role and Goal are its parts.
		Story, Role, Goal string
		// Language is a name in English: "German".
		Language string
	}
	writeData struct {
		requirementData
		Focus      string
		Cases      []caseData
		Wordings   []string
		Precedents []precedentData
	}
	precedentData struct {
		Name, Advice, Steps string
	}
	caseData struct {
		ID, Criterion, Name, Kind string
		Setup, Action, Expected   []string
		Rows                      [][]Datum
		// Earlier is the model's last scenario as JSON, and Faults say what to mend.
		Earlier string
		Faults  []string
	}
	suggestData struct {
		requirementData
		Most     int
		Criteria []criterionData
	}
	criterionData struct {
		ID, Text string
		// Table has each row as a line, the header first.
		Table, Scenarios []string
	}
)

// promptPair holds the instructions and the material of one question.
type promptPair[T any] struct {
	system, user prompts.Template[T]
}

func loadPair[T any](own fs.FS, name string, sample T) (pair promptPair[T], err error) {
	load := func(file string) (prompts.Template[T], error) {
		builtIn, err := fs.ReadFile(Prompts(), file)
		if err != nil {
			return prompts.Template[T]{}, err
		}
		return prompts.Load(own, file, string(builtIn), sample)
	}
	if pair.system, err = load(name + "-system.tmpl"); err != nil {
		return pair, err
	}
	pair.user, err = load(name + ".tmpl")
	return pair, err
}

func (p promptPair[T]) fill(data T) (llm.Prompt, error) {
	system, err := p.system.Fill(data)
	if err != nil {
		return llm.Prompt{}, err
	}
	user, err := p.user.Fill(data)
	return llm.Prompt{Task: llm.Write, System: system, Messages: []llm.Message{{Role: llm.User, Text: user}}}, err
}

// tokens is how much of the context the question takes.
func (p promptPair[T]) tokens(data T) int {
	const schema = 300
	prompt, err := p.fill(data)
	if err != nil {
		return 0 // Asking it reports the error.
	}
	return schema + llm.EstimateTokens(prompt.System+prompt.Messages[0].Text)
}

// The samples reach every branch of a template.
var (
	sampleWrite = writeData{
		requirementData: requirementData{Story: "x", Role: "x", Goal: "x", Description: "x"},
		Focus:           "x", Wordings: []string{"x"}, Precedents: []precedentData{{Advice: "x", Steps: "x"}},
		Cases: []caseData{{
			Setup: []string{"x"}, Action: []string{"x"}, Expected: []string{"x"}, Rows: [][]Datum{{{Name: "x"}}}, Earlier: "x", Faults: []string{"x"},
		}},
	}
	sampleSuggest = suggestData{requirementData: sampleWrite.requirementData, Criteria: []criterionData{{Table: []string{"x"}, Scenarios: []string{"x"}}}}
)

var languageNames = map[string]string{
	"de": "German", "es": "Spanish", "pt": "Portuguese", "fr": "French", "ru": "Russian", "ja": "Japanese", "zh-CN": "Simplified Chinese",
}

// longestContext is the most characters of a description or a criterion in a prompt.
const longestContext = 800

func (s *scope) promptData() requirementData {
	story := cmp.Or(s.Story, &parse.Story{})
	return requirementData{
		ID: s.ID, Title: clipped(s.Title), Description: clipped(s.Description),
		Story: clipped(story.Text), Role: clipped(story.Role), Goal: clipped(story.Goal),
		Language: cmp.Or(languageNames[s.language], "English"),
	}
}

// criterionText prefers the readings where they replace the author's words.
func (s *scope) criterionText(id string) string {
	var texts []string
	for _, reading := range s.readings {
		if reading.Criterion == id && reading.Corrected {
			texts = append(texts, reading.Text)
		}
	}
	for _, c := range s.Criteria {
		if c.ID == id && len(texts) == 0 {
			texts = []string{strings.TrimSpace(cmp.Or(c.Text, c.Title) + " " + strings.Join(c.Items, "; "))}
		}
	}
	return clipped(strings.Join(texts, ". "))
}

// tableLines gives the first rows of a criterion's table.
func (s *scope) tableLines(id string) []string {
	const shown = 20
	var lines []string
	for _, c := range s.Criteria {
		if c.ID == id && c.Table != nil {
			for _, row := range append([][]string{c.Table.Header}, c.Table.Rows[:min(len(c.Table.Rows), shown)]...) {
				lines = append(lines, clipped(strings.Join(row, " | ")))
			}
		}
	}
	return lines
}

func clipped(text string) string {
	if runes := []rune(text); len(runes) > longestContext {
		return string(runes[:longestContext]) + "…"
	}
	return text
}
