package audit

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

var (
	// failingCalls fail the test unless something happens, as an assertion does.
	failingCalls = setOf("raises warns deprecated_call fail should")
	waitingCalls = lazy.Regexp(`^(wait_?[fF]or(_?(?i:url|selector|response|request|function|event))?|(find|findAll)By[A-Z]\w+)$`)
	// webMatchers are those of Playwright that give a promise.
	webMatchers = lazy.Regexp(`^to(Be(Attached|Checked|Disabled|Editable|Empty|Enabled|Focused|Hidden|InViewport|Visible|OK)|Contain(Text|Class)|` +
		`Have(Accessible\w+|Attribute|Class|Count|CSS|Id|Role|Text|Title|URL|Values?)|MatchAriaSnapshot|Pass)$`)
	// idleNames reach no application when they are called.
	idleNames = setOf(`if elif while for return assert not and or in is await async typeof switch catch print console len str int float bool list dict set tuple
		range isinstance min max abs sum any all sorted round repr time re math pytest logging expect test Math JSON Promise Number String Boolean Date setTimeout`)
	pauses = setOf("waitForTimeout wait_for_timeout")
)

// readBody finds out what a function does, up to a return that nothing can avoid.
func (p *script) readBody(s *scope) {
	for i := s.params; i < p.next(s.params); i++ {
		if p.isName(i) && p.is(i-1, "(", ",", "{") {
			s.references = append(s.references, reference{name: p.at(i).Value, isFixture: true})
			if p.parent[i] == s.params && !p.is(i, "self", "cls", "_") && !p.is(i+1, ">") {
				s.inputs = append(s.inputs, p.at(i).Value)
			}
		}
	}
	level, end := s.open, s.close
	if p.isPython() {
		level = p.parent[min(s.close, len(p.tokens)-1)]
		for level > s.open+2 {
			level = p.parent[level]
		}
	}
	mutedUntil := p.setUpEnd(s)
	for i := s.open + 1; i <= end; i++ {
		if !p.isName(i) {
			continue
		}
		mutedUntil = max(mutedUntil, p.swallowedUntil(s, i))
		isCertain := p.parent[i] == level && (p.startsLine(i) || p.is(i-1, ";", "}", "{") || !p.isPython() && p.isAfterLine(i)) || i == s.open+1
		switch {
		case p.is(i, "return"):
			value := span{i + 1, p.statementEnd(i)}
			if value.to > value.from && !p.is(i+1, "None") {
				if s.results++; p.isConstant(value) {
					s.fixedResults++
				}
			}
			if isCertain {
				end = min(end, value.to-1)
			}
		case p.is(i, "if") && !p.isMember(i):
			i = p.skipDeadBranch(i)
		default:
			p.readName(s, i, isCertain, i < mutedUntil && (s.role != fixture || p.isOwnToken(s, i)))
		}
	}
	last := p.lastAction(s.open, end)
	for i, ref := range s.references {
		s.references[i].isLast = !ref.isFixture && last < p.next(ref.token+1)
	}
}

func (p *script) statementEnd(start int) int {
	if p.isPython() {
		return p.until(start, ";")
	}
	return p.expressionEnd(start)
}

// isAfterLine tells whether a statement starts a line, and no "if" without braces governs it.
func (p *script) isAfterLine(i int) bool {
	return p.at(i).Line > p.at(i-1).Line && !p.is(i-1, "else", "=>") && (!p.is(i-1, ")") || !p.is(p.partner[i-1]-1, "if", "for", "while"))
}

func (p *script) skipDeadBranch(i int) int {
	switch {
	case p.is(i+1, "False") && p.is(i+2, ":"):
		return p.block(i + 2)
	case p.text(span{i + 1, i + 5}) == "(false){":
		return p.partner[i+4]
	}
	return i
}

