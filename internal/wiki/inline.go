package wiki

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/lazy"
)

var (
	// invisible is a colour, an anchor or a picture.
	invisible = lazy.Regexp(`\{(?:color|anchor)(?::[^{}]*)?\}|![^\s!|][^!|]*\.(?i:png|jpe?g|gif|svg|bmp|webp)(?:\|[^!]*)?!`)
	// A link has a target. Other brackets are the author's own.
	namedLink = lazy.Regexp(`\[([^\[\]|]*)\|(?:\w+:|[#^/]|www\.|[A-Z]+-\d)[^\[\]]*\]`)
	bareLink  = lazy.Regexp(`\[(?:[~^]|mailto:)([^\[\]]+)\]|\[(https?://[^\[\]]+)\]`)
	icons     = strings.NewReplacer("(/)", "✓", "(x) ", "✗ ")

	effects = map[byte]blocks.Style{'*': blocks.Bold, '_': blocks.Italic, '-': blocks.Struck, '+': 0}
)

func addInline(text *compose.Text, source string) {
	source = invisible.ReplaceAllString(source, "")
	source = bareLink.ReplaceAllString(namedLink.ReplaceAllString(source, "$1"), "$1$2")
	if strings.HasPrefix(source, "(") {
		source = icons.Replace(source)
	}
	addStyled(text, source, 0)
}

// addStyled recurses at most once for each effect, since what lies between a sign
// and the nearest one that closes it holds no pair of that sign.
func addStyled(text *compose.Text, source string, style blocks.Style) {
	// unclosed spares a line full of one sign from being searched for each.
	unclosed := map[string]bool{}
	plain := 0
	for i := 0; i < len(source); i++ {
		rest, end := source[i:], 0
		flush := func() { text.Add(source[plain:i], style) }
		switch sign := opener(source, i); {
		case strings.HasPrefix(rest, `\\`) && (len(rest) == 2 || rest[2] == ' ' || i > 0 && source[i-1] == ' ' && !strings.Contains(firstWord(rest[2:]), `\`)):
			flush()
			text.Break()
			end = 2
		case len(rest) > 1 && rest[0] == '\\' && strings.IndexByte(`*_-+{}[]|!#^~?`, rest[1]) >= 0:
			flush()
			text.Add(rest[1:2], style)
			end = 2
		case sign == "" || unclosed[sign]:
		default:
			inner, length := enclosed(rest, sign)
			if unclosed[sign] = length == 0; length == 0 {
				continue
			}
			flush()
			if end = length; sign == "{{" {
				text.Add(inner, style|blocks.Monospace)
			} else {
				addStyled(text, inner, style|effects[sign[len(sign)/2]])
			}
		}
		if end > 0 {
			plain = i + end
			i = plain - 1
		}
	}
	text.Add(source[plain:], style)
}

func firstWord(text string) string {
	const longest = 80
	word, _, _ := strings.Cut(text[:min(len(text), longest)], " ")
	return word
}

// opener gives the sign that may start an effect at i: "{{", "{*}", or a bare "*"
// at the start of a word.
func opener(source string, i int) string {
	rest := source[i:]
	if strings.HasPrefix(rest, "{{") {
		return "{{"
	}
	if len(rest) < len("*a*") {
		return ""
	}
	if _, isEffect := effects[rest[1]]; isEffect && rest[0] == '{' && rest[2] == '}' {
		return rest[:3]
	}
	if _, isEffect := effects[rest[0]]; !isEffect {
		return ""
	}
	before, _ := utf8.DecodeLastRuneInString(source[:i])
	isNumberSign := (rest[0] == '-' || rest[0] == '+') && '0' <= rest[1] && rest[1] <= '9' && !strings.HasPrefix(strings.TrimLeft(rest[1:], "0123456789"), rest[:1])
	if isWordPart(before) || before == rune(rest[0]) || rest[1] == ' ' || rest[1] == rest[0] || isNumberSign {
		return ""
	}
	return rest[:1]
}

// enclosed gives what a sign encloses, and the length with both signs, or 0.
func enclosed(source, sign string) (inner string, length int) {
	closing := strings.ReplaceAll(sign, "{{", "}}")
	for from := len(sign) + 1; from < len(source); {
		offset := strings.Index(source[from:], closing)
		if offset < 0 {
			break
		}
		end := from + offset
		after, _ := utf8.DecodeRuneInString(source[end+len(closing):])
		if len(sign) > 1 || source[end-1] != ' ' && source[end-1] != '\\' && !isWordPart(after) {
			return source[len(sign):end], end + len(closing)
		}
		from = end + 1
	}
	return "", 0
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
