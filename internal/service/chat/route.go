package chat

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/lazy"
)

// opening is where a sentence has its verb, if it is an order.
const opening = `(?:^|[.?!] )` + courtesy

var (
	// writingPattern asks for tests, whatever they are about: "write tests for failed logins".
	writingPattern = lazy.Regexp(`(?i)\b(?:write|generate|create|make|give me|produce|build|draft|add|need|want|like|into|scaffold|how about)\b(?: [\w/'-]+,?){0,5}? ` +
		`(?:tests?|test ?cases?|scenarios?|specs|an? spec|features|feature files?|gherkin|suite|page objects?|checks|cases|automation|coverage for)\b|` + opening + `(?:test|cover|automate|script)\b`)
	mendingPattern = lazy.Regexp(`(?i)\b(?:debug\w*|diagnos\w+|investigate|troubleshoot|(?:figure|work|find) out (?:why|what)|intermittent\w*|triage|heal|fix|repair|flak(?:y|e|es|iness)|broke|broken|breaks|hangs?|hanging|stuck|selectors?|locators?|failing|fails?|failed|crash\w*|root cause|went wrong|` +
		`stopped working|(?:times?|timed|timing) out|stack ?trace|traceback|(?:is|are|went|turned|goes) red)\b`)
	troublePattern = lazy.Regexp(`(?i)\b(?:errors?|exceptions?|failures?|timeouts?|wrong|why|says|happened)\b|(?:\bnot|n't|no longer) (?:work|pass)|\bwhat does .* mean\b`)
	// complaintPattern is what nobody writes into a requirement.
	complaintPattern = lazy.Regexp(`(?i)\b(?:in ci|on ci|locally|my machine|any ?more|used to|suddenly|keeps? (?:getting|failing|returning)|although|yesterday|but got)\b`)
	// tryingPattern asks to try the product, in other words than "test".
	tryingPattern = lazy.Regexp(`(?i)` + opening + `(?:check|verify|validate|ensure|confirm|make sure|see (?:to it|that)|exercise|try|simulate|walk|record|put|run)\b`)
	// wishPattern asks with no verb, or with any: "e2e for the cart", "this needs a test".
	wishPattern = lazy.Regexp(`(?i)\b(?:please|pls|needs?|wants?|(?:'d|would) (?:like|love))\b|(?:tests?|specs?|checks|scenarios|suite|e2e|playwright|pytest)(?: for\b|:|\?$)`)
	// rigPattern is what tests run in or leave behind, and changePattern a time at which something was otherwise.
	rigPattern    = lazy.Regexp(`(?i)\b(?:tests?|specs?|scenarios?|suite|checks|runs?|runner|ci|pipeline|build|pytest|playwright|chrom\w+|headless|assert\w*|fixtures?|screenshots?|element)\b`)
	changePattern = lazy.Regexp(`(?i)\b(?:since|last (?:night|week|time)|overnight|this morning|(?:after|before) the \w*(?:deploy|upgrade|update|merge|migration|redesign|release))`)
	// reportPattern tells of tests, and asks for none.
	reportPattern   = lazy.Regexp(`(?i)^(?:(?:the|our|my|all|some)\b.*\b(?:tests?|specs?|scenarios?|suite|runs?|pipeline|build)|tests? (?:is|are|was|were))\b`)
	questionPattern = lazy.Regexp(`(?i)(?:^|[.,:!?] )` + courtesy + `(?:what|which|how|where|do|does|did|is|are|have|has|should|anything)\b.*\?`)
	studyingPattern = lazy.Regexp(`(?i)\b(?:analy[sz]\w+|review|audit|assess\w*|gaps?|missing|miss(?:ed)?|coverage|(?:un|not |is |are )covered|ambigu\w+|vague|unclear|(?:un)?testab\w+|contradict\w*|` +
		`obligations?|questions?|risks?|test plan|traceab\w+|overview|summar\w+|estimate|effort|complete|enough|` +
		`critique|evaluate|judge|rundown|opinion|feedback|strategy|inconsisten\w+|redundant|untested|how (?:good|well)|what (?:you |we |i )?(?:should|do|would|needs?|must) .*(?:test|verif|check)\w*|what to test|how many)\b`)

	apiPattern = lazy.Regexp(`(?i:\b(?:apis?|end-?points?|restful|openapi|swagger|graphql|mutations?|status codes?|https? (?:status|\d{3})|json|payloads?|back-?end|contract|integration|httpx|` +
		`webhooks?|(?:returns?|responds? with|answers?|status) [1-5]\d\d|(?:request|response) (?:body|headers?)|microservices?|unit)\b)|\bREST\b|\b(?:GET|POST|PUT|PATCH|DELETE) +/`)
	uiPattern = lazy.Regexp(`(?i)\b(?:ui|gui|e2e|end[- ]to[- ]end|browsers?|playwright|selenium|cypress|front-?end|web(?: ?site| ?app)?|taps?|navigat\w+|pages?|screens?|buttons?|click\w*|forms?|` +
		`drop-?downs?|check ?box\w*|modals?|pop-?ups?|tooltips?|wizard|toggle|hover\w*|scroll\w*|drag\w*|links?|dialogs?|menus?|sees?|displayed|journey|flow)\b`)
	// namedAPIPattern and namedUIPattern name the kind of test itself, which outranks what it is about.
	namedAPIPattern = lazy.Regexp(`(?i)\b(?:api|rest|graphql|contract|integration|unit|back-?end)[- ](?:level )?(?:test|suite|scenario|check)`)
	namedUIPattern  = lazy.Regexp(`(?i)\b(?:ui|gui|browser|front-?end|playwright)[- ](?:level )?(?:test|suite|scenario|check|spec)`)
)

