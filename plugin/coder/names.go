package coder

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/qagen/qagen/internal/lexer"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/audit"
	"github.com/qagen/qagen/plugin/codegen"
)

// givenNames are the keywords, and the names that need no import. Those that the review forbids are left to it.
var givenNames = map[codegen.Language][]string{
	codegen.Python: strings.Fields(`False None True and as assert async await break case continue del elif else except finally for from if in is lambda match
		not or pass raise return try while with _ abs aiter all anext any ascii bin bool bytearray bytes callable chr complex dict dir divmod enumerate
		filter float format frozenset hasattr hash hex id int isinstance issubclass iter len list map max memoryview min next object oct ord pow print
		range repr reversed round set slice sorted str sum super tuple type zip Ellipsis NotImplemented Exception BaseException ExceptionGroup
		StopIteration ArithmeticError AssertionError AttributeError ConnectionError IndexError KeyError LookupError NotImplementedError OSError
		OverflowError PermissionError RuntimeError TimeoutError TypeError UnicodeError UnicodeDecodeError UnicodeEncodeError ValueError ZeroDivisionError`),
	codegen.TypeScript: strings.Fields(`async await break case catch const continue debugger default delete do else enum extends false finally for if in instanceof
		let new null of return super switch this throw true try typeof undefined var void while with yield
		AbortController AbortSignal Array ArrayBuffer BigInt Blob Boolean Buffer Date Error FormData Headers Infinity Intl JSON Map Math NaN Number Object
		Promise RangeError RegExp Request Response Set String Symbol TextDecoder TextEncoder TypeError URL URLSearchParams Uint8Array WeakMap
		atob btoa clearTimeout console crypto decodeURI decodeURIComponent encodeURI encodeURIComponent fetch globalThis isFinite isNaN parseFloat parseInt
		performance process setTimeout structuredClone
		Event HTMLElement HTMLInputElement document getComputedStyle history localStorage location navigator sessionStorage window`),
}

// undefinedNames finds what would stop a script at run time, as Go's type check does for Go.
// The text is that of the body's file, with the code in place.
func (j *job) undefinedNames(body audit.Body, code, text string) []parse.Diagnostic {
	var names []string
	switch j.language {
	case codegen.Python:
		names = undefinedInPython(body, code, text)
	case codegen.TypeScript:
		names = undefinedInTypeScript(code, text)
	default:
	}
	var findings []parse.Diagnostic
	for _, name := range names {
		findings = append(findings, refusal("undefined-name", fmt.Sprintf("the name %s is not defined; list its import, or reach it through the object", name))...)
	}
	return findings
}

// flatTokens has the code within a template after it, and no comments.
func flatTokens(tokens []lexer.Token) []lexer.Token {
	var flat []lexer.Token
	for _, t := range tokens {
		if t.Kind != lexer.Comment {
			flat = append(flat, t)
		}
		for _, part := range t.Parts {
			flat = append(flat, flatTokens(part.Tokens)...)
		}
	}
	return flat
}

func scanFlat(language lexer.Language, text string) []lexer.Token {
	tokens, _ := lexer.Scan(language, []byte(text+"\n")) // The review reports its faults.
	return flatTokens(tokens)
}

func isFreeName(tokens []lexer.Token, i int, language codegen.Language) bool {
	return tokens[i].Kind == lexer.Name && (i == 0 || !tokens[i-1].Is(".", "?.")) && !slices.Contains(givenNames[language], tokens[i].Value)
}

// undefinedInTypeScript has esbuild replace each name, which it does only where no scope binds it.
func undefinedInTypeScript(code, text string) []string {
	const prefix = "qagenUndefined_"
	tokens, stand := scanFlat(lexer.JavaScript, code), map[string]string{}
	for i, t := range tokens {
		if isFreeName(tokens, i, codegen.TypeScript) && identifier.MatchString(t.Value) {
			stand[t.Value] = prefix + t.Value + "_"
		}
	}
	result := string(api.Transform(text, api.TransformOptions{Loader: api.LoaderTS, LogLevel: api.LogLevelSilent, Define: stand}).Code)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(stand)), func(name string) bool { return !strings.Contains(result, stand[name]) })
}

// undefinedInPython takes a name as bound wherever it may be.
func undefinedInPython(body audit.Body, code, text string) []string {
	bound, hasStar := pythonFileNames(scanFlat(lexer.Python, text), body)
	tokens, used := scanFlat(lexer.Python, strings.TrimLeft(code, " \t\n")), map[string]bool{}
	var statement []string
	depth, bindsUntil := 0, ""
	for i, t := range tokens {
		isFollowedBy := func(text string) bool { return i+1 < len(tokens) && tokens[i+1].Is(text) }
		switch {
		case t.Kind == lexer.Newline || t.Is(";"):
			statement, bindsUntil = nil, ""
		case bindsUntil != "" && t.Is(bindsUntil):
			bindsUntil = ""
		case t.Is("for"):
			bindsUntil = "in"
		case t.Is("as", "lambda", "case"):
			bindsUntil = ":"
		case t.Is("(", "[", "{"):
			depth++
		case t.Is(")", "]", "}"):
			depth--
		case t.Is("=") && depth == 0:
			for _, name := range statement {
				bound[name] = true
			}
		case !isFreeName(tokens, i, codegen.Python), depth > 0 && isFollowedBy("=") && bindsUntil == "":
		case bindsUntil != "" || isFollowedBy(":=") || len(statement) == 0 && depth == 0 && isFollowedBy(":") && i > 0 && tokens[i-1].Kind == lexer.Newline:
			bound[t.Value] = true
		case isFollowedBy(".") || isFollowedBy("["): // To set a part binds nothing.
			used[t.Value] = true
		default:
			used[t.Value], statement = true, append(statement, t.Value)
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(used)), func(name string) bool { return hasStar || bound[name] })
}

// pythonFileNames gives the names outside all functions and classes, and those in one body's header.
func pythonFileNames(tokens []lexer.Token, body audit.Body) (names map[string]bool, hasStar bool) {
	names = map[string]bool{}
	inDefinition, inHeader := []bool{false}, false
	for i, t := range tokens {
		isOutside := !inDefinition[len(inDefinition)-1]
		switch {
		case t.Kind == lexer.Indent:
			inDefinition, inHeader = append(inDefinition, inHeader || !isOutside), false
		case t.Kind == lexer.Dedent && len(inDefinition) > 1:
			inDefinition = inDefinition[:len(inDefinition)-1]
		case t.Kind == lexer.Newline:
			inHeader = inHeader && i+1 < len(tokens) && tokens[i+1].Kind == lexer.Indent
		case t.Is("def", "class") && i+1 < len(tokens):
			names[tokens[i+1].Value], inHeader = names[tokens[i+1].Value] || isOutside, true
		case t.Is("*") && i > 0 && tokens[i-1].Is("import"):
			hasStar = true
		case t.Kind != lexer.Name || i > 0 && tokens[i-1].Is("."):
		case isOutside && !inHeader, inHeader && t.Line >= body.FirstLine && t.Line < body.Position.Line && !tokens[i-1].Is("def"):
			names[t.Value] = true
		}
	}
	return names, hasStar
}
