package stepdefs

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

// notation is the way in which a pattern is written.
type notation int

const (
	// computed is a pattern that only a run would show.
	computed notation = iota
	// searchRegexp may match any part of a step, and wholeRegexp must match all of it.
	searchRegexp
	wholeRegexp
	cucumberExpression
	// parseFormat is that of Python's parse module: "{count:d} items".
	parseFormat
	plainText
)

// declaration is a step definition as its source has it.
type declaration struct {
	position parse.Position
	// keyword is empty for Step, And and But.
	keyword parse.Keyword
	// bound is true where the runner uses the definition only under its keyword.
	bound    bool
	source   string
	notation notation
	foldCase bool
}

type definition struct {
	declaration
	pattern *regexp.Regexp
	// tree is the pattern without foldCase, so its letters are as written.
	tree *syntax.Regexp
	// literals are in every step that matches, once that is in lower case. Looking
	// for them is much quicker than matching.
	literals []string
}

var keywords = map[string]parse.Keyword{"given": parse.Given, "when": parse.When, "then": parse.Then}

// otherEngines respells what other languages' regular expressions say in another way.
var otherEngines = strings.NewReplacer(`\\`, `\\`, `\Z`, `\z`, `\h`, `[0-9a-fA-F]`)

var unicodeEscape = lazy.Regexp(`\\u([0-9a-fA-F]{4})`)

func (d declaration) compile() (definition, error) {
	source, err := d.source, error(nil)
	switch d.notation {
	case computed:
		return definition{}, errors.New("its pattern is built at run time")
	case searchRegexp, wholeRegexp:
		source = unicodeEscape.ReplaceAllString(otherEngines.Replace(source), `\x{$1}`)
		if rest, folds := strings.CutPrefix(source, "(?i)"); folds {
			source, d.foldCase = rest, true
		}
	case cucumberExpression:
		source, err = expressionRegexp(source)
	case parseFormat:
		source, err = formatRegexp(source)
	case plainText:
		source = regexp.QuoteMeta(source)
	}
	if err != nil {
		return definition{}, fmt.Errorf("%q %w", d.source, err)
	}
	if d.notation != searchRegexp {
		source = "^(?:" + source + ")$"
	}
	compiled := definition{declaration: d}
	if compiled.tree, err = syntax.Parse(source, syntax.Perl); err == nil {
		if d.foldCase {
			source = "(?i)" + source
		}
		compiled.pattern, err = regexp.Compile(source)
	}
	if err != nil {
		return definition{}, fmt.Errorf("%q is no RE2 regular expression (%s)", d.source, strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	compiled.bound = d.bound && d.keyword != ""
	compiled.literals = literalsOf(compiled.tree)
	return compiled, nil
}

func literalsOf(tree *syntax.Regexp) (literals []string) {
	switch tree.Op {
	case syntax.OpLiteral:
		return []string{strings.ToLower(string(tree.Rune))}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, sub := range tree.Sub {
			literals = append(literals, literalsOf(sub)...)
		}
	}
	return literals
}
