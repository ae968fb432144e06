package coder

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/plugin/audit"
	"github.com/qagen/qagen/plugin/codegen"
)

const modelMark = codegen.ByModel + " wrote this body; remove this line once you have reviewed it."

var (
	errEscapes = errors.New("the code must be whole statements that stay within the function, without its header")
	// directive matches the comments that tools act on.
	directive  = lazy.Regexp(`^(//|#|/\*+)(\w+:\w|(line|export) |\s*(?i:[+@/!]|type:|noqa|nolint|lint:|eslint|biome|prettier|pragma|fmt:|mypy:|ruff:|pyright:|Step:|Output:|Code generated))`)
	identifier = lazy.Regexp(`^[A-Za-z_][A-Za-z0-9_]*$`)
)

// edit is one reply on its way into the files.
type edit struct {
	*job
	body  audit.Body
	reply bodyReply
	// files have line feeds where crlf is true for them.
	files map[string]string
	crlf  map[string]bool
}

// apply gives the files with a reply in place. Its error is for the model to read.
func (j *job) apply(body audit.Body, reply bodyReply) (map[string]string, error) {
	reply.Code = strings.TrimRight(strings.Trim(strings.ReplaceAll(reply.Code, "\r\n", "\n"), "\n"), " \t\n")
	switch {
	case reply.Code == "":
		return nil, errors.New("the code is empty; write it, or decline")
	case strings.Contains(reply.Code, "qagen:"):
		return nil, errors.New(`the code may not hold "qagen:"`)
	case strings.ContainsFunc(reply.Code, func(r rune) bool { return !unicode.IsGraphic(r) && r != '\n' && r != '\t' }):
		return nil, errors.New("the code holds a control character; write it as an escape")
	}
	for _, field := range reply.State {
		if !identifier.MatchString(field.Name) || body.Owner == "" {
			return nil, fmt.Errorf("the state %q needs a plain name, and a function that is a method", field.Name)
		}
	}
	e := &edit{job: j, body: body, reply: reply, files: maps.Clone(j.draft.files), crlf: map[string]bool{}}
	change := e.applyScript
	if j.language == codegen.Go {
		change = e.applyGo
	}
	if err := change(); err != nil {
		return nil, err
	}
	for path := range e.crlf {
		e.files[path] = strings.ReplaceAll(e.files[path], "\n", "\r\n")
	}
	return e.files, nil
}

// text gives a file to change.
func (e *edit) text(path string) string {
	if text := e.files[path]; strings.Count(text, "\r\n") == strings.Count(text, "\n") {
		e.files[path], e.crlf[path] = strings.ReplaceAll(text, "\r\n", "\n"), true
	}
	return e.files[path]
}

// replaceLine puts code in place of the unwritten line, and gives that line. The code's lines get
// its indentation, except those that are within a string, which count from 1.
func (e *edit) replaceLine(code string, inString map[int]bool) string {
	path := e.body.Position.File
	lines := strings.SplitAfter(e.text(path), "\n")
	old := lines[e.body.Position.Line-1]
	indent, opening := indentOf(old), "// "
	if e.language == codegen.Python {
		opening = "# "
	}
	written := indent + opening + modelMark + "\n"
	for i, line := range strings.Split(code, "\n") {
		if line != "" && !inString[i+1] {
			line = indent + line
		}
		written += line + "\n"
	}
	lines[e.body.Position.Line-1] = written
	e.files[path] = strings.Join(lines, "")
	return old
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// unindent takes the first line's indentation off all lines.
func unindent(code string, inString map[int]bool) string {
	lines, indent := strings.Split(code, "\n"), indentOf(code)
	for i := range lines {
		if !inString[i+1] {
			lines[i] = strings.TrimPrefix(lines[i], indent)
		}
	}
	return strings.Join(lines, "\n")
}

// markString notes the lines that a string runs on into.
func markString(inString map[int]bool, firstLine int, text string) {
	for i := range strings.Count(text, "\n") {
		inString[firstLine+i+1] = true
	}
}

func checkComment(text string) error {
	if directive.MatchString(text) {
		return errors.New("the code may not hold a comment that is meant for a tool")
	}
	return nil
}

func unknownModule(module string) error {
	return fmt.Errorf("the module %q may not be imported; use the application's files that you were shown, what the tests import already, or plain parts of the standard library", module)
}
