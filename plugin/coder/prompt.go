package coder

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/prompts"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/plugin/codegen"
)

var (
	//go:embed prompts/*.tmpl
	builtIn embed.FS
	//go:embed prompts/code-system.tmpl
	systemTemplate string
	//go:embed prompts/code.tmpl
	userTemplate string
)

// Prompts holds the built-in templates, as a start for [Options.Prompts].
func Prompts() fs.FS {
	folder, _ := fs.Sub(builtIn, "prompts") // The name is a valid path.
	return folder
}

const mostFindings = 6

var errNoRoom = &llm.Error{Kind: llm.TooLong, Message: "a function and its scenarios do not fit the model's context"}

// instructions is the data of code-system.tmpl.
type instructions struct {
	Language codegen.Language
}

// material is the data of code.tmpl.
type material struct {
	// Path is the file of the bodies.
	Path                 string
	Application, Support []shownFile
	Bodies               []shownBody
}

type shownBody struct {
	ID string
	// Function has its comment too.
	Function  string
	Check     bool
	Scenarios []string
	// Earlier and Findings are set for a further try.
	Earlier  string
	Findings []string
}

type reply struct {
	Bodies []bodyReply `json:"bodies"`
}

type bodyReply struct {
	ID       string        `json:"id"`
	Declined bool          `json:"declined"`
	Code     string        `json:"code"`
	Imports  []importReply `json:"imports"`
	State    []stateReply  `json:"state"`
}

type importReply struct {
	Module string   `json:"module"`
	Names  []string `json:"names"`
}

type stateReply struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

type templates struct {
	system string
	user   prompts.Template[material]
}

func loadTemplates(own fs.FS, language codegen.Language) (templates, error) {
	files := []shownFile{{Path: "cart.go", Text: "package shop", ImportPath: "example.com/shop"}}
	sample := material{Application: files, Support: files, Bodies: []shownBody{{Check: true, Scenarios: []string{""}, Earlier: "return nil", Findings: []string{""}}}}
	system, systemErr := prompts.Load(own, "code-system.tmpl", systemTemplate, instructions{language})
	user, userErr := prompts.Load(own, "code.tmpl", userTemplate, sample)
	if err := errors.Join(systemErr, userErr); err != nil {
		return templates{}, err
	}
	text, err := system.Fill(instructions{language})
	return templates{text, user}, err
}

// prompt fills the room that the bodies leave: with their own file and the others that people
// edit, then the application, and then the generated files.
func (j *job) prompt(batch []*task) (llm.Prompt, error) {
	data := material{Path: j.shown(batch[0].path).Path}
	for i, t := range batch {
		data.Bodies = append(data.Bodies, j.shownBody(strconv.Itoa(i+1), t))
	}
	route := j.input.Client.Route(llm.Code)
	room := route.ContextTokens - route.MaxTokens - llm.EstimateTokens(j.templates.system)
	text, err := j.templates.user.Fill(data)
	if err != nil || llm.EstimateTokens(text) > room {
		return llm.Prompt{}, cmp.Or(err, error(errNoRoom))
	}
	topic := text
	add := func(list *[]shownFile, file shownFile, limit int) bool {
		if llm.EstimateTokens(text)+llm.EstimateTokens(file.Text) > limit {
			return false
		}
		*list = append(*list, file)
		longer, err := j.templates.user.Fill(data)
		if err != nil || llm.EstimateTokens(longer) > limit {
			*list = (*list)[:len(*list)-1]
			return false
		}
		text = longer
		return true
	}
	first, last := j.supportFiles(batch)
	var late []shownFile
	for _, file := range first { // Leave the application a share of the room.
		if !add(&data.Support, file, room*2/3) {
			late = append(late, file)
		}
	}
	for _, file := range byRelevance(j.application.files, topic) {
		if !add(&data.Application, file, room) {
			j.crowdedOut[file.Path] = true
		}
	}
	for _, file := range append(late, last...) {
		add(&data.Support, file, room)
	}
	return llm.Prompt{Task: llm.Code, System: j.templates.system, Messages: []llm.Message{{Role: llm.User, Text: text}}, After: batch[0].author}, nil
}

// shown gives an emitted file without its unwritten functions, which teach nothing.
func (j *job) shown(path string) shownFile {
	lines := strings.SplitAfter(j.draft.files[path], "\n")
	for _, body := range j.draft.report.Unwritten {
		if body.Position.File == path && body.Alone {
			clear(lines[commentStart(lines, body.FirstLine-1):body.LastLine])
		}
	}
	text := blankLines.ReplaceAllString(prompts.Masked(strings.Join(lines, "")), "\n\n")
	return shownFile{Path: shownPath(filepath.Join(j.input.Dir, path)), Text: text}
}

var (
	blankLines  = lazy.Regexp(`\n{3,}`)
	commentLine = lazy.Regexp(`^\s*(//|#|/\*|\*|@)`)
	wordPattern = lazy.Regexp(`\p{Lu}?\p{Ll}{3,}`)
)

// commentStart gives the index of the first comment or decorator above a line.
func commentStart(lines []string, at int) int {
	for at > 0 && commentLine.MatchString(lines[at-1]) {
		at--
	}
	return at
}

func (j *job) shownBody(id string, t *task) shownBody {
	body := j.draft.bodyOf(t)
	shown := shownBody{ID: id, Function: prompts.Masked(j.functionText(body)), Check: body.Check, Scenarios: j.scenariosOf(body)}
	if len(t.findings) > 0 {
		shown.Earlier = t.earlier
	}
	for _, f := range t.findings[:min(len(t.findings), mostFindings)] {
		if f.Code == "model-hollow" {
			f.Message += "; " + f.Hint
		}
		shown.Findings = append(shown.Findings, prompts.Masked(f.Message))
	}
	return shown
}

// supportFiles gives the emitter's files that help most, and those that help less.
func (j *job) supportFiles(batch []*task) (first, last []shownFile) {
	own := batch[0].path
	first = []shownFile{j.shown(own)}
	for _, file := range j.emitted {
		text := j.draft.files[file.Path]
		callsOne := slices.ContainsFunc(batch, func(t *task) bool { return strings.Contains(text, t.name+"(") })
		switch {
		case file.Path == own || strings.TrimSpace(text) == "":
		case file.Editable && !slices.ContainsFunc(j.tasks, func(t *task) bool { return t.path == file.Path && t.outcome != reserved }):
			first = append(first, j.shown(file.Path))
		case callsOne:
			last = slices.Insert(last, 0, j.shown(file.Path))
		case file.Source == "":
			last = append(last, j.shown(file.Path))
		}
	}
	return first, last
}

// byRelevance puts first the files that share most words with a text; a word of the path counts more.
func byRelevance(files []shownFile, text string) []shownFile {
	wanted := slices.Compact(slices.Sorted(slices.Values(wordPattern.FindAllString(strings.ToLower(text), -1))))
	scores := map[string]int{}
	for _, file := range files {
		content, name := strings.ToLower(file.Text), strings.ToLower(file.Path)
		for _, word := range wanted {
			scores[file.Path] += min(strings.Count(content, word), 1) + 3*min(strings.Count(name, word), 1)
		}
	}
	return slices.SortedStableFunc(slices.Values(files), func(a, b shownFile) int { return scores[b.Path] - scores[a.Path] })
}
