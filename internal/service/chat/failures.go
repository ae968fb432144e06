package chat

import (
	"cmp"
	"html"
	"net/http"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/browser/heal"
	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/prompts"
	"github.com/qagen/qagen/scenario/results"
)

// mostPasted bounds the errors that are read from one text.
const mostPasted = 500

var (
	// errorPattern is the first line of an error of Playwright, pytest, Go, or qagen's own report.
	errorPattern = lazy.Regexp(`(?m)^[ \t]*(?:(?:[\w.]+\.)?\w*(?:Error|Exception): |assert \S|Test timeout of \d|(?:failed|blocked): \S|panic: |` +
		`(?:page|locator|browserType|Page|Locator)\.\w+: |expect\(.*\)\.\w+|\w+_test\.go:\d+: )|\bnet::ERR_|\bE(?:CONNREFUSED|NOTFOUND)\b`)
	// margins are pytest's "E", colours, and the tags of a JUnit report.
	marginPattern = lazy.Regexp(`(?m)\x1b\[[\d;]*m|^E(?: +|$)|<(?:failure|error)\b[^>]*>(?:<!\[CDATA\[)?`)
	statusPattern = lazy.Regexp(`(?i)(?:\b(?:answer(?:ed|s)|returns?|returned|responded with|responds with|got|gets?|getting|received|actual|status(?: code)?(?: was| is| of)?|HTTP(?:/[\d.]+)?)` +
		`[ :]+(?:an? )?|assert )([1-5]\d\d)\b(?:[^.\d]|\.\s|\.?$)`)
	httpPattern  = lazy.Regexp(`(?i:\b(?:status|http|response|api|endpoint))|\b(?:GET|POST|PUT|PATCH|DELETE) +/|^(?:query|mutation) `)
	ownLine      = lazy.Regexp(`(?m)^\s*(expected|got): +(.*)`)
	ownHeadline  = lazy.Regexp(`^(failed|blocked): (.*?)(?: \([\d,]+ scenarios?\))?$`)
	operationKey = lazy.Regexp(`^(?:the Location of |the pages of |after )?(?:(?:GET|HEAD|POST|PUT|PATCH|DELETE) /|query |mutation )|^a response breaks `)
)

func withoutMargins(text string) string {
	if strings.Contains(text, "<testsuite") {
		return html.UnescapeString(marginPattern.ReplaceAllString(text, "\n"))
	}
	return marginPattern.ReplaceAllString(text, "")
}

func hasError(text string) bool { return errorPattern.MatchString(withoutMargins(text)) }

// failuresIn cuts the output of a runner into its errors. A text with none that is known is one failure.
func failuresIn(text string) (failures []results.Failure) {
	text = prompts.Masked(withoutMargins(text))
	var blocks []string
	var block strings.Builder
	for line := range strings.Lines(text) {
		// Playwright says within an error what it did not find, and after a time-out what it waited for.
		starts := errorPattern.MatchString(line) && !strings.Contains(line, "element(s) not found") && len(blocks) < mostPasted
		if starts && block.Len() > 0 {
			if before := strings.TrimSpace(block.String()); !strings.HasPrefix(before, "Test timeout of") || !strings.Contains(line, "imeout") {
				blocks = append(blocks, before)
			}
			block.Reset()
		}
		if starts || block.Len() > 0 {
			block.WriteString(line)
		}
	}
	for _, block := range append(blocks, cmp.Or(block.String(), text)) {
		failures = append(failures, failureOf(block))
	}
	return failures
}

func failureOf(block string) results.Failure {
	failure := suiterun.ReadFailure(block)
	headline, _, _ := strings.Cut(failure.Detail, "\n")
	if found := ownHeadline.FindStringSubmatch(headline); found != nil {
		failure.Cause, failure.Blocked = found[2], found[1] == "blocked"
		for _, line := range ownLine.FindAllStringSubmatch(block, 2) {
			*map[string]*string{"expected": &failure.Expected, "got": &failure.Got}[line[1]] = line[2]
		}
	}
	return failure
}

// statusOf gives the status that a server is said to have answered, or 0.
func statusOf(text string) int {
	found := statusPattern.FindStringSubmatch(text)
	if found == nil || !httpPattern.MatchString(text) {
		return 0
	}
	status, _ := strconv.Atoi(found[1]) // The pattern lets only digits through.
	return status
}

// explain classifies a failure by its text, and has no tests.
func explain(failure results.Failure) heal.Finding {
	finding := heal.Explain(failure)
	if finding.Class == heal.Environment {
		finding.Advice = "Start the application or install what is missing, and check the base URL."
		return finding
	}
	byRule := func(class heal.Class, confidence float64, advice string) heal.Finding {
		finding.Class, finding.Confidence, finding.Cause, finding.Advice, finding.Evidence = class, confidence, failure.Cause, advice, []string{}
		if failure.Expected != "" || failure.Got != "" {
			finding.Evidence = append(finding.Evidence, "expected "+failure.Expected+", got "+failure.Got)
		}
		return finding
	}
	status := 0
	if finding.Class != heal.Locator && finding.Class != heal.Timing {
		status = cmp.Or(statusOf(failure.Cause), statusOf(failure.Detail))
	}
	switch cause := failure.Cause; {
	case status >= http.StatusBadGateway && status <= http.StatusGatewayTimeout, strings.Contains(cause, "gave no complete answer"):
		return byRule(heal.Environment, 0.6, "The server, or one behind it, did not answer in time. See whether it is up, and what its log says.")
	case status >= http.StatusInternalServerError:
		return byRule(heal.ProductBug, 0.9, "No request should cause a server error. Look for this one in the server's log.")
	case status == http.StatusTooManyRequests, strings.Contains(cause, "answered 429"):
		return byRule(heal.Environment, 0.7, "The server limits the rate. Send fewer requests, or lift the limit for tests.")
	case status == http.StatusUnauthorized, status == http.StatusForbidden, failure.Blocked && (strings.Contains(cause, "credentials") || strings.Contains(cause, "login call")):
		return byRule(heal.Data, 0.7, "The server did not take the credentials. Send a current token that may do this.")
	case status == http.StatusConflict:
		return byRule(heal.Data, 0.7, "The request met data that exists already. Reset the data, or have the test make its own.")
	case failure.Blocked && finding.Class != heal.Locator && finding.Class != heal.Timing:
		return byRule(heal.Data, 0.5, "The test never reached what it checks. Mend its set-up, which for API features is in fixtures.yaml.")
	case operationKey.MatchString(cause), status != 0:
		return byRule(heal.ProductBug, 0.6, "The API departs from what the test expects. Mend it or, if it is meant so, its description.")
	case finding.Class == heal.Unknown:
		finding.Advice = "The text shows no known cause. Send all that the test printed, with its call log."
	}
	return finding
}
