package workflow

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// fileEffect is the one effect that a workflow file has: it writes the answers, or a template filled with them.
// Its exported fields go into the hash.
type fileEffect struct {
	Path      string
	Template  string
	Overwrite bool
	// folder is where it writes. It is empty where no writing is allowed.
	folder string
}

func (e *fileEffect) link(f *flow, at places) (func(context.Context, Answers) (Undo, error), error) {
	if err := checkTarget(e.Path); err != nil {
		return nil, at.of("write").errorf("cannot write %q: %v", e.Path, err)
	}
	render, err := e.renderer(f, at)
	if err != nil {
		return nil, err
	}
	return func(_ context.Context, answers Answers) (Undo, error) {
		if e.folder == "" {
			return nil, errors.New("no folder was given to write in")
		}
		content, err := render(answers)
		if err != nil {
			return nil, err
		}
		return e.write([]byte(content))
	}, nil
}

// write makes the folder if need be, and takes that back too.
func (e *fileEffect) write(content []byte) (Undo, error) {
	base, name := e.folder, e.Path
	for _, err := os.Stat(base); errors.Is(err, fs.ErrNotExist) && base != filepath.Dir(base); _, err = os.Stat(base) {
		base, name = filepath.Dir(base), filepath.Join(filepath.Base(base), name)
	}
	return writeFile(base, name, content, e.Overwrite)
}

// checkTarget keeps a workflow from the files through which it could have a command run or a host called.
func checkTarget(name string) error {
	parts := strings.Split(name, "/")
	switch {
	case strings.Contains(name, "{{"):
		return errors.New("an answer may not pick a path; give several effects, each with a \"when\"")
	case !fs.ValidPath(name) || strings.ContainsAny(name, `\:`) || strings.ContainsFunc(name, unicode.IsControl):
		return errors.New(`the path must stay inside the output folder, with "/" between its parts`)
	case slices.ContainsFunc(parts, func(part string) bool { return strings.HasPrefix(part, ".") }):
		return errors.New("hidden files and folders hold the settings of other programs")
	case slices.Contains([]string{"qagen.yaml", "qagen.yml", "mcp.config.json"}, strings.ToLower(strings.TrimRight(path.Base(name), ". "))):
		return errors.New(`that file names hosts and commands; "qagen init" writes the settings`)
	}
	return nil
}

func (e *fileEffect) renderer(f *flow, at places) (func(Answers) (string, error), error) {
	extension := strings.ToLower(path.Ext(e.Path))
	isData := slices.Contains([]string{".json", ".yaml", ".yml"}, extension)
	if e.Template == "" {
		if !isData {
			return nil, at.of("write").errorf(`%q needs a "template"; without one, the answers go to a file that ends in .yaml or .json`, e.Path)
		}
		return func(answers Answers) (string, error) { return listAnswers(answers, extension == ".json"), nil }, nil
	}
	t, err := f.template(e.Template, at.of("template"))
	if err != nil {
		return nil, err
	}
	spell := plain
	if isData {
		spell, err = data, t.checkWholeValues()
	}
	return func(answers Answers) (string, error) { return t.fill(answers, spell) }, err
}

// checkWholeValues makes sure that each expression in YAML or JSON stands for a whole value, which can be quoted.
func (t template) checkWholeValues() error {
	bracketed := false // Before any bracket, a comma or a closing one is plain text.
	for i, p := range t[:len(t)-1] {
		bracketed = bracketed || strings.ContainsAny(p.text, "[{")
		before, after := p.text[strings.LastIndexByte(p.text, '\n')+1:], strings.TrimLeft(t[i+1].text, " ")
		closes := after == "" && i+2 == len(t) || after != "" && (strings.ContainsAny(after[:1], "\n#") || bracketed && strings.ContainsAny(after[:1], ",]}"))
		if !opensValue(before, bracketed) || !closes || strings.Count(before, `"`)%2 == 1 {
			return p.hole.at.errorf(`in YAML and JSON, {{ }} must be a whole value, with no quotes or text around it; join texts inside it, as in {{ "v" + name }}`)
		}
	}
	return nil
}

// opensValue tells whether a value begins after the start of a line. In "app-" and "app:" the signs are text.
func opensValue(start string, bracketed bool) bool {
	text := strings.TrimRight(start, " \t")
	spaced := text != start
	if key, isPair := strings.CutSuffix(text, ":"); isPair {
		key = strings.TrimSpace(key)
		return spaced || strings.HasSuffix(key, `"`) || strings.HasSuffix(key, "'")
	}
	isItem := spaced && strings.Trim(text, "- ") == ""
	return text == "" || isItem || bracketed && strings.ContainsAny(text[len(text)-1:], "[,")
}

// data spells a value as JSON that is also YAML, which takes fewer characters as they are.
func data(value any) string {
	var encoded, out strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return data(plain(value))
	}
	for _, r := range strings.TrimSpace(encoded.String()) {
		if unicode.IsPrint(r) || utf16.RuneLen(r) > 1 {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, `\u%04x`, r)
		}
	}
	return out.String()
}

// listAnswers gives the history as a mapping from IDs to typed answers.
func listAnswers(answers Answers, asJSON bool) string {
	var pairs []string
	for _, r := range answers.records {
		if !r.reset {
			pairs = append(pairs, fmt.Sprintf("%s: %s", data(r.Question), data(r.typed())))
		}
	}
	switch {
	case asJSON:
		return fmt.Sprintf("{\n  \"version\": 1,\n  \"answers\": {\n    %s\n  }\n}\n", strings.Join(pairs, ",\n    "))
	case len(pairs) == 0:
		return "version: 1\nanswers: {}\n"
	}
	return fmt.Sprintf("version: 1\nanswers:\n  %s\n", strings.Join(pairs, "\n  "))
}
