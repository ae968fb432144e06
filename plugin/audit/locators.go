package audit

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lexer"
)

// These methods of Playwright are in the form of [plain].
var (
	textMethods = setOf("getbytext getbyplaceholder getbyalttext getbytitle")
	// locatorMethods give a locator.
	locatorMethods = setOf("locator framelocator getbyrole getbylabel getbytestid getbytext getbyplaceholder getbyalttext getbytitle filter and or nth first last visible describe contentframe")
	// queryMethods take a selector on any object.
	queryMethods = setOf("locator framelocator $ $$ $eval $$eval waitforselector evalonselector evalonselectorall")
	// selectorMethods take a selector on a page, but not on a locator.
	selectorMethods = setOf(`click dblclick tap hover focus fill type press check uncheck setchecked selectoption setinputfiles draganddrop dispatchevent
		textcontent innertext innerhtml inputvalue getattribute isvisible ishidden isenabled isdisabled ischecked iseditable`)
	// valueMethods are those of them that take a value on a locator.
	valueMethods = setOf("fill type press selectoption setinputfiles dispatchevent getattribute")
)

// gap stands in a selector for a part that is computed.
const gap = "…"

const preferred = "find it by role, label or test ID"

func (v *policyReview) judgeLocators(p *script) {
	seen := map[expression]bool{}
	for i, t := range p.tokens {
		if t.Kind != lexer.Name || !p.isMember(i) {
			continue
		}
		method, object := plain(t.Value), p.at(i-2).Value
		switch {
		case t.Is("nth", "first", "last"):
			v.judgePosition(p, i)
		case !p.is(i+1, "("):
		case textMethods[method]:
			v.flag(breach{place{p, i}, textLocator, t.Value + " finds an element by its wording alone", preferred})
		case method == "getbytestid":
			v.judgeTestID(p, i+1)
		case queryMethods[method], t.Is("query_selector", "query_selector_all"): // The DOM's own querySelector is not Playwright's.
			v.judgeArgument(p, i, 0, false, seen)
		case selectorMethods[method] && p.isName(i-2) && (pageObjectName.MatchString(object) || pageName.MatchString(object) || p.isDeclaredPage(i-2)):
			guessed := !pageName.MatchString(object) || v.isLocator(p, i-2)
			v.judgeArgument(p, i, 0, guessed, seen)
			if method == "draganddrop" {
				v.judgeArgument(p, i, 1, guessed, seen)
			}
		}
	}
}

func (p *script) isDeclaredPage(name int) bool {
	places, _ := p.bindingsOf(name)
	return slices.ContainsFunc(places, func(at int) bool {
		return p.is(at+1, ":") && p.is(at+2, "Page", "Frame") || p.is(at+1, "=") && strings.HasSuffix(plain(p.text(span{at, p.statementEnd(at + 1)})), ".newpage()")
	})
}

func (v *policyReview) judgeArgument(p *script, method, position int, guessed bool, seen map[expression]bool) {
	argument, passed := p.argument(method+1, position, "selector")
	if !passed {
		return
	}
	// A frame has no role or label, so that CSS is the usual way to it.
	isFrame := plain(p.at(method).Value) == "framelocator" || plain(p.at(p.next(method+1)+1).Value) == "contentframe"
	for pending := []expression{{p, argument, guessed}}; len(pending) > 0; pending = pending[1:] {
		for _, origin := range v.origins(pending[0], seen) {
			text, leading := origin.in.assembled(origin.span)
			pending = append(pending, expression{origin.in, leading, true})
			if strings.Trim(text, gap+" ") == "" || origin.guessed && !looksLikeSelector(text) {
				continue
			}
			breaches := v.policy.judgeSelector(text)
			for i := range breaches {
				breaches[i].place = place{origin.in, origin.from}
			}
			v.flag(slices.DeleteFunc(breaches, func(b breach) bool { return isFrame && b.rule == cssSelector })...)
		}
	}
}

