package mdblocks

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/lazy"
)

// rawLine is a line of a block, with its markup.
type rawLine struct {
	text   string
	at     blocks.Position
	forced bool
}

// place decides how much HTML is markup: in prose, a tag is often the subject.
type place uint8

const (
	inProse place = iota
	inHeading
	inTable
)

// escapable leaves out the backslash and the pipe, which authors mean literally.
const escapable = "*_[]()<>#`~.-+!&$"

// lookahead bounds each search for the end of a construct, which keeps the
// scan linear on text that is full of openers.
const lookahead = 2000

var (
	link     = lazy.Regexp(`^(!?)\[((?:[^\[\]\n]|\[[^\[\]\n]*\](?:\([^()\n]*\))?)*)\]\((?:[^()\s]|\([^()\s]*\))*(?:\s+"[^"\n]*")?\s*\)`)
	autolink = lazy.Regexp(`^<((?:https?|mailto):[^\s<>]+)>`)
	htmlTag  = lazy.Regexp(`^<(/?)([a-zA-Z]+)(?:\s[^<>\n]*)?/?>`)
	entity   = lazy.Regexp(`^&(?:[a-zA-Z]{2,8}|#\d{2,6});`)
	// literalBackslash shows that the author does not escape: C:\temp, \d+\.\d+.
	literalBackslash = lazy.Regexp(`\\[\pL\pN]`)
	dunder           = lazy.Regexp(`^__[a-z]+__`)
)

// token is a piece of text, a line end, or a mark that switches a style.
type token struct {
	text    string
	code    bool
	toggles blocks.Style
	// end is '\n' at the end of a source line, and '<' at a break within one.
	end byte
}

type scanner struct {
	place   place
	escapes bool
	tokens  []token
	// openers holds, for each kind of mark, the tokens that wait to be closed.
	openers map[string][]int
	// budget is how many bytes failed searches may still read.
	budget int
}

// styledLines reads the inline markup of a block. Markup that is never closed
// stays text.
func styledLines(raw []rawLine, where place) []blocks.Line {
	if len(raw) == 0 {
		return nil
	}
	if only := raw[0]; len(raw) == 1 && indexMarkup(only.text) == len(only.text) && strings.TrimSpace(only.text) != "" {
		return []blocks.Line{{Position: only.at, Spans: []blocks.Span{{Text: only.text}}, Break: only.forced}}
	}
	texts := make([]string, len(raw))
	for i, line := range raw {
		texts[i] = line.text
	}
	source := strings.Join(texts, "\n") + "\n"
	s := scanner{place: where, openers: map[string][]int{}, budget: 4*len(source) + 10*lookahead}
	s.escapes = strings.Contains(source, `\`) && !literalBackslash.MatchString(source)
	s.scan(source)
	return s.lines(raw)
}

func (s *scanner) scan(source string) {
	for i := 0; i < len(source); {
		plain := indexMarkup(source[i:])
		if plain == 0 {
			plain = s.markup(source, i)
		} else {
			s.text(source[i : i+plain])
		}
		i += plain
	}
}

var startsMarkup = [256]bool{'\n': true, '\\': true, '`': true, '*': true, '_': true, '~': true, '[': true, '!': true, '<': true, '&': true}

// indexMarkup gives the length of the text where nothing in it may be markup.
func indexMarkup(text string) int {
	for i := range len(text) {
		if startsMarkup[text[i]] {
			return i
		}
	}
	return len(text)
}

func (s *scanner) text(text string) { s.tokens = append(s.tokens, token{text: text}) }

// markup reads what starts at source[i] and returns its length.
func (s *scanner) markup(source string, i int) int {
	rest := source[i:min(len(source), i+lookahead)]
	switch rest[0] {
	case '\n':
		s.tokens = append(s.tokens, token{end: '\n'})
		return 1
	case '\\':
		if len(rest) > 1 && (s.escapes && strings.IndexByte(escapable, rest[1]) >= 0 || rest[1] == '|' && s.place == inTable) {
			s.text(rest[1:2])
			return 2
		}
	case '`':
		return s.codeSpan(rest)
	case '*', '_', '~':
		return s.emphasis(source, i)
	case '[', '!':
		if length := s.link(rest, source[:i]); length > 0 {
			return length
		}
	case '<':
		if length := s.tag(rest, i == 0 || source[i-1] == '\n'); length > 0 {
			return length
		}
	case '&':
		if name := entity.FindString(rest[:min(len(rest), 12)]); name != "" && (s.place != inProse || name == "&nbsp;") {
			s.text(strings.ReplaceAll(html.UnescapeString(name), "\u00a0", " "))
			return len(name)
		}
	}
	s.text(rest[:1])
	return 1
}

// affordable charges a search to the budget.
func (s *scanner) affordable(length int) bool {
	s.budget -= length
	return s.budget > 0
}

func (s *scanner) link(rest, before string) int {
	end := strings.Index(rest, "](")
	if end < 0 || rest[0] == '!' && rest[1] != '[' || !s.affordable(end) {
		return 0
	}
	// A bracket straight after a Latin word is an index: items[0](x).
	if last, _ := utf8.DecodeLastRuneInString(before); rest[0] == '[' && last < utf8.RuneSelf && isWord(last) {
		return 0
	}
	parts := link.FindStringSubmatch(rest)
	if parts == nil {
		s.affordable(len(rest))
		return 0
	}
	if parts[1] == "" {
		s.scan(parts[2])
	}
	return len(parts[0])
}

func (s *scanner) codeSpan(rest string) int {
	ticks := runLength(rest)
	for i := ticks; i < len(rest) && s.budget > 0; i++ {
		if rest[i] != '`' {
			continue
		}
		closing := runLength(rest[i:])
		if closing != ticks {
			i += closing
			continue
		}
		for n, part := range strings.Split(rest[ticks:i], "\n") {
			if n > 0 {
				s.tokens = append(s.tokens, token{end: '\n'})
			}
			if s.place == inTable {
				part = strings.ReplaceAll(part, `\|`, "|")
			}
			s.tokens = append(s.tokens, token{text: part, code: true})
		}
		return i + ticks
	}
	s.affordable(len(rest))
	s.text(rest[:ticks])
	return ticks
}

func runLength(text string) int {
	return len(text) - len(strings.TrimLeft(text, text[:1]))
}

func isWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// lines gathers the tokens into styled lines, and drops those left empty.
func (s *scanner) lines(raw []rawLine) []blocks.Line {
	var (
		lines           []blocks.Line
		spans           []blocks.Span
		run             strings.Builder
		style, runStyle blocks.Style
	)
	flush := func() {
		if run.Len() > 0 {
			spans = append(spans, blocks.Span{Text: run.String(), Style: runStyle})
			run.Reset()
		}
	}
	for _, t := range s.tokens {
		style ^= t.toggles
		if t.end != 0 {
			flush()
			line := blocks.Line{Position: raw[0].at, Spans: spans, Break: raw[0].forced || t.end == '<'}
			if strings.TrimSpace(line.Text()) != "" {
				lines = append(lines, line)
			} else if len(lines) > 0 {
				lines[len(lines)-1].Break = true
			}
			if spans = nil; t.end == '\n' {
				raw = raw[1:]
			}
			continue
		}
		next := style
		if t.code {
			next |= blocks.Monospace
		}
		if t.text != "" && next != runStyle {
			flush()
			runStyle = next
		}
		run.WriteString(t.text)
	}
	return lines
}
