package english

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Phrase is a run of tokens that still knows its spacing. An index outside the
// phrase is safe, and finds an empty token.
type Phrase struct {
	source string
	Tokens []Token
}

// Len counts the tokens.
func (p Phrase) Len() int { return len(p.Tokens) }

// At returns token i.
func (p Phrase) At(i int) Token {
	if i < 0 || i >= len(p.Tokens) {
		return Token{Kind: Symbol}
	}
	return p.Tokens[i]
}

// Word returns token i in lower case.
func (p Phrase) Word(i int) string {
	if i < 0 || i >= len(p.Tokens) {
		return ""
	}
	return p.Tokens[i].Lower
}

// Is tells whether token i is one of the lower-case words.
func (p Phrase) Is(i int, words ...string) bool { return among(p.Word(i), words) }

// among is [slices.Contains], and settles most comparisons by the first byte without a call.
func among(word string, words []string) bool {
	for _, other := range words {
		if len(other) == len(word) && (word == "" || other[0] == word[0] && other == word) {
			return true
		}
	}
	return false
}

// hasPreposition tells whether one stands outside brackets.
func (p Phrase) hasPreposition() bool {
	return slices.ContainsFunc(p.Tokens, func(t Token) bool { return !t.Nested && IsPreposition(t.Lower) })
}

// Index finds the first of the words outside brackets, or returns -1.
func (p Phrase) Index(words ...string) int {
	for i := range p.Tokens {
		if token := &p.Tokens[i]; !token.Nested && among(token.Lower, words) {
			return i
		}
	}
	return -1
}

// Has tells whether one of the words stands outside brackets.
func (p Phrase) Has(words ...string) bool { return p.Index(words...) >= 0 }

// Joined tells whether token i follows the one before it without a space.
func (p Phrase) Joined(i int) bool {
	return i > 0 && i < p.Len() && p.At(i-1).End == p.At(i).Start
}

// Slice returns the tokens from i up to, and without, j.
func (p Phrase) Slice(i, j int) Phrase {
	i = min(max(i, 0), p.Len())
	return Phrase{source: p.source, Tokens: p.Tokens[i:min(max(j, i), p.Len())]}
}

// From returns the tokens from i on.
func (p Phrase) From(i int) Phrase { return p.Slice(i, p.Len()) }

// Trim drops punctuation from both ends.
func (p Phrase) Trim() Phrase {
	for isLoose(p.Word(0)) {
		p = p.From(1)
	}
	for isLoose(p.Word(p.Len()-1)) || p.Is(p.Len()-1, "-") {
		p = p.Slice(0, p.Len()-1)
	}
	return p
}

func isLoose(word string) bool {
	switch word {
	case ",", ".", ";", ":", "!", "—", "–", "。", "、", "，":
		return true
	}
	return false
}

// String returns the author's text.
func (p Phrase) String() string {
	if p.Len() == 0 {
		return ""
	}
	return p.source[p.Tokens[0].Start:p.Tokens[p.Len()-1].End]
}

// Replace returns the text with other words in place of the tokens from i up to j.
func (p Phrase) Replace(i, j int, words string) string {
	before, after := p.Slice(0, i).String(), p.From(j).String()
	if p.Is(i-1, "(") && words != "" {
		before, words = "", before+words
	}
	if j > i && p.Joined(j) && p.At(j).Kind == Symbol {
		return Join(before, words) + after
	}
	return Join(before, words, after)
}

// Join puts a space between the parts that are not empty.
func Join(parts ...string) string {
	size, last := 0, ""
	for _, part := range parts {
		if part != "" {
			size, last = size+len(part)+1, part
		}
	}
	if size <= len(last)+1 {
		return last
	}
	var text strings.Builder
	text.Grow(size)
	for _, part := range parts {
		if part != "" && text.Len() > 0 && !strings.HasPrefix(part, ", ") {
			text.WriteByte(' ')
		}
		text.WriteString(part)
	}
	return text.String()
}

// Capital starts text with a capital, unless it starts with a name from code.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	word, _, _ := strings.Cut(text, " ")
	if !unicode.IsLower(first) || word != strings.ToLower(word) || strings.ContainsAny(word, "_./(@") {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Lower starts text in lower case, unless its first word may be a name.
func Lower(text string) string {
	if plainWordEnd(text, 0) > 0 {
		return text
	}
	p := Split(text)
	first := p.At(0)
	if first.Kind != Word || first.Text == "I" || first.Start > 0 {
		return text
	}
	if first.Text == "The" {
		return "the" + text[first.End:]
	}
	closed := IsFunctionWord(first.Lower)
	titled := first.Text == Capital(first.Lower) && !Capitalised(p.At(1))
	compound := p.At(1).Kind == Word && IsNoun(p.At(1)) && !hasForm(p.Word(1), third) || commonNouns.HasNoun(p.Word(1))
	ordinary := isCommon(first.Lower) || isPluralNoun(first.Lower) || strings.HasSuffix(first.Lower, "ing") || compound || picksFromGroup(p)
	if closed && (first.Text != "IT" && first.Text != "US") || titled && ordinary && !names.Has(first.Lower) {
		return strings.ToLower(first.Text) + text[first.End:]
	}
	return text
}

// Capitalised tells whether a word starts with a capital and goes on in lower case.
func Capitalised(token Token) bool {
	first, _ := utf8.DecodeRuneInString(token.Text)
	return token.Kind == Word && unicode.IsUpper(first) && token.Text != strings.ToUpper(token.Text)
}

// Bracket finds the first opening bracket, or returns -1.
func (p Phrase) Bracket() int {
	return slices.IndexFunc(p.Tokens, func(t Token) bool { return t.Nested })
}
