// Package lexer cuts Python, JavaScript, TypeScript, Java and Kotlin into tokens, so that
// those who read source are not misled by comments and strings. It takes linear time, and
// goes on after an error.
package lexer

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
)

// Language chooses the rules.
type Language int

// The languages.
const (
	Python Language = iota
	// JavaScript is also TypeScript.
	JavaScript
	// JSX is also TSX. A whole element is one Template token, whose text begins with "<".
	JSX
	Java
	Kotlin
)

// LanguageOf gives the rules for a file of Python, JavaScript or TypeScript, by its extension.
// Plain JavaScript may hold JSX; in plain TypeScript the same signs are a cast.
func LanguageOf(name string) (language Language, known bool) {
	switch path.Ext(name) {
	case ".py":
		return Python, true
	case ".ts", ".mts", ".cts":
		return JavaScript, true
	case ".tsx", ".js", ".mjs", ".cjs", ".jsx":
		return JSX, true
	}
	return 0, false
}

// Kind is the class of a token. The zero Kind is that of no token.
type Kind int

// The kinds.
const (
	// Name is an identifier or a keyword. Kotlin's `quoted names` have a Value without the quotes.
	Name Kind = iota + 1
	Number
	// String is any literal text or character, also a template or f-string with nothing to fill in.
	String
	// Template is a string with at least one embedded expression, or a JSX element.
	Template
	Regexp
	// Punct is the longest operator that fits. Outside Python, ">>" is two tokens, as it may end generics.
	Punct
	Comment
	// Newline ends a logical line of Python, the last one too. It follows the line's comment.
	Newline
	Indent
	Dedent
)

// Token is one piece of source.
type Token struct {
	Kind Kind
	// Text is as written.
	Text string
	// Value is the decoded content of a String, the pattern of a Regexp, or a Name.
	Value string
	// Parts are those of a Template, in order.
	Parts []Part
	// Offset counts bytes from 0. Line and Column count from 1, and Column counts characters.
	Offset, Line, Column int
}

// Is tells whether the token is a Name or a Punct with one of the texts.
func (t Token) Is(texts ...string) bool {
	return (t.Kind == Name || t.Kind == Punct) && slices.Contains(texts, t.Text)
}

// Part is either decoded literal text, or, if Tokens is not nil, an embedded expression.
type Part struct {
	Text   string
	Tokens []Token
}

// Error is a place where the source breaks the rules.
type Error struct {
	Line, Column int
	Message      string
}

func (e Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

// Scan gives the tokens of src, comments among them, and its errors in source order.
func Scan(lang Language, src []byte) ([]Token, []Error) {
	s := &scanner{lang: lang, src: string(src), line: 1, column: 1, indents: []int{0}}
	if strings.HasPrefix(s.src, "\uFEFF") {
		s.at, s.counted = 3, 3
	}
	tokens := s.scan(make([]Token, 0, len(src)/8), false)
	slices.SortStableFunc(s.errors, func(a, b Error) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return tokens, s.errors
}