// assembled gives the text of strings that are joined or filled in, and the computed part that it starts with, if any.
func (p *script) assembled(s span) (text string, leading span) {
	addGap := func(computed span) {
		if text == "" {
			leading = computed
		}
		text += gap
	}
	for i := s.from; i < s.to; {
		switch t := p.at(i); {
		case t.Is("+"):
			i++
		case t.Kind == lexer.String:
			text, i = text+t.Value, i+1
		case t.Kind == lexer.Template && !strings.HasPrefix(t.Text, "<"):
			i++
			for _, part := range t.Parts {
				if text += part.Text; len(part.Tokens) > 0 {
					addGap(span{i, p.next(i)})
					i = p.next(i)
				}
			}
		case t.Is("%", "."): // What fills it in follows.
			return text, leading
		default:
			end := min(max(p.until(i, "+"), i+1), s.to)
			if end-i < s.to-s.from {
				addGap(span{i, end})
			}
			i = end
		}
	}
	return text, leading
}

func (v *policyReview) judgeTestID(p *script, open int) {
	argument, _ := p.argument(open, 0, "test_id")
	if id, isLiteral := p.literal(argument); isLiteral && looksGenerated(id) {
		v.flag(breach{place{p, argument.from}, unstableSelector, "the test ID " + shown(id) + " looks generated, and may change with a build or with the data", preferred + " that is fixed"})
	}
}

// judgePosition passes over an index that is computed, as in a loop over all matches.
func (v *policyReview) judgePosition(p *script, method int) {
	const narrowIt = "narrow it by name, or with filter"
	name, end := p.at(method).Value, method+1
	if p.is(end, "(") {
		end = p.next(end)
	}
	switch index := strings.TrimPrefix(p.text(span{method + 2, end - 1}), "-"); {
	case name == "nth":
		if index != "" && strings.Trim(index, "0123456789") == "" && v.isLocator(p, method-2) {
			v.flag(breach{place{p, method}, positional, p.text(span{method, end}) + " picks an element by its position", narrowIt})
		}
	case index == "" && p.isPython() != p.is(method+1, "(") && !p.asksIfAnyExists(end) && v.isLocator(p, method-2):
		v.flag(breach{place{p, method}, firstMatch, name + " picks one of several matches by their order", narrowIt})
	}
}

var existenceChecks = setOf("tobevisible tobeattached tobehidden nottobevisible not waitfor isvisible")

// asksIfAnyExists tells whether what follows a locator only waits for it, for which any match will do.
func (p *script) asksIfAnyExists(after int) bool {
	if p.is(after, ",") {
		after = p.partner[max(p.parent[after], 0)]
	}
	if p.is(after, ")") {
		after++
	}
	return p.is(after, ".") && existenceChecks[plain(p.at(after+1).Value)]
}

// isLocator judges the expression that ends at a token.
func (v *policyReview) isLocator(p *script, last int) bool {
	seen := map[expression]bool{}
	var judge func(*script, int) bool
	judge = func(p *script, last int) bool {
		return slices.ContainsFunc(v.origins(expression{in: p, span: p.operandEndingAt(last)}, seen), func(e expression) bool {
			name := e.to - 1
			if e.in.is(name, ")") {
				name = e.in.partner[name] - 1
			}
			switch method := plain(e.in.at(name).Value); {
			case !e.in.isName(name) || !locatorMethods[method]:
				return false
			case strings.HasSuffix(method, "locator") || strings.HasPrefix(method, "getby"):
				return true
			}
			return e.in.isMember(name) && judge(e.in, name-2)
		})
	}
	return judge(p, last)
}

// operandEndingAt gives a name, a call or a parenthesis, with the chain that leads to it.
func (p *script) operandEndingAt(last int) span {
	name := last
	if p.is(name, "!") {
		name--
	}
	if p.is(name, ")", "]") {
		if name = p.partner[name]; p.isName(name-1) && !p.is(name-1, "await", "return") {
			name--
		}
	}
	return span{max(p.chainStart(name), 0), last + 1}
}
