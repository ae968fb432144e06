package gherkinparse

import (
	"maps"
	"slices"
	"strings"
	"sync"

	gherkin "github.com/cucumber/gherkin/go/v26"
)

// matchers spares each file the making of one, which compiles a pattern. The parser resets it.
var matchers = sync.Pool{New: func() any { return &matcher{gherkin.NewMatcher(dialects{})} }}

// matcher leaves to the official one every line but those of plain tags.
type matcher struct {
	gherkin.Matcher
}

func (m *matcher) MatchTagLine(line *gherkin.Line) (bool, *gherkin.Token, error) {
	text := line.TrimmedLineText
	if !arePlainTags(text) {
		return m.Matcher.MatchTagLine(line)
	}
	column := line.Indent() + 1
	spans := make([]gherkin.LineSpan, 0, strings.Count(text, gherkin.TagPrefix))
	token := &gherkin.Token{
		Type: gherkin.TokenTypeTagLine, Location: &gherkin.Location{Line: line.LineNumber, Column: column},
		Items: make([]*gherkin.LineSpan, cap(spans)),
	}
	for tag := range strings.SplitSeq(text, " ") {
		spans = append(spans, gherkin.LineSpan{Column: column, Text: tag})
		token.Items[len(spans)-1] = &spans[len(spans)-1]
		column += len(tag) + 1
	}
	return true, token, nil
}

// arePlainTags is true for "@a @b" in ASCII, with one space between the tags and no comment.
func arePlainTags(text string) bool {
	previous := byte(' ')
	for i := range len(text) {
		c := text[i]
		if c < ' ' || c > '~' || (previous == ' ') != (c == '@') || previous == '@' && c == ' ' {
			return false
		}
		previous = c
	}
	return previous != ' ' && previous != '@'
}

// dialects gives the official ones with all their step keywords under "given", in the order in
// which the matcher tries them, so that it has no lists to join. The keywords keep their types.
type dialects map[string]*gherkin.Dialect

func (d dialects) GetDialect(language string) *gherkin.Dialect {
	official := gherkin.DialectsBuiltin().GetDialect(language)
	if official != nil && d[language] == nil {
		joined := *official
		joined.Keywords = maps.Clone(official.Keywords)
		for _, role := range []string{"when", "then", "and", "but"} {
			joined.Keywords["given"] = slices.Concat(joined.Keywords["given"], joined.Keywords[role])
			delete(joined.Keywords, role)
		}
		d[language] = &joined
	}
	return d[language]
}
