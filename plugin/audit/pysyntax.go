package audit

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/codegen"
)

// compiler only compiles what it reads: nothing is imported from the folder, and nothing runs.
const compiler = `
import base64, json, sys

def fault(source: bytes) -> "dict[str, object]":
    try:
        compile(source, "<test>", "exec", dont_inherit=True)
    except SyntaxError as error:
        return {"line": error.lineno or 1, "column": error.offset or 1, "message": error.msg}
    except (ValueError, RecursionError, MemoryError) as error:
        return {"line": 1, "column": 1, "message": str(error) or "too deeply nested"}
    return {}

faults = [fault(base64.b64decode(text or "")) for text in json.load(sys.stdin)]
json.dump({"minor": sys.version_info[1], "faults": faults}, sys.stdout)
`

// compilePython checks all Python files in one isolated run of the interpreter.
func (r *review) compilePython(ctx context.Context, interpreter string) {
	sources := slices.DeleteFunc(slices.Clone(r.sources), func(s *source) bool { return s.language != codegen.Python })
	if len(sources) == 0 {
		return
	}
	var contents [][]byte
	for _, s := range sources {
		contents = append(contents, s.Content)
	}
	input, _ := json.Marshal(contents) // Bytes always encode.
	command := exec.CommandContext(ctx, interpreter, "-I", "-S", "-W", "ignore", "-c", compiler)
	command.Stdin = bytes.NewReader(input)
	var verdict struct {
		Minor  int
		Faults []lexer.Error
	}
	if output, err := command.Output(); err != nil || json.Unmarshal(output, &verdict) != nil || len(verdict.Faults) != len(sources) {
		r.report.Diagnostics = append(r.report.Diagnostics, parse.Diagnostic{
			Severity: parse.SeverityNote, Code: "weak-syntax-check", Hint: "put python3 on PATH",
			Message: interpreter + " could not be run, so Python's syntax got only a check of its tokens, blocks and operators",
		})
		return
	}
	for i, s := range sources {
		fault := verdict.Faults[i]
		switch at := (parse.Position{File: s.Path, Line: fault.Line, Column: max(fault.Column, 1)}); {
		case fault.Message == "":
			s.compiled = true
		case mayBeNewer(s, fault, verdict.Minor):
			r.report.Diagnostics = append(r.report.Diagnostics, parse.Diagnostic{
				Position: at, Severity: parse.SeverityWarning, Code: "newer-syntax", Hint: "put the project's own python3 on PATH",
				Message: fmt.Sprintf("Python 3.%d cannot read this, though a later one may: %s", verdict.Minor, fault.Message),
			})
		default:
			s.syntaxError(at.Line, at.Column, fault.Message, "")
		}
	}
}

// laterSyntax matches an error's message or its line, by the version of Python 3 that allows it.
var laterSyntax = map[int]*lazy.Pattern{
	10: lazy.Regexp(`(?m)^\s*match .*:`),
	11: lazy.Regexp(`except\s*\*`),
	12: lazy.Regexp(`(?m)^f-string(: unmatched| expression part)|^\s*(type \w+\s*[=\[]|(async )?(def|class) \w+\[)`),
	14: lazy.Regexp(`^multiple exception types|[\s(]t["']`),
}

func mayBeNewer(s *source, fault lexer.Error, minor int) bool {
	line, _, _ := bytes.Cut(s.Content[s.lines[min(max(fault.Line, 1), len(s.lines))-1]:], []byte("\n"))
	for since, syntax := range laterSyntax {
		if minor < since && syntax.MatchString(fault.Message+"\n"+string(line)) {
			return true
		}
	}
	return false
}

var (
	pythonKeywords = setOf(`and as assert async await break class continue def del elif else except finally for from global if import in is
		lambda nonlocal not or pass raise return try while with yield`)
	pythonHeaders = setOf("async class def elif else except finally for if try while with")
	// pythonInfixes need an operand after them.
	pythonInfixes = setOf("= == != <= >= < > + - % // ** | & ^ += -= *= /= := -> and or not in is as if elif while assert await del import def class")
)

// checkPythonSyntax finds the common slips, and accepts all valid code.
func (p *script) checkPythonSyntax(faults []lexer.Error) {
	if len(faults) > 0 {
		p.syntaxError(faults[0].Line, faults[0].Column, faults[0].Message, "")
	}
	for i, t := range p.tokens {
		following := p.at(i + 1)
		opensBlock := t.Kind == lexer.Newline && p.is(i-1, ":")
		isSoftKeyword := p.startsStatement(i) && t.Is("match", "case", "type")
		switch {
		case opensBlock && following.Kind != lexer.Indent:
			p.syntaxErrorAt(following.Offset, "expected an indented block")
		case following.Kind == lexer.Indent && !opensBlock:
			p.syntaxErrorAt(p.at(i+2).Offset, "unexpected indent")
		case p.startsLine(i) && t.Kind == lexer.Name && pythonHeaders[t.Text] && !p.is(p.until(i, ":"), ":"):
			p.syntaxErrorAt(p.at(p.until(i)).Offset, "expected ':'")
		case t.Kind != lexer.String && pythonInfixes[t.Text] && (following.Kind == lexer.Newline || following.Is(")", "]", "}", ",", ":", "=", "==", "&", "|")) && !p.inTemplate(i):
			p.syntaxErrorAt(following.Offset, "expected something after "+t.Text)
		case (isOperand(t) || t.Is(")", "]", "}")) && isOperand(following) && !isSoftKeyword && (!isText(following) || !isText(t) && !p.inTemplate(i-1)):
			p.syntaxErrorAt(following.Offset, "expected an operator or a comma before "+following.Text)
		}
	}
}

// inTemplate tells whether a token is within what an f-string embeds.
func (p *script) inTemplate(i int) bool {
	for ; i >= 0; i = p.parent[i] {
		if p.is(i, "(", ")") && p.at(i).Column == 0 {
			return true
		}
	}
	return false
}

func isText(t lexer.Token) bool { return t.Kind == lexer.String || t.Kind == lexer.Template }

func isOperand(t lexer.Token) bool {
	return isText(t) || t.Kind == lexer.Number || t.Kind == lexer.Name && !pythonKeywords[t.Text]
}
