package heal

import (
	"cmp"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/trace"
	"github.com/qagen/qagen/internal/lazy"
)

var (
	unreachable = lazy.Regexp(`ERR_(?:CONNECTION_(?:REFUSED|TIMED_OUT)|NAME_NOT_RESOLVED|ADDRESS_UNREACHABLE|INTERNET_DISCONNECTED|UNSAFE_PORT|CERT_\w+|SSL_\w+|PROXY_\w+)` +
		`|E(?:CONNREFUSED|NOTFOUND|AI_AGAIN|HOSTUNREACH)\b|NS_ERROR_(?:CONNECTION_REFUSED|UNKNOWN_HOST)|Could not connect to|Connection refused`)
	brokenSetUp = lazy.Regexp(`(?i)^browser_?Type\.|Executable doesn't exist|was not found; install|Cannot navigate to invalid URL|(?:Target|Page) crashed` +
		`|ENOSPC|No space left|Cannot find (?:module|package)|No module named|config\.webServer|is already used, make sure`)
	staleData = lazy.Regexp(`(?i)already (?:exists?|(?:been )?(?:taken|registered|used|in use))|duplicate (?:key|entry|value)|unique constraint` +
		`|(?:session|token|password|credentials?|licen[cs]e|api key)s? (?:has |have |is |are )?expired|expired (?:session|token|password|credentials?)|invalid credentials`)
	signIn      = lazy.Regexp(`(?i)\b(?:log[-_]?in|sign[-_]?in|sso|authorize)\b`)
	messageHook = lazy.Regexp(`(?i)error|invalid|alert|flash|message|notice|toast|warning|feedback`)
	// sideline is the path of a request that no page waits for.
	sideline = lazy.Regexp(`(?i)favicon|\.map$|\b(?:analytics|telemetry|beacon|rum|gtag|pixel|socket\.io|sockjs|long-?poll|poll|heartbeat|hmr|__webpack_hmr)\b`)
)

// fault is something that went wrong in the application, and did not when the test last passed.
type fault struct {
	class      Class
	confidence float64
	text       string
}

// faults lists those that can be behind the failure, the most telling first.
func (s *scene) faults() []fault {
	var faults []fault
	since := s.pageStart()
	for _, request := range s.trace.Requests {
		// A failed write stays behind what later pages show.
		current := request.Start >= since || request.Method != http.MethodGet
		if request.Failed() && current && s.matters(request) && (s.record == nil || !s.record.UsualRequest(s.name, request)) {
			faults = appendNew(faults, faultOf(request))
		}
	}
	for _, message := range s.trace.Console {
		if message.Level == trace.Uncaught && message.Time >= since && (s.record == nil || !s.record.UsualMessage(s.name, message)) {
			faults = appendNew(faults, fault{ProductBug, 0.85, "a script of the page threw " + s.quote(firstLine(message.Text))})
		}
	}
	if message := s.staleDataMessage(); message != "" {
		faults = append(faults, fault{Data, 0.8, "the page says " + s.quote(message)})
	}
	if asked := s.turnedAway(); asked != "" {
		faults = append(faults, fault{Data, 0.6, "the test asked for " + asked + " and was sent to sign in, so its credentials may have expired"})
	}
	slices.SortStableFunc(faults, func(a, b fault) int { return cmp.Compare(b.confidence, a.confidence) })
	return faults
}

func faultOf(request trace.Request) fault {
	name := describeRequest(request)
	answered := fmt.Sprintf("%s answered %d", name, request.Status)
	switch status := request.Status; {
	case unreachable.MatchString(request.Failure):
		return fault{Environment, 0.9, name + " failed with " + request.Failure}
	case status < http.StatusBadRequest:
		return fault{ProductBug, 0.7, name + " failed with " + request.Failure}
	case status >= http.StatusInternalServerError:
		return fault{ProductBug, 0.95, answered}
	case status == http.StatusConflict:
		return fault{Data, 0.85, answered}
	case status == http.StatusUnauthorized:
		return fault{Data, 0.7, answered}
	case status == http.StatusTooManyRequests:
		return fault{Environment, 0.7, answered}
	}
	return fault{ProductBug, 0.65, answered}
}