func (p *script) readName(s *scope, i int, isCertain, isMuted bool) {
	name, isCall := p.at(i).Value, p.is(i+1, "(")
	ref := reference{name: name, token: i, isMember: p.isMember(i), isMuted: isMuted}
	var asserts, raises bool
	names, end := p.chain(i)
	if !ref.isMember {
		last := names[len(names)-1]
		isState := p.is(i, "self", "this") && len(names) > 1 && !pauses[last]
		s.works = s.works || isState || p.is(end, "(") && !idleNames[name] && !pauses[last] && !strings.HasSuffix(name, "Error") && name != "Exception"
		isSkip := len(names) > 1 && (last == "skip" || last == "fixme" || last == "skipTest") && p.is(end, "(")
		s.skips = s.skips || isCertain && isSkip && (p.isPython() || p.is(end+1, ")", "true"))
	}
	switch {
	case p.is(i, "raise", "throw") && !ref.isMember:
		asserts, raises = p.is(i+1, "AssertionError"), !p.is(i+1, "NotImplementedError")
	case name == "raise_for_status" && isCall:
		raises = true
	case p.is(i, "assert") && p.isPython():
		condition := span{i + 1, p.until(i, ",", ";")}
		isTuple := p.is(i+1, "(") && p.next(i+1) == condition.to && len(p.items(i+1)) > 1
		asserts = !isTuple && (!p.isConstant(condition) || p.is(i+1, "False"))
	case p.originalName(name) == "expect" && !ref.isMember:
		asserts = p.readExpect(i, end)
	case p.is(i, "assert") && !ref.isMember:
		asserts = p.is(end, "(") && !p.isVacuous(end)
	case isCall && strings.HasPrefix(name, "assert") && ref.isMember:
		ref.presumed = !p.isVacuous(i+1) || strings.HasPrefix(name, "assert_")
	default:
		// A call such as validate(x) is a check only where its result is not used.
		isCheck := isCall && checkName.MatchString(name) && name != "check" && name != "require" && (assertionName.MatchString(name) || p.isStatement(i))
		ref.presumed, ref.waits = isCheck || failingCalls[name] && (isCall || name == "should"), isCall && waitingCalls.MatchString(name)
	}
	s.asserts, s.raises = s.asserts || asserts && !isMuted, s.raises || raises && !isMuted
	s.references = append(s.references, ref)
}

// isVacuous judges the arguments of an assertion.
func (p *script) isVacuous(call int) bool {
	values := p.items(call)
	if len(values) > 1 && p.isSame(values[0], values[1]) {
		return true
	}
	return len(values) > 0 && !slices.ContainsFunc(values, func(value span) bool { return !p.isConstant(value) })
}

// readExpect tells whether expect(...) has a matcher that can fail.
func (p *script) readExpect(start, call int) bool {
	subjects := p.items(call)
	if len(subjects) == 0 {
		return false
	}
	matchers, end := p.chain(p.partner[call])
	matcher, expected := matchers[len(matchers)-1], p.items(end)
	switch {
	case p.is(call-1, "objectContaining", "arrayContaining", "any", "stringMatching", "stringContaining"), len(matchers) == 1:
		return false
	case !p.is(end, "("):
		return matchers[1] == "to" && !p.isConstant(subjects[0]) // Chai's end in a property.
	}
	isHeld := p.is(start-1, "await", "return", "=>", "=", "(", "[", ",")
	if !p.isPython() && webMatchers.MatchString(matcher) && !isHeld {
		p.addUse(use{offset: p.at(start).Offset, name: "expect(...)." + matcher, power: notAwaiting})
	}
	isFailure := p.is(call+1, "true", "false") && len(expected) == 1 && p.is(end+1, "true", "false") && p.at(end+1).Text != p.at(call+1).Text
	if len(expected) > 0 && !isFailure {
		return !p.isSame(subjects[0], expected[0]) && (!p.isConstant(subjects[0]) || !p.isConstant(expected[0]))
	}
	return isFailure || !p.isConstant(subjects[0])
}