// routeOf goes by the request's own words first, and then by what came with it.
func routeOf(said message, request Request) Route {
	asked := addressPattern.ReplaceAllString(said.asked, "")
	hasFailure := request.Failure != "" || said.aboutRun || hasError(said.sample())
	writes := writingPattern.FindStringIndex(asked)
	// Of two wishes the first counts: "review this and write tests", "write tests for the missing cases".
	before := func(at []int) bool { return at != nil && (writes == nil || at[0] <= writes[0]) }
	mends, studies := mendingPattern.FindStringIndex(asked), studyingPattern.FindStringIndex(asked)
	switch {
	case before(mends) && (studies == nil || hasFailure || mends[0] < studies[0]):
		return Debug
	case writes == nil && hasFailure:
		return Debug
	case before(studies):
		return Analysis
	case writes != nil:
	case troublePattern.MatchString(asked) && len(said.documents) == 0 && !demandPattern.MatchString(said.pasted),
		said.pasted == "" && len(said.documents) == 0 && reportPattern.MatchString(asked),
		!strings.Contains(said.pasted, "\n") && complaintPattern.MatchString(asked+" "+said.pasted),
		isReport(said, request):
		return Debug
	case questionPattern.MatchString(asked):
		return Analysis
	case len(said.documents) > 0 && request.BaseURL == "" && !craftPattern.MatchString(asked) && !slices.ContainsFunc(said.documents, describesAPI):
		// Nothing asks for tests, and a document's own words say little of which kind is wanted.
		return cmp.Or(cuesIn(asked), Analysis)
	}
	return cmp.Or(surfaceOf(said, asked, request), Analysis)
}

// isReport tells a remark about tests, or about a change, that brings no requirement and asks for no work.
// Trouble has too many wordings to list, and nothing else could be done with such a remark.
func isReport(said message, request Request) bool {
	text := strings.TrimSpace(said.asked + " " + said.pasted)
	if len(said.documents) > 0 || request.BaseURL != "" || said.address() != "" || strings.Contains(said.pasted, "\n") ||
		demandPattern.MatchString(text) || tryingPattern.MatchString(text) || writingPattern.MatchString(text) || wishPattern.MatchString(text) {
		return false
	}
	return rigPattern.MatchString(text) || changePattern.MatchString(text)
}

// surfaceOf is empty where nothing tells an API from pages.
func surfaceOf(said message, asked string, request Request) Route {
	var described, addressed Route
	if slices.ContainsFunc(said.material(), describesAPI) || apiPattern.MatchString(said.address()) {
		described = API
	}
	if request.BaseURL != "" || said.address() != "" {
		addressed = UI
	}
	named := larger(len(namedAPIPattern.FindString(asked)), len(namedUIPattern.FindString(asked)))
	return cmp.Or(named, described, cuesIn(asked), cuesIn(said.sample()), addressed)
}

func cuesIn(text string) Route {
	return larger(len(apiPattern.FindAllStringIndex(text, -1)), len(uiPattern.FindAllStringIndex(text, -1)))
}

// larger is empty for a tie.
func larger(api, ui int) Route { return []Route{UI, "", API}[cmp.Compare(api, ui)+1] }

// sample gives the start of each text that came with the request.
func (m message) sample() string {
	const longest, mostDocuments = 16 << 10, 8
	texts := []string{m.pasted[:min(len(m.pasted), longest)]}
	for _, document := range m.documents[:min(len(m.documents), mostDocuments)] {
		if content := document.Bytes(); utf8.Valid(content) && !describesAPI(document) {
			texts = append(texts, string(content[:min(len(content), longest)]))
		}
	}
	return strings.ToValidUTF8(strings.Join(texts, "\n"), "")
}
