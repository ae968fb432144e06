// Package english splits text into tokens, finds the subject and the verb of a
// clause, and rephrases clauses: into the present tense, or into their opposite.
//
// It works from word lists and word order alone. Where those leave doubt, a
// rephrasing reports failure or returns the text unchanged.
package english

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/recent"
)

// Kind is the class of a token.
type Kind uint8

// The classes of token.
const (
	// Word also covers names, paths, versions, dates and times.
	Word Kind = iota
	// Number is digits, with any separators, and no sign.
	Number
	// Quoted is a quotation or a code span, with its marks. It never matches a word.
	Quoted
	Symbol
)

// Token is one word, number, quotation or symbol.
type Token struct {
	Text, Lower string
	// Start and End are byte offsets in the source.
	Start, End int
	Kind       Kind
	// Nested is true for brackets and for what stands between them.
	Nested bool
}

var longSymbols = []string{"-->", "...", "<=", ">=", "==", "!=", "->", "=>", "&&", "||", ".."}

// closingQuotes gives the marks that can end a quotation, or "" where the rune opens none.
func closingQuotes(opening rune) string {
	switch opening {
	case '"', '“':
		return `"”`
	case '„':
		return `“”"`
	case '`':
		return "`"
	case '\'', '‘':
		return "'’"
	case '«':
		return "»"
	case '「':
		return "」"
	}
	return ""
}

// longestQuotation bounds the search for a closing mark, in bytes.
const longestQuotation = 600

var recentSplits recent.Results[Phrase]

// Split cuts text into tokens. They may be shared, so the caller must not change them.
func Split(text string) Phrase { return recentSplits.Of(text, split) }

func split(text string) Phrase {
	if text == "" {
		return Phrase{}
	}
	tokens := make([]Token, 0, tokensLikely(text))
	depth := 0
	for at := 0; at < len(text); {
		if text[at] == ' ' {
			at++
			continue
		}
		if end := plainWordEnd(text, at); end > at {
			tokens = append(tokens, Token{Text: text[at:end], Lower: text[at:end], Kind: Word, Start: at, End: end, Nested: depth > 0})
			at = end
			continue
		}
		first, size := utf8.DecodeRuneInString(text[at:])
		if unicode.IsSpace(first) {
			at += size
			continue
		}
		end, kind := scan(text, at)
		token := Token{Text: text[at:end], Lower: lowered(text[at:end]), Kind: kind, Start: at, End: end}
		if first == '`' {
			if inner := strings.Trim(token.Text, "`"); inner != "" && digitsEnd(inner, 0) == len(inner) {
				token.Kind, token.Lower = Number, inner
			}
		}
		if token.Text == "(" && strings.Contains(text[at:min(at+longestQuotation, len(text))], ")") {
			depth++
		}
		token.Nested = depth > 0
		if token.Text == ")" && depth > 0 {
			depth--
		}
		tokens = append(tokens, token)
		at = end
	}
	return Phrase{source: text, Tokens: slices.Clip(tokens)}
}

// tokensLikely counts the words, and the marks that most often stand beside them.
func tokensLikely(text string) int {
	count := 1
	for i := range len(text) {
		if b := text[i]; b < '0' && b != '-' && b != '\'' || b == ':' || b == ';' {
			count++
		}
	}
	return count
}

// plainWordEnd takes the commonest token at once: small letters before a space or the end.
// For any other it returns at.
func plainWordEnd(text string, at int) int {
	end := at
	for end < len(text) && isSmallLetter(text[end]) {
		end++
	}
	if end < len(text) && text[end] != ' ' {
		return at
	}
	return end
}

func lowered(text string) string {
	if text == "The" {
		return "the"
	}
	return strings.ReplaceAll(strings.ToLower(text), "’", "'")
}

