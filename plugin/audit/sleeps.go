package audit

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lexer"
)

var (
	sleepNames = setOf("sleep delay pause wait setTimeout")
	// otherTimeCalls run a function in the page, in a mock of the server, or against a deadline.
	otherTimeCalls = setOf("route routewebsocket evaluate evaluatehandle evaluateall addinitscript waitforfunction race createserver poll")
)

func (v *policyReview) judgeSleeps(p *script) {
	for i, t := range p.tokens {
		if t.Kind != lexer.Name || !p.is(i+1, "(") {
			continue
		}
		isPlaywrights := pauses[t.Value] && p.isMember(i)
		if !isPlaywrights && (!p.sleepsAt(i) || !p.isAboutBrowser(i)) || p.text(span{i + 1, p.next(i + 1)}) == "(0)" || p.isPollInterval(i) || p.servesOtherTime(i) {
			continue
		}
		v.flag(breach{place{p, i}, fixedSleep, t.Value + " waits for a fixed time, which is too long or too short", "wait for what should happen, with expect"})
	}
}

// sleepsAt tells whether a call is the language's own way to sleep, or a helper that is named for it.
func (p *script) sleepsAt(name int) bool {
	names, _ := p.chain(p.chainStart(name))
	if p.isPython() {
		if from, isImported := p.imports[names[0]]; isImported {
			names[0] = from.qualified()
		}
		qualified := strings.Join(names, ".")
		return qualified == "time.sleep" || qualified == "asyncio.sleep"
	}
	arguments := p.items(name + 1)
	if p.is(name, "setTimeout") && len(arguments) == 2 { // new Promise((resolve) => setTimeout(resolve, 500))
		around := p.scopesAt(name)
		return len(around) > 0 && p.is(p.beforeGenerics(p.parent[around[0].params]-1), "Promise") && len(p.items(around[0].params)) < 2 && !p.is(arguments[1].from, "0")
	}
	return len(names) == 1 && sleepNames[names[0]] && p.is(name-1, "await") && len(arguments) == 1 && (p.at(name+2).Kind == lexer.Number || p.is(name, "sleep", "delay"))
}

// isAboutBrowser tells whether the function around a token, or its class, handles a page.
func (p *script) isAboutBrowser(i int) bool {
	region := span{0, len(p.tokens)}
	if c := p.classAround(i, false); c != nil && !c.holdsTests {
		region = span{c.open, c.close}
		if slices.ContainsFunc(c.bases, func(base int) bool { return strings.HasSuffix(p.at(base).Value, "Page") }) {
			return true
		}
	} else {
		for _, s := range p.scopesAt(i) {
			if region = (span{s.params, s.close}); s.role != helper || s.name != "" {
				break
			}
		}
	}
	for at := region.from; at < region.to; at++ {
		name := p.at(at).Value
		isUsed := p.is(at+1, ".") || p.is(at+1, ",", ")", "}", ":", "(") && name != "frame"
		if p.isName(at) && (isUsed && pageObjectName.MatchString(name) || p.is(at, "Page", "Locator", "locator") || strings.HasPrefix(plain(name), "getby")) {
			return true
		}
	}
	return false
}

// isPollInterval tells whether a sleep is in a loop that only looks, and ends as soon as something has happened.
func (p *script) isPollInterval(i int) bool {
	around := p.scopesAt(i)
	if !p.isPython() && p.is(i, "setTimeout") && len(around) > 0 {
		around = around[1:]
	}
	for block := p.parent[i]; block >= 0 && (len(around) == 0 || block > around[0].open); block = p.parent[block] {
		keyword := block - 1
		if p.at(block).Kind == lexer.Indent {
			for keyword--; keyword > 0 && !p.startsLine(keyword); {
				keyword = min(keyword-1, p.partner[keyword-1])
			}
		} else if p.is(keyword, ")") && p.is(block, "{") {
			keyword = p.partner[keyword] - 1
		}
		has := func(names ...string) bool {
			return slices.ContainsFunc(p.tokens[block:max(block, p.partner[block])], func(t lexer.Token) bool { return t.Is(names...) })
		}
		if p.is(keyword, "while", "do") || p.is(keyword, "for") && has("break", "return") {
			return !has("click", "fill", "press", "check") // After an action, it waits for the effect.
		}
	}
	return false
}

// servesOtherTime tells whether a sleep slows a mocked response or the like, and not the test.
func (p *script) servesOtherTime(i int) bool {
	for open := p.parent[i]; open >= 0; open = p.parent[open] {
		if p.is(open, "(") && p.isName(open-1) && (otherTimeCalls[plain(p.at(open-1).Value)] || p.is(p.next(open)+1, "toPass")) {
			return true
		}
	}
	return slices.ContainsFunc(p.scopesAt(i), func(s *scope) bool { return s.role == helper && slices.Contains(s.inputs, "route") })
}
