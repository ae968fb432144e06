package heal

import (
	"embed"
	"encoding/json"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/selector"
	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/internal/prompts"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/plugin/codegen"
)

var (
	//go:embed prompts/*.tmpl
	builtIn embed.FS
	//go:embed prompts/heal-system.tmpl
	systemTemplate string
	//go:embed prompts/heal.tmpl
	userTemplate string
)

// Prompts holds the built-in templates, as a start for [Options.Prompts].
func Prompts() fs.FS {
	folder, _ := fs.Sub(builtIn, "prompts") // The name is a valid path.
	return folder
}

const (
	outlineLines = 200
	// contextLines are shown on each side of a line that matters.
	contextLines = 2
	mostLines    = 80
)

// instructions is the data of heal-system.tmpl.
type instructions struct {
	Language codegen.Language
}

// material is the data of heal.tmpl.
type material struct {
	Call, Locator, Recorded, Obstacle, Page string
	Files                                   []shownFile
	Refusals                                []string
}

type shownFile struct {
	Path  string
	Lines []shownLine
}

type shownLine struct {
	Number int
	Text   string
}

// prompt shows as much of the page as the model has room for.
func (r *round) prompt(s *subject, d *diagnosis, obstacle string) (llm.Prompt, error) {
	scene, hide := d.scene, r.hider(d.scene)
	recorded, _ := json.Marshal(d.entry.Element) // Plain values always encode.
	data := material{Call: scene.call.Method, Locator: hide(scene.target()), Recorded: string(recorded), Obstacle: hide(obstacle)}
	for _, refusal := range s.refusals {
		data.Refusals = append(data.Refusals, hide(refusal))
	}
	for _, file := range s.uses {
		if shown := excerpt(file, r.files[file], scene, hide); len(shown.Lines) > 0 {
			data.Files = append(data.Files, shown)
		}
	}
	system, err := r.adviser.system.Fill(instructions{scene.language})
	route := r.adviser.client.Route(llm.Debug)
	room, text := route.ContextTokens-route.MaxTokens-llm.EstimateTokens(system), ""
	for lines := outlineLines; err == nil && lines > 10 && (text == "" || llm.EstimateTokens(text) > room); lines /= 2 {
		data.Page = hide(scene.page.Outline(lines))
		text, err = r.adviser.user.Fill(data)
	}
	return llm.Prompt{Task: llm.Debug, System: system, Messages: []llm.Message{{Role: llm.User, Text: text}}}, err
}

// hider gives a function that takes out of a text all that the test typed, and the run's secrets.
func (h *healer) hider(s *scene) func(string) string {
	secrets := slices.Clone(h.options.Run.Secrets)
	for _, name := range h.options.Run.Env {
		secrets = append(secrets, os.Getenv(name))
	}
	for _, call := range s.trace.Calls {
		secrets = append(secrets, call.Typed)
	}
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for _, secret := range filtered(secrets, func(secret string) bool { return len(secret) > 2 }) {
		pairs = append(pairs, secret, prompts.Mask)
	}
	replacer := strings.NewReplacer(pairs...)
	return func(text string) string { return prompts.Masked(replacer.Replace(text)) }
}

// excerpt gives the lines of the failing call and those that spell its locator. A password can
// stand in any text or comment, typed or not yet, so only the locator's own texts are shown.
func excerpt(file string, source []byte, s *scene, hide func(string) string) shownFile {
	language := lexer.JavaScript
	if codegen.LanguageOf(file) == codegen.Python {
		language = lexer.Python
	}
	var wanted []int
	for _, frame := range s.sourceOf(s.call).Stack {
		if strings.HasSuffix("/"+frame.File, "/"+file) {
			wanted = append(wanted, frame.Line)
		}
	}
	var text strings.Builder
	tokens, _ := lexer.Scan(language, source) // What follows an error is still cut into tokens.
	done, own := 0, textsIn(s.call.Selector)
	for _, token := range tokens {
		switch literal := slices.Contains([]lexer.Kind{lexer.String, lexer.Template, lexer.Regexp}, token.Kind); {
		case literal && spells(token, own):
			wanted = append(wanted, token.Line)
		case literal, token.Kind == lexer.Comment, token.Kind == lexer.Number && len(token.Text) > 3:
			text.WriteString(string(source[done:token.Offset]) + prompts.Mask + strings.Repeat("\n", strings.Count(token.Text, "\n")))
			done = token.Offset + len(token.Text)
		}
	}
	shown := shownFile{Path: file}
	for i, line := range strings.Split(text.String()+string(source[done:]), "\n") {
		near := slices.ContainsFunc(wanted, func(number int) bool { return max(number-i-1, i+1-number) <= contextLines })
		if near && len(shown.Lines) < mostLines && strings.TrimSpace(line) != "" {
			shown.Lines = append(shown.Lines, shownLine{i + 1, hide(strings.TrimSpace(line))})
		}
	}
	return shown
}

// textsIn lists what the source of a selector may have as texts.
func textsIn(selectorText string) []string {
	texts := append(strings.Split(selectorText, chain), selectorText)
	parts, _ := selector.Parse(selectorText) // Its steps are listed anyway.
	for i := 0; i < len(parts); i++ {
		if texts, parts = append(texts, parts[i].Name), append(parts, parts[i].Inner...); parts[i].Text != nil {
			texts = append(texts, parts[i].Text.Value)
		}
	}
	return texts
}

// spells tells whether a literal is one of some texts, or a template for one.
func spells(token lexer.Token, texts []string) bool {
	return slices.ContainsFunc(texts, func(text string) bool {
		if token.Kind != lexer.Template {
			return text != "" && token.Value == text
		}
		return slices.ContainsFunc(token.Parts, func(part lexer.Part) bool { return part.Text != "" }) &&
			!slices.ContainsFunc(token.Parts, func(part lexer.Part) bool { return !strings.Contains(text, part.Text) || len(part.Tokens) > 3 })
	})
}