func scan(text string, at int) (end int, kind Kind) {
	first, size := utf8.DecodeRuneInString(text[at:])
	previous, _ := utf8.DecodeLastRuneInString(text[:at])
	rest := text[at+size:]
	switch {
	case first == '<' && !isWordRune(previous) && tagLength(text[at:]) > 0:
		return at + tagLength(text[at:]), Quoted
	case closingQuotes(first) != "" && !isWordRune(previous):
		if length := quotationLength(rest, first); length > 0 {
			return at + size + length, Quoted
		}
	case first >= '0' && first <= '9':
		return scanNumber(text, at)
	case isWordRune(first), first == '°':
		return wordEnd(text, at+size), Word
	case strings.ContainsRune("/#@.-", first) && (at == 0 || previous == ' ' || previous == '('):
		name := strings.TrimPrefix(rest, "-")
		if next, _ := utf8.DecodeRuneInString(name); unicode.IsLetter(next) || first == '#' && unicode.IsDigit(next) {
			return wordEnd(text, len(text)-len(name)), Word
		}
	}
	for _, symbol := range longSymbols {
		if text[at] == symbol[0] && strings.HasPrefix(text[at:], symbol) {
			return at + len(symbol), Symbol
		}
	}
	return at + size, Symbol
}

// tagLength measures "<b>" or "<file name>", whose brackets compare nothing.
func tagLength(text string) int {
	inner, _, closed := strings.Cut(text[1:min(len(text), 40)], ">")
	first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(inner, "/"))
	if !closed || !unicode.IsLetter(first) || strings.HasSuffix(inner, " ") || strings.Contains(inner, "<") {
		return 0
	}
	return len(inner) + len("<>")
}

func quotationLength(rest string, opening rune) int {
	apostrophe := opening == '\'' || opening == '‘'
	for i, r := range rest[:min(len(rest), longestQuotation)] {
		if !strings.ContainsRune(closingQuotes(opening), r) {
			continue
		}
		end := i + utf8.RuneLen(r)
		if next, _ := utf8.DecodeRuneInString(rest[end:]); !apostrophe || !isWordRune(next) {
			return end
		}
	}
	return 0
}

// scanNumber leaves a unit such as "MB" for the next token, and takes versions,
// dates, times and ordinals for words.
func scanNumber(text string, at int) (int, Kind) {
	end := digitsEnd(text, at)
	rest := text[end:]
	compound := strings.Count(text[at:end], ".") > 1
	if len(rest) > 1 && isDigit(rest[1]) {
		after := digitsEnd(text, end+1)
		twice := after+1 < len(text) && text[after] == rest[0] && isDigit(text[after+1])
		compound = compound || rest[0] == ':' || rest[0] == '/' || rest[0] == '-' && twice
	}
	whole := wordEnd(text, end)
	switch strings.ToLower(text[end:whole]) {
	case "st", "nd", "rd", "th", "xx", "fa", ".x":
		compound = true
	}
	if compound {
		return whole, Word
	}
	return end, Number
}

func digitsEnd(text string, at int) int {
	for at < len(text) {
		separator := (text[at] == '.' || text[at] == ',') && at > 0 && at+1 < len(text) && isDigit(text[at+1])
		if !isDigit(text[at]) && !separator {
			break
		}
		at++
	}
	return at
}

func wordEnd(text string, at int) int {
	for at < len(text) && text[at] != ' ' {
		if isSmallLetter(text[at] | ' ') { // That bit is all that sets a capital apart.
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		next, _ := utf8.DecodeRuneInString(text[at+size:])
		switch {
		case strings.HasPrefix(text[at:], "://"):
			address, _, _ := strings.Cut(text[at:], " ")
			return at + len(strings.TrimRight(address, ".,;)"))
		case strings.HasPrefix(text[at:], "(s)"):
			return at + len("(s)")
		case isWordRune(r), strings.ContainsRune(`-'’./@\|`, r) && isWordRune(next), r == ':' && next == '\\':
		case r == ':' && unicode.IsDigit(next) && isDigit(text[at-1]):
		case (r == '\'' || r == '’') && text[at-1] == 's':
		default:
			return at
		}
		at += size
	}
	return at
}

func isSmallLetter(b byte) bool { return b >= 'a' && b <= 'z' }

func isDigit(b byte) bool { return b >= '0' && b <= '9' }

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '_'
}
