package audit

import (
	"slices"
	"strings"
)

var (
	// afterthoughts may follow a test's last action.
	afterthoughts = setOf("print log info debug sleep close quit screenshot attach pause waitForTimeout wait_for_timeout waitForLoadState wait_for_load_state")
	// pageActions are the methods of Playwright's pages and locators that give a promise and are called for their effect.
	pageActions = setOf(`goto reload goBack goForward click dblclick tap hover focus blur fill clear type press pressSequentially check uncheck setChecked
		selectOption dragTo route waitFor waitForURL waitForSelector waitForLoadState waitForTimeout`)
)

// chainStart gives the first token of a.b(c).d, from one of its names.
func (p *script) chainStart(i int) int {
	for p.isMember(i) && i > 1 {
		for i -= 2; i > 0 && p.is(i, ")", "]", "!"); {
			if i = p.partner[i]; !p.isName(i-1) && !p.is(i-1, ")", "]") || p.is(i-1, "await", "return") {
				return i
			}
			i--
		}
	}
	return i
}

func (p *script) opensStatement(i int) bool {
	if p.isPython() {
		return p.startsLine(i) || p.is(i-1, ";", ":") && !p.is(p.parent[i], "(", "[", "{")
	}
	return p.is(i-1, ";", "{", "}") || p.isAfterLine(i) && !p.is(p.parent[i], "(", "[") && !p.is(i-1, "=", "?", ":", "&&", "||")
}

// isStatement tells whether the result of the call of a name is dropped, or only passed on.
func (p *script) isStatement(name int) bool {
	start := p.chainStart(name)
	if p.is(start-1, "await") {
		start--
	}
	return p.opensStatement(start) || p.is(start-1, "return", "=>", ")", "else")
}

// isUnawaited tells whether a statement starts an action on a page, or an async method of its class, and goes on.
func (p *script) isUnawaited(name int) bool {
	if p.isPython() || !p.is(name+1, "(") || p.is(p.next(name+1), ".") {
		return false
	}
	start, method := p.chainStart(name), p.at(name).Value
	if !p.opensStatement(start) {
		return false
	}
	if p.is(name-2, "this") {
		return slices.ContainsFunc(p.scopes, func(s *scope) bool { return s.name == method && s.class != nil && p.is(s.params-2, "async") })
	}
	object := p.text(span{start, name})
	return pageActions[method] && (strings.Contains(object, "page.") || strings.Contains(object, "getBy") || method == "click")
}

// lastAction gives the name of the last call between two tokens that is no afterthought.
func (p *script) lastAction(from, to int) int {
	for i := to; i > from; i-- {
		if p.isName(i) && p.is(i+1, "(") && !afterthoughts[p.at(i).Value] && (p.isMember(i) || !idleNames[p.at(i).Value]) {
			return i
		}
	}
	return from
}

// setUpEnd gives the token at which a fixture hands over to its test, or 0 for another function.
func (p *script) setUpEnd(s *scope) int {
	if s.role != fixture {
		return 0
	}
	use := p.at(p.next(s.params+1) + 1).Value
	for i := s.open; i < s.close; i++ {
		handsOver := p.isPython() && p.is(i, "yield", "return") || !p.isPython() && p.isName(i) && p.at(i).Value == use
		if handsOver && p.isOwnToken(s, i) {
			return i
		}
	}
	return s.close
}

// swallowedUntil gives the end of what starts at a token and has its failures dropped, or 0:
// a try block, or an expect that ends in .catch(...). A later throw may pass the failure on.
func (p *script) swallowedUntil(s *scope, i int) int {
	end := 0
	switch {
	case p.is(i, "try") && p.isPython() && p.catchesAssertions(p.block(i+1)):
		end = p.block(i + 1)
	case p.is(i, "try") && p.is(i+1, "{") && p.is(p.next(i+1), "catch"):
		end = p.next(i + 1)
	case p.is(i, "expect") && !p.isPython() && p.is(i+1, "("):
		if _, call := p.chain(p.partner[i+1]); p.is(call, "(") && p.isMember(p.next(call)+1) && p.is(p.next(call)+1, "catch") {
			end = p.next(call)
		}
	}
	for at := end; end > 0 && at <= s.close; at++ {
		if p.is(at, "raise", "throw", "done", "reject") {
			return 0
		}
	}
	return end
}

// catchesAssertions reads the handlers after the last token of Python's try block.
func (p *script) catchesAssertions(last int) bool {
	for {
		at := last + 1
		for at < len(p.tokens) && p.partner[at] < at { // The blocks that end here.
			at++
		}
		if !p.is(at, "except") {
			return false
		}
		colon := p.until(at, ":")
		for i := at + 1; i < colon; i++ {
			if p.is(i, "Exception", "BaseException", "AssertionError") {
				return true
			}
		}
		if colon == at+1 {
			return true
		}
		last = max(p.block(colon), at)
	}
}
