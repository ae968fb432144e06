package mdblocks

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/blocks"
)

// emphasis pairs marks more freely than CommonMark where they are doubled, as in
// "**Label: **text", and less freely where a single one stands inside a word.
func (s *scanner) emphasis(source string, i int) int {
	length := runLength(source[i:])
	mark := source[i : i+length]
	before, _ := utf8.DecodeLastRuneInString(source[:i])
	after, _ := utf8.DecodeRuneInString(source[i+length:])
	spaceBefore, spaceAfter := i == 0 || unicode.IsSpace(before), i+length == len(source) || unicode.IsSpace(after)
	if mark == "__" && i > 0 {
		if name := dunder.FindString(source[i:min(len(source), i+32)]); name != "" {
			s.text(name)
			return len(name)
		}
	}
	switch {
	case length > 3, mark[0] == '~' && length != 2:
		s.text(mark)
	case length == 3:
		first, second := mark[:2], mark[:1]
		opens := !spaceAfter && len(s.openers[first])+len(s.openers[second]) == 0
		s.pair(first, blocks.Bold, opens, !spaceBefore)
		s.pair(second, blocks.Italic, opens, !spaceBefore)
	case mark == "~~":
		s.pair(mark, blocks.Struck, !spaceAfter, true)
	case mark == "**":
		inPath := before == '/' || after == '/' || unicode.IsDigit(before) && unicode.IsDigit(after)
		s.pair(mark, blocks.Bold, !inPath && (!spaceAfter || i == 0), true)
	default:
		style := blocks.Italic
		if length == 2 {
			style = blocks.Bold
		}
		opens := !spaceAfter && !isWord(before) && !strings.ContainsRune(`/.,)"'`, after) && !strings.ContainsRune("/.])", before)
		s.pair(mark, style, opens, !spaceBefore && !isWord(after) && before != '/')
	}
	return length
}

func (s *scanner) pair(mark string, style blocks.Style, opens, closes bool) {
	if waiting := s.openers[mark]; closes && len(waiting) > 0 {
		s.tokens[waiting[len(waiting)-1]] = token{toggles: style}
		s.tokens = append(s.tokens, token{toggles: style})
		s.openers[mark] = waiting[:len(waiting)-1]
		return
	}
	if opens {
		s.openers[mark] = append(s.openers[mark], len(s.tokens))
	}
	s.text(mark)
}

var tagStyles = map[string]blocks.Style{
	"b": blocks.Bold, "strong": blocks.Bold, "i": blocks.Italic, "em": blocks.Italic,
	"s": blocks.Struck, "del": blocks.Struck, "strike": blocks.Struck, "code": blocks.Monospace,
	"a": 0, "u": 0, "span": 0, "font": 0, "ins": 0, "mark": 0, "kbd": 0, "sup": 0, "sub": 0, "center": 0, "small": 0,
}

// ambiguousTags are what authors quote when they write about markup, so in the
// middle of a sentence they stay text.
var ambiguousTags = map[string]bool{"a": true, "b": true, "i": true, "span": true, "strong": true, "em": true}

func (s *scanner) tag(rest string, startsLine bool) int {
	end := strings.IndexAny(rest[1:], "<>") + 2
	if parts := autolink.FindStringSubmatch(rest[:end]); parts != nil {
		s.text(parts[1])
		return end
	}
	parts := htmlTag.FindStringSubmatch(rest[:end])
	if parts == nil {
		return 0
	}
	name, closing := strings.ToLower(parts[2]), parts[1] == "/"
	style, inline := tagStyles[name]
	switch {
	case (name == "br" || name == "hr") && (s.place != inProse || startsLine || strings.HasPrefix(rest[end:], "\n")),
		s.place == inTable && (name == "p" || name == "ul" || name == "ol" || name == "li" || name == "div"):
		s.tokens = append(s.tokens, token{end: '<'})
		if name == "li" && !closing {
			s.text("• ")
		}
	case name == "img" && s.place != inProse:
	case inline && closing && len(s.openers[name]) > 0:
		s.pair(name, style, false, true)
	case inline && !closing && (s.place != inProse || startsLine || !ambiguousTags[name] || strings.Contains(parts[0], "=") || len(s.openers["<"]) > 0):
		// Once a block uses tags as markup, its later tags are markup too.
		s.openers["<"] = []int{0}
		s.openers[name] = append(s.openers[name], len(s.tokens))
		s.text(parts[0])
	default:
		return 0
	}
	return end
}
