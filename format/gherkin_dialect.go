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
	official *gherkin.Dialect
	steps    []string
	titles   []string
}

func dialectOf(language string) (dialect, error) {
	language = cmp.Or(language, gherkin.DefaultDialect)
	official := gherkin.DialectsBuiltin().GetDialect(language)
	if official == nil {
		return dialect{}, fmt.Errorf("there is no Gherkin dialect %q; use a code such as en, de or zh-CN", language)
	}
	titles := slices.Concat(official.FeatureKeywords(), official.RuleKeywords(), official.BackgroundKeywords(),
		official.ScenarioKeywords(), official.ScenarioOutlineKeywords(), official.ExamplesKeywords())
	return dialect{language: language, official: official, steps: official.StepKeywords(), titles: titles}, nil
}

// keyword gives the word for a role, such as "scenarioOutline" or "given".
func (d dialect) keyword(role string) string {
	synonyms := d.official.Keywords[role]
	for _, usual := range usualKeywords[d.language] {
		if slices.Contains(synonyms, usual) {
			return usual
		}
	}
	return synonyms[slices.IndexFunc(synonyms, func(word string) bool { return word != "* " })]
}

var phaseRoles = map[parse.Keyword]string{parse.Given: "given", parse.When: "when", parse.Then: "then"}

// stepLine opens a step with the first role's keyword that leaves its text
// whole. In French, "Et" before "que ..." would be read as the keyword "Et que".
func (d dialect) stepLine(text string, roles ...string) string {
	for _, role := range roles {
		keyword := d.keyword(role)
		line := strings.TrimSuffix(keyword, " ") + " " + text
		if d.stepKeywordOf(line) == keyword {
			return line
		}
	}
	return "* " + text
}

// stepKeywordOf gives the keyword that the parser would find on a line, or "".
func (d dialect) stepKeywordOf(line string) string {
	for _, keyword := range d.steps {
		if strings.HasPrefix(line, keyword) {
			return keyword
		}
	}
	return ""
}

// isSyntax tells whether a line of prose would be read as something else. Steps
// are recognised only below a scenario.
func (d dialect) isSyntax(line string, inScenario bool) bool {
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
