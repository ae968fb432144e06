package coder

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/plugin/codegen"
)

var (
	plainType = lazy.Regexp(`^[\w\[\]<>,|.'" -]+$`)
	// bannedWords declare something, or would keep the body from running.
	bannedWords = map[codegen.Language][]string{
		codegen.Python:     {"def", "class", "import", "global", "nonlocal", "yield"},
		codegen.TypeScript: {"function", "class", "import", "require", "export"},
	}
)

func (e *edit) applyScript() error {
	tokens, _ := e.scan(e.reply.Code) // Its faults count once it is unindented.
	inString, names := map[int]bool{}, map[string]bool{}
	if err := e.readTokens(tokens, inString, names); err != nil {
		return err
	}
	code := unindent(e.reply.Code, inString)
	if _, faults := e.scan(code); len(faults) > 0 {
		return fmt.Errorf("%w: %s", errEscapes, faults[0].Message)
	}
	skipLine, file := e.replaceLine(code, inString), e.body.Position.File
	for _, field := range e.reply.State {
		if err := e.addScriptState(field, names); err != nil {
			return err
		}
	}
	for _, wanted := range e.reply.Imports {
		if err := e.addScriptImport(wanted, names); err != nil {
			return err
		}
	}
	if text := e.files[file]; strings.Contains(skipLine, "pytest.") && !strings.Contains(text, "pytest.") {
		e.files[file] = regexp.MustCompile(`(?m)^import pytest\n|\n\nimport pytest\n\n`).ReplaceAllStringFunc(text, func(line string) string {
			return map[bool]string{true: "\n\n"}[line[0] == '\n']
		})
	}
	return nil
}

func (e *edit) scan(code string) ([]lexer.Token, []lexer.Error) {
	if e.language == codegen.Python {
		return lexer.Scan(lexer.Python, []byte(code+"\n"))
	}
	return lexer.Scan(lexer.JavaScript, []byte(code+"\n"))
}

func (e *edit) readTokens(tokens []lexer.Token, inString map[int]bool, names map[string]bool) error {
	for i, t := range tokens {
		isMember := i > 0 && tokens[i-1].Is(".", "?.")
		switch {
		case t.Kind == lexer.Comment:
			if err := checkComment(t.Text); err != nil {
				return err
			}
		case t.Kind == lexer.Name && !isMember && slices.Contains(bannedWords[e.language], t.Value):
			return fmt.Errorf("the code may not hold %q: give only the statements of the body, and list imports apart", t.Value)
		case t.Kind == lexer.Name && strings.Contains(t.Text, `\`), t.Is(`\`):
			return errors.New("the code may not spell a name with an escape")
		case t.Kind == lexer.Name && !isMember:
			names[t.Value] = true
		default:
			markString(inString, t.Line, strings.TrimSuffix(t.Text, "\n"))
		}
		for _, part := range t.Parts {
			if err := e.readTokens(part.Tokens, inString, names); err != nil {
				return err
			}
		}
	}
	return nil
}

// addScriptState declares a field of a TypeScript class. Python's need no declaration.
func (e *edit) addScriptState(field stateReply, names map[string]bool) error {
	if e.language == codegen.Python {
		return nil
	}
	if _, faults := e.scan(field.Type); !plainType.MatchString(field.Type) || len(faults) > 0 {
		return fmt.Errorf("the state %s needs a plain type", field.Name)
	}
	file := e.body.Position.File
	declared := regexp.MustCompile(`(?m)^\s+((private|protected|public|readonly) )+` + field.Name + `\b`)
	for _, other := range e.emitted {
		if (other.Path == file || !other.Editable) && declared.MatchString(e.files[other.Path]) {
			return nil
		}
	}
	text := e.files[file]
	opening := regexp.MustCompile(`(?m)^[\w ]*class ` + regexp.QuoteMeta(e.body.Owner) + `\b[^{]*\{\n(.*` + codegen.ByModel + `\n)*`).FindStringSubmatchIndex(text)
	if opening == nil {
		return fmt.Errorf("%s can get no new fields; use those that it has", e.body.Owner)
	}
	line := indentOf(text[opening[1]:]) + "private " + field.Name + "!: " + field.Type + "; // " + codegen.ByModel + "\n"
	if opening[2] < 0 {
		line += "\n"
	} else {
		line = indentOf(text[opening[2]:]) + strings.TrimLeft(line, " \t")
	}
	e.files[file] = text[:opening[1]] + line + text[opening[1]:]
	for _, name := range regexp.MustCompile(`\w+`).FindAllString(field.Type, -1) {
		names[name] = true
	}
	return nil
}
