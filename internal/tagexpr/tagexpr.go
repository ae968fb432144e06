// Package tagexpr reads Cucumber's tag expressions.
package tagexpr

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/words"
)

// mostTokens bounds the depth of the parser's calls, and of a filter's.
const mostTokens = 10_000

// Filter says whether a scenario with these tags is selected.
type Filter func(tags []string) bool

var (
	tagToken  = lazy.Regexp(`[()]|(?:\\.?|[^\s()\\])+`)
	tagEscape = lazy.Regexp(`\\([()\\\s])`)
)

func tagTokens(expression string) []string {
	return tagToken.FindAllString(expression, mostTokens+1)
}

// Parse reads a Cucumber tag expression. "not" binds most tightly, then
// "and", then "or"; a backslash makes a bracket or a backslash part of a tag.
func Parse(expression string) (Filter, error) {
	p := &tagParser{tokens: tagTokens(expression)}
	if len(p.tokens) == 0 {
		return func([]string) bool { return true }, nil
	}
	if len(p.tokens) > mostTokens {
		return nil, fmt.Errorf("the tags have more than %d words and brackets; give the scenarios a tag in common", mostTokens)
	}
	filter := p.or()
	if len(p.tokens) > 0 {
		p.expected(`"and" or "or"`)
	}
	if p.err != nil {
		return nil, fmt.Errorf(`the tags %q are malformed: %w; write them like "@a and not (@b or @c)"`, expression, p.err)
	}
	return filter, nil
}

// tagParser keeps its first error, and reads nothing after it.
type tagParser struct {
	tokens []string
	err    error
}

func (p *tagParser) take(token string) bool {
	if len(p.tokens) == 0 || p.tokens[0] != token {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *tagParser) expected(what string) {
	switch {
	case p.err != nil:
	case len(p.tokens) == 0:
		p.err = errors.New(what + " is missing at the end")
	default:
		p.err = fmt.Errorf("expected %s, not %q", what, p.tokens[0])
	}
	p.tokens = nil
}

func (p *tagParser) or() Filter {
	left := p.and()
	if !p.take("or") {
		return left
	}
	right := p.or()
	return func(tags []string) bool { return left(tags) || right(tags) }
}

func (p *tagParser) and() Filter {
	left := p.operand()
	if !p.take("and") {
		return left
	}
	right := p.and()
	return func(tags []string) bool { return left(tags) && right(tags) }
}

func (p *tagParser) operand() Filter {
	switch {
	case p.take("not"):
		inner := p.operand()
		return func(tags []string) bool { return !inner(tags) }
	case p.take("("):
		inner := p.or()
		if !p.take(")") {
			p.expected(`")"`)
		}
		return inner
	case len(p.tokens) == 0 || !isTag(p.tokens[0]):
		p.expected("a tag")
		return nil
	}
	tag := tagEscape.ReplaceAllString(p.tokens[0], "$1")
	p.tokens = p.tokens[1:]
	return func(tags []string) bool { return slices.Contains(tags, tag) }
}

// isTag refuses what could never match, such as "slow" or godog's "@a,@b": under
// "not", it would select everything.
func isTag(token string) bool {
	return len(token) > 1 && strings.LastIndex(token, "@") == 0 && !strings.Contains(tagEscape.ReplaceAllString(token, ""), `\`)
}

// NothingSelected is the error for an expression that matches none of the scenarios, which
// are given by their tags. It names a tag that may have been meant.
func NothingSelected(expression string, scenarios [][]string) error {
	used := slices.Compact(slices.Sorted(slices.Values(slices.Concat(scenarios...))))
	err := fmt.Errorf("the tags %q select none of the %s", expression, words.Count(len(scenarios), "scenario"))
	for _, token := range tagTokens(expression) {
		if !strings.HasPrefix(token, "@") || slices.Contains(used, token) {
			continue
		}
		if nearest := words.Nearest(token, used); nearest != "" {
			return fmt.Errorf("%w; did you mean %s?", err, nearest)
		}
	}
	return err
}
