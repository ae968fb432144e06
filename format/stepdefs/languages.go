package stepdefs

import (
	"slices"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v26"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

// language says how to find the definitions in a source file that is not Go.
type language struct {
	// names are those of the functions, annotations or attributes that define a step.
	names []string
	// marks are the signs of which one must stand before such a name, if any must.
	marks string
	// bound is true where a definition serves only its own keyword.
	bound bool
	// notationOf tells how the runner reads a pattern that is given as a string.
	notationOf func(pattern string) notation

	hashComments, regexpLiterals, tripleQuotes bool
	// stringPrefixes are the signs that may stand before a quotation mark.
	stringPrefixes string
	// interpolations open a computed part of a string, by quotation mark.
	interpolations map[string]*lazy.Pattern
	// adjacentStrings is true where strings side by side are one.
	adjacentStrings bool
}

var (
	cucumberNames = []string{"Given", "When", "Then", "And", "But"}
	dollarName    = lazy.Regexp(`^\$[{\pL_]`)

	javaScript = &language{
		names: append([]string{"defineStep", "Step"}, cucumberNames...), notationOf: alwaysExpression, regexpLiterals: true,
		interpolations: map[string]*lazy.Pattern{"`": lazy.Regexp(`^\$\{`)},
	}
	java   = &language{names: cucumberNames, notationOf: expressionOrRegexp, tripleQuotes: true}
	kotlin = &language{
		names: cucumberNames, notationOf: expressionOrRegexp, tripleQuotes: true,
		interpolations: map[string]*lazy.Pattern{`"`: dollarName, `"""`: dollarName},
	}
	ruby = &language{
		names: cucumberNames, notationOf: alwaysExpression, hashComments: true, regexpLiterals: true, adjacentStrings: true,
		interpolations: map[string]*lazy.Pattern{`"`: lazy.Regexp(`^#\{`), "/": lazy.Regexp(`^#\{`)},
	}
	cSharp = &language{
		names: []string{"Given", "When", "Then", "StepDefinition"}, marks: "[,", bound: true, notationOf: expressionOrRegexp,
		tripleQuotes: true, stringPrefixes: "@$",
	}
	python = &language{
		names: []string{"given", "when", "then", "step", "Given", "When", "Then", "Step"}, marks: "@", bound: true,
		notationOf: func(string) notation { return parseFormat }, hashComments: true, tripleQuotes: true, stringPrefixes: "rRuUfFbB", adjacentStrings: true,
	}

	languages = map[string]*language{
		".js": javaScript, ".mjs": javaScript, ".cjs": javaScript, ".jsx": javaScript,
		".ts": javaScript, ".mts": javaScript, ".cts": javaScript, ".tsx": javaScript,
		".java": java, ".kt": kotlin, ".rb": ruby, ".cs": cSharp, ".py": python,
	}
)

var (
	dialectImport = lazy.Regexp(`cucumber\.(?:api\.)?java8?\.([a-z_]+)\.`)
	notInName     = lazy.Regexp(`[\s',!’\x{00AD}-]`)
)

// stepNames gives each name that defines a step in a file, with its phase where it
// has one. Cucumber for Java has a package of them for each language of Gherkin.
func (l *language) stepNames(text string) map[string]parse.Keyword {
	names := map[string]parse.Keyword{}
	for _, name := range l.names {
		names[name] = keywords[strings.ToLower(name)]
	}
	if l != java && l != kotlin {
		return names
	}
	for _, imported := range dialectImport.FindAllStringSubmatch(text, -1) {
		dialect := gherkin.DialectsBuiltin().GetDialect(imported[1])
		if dialect == nil {
			continue
		}
		for _, kind := range []string{"given", "when", "then", "and", "but"} {
			for _, keyword := range slices.DeleteFunc(slices.Clone(dialect.Keywords[kind]), func(keyword string) bool { return keyword == "* " }) {
				names[notInName.ReplaceAllString(keyword, "")] = keywords[kind]
			}
		}
	}
	return names
}

func alwaysExpression(string) notation { return cucumberExpression }

// regexpSigns make no sense in a Cucumber expression. SpecFlow and older versions
// of Cucumber for Java take such a pattern without anchors.
var regexpSigns = lazy.Regexp(`\.[*+]|\\[dwsS.]|\(\[|\(\?|\([^()]*\|[^()]*\)|\)\?`)

func expressionOrRegexp(pattern string) notation {
	if strings.HasPrefix(pattern, "^") || strings.HasSuffix(pattern, "$") || regexpSigns.MatchString(pattern) {
		return wholeRegexp
	}
	return cucumberExpression
}
