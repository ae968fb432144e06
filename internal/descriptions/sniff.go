package descriptions

import (
	"bytes"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// Kind is a format of API descriptions in JSON or YAML.
type Kind int

// The kinds. Swagger counts as OpenAPI.
const (
	None Kind = iota
	OpenAPI
	AsyncAPI
)

// KindOf goes by the keys at the top level, wherever in the file they stand. It
// does not parse, so it is fast, and also knows a description with a syntax error.
func KindOf(content []byte) Kind {
	if start, _ := toUTF8(content[:min(len(content), 512)]); bytes.IndexByte(start, 0) >= 0 || bytes.HasPrefix(start, []byte("%PDF")) {
		return None
	}
	text, _ := toUTF8(content)
	var keys topKeys
	if start := jsonStart.Find(text[:min(len(text), headSize)]); start != nil {
		keys.scanBraces(text[len(start)-1:])
	} else if !keys.scanLines(text) {
		return None
	}
	if keys.kind == None && keys.info && keys.paths {
		return OpenAPI
	}
	return keys.kind
}

const headSize = 16 << 10

var jsonStart = lazy.Regexp(`^(?:\s|//.*\n|/\*(?s:.*?)\*/)*\{`)

type topKeys struct {
	kind        Kind
	info, paths bool
}

func (t *topKeys) add(key, rest []byte) {
	rest = bytes.TrimLeft(rest, " \t\n\"'v")
	versioned := len(rest) > 0 && rest[0] >= '0' && rest[0] <= '9'
	switch name := string(bytes.Trim(key, " \t\n\"'")); {
	case name == "info":
		t.info = true
	case name == "paths":
		t.paths = true
	case versioned && (name == "openapi" || name == "swagger" || name == "swaggerVersion"):
		t.kind = OpenAPI
	case versioned && name == "asyncapi":
		t.kind = AsyncAPI
	}
}

// scanBraces reads JSON, or YAML in flow style.
func (t *topKeys) scanBraces(text []byte) {
	depth, keyStart := 0, 0
	for i := 0; i < len(text) && t.kind == None; i++ {
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '{', '[':
			depth++
			keyStart = i + 1
		case '}', ']':
			if depth--; depth == 0 {
				return
			}
		case ',', '\n':
			keyStart = i + 1
		case ':':
			if depth == 1 {
				t.add(text[keyStart:i], text[i+1:])
				keyStart = i + 1
			}
		}
	}
}

// longestKey is what YAML allows.
const longestKey = 1024

var keyLine = lazy.Regexp(`^(["']?[\w$<./-]+["']?)[ \t]*:(?:\s|$)`)

// scanLines reads YAML in block style. It is false for prose, which may quote a
// description or have one's keys as front matter.
func (t *topKeys) scanLines(text []byte) bool {
	margin, ended := -1, false
	for line := range bytes.Lines(text) {
		content := bytes.TrimLeft(line, " \t")
		indent := len(line) - len(content)
		switch content = bytes.TrimSpace(content); {
		case len(content) == 0, content[0] == '#' && !ended, content[0] == '%' && margin < 0, margin >= 0 && indent > margin:
			continue
		case bytes.HasPrefix(content, []byte("---")), string(content) == "...":
			ended = margin >= 0
			continue
		case margin < 0:
			margin = indent
		case content[0] == '-' && !ended:
			continue
		}
		key := keyLine.FindSubmatch(content[:min(len(content), longestKey)])
		switch {
		case key != nil && indent == margin:
			t.add(key[1], content[len(key[0]):])
		// A stray line after the telling keys is more likely a syntax error than prose.
		case ended, indent < margin, t.kind == None, !t.info && !t.paths, bytes.HasPrefix(content, []byte("```")):
			return false
		}
	}
	return true
}

var (
	graphQLStart = lazy.Regexp(`^(?:"|(?:extend\s+)?(?:schema\s*[{@]|(?:type|interface|input|enum)\s+\w+\s*(?:[{@]|implements\s)|union\s+\w+\s*[=@]|scalar\s+\w+\s*(?:[@\n]|$))|directive\s*@)`)
	graphQLRoot  = lazy.Regexp(`^(?:extend\s+)?(?:schema\b[^{}]{0,400}\{\s*(?:query|mutation|subscription)\s*:|type\s+(?:Query|Mutation|Subscription)\s*(?:[{@]|implements\s))`)
)

// IsGraphQL is true for a text that starts as a GraphQL schema does, and has a root type.
func IsGraphQL(content []byte) bool {
	head, _ := toUTF8(content[:min(len(content), headSize)])
	start := strings.TrimSpace(string(head))
	for strings.HasPrefix(start, "#") {
		_, start, _ = strings.Cut(start, "\n")
		start = strings.TrimSpace(start)
	}
	if !graphQLStart.MatchString(start) {
		return false
	}
	text, _ := toUTF8(content)
	// The expression is slow, so it runs only where a line starts with one of its words.
	for rest := text; len(rest) > 0; _, rest, _ = bytes.Cut(rest, []byte("\n")) {
		line := bytes.TrimLeft(rest, " \t")
		for _, word := range []string{"type Q", "type M", "type S", "schema", "extend"} {
			if bytes.HasPrefix(line, []byte(word)) && graphQLRoot.Match(line[:min(len(line), 512)]) {
				return true
			}
		}
	}
	return false
}
