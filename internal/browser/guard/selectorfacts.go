package guard

import (
	"strings"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/lazy"
)

const (
	quoted     = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`
	identifier = `(?:\\.|[^\s.#:\[\]()>+~,*])+`
	bracketed  = `\((?:` + quoted + `|\((?:` + quoted + `|[^()])*\)|[^()])*\)`
)

var (
	cssToken     = lazy.Regexp(`(?s)\[(?:` + quoted + `|[^\]])*\]|::?[\w-]+(?:` + bracketed + `)?|[.#]?` + identifier + `|\s*[>+~,]\s*|\s+|.`)
	cssAttribute = lazy.Regexp(`(?s)^\[\s*([^\s~|^$*=\]]+)\s*([~|^$*]?=)?\s*(.*?)\s*\]$`)
	xpathToken   = lazy.Regexp(`(?s)@([\w-]+)\s*([=,])\s*(` + quoted + `)|` + quoted + `|\[\s*\d+\s*\]|(?:last|position)\(\)|/+[\w:*.-]*|\||\bor\b|\bnot\b|@[\w-]+`)
	isXPath      = lazy.Regexp(`^(xpath=|\(*\.{0,2}/|\.\.)`)

	handleAttributes = oneOf(`id name for data-(test|qa|cy|e2e|auto)[\w-]* formcontrolname`)
	stateAttributes  = oneOf(`aria-[\w-]+ checked selected disabled readonly required open hidden href src style data-[\w-]+`)
	textAttributes   = map[string]locator.By{
		"placeholder": locator.Placeholder, "aria-label": locator.Label, "title": locator.Title, "alt": locator.AltText, "value": locator.HasText,
	}
)

// selectorFacts reads CSS or XPath.
func selectorFacts(selector string, level int) facts {
	if isXPath.MatchString(selector) {
		return xpathFacts(selector, level)
	}
	var all facts
	for _, token := range cssToken.FindAllString(selector, -1) {
		f := fact{kind: tag, value: strings.ToLower(token)}
		switch sign := strings.TrimSpace(token); {
		case sign == "" || sign == ">" || sign == "+" || sign == "~":
			level++
			continue
		case sign == ",":
			f.kind, f.value = structure, "or"
		case token[0] == '#':
			f.kind, f.value = handle, token[1:]
		case token[0] == '.':
			f.kind, f.value = class, token[1:]
		case token[0] == ':':
			f = pseudoFact(token, all.where(func(f fact) bool { return f.level == level }))
		case cssAttribute.MatchString(token):
			found := cssAttribute.FindStringSubmatch(token)
			f = attributeFact(found[1], found[2], found[3])
		case dataflow.Holes.MatchString(token):
			f.kind, f.value = attribute, token
		}
		f.level = level
		all = append(all, f)
	}
	return all
}

func unquote(text string) string { return strings.Trim(strings.TrimSpace(text), `"'`) }

func pseudoFact(token string, element facts) fact {
	name, argument, _ := strings.Cut(strings.TrimSuffix(token[1:], ")"), "(")
	switch name = strings.ToLower(name); {
	case name == "has-text" || name == "contains" || strings.HasPrefix(name, "text"):
		f := fact{kind: filterKind(element), value: unquote(argument), way: locator.HasText, exact: name == "text-is", regexp: name == "text-matches"}
		if len(element) == 0 {
			f.kind = content
		}
		return f
	case strings.HasPrefix(name, "nth-") || strings.HasPrefix(name, "first-") || strings.HasPrefix(name, "last-"):
		return fact{kind: position, value: token, way: locator.CSS}
	case name == "root" || name == "scope":
		return fact{kind: tag, value: "html"}
	case name == "is" || name == "where" || name == "has" || name == "not":
		return fact{kind: structure, value: token}
	}
	return fact{kind: state, value: token}
}

func attributeFact(name, operator, value string) fact {
	name, value = strings.ToLower(name), unquote(value)
	switch way, isText := textAttributes[name]; {
	case isText && operator != "":
		return fact{kind: controlName, value: value, way: way}
	case name == "role":
		return fact{kind: role, value: value}
	case name == "class":
		return fact{kind: class, value: value}
	case handleAttributes.MatchString(name) && operator == "=":
		return fact{kind: handle, value: value}
	case stateAttributes.MatchString(name) && !handleAttributes.MatchString(name):
		return fact{kind: state, value: name + operator + value}
	}
	return fact{kind: attribute, value: name + operator + value}
}

func xpathFacts(selector string, level int) facts {
	var all facts
	if strings.HasPrefix(strings.TrimPrefix(selector, "xpath="), "..") {
		all = append(all, fact{kind: tag, value: "..", level: level})
	} else {
		level--
	}
	for _, found := range xpathToken.FindAllStringSubmatch(selector, -1) {
		var f fact
		switch token := found[0]; {
		case found[1] != "":
			f = attributeFact(found[1], strings.Replace(found[2], ",", "*=", 1), found[3])
		case token[0] == '"' || token[0] == '\'':
			f = fact{kind: filterKind(all.target()), value: unquote(token), way: locator.HasText}
		case token[0] == '/':
			level++
			if f = (fact{kind: tag, value: strings.TrimLeft(token, "/")}); strings.HasPrefix(f.value, "parent::") || strings.HasPrefix(f.value, "ancestor") {
				f.value = ".."
			}
		case token[0] == '@':
			f = attributeFact(token[1:], "", "")
		case token == "|" || token == "or" || token == "not":
			f = fact{kind: structure, value: token}
		default:
			f = fact{kind: position, value: token, way: locator.CSS}
		}
		f.level = level
		all = append(all, f)
	}
	return all
}
