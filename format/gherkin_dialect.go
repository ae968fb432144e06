package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v26"

	"github.com/qagen/qagen/parse"
)

// usualKeywords picks, where an official dialect has synonyms, the one that its
// speakers expect. Without an entry the dialect's first is used.
var usualKeywords = map[string][]string{
	"en": {"Scenario"},
	"de": {"Regel", "Szenario"},
	"es": {"Escenario"},
	"pt": {"Cenário"},
	"fr": {"Scénario", "Et ", "Mais "},
	"ru": {"Функционал", "Сценарий", "Дано ", "Тогда "},
	"ja": {"機能", "かつ", "しかし"},

	"zh-CN": {"规则"},
}

// dialect holds the Gherkin keywords of one language.
type dialect struct {
	language string
	// steps and titles are all that the parser knows, and usual is the word that is written for each role.
	steps, titles []string
	usual         [len(roleNames)]string
}

// role is what a keyword is for.
type role int

const (
	featureRole role = iota
	backgroundRole
	ruleRole
	scenarioRole
	outlineRole
	examplesRole
	givenRole
	whenRole
	thenRole
	andRole
	butRole
)

// roleNames are those of the official dialects, in the order in which the parser tries the keywords of steps.
var roleNames = [...]string{"feature", "background", "rule", "scenario", "scenarioOutline", "examples", "given", "when", "then", "and", "but"}

func dialectOf(language string) (*dialect, error) {
	language = cmp.Or(language, gherkin.DefaultDialect)
	official := gherkin.DialectsBuiltin().GetDialect(language)
	if official == nil {
		return nil, fmt.Errorf("there is no Gherkin dialect %q; use a code such as en, de or zh-CN", language)
	}
	const keywordsOfMost = 16
	d := &dialect{language: language, steps: make([]string, 0, keywordsOfMost), titles: make([]string, 0, keywordsOfMost)}
	for r, name := range roleNames {
		synonyms := official.Keywords[name]
		if d.usual[r] = usualAmong(synonyms, language); role(r) < givenRole {
			d.titles = append(d.titles, synonyms...)
		} else {
			d.steps = append(d.steps, synonyms...)
		}
	}
	return d, nil
}

func usualAmong(synonyms []string, language string) string {
	for _, usual := range usualKeywords[language] {
		if slices.Contains(synonyms, usual) {
			return usual
		}
	}
	return synonyms[slices.IndexFunc(synonyms, func(word string) bool { return word != "* " })]
}

var phaseRoles = map[parse.Keyword]role{parse.Given: givenRole, parse.When: whenRole, parse.Then: thenRole}

// stepLine opens a step with the first role's keyword that leaves its text
// whole. In French, "Et" before "que ..." would be read as the keyword "Et que".
func (d *dialect) stepLine(text string, roles ...role) string {
	for _, r := range roles {
		keyword := d.usual[r]
		line := strings.TrimSuffix(keyword, " ") + " " + text
		if d.stepKeywordOf(line) == keyword {
			return line
		}
	}
	return "* " + text
}

// stepKeywordOf gives the keyword that the parser would find on a line, or "".
func (d *dialect) stepKeywordOf(line string) string {
	for _, keyword := range d.steps {
		if strings.HasPrefix(line, keyword) {
			return keyword
		}
	}
	return ""
}

// isSyntax tells whether a line of prose would be read as something else. Steps
// are recognised only below a scenario.
func (d *dialect) isSyntax(line string, inScenario bool) bool {
	line = strings.TrimSpace(line)
	for _, mark := range []string{"#", "@", quotes, backticks} {
		if strings.HasPrefix(line, mark) {
			return true
		}
	}
	if title, _, found := strings.Cut(line, ":"); found && slices.Contains(d.titles, title) {
		return true
	}
	return inScenario && d.stepKeywordOf(line) != ""
}