// turnedAway gives the path that the test has just opened, if it got a sign-in page where its element never was.
func (s *scene) turnedAway() string {
	if s.page == nil || !s.foundNothing() {
		return ""
	}
	before := filtered(s.trace.Calls[:slices.Index(s.trace.Calls, s.call)], func(call *trace.Call) bool { return call.Assertion == nil })
	if len(before) == 0 || before[len(before)-1].Method != "goto" {
		return ""
	}
	asked := pathOf(before[len(before)-1].URL)
	entry, recorded := s.recall(s.call, s.page)
	if !recorded || signIn.MatchString(entry.Page.Path) || signIn.MatchString(asked) || !signIn.MatchString(pathOf(s.page.URL)) {
		return ""
	}
	return asked
}

// pageStart is when the browser asked for the page on which the test failed.
func (s *scene) pageStart() time.Duration {
	var start time.Duration
	for _, request := range s.trace.Requests {
		if s.page != nil && request.Type == "document" && !request.Pending && request.URL == strings.SplitN(s.page.URL, "#", 2)[0] {
			start = request.Start
		}
	}
	return start
}

// matters tells whether a page's content can depend on a request: it is for the application's
// own site, and not for a picture, a font or a counter of visits.
func (s *scene) matters(request trace.Request) bool {
	address, err := url.Parse(request.URL)
	if err != nil || !slices.Contains([]string{"", "document", "fetch", "xhr", "script"}, request.Type) {
		return false
	}
	if request.Type != "document" && sideline.MatchString(address.Path) {
		return false
	}
	first := slices.IndexFunc(s.trace.Requests, func(r trace.Request) bool { return r.Type == "document" })
	site := siteOf(request.URL)
	return first < 0 || site == siteOf(s.trace.Requests[first].URL) || s.page != nil && site == siteOf(s.page.URL)
}

func siteOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	host := parsed.Hostname()
	if ip, err := netip.ParseAddr(host); err == nil && ip.IsLoopback() {
		return "localhost"
	}
	site, _ := publicsuffix.EffectiveTLDPlusOne(host) // A host such as "localhost" is its own site.
	return cmp.Or(site, host)
}

// pathOf leaves out the host and the query, which vary and may hold a secret.
func pathOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return "an address that cannot be read"
	}
	return cmp.Or(parsed.EscapedPath(), "/")
}

func describeRequest(request trace.Request) string { return request.Method + " " + pathOf(request.URL) }

// staleDataMessage gives a message on the page, or the value that was received, if it blames the test's data.
func (s *scene) staleDataMessage() string {
	if staleData.MatchString(s.failure.Expected) || s.call != nil && staleData.MatchString(s.call.Selector) {
		return "" // The test is about that very refusal.
	}
	if staleData.MatchString(s.failure.Got) {
		return strings.Trim(s.failure.Got, `"'`)
	}
	if s.page == nil {
		return ""
	}
	for _, node := range slices.Backward(s.page.Elements()) {
		// A question such as "Already registered?" is no refusal.
		if isMessage(node) && staleData.MatchString(node.Text()) && !strings.Contains(node.Text(), "?") {
			return node.Text()
		}
	}
	return ""
}

func isMessage(node *dom.Node) bool {
	hooks := strings.Join([]string{node.Attr("class"), node.Attr("id"), node.Attr("data-testid")}, " ")
	return (node.Role() == "alert" || node.Role() == "status" || node.Has("aria-live") || messageHook.MatchString(hooks)) && !node.Hidden()
}

// quote gives a text of the page for a message.
func (s *scene) quote(text string) string {
	const longest = 160
	return strconv.Quote(dom.Clip(s.mask(text), longest))
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
