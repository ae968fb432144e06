package openapi

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/descriptions"
	"github.com/qagen/qagen/internal/intake"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

// maxEntries is the most lines and commas in one file.
const maxEntries = 5_000_000

// readTree reads a file as JSON where it starts so, and else as YAML.
func readTree(f *file, content []byte, findings *descriptions.Findings) (*node, error) {
	decoded, err := descriptions.Text(f.shown, content, findings)
	if err != nil {
		return nil, err
	}
	if err := bounded.Entries(decoded, maxEntries); err != nil {
		return nil, intake.TooLarge(err)
	}
	b := treeBuilder{f, findings}
	if start := strings.TrimSpace(decoded); start == "" || start[0] != '{' && start[0] != '[' && !strings.HasPrefix(start, "//") && !strings.HasPrefix(start, "/*") {
		return readYAML(b, decoded)
	}
	root, err := readJSON(b, decoded)
	if err != nil && !errors.Is(err, parse.ErrTooLarge) && !strings.HasSuffix(strings.ToLower(f.location), ".json") {
		if flow, yamlErr := readYAML(b, decoded); yamlErr == nil {
			return flow, nil
		}
	}
	return root, err
}

// loadYAML parses a text. Where a line has one of the usual slips, it mends that
// line and tries again, as often as the text's size allows.
func loadYAML(b treeBuilder, content string) (*yaml.Node, error) {
	const mostTries, mostBytes = 50, 32 << 20
	content = withoutControls(b, content)
	var first error
	for tries := min(mostTries, mostBytes/len(content)); ; tries-- {
		var document yaml.Node
		err := yaml.Unmarshal([]byte(content), &document)
		if err == nil {
			return &document, nil
		}
		if strings.Contains(err.Error(), "exceeded max depth") {
			return nil, errTooDeep
		}
		var failure *yaml.LoadError
		if !errors.As(err, &failure) {
			return nil, fmt.Errorf("it is not valid YAML: %w", err)
		}
		// A later error may come of a wrong mending.
		first = cmp.Or(first, fmt.Errorf(`line %d: it is not valid YAML: %s; indent with spaces, and put a text that holds ": " or starts with a sign in quotes`,
			failure.Mark.Line, failure.Message))
		lines := strings.Split(content, "\n")
		if tries <= 0 || !mendLine(b, lines, failure.Mark.Line) && !mendLine(b, lines, failure.ContextMark.Line) {
			return nil, first
		}
		content = strings.Join(lines, "\n")
	}
}

// withoutControls blanks the characters that a YAML parser refuses. They come
// with descriptions that were pasted from elsewhere.
func withoutControls(b treeBuilder, content string) string {
	line := 1
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			line++
		case r < ' ' && r != '\t', r >= 0x7f && r <= 0x9f, r == 0xfffe, r == 0xffff:
			b.warn(line, "invalid-syntax", "a control character, which YAML does not allow, was read as a space", "remove it")
			return ' '
		}
		return r
	}, content)
}

var (
	// unquoted is a line whose value YAML takes for syntax.
	unquoted       = lazy.Regexp("^( *(?:- +)?(?:description|summary|title|example|default|pattern|url): +)([@`%*\\[{].*|[^\"'|>].*:(?: .*)?)$")
	tabAfterIndent = lazy.Regexp(`^( +)\t[ \t]*`)
	// badEscape is a pattern in double quotes whose backslashes were not doubled.
	badEscape = lazy.Regexp(`^( *(?:- +)?\w+: +)"(.*\\.*)" *$`)
)

func mendLine(b treeBuilder, lines []string, number int) bool {
	if number < 1 || number > len(lines) {
		return false
	}
	line := &lines[number-1]
	parts := unquoted.FindStringSubmatch(*line)
	if parts == nil {
		parts = badEscape.FindStringSubmatch(*line)
	}
	switch {
	case parts != nil:
		*line = parts[1] + "'" + strings.ReplaceAll(strings.TrimSpace(parts[2]), "'", "''") + "'"
		b.warn(number, "invalid-syntax", "a value is not valid YAML, and was read as plain text", "put it in single quotes")
	case *line != "" && strings.TrimSpace(*line) == "":
		*line = ""
	case tabAfterIndent.MatchString(*line):
		*line = tabAfterIndent.ReplaceAllString(*line, "$1")
		b.warn(number, "invalid-syntax", "a tab after a line's indentation was left out", "indent with spaces")
	default:
		return false
	}
	return true
}
