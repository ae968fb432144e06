package suiterun

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/ospath"
	"github.com/qagen/qagen/scenario/results"
)

const (
	longestCause  = 200
	longestValue  = 500
	longestDetail = 64 << 10
)

// These read the messages of Playwright, in both languages, and of pytest.
var (
	testTimeout = lazy.Regexp(`^Test timeout of \d+ms exceeded`)
	timedOut    = lazy.Regexp(`^(\w+\.\w+): (?:Test timeout of|Timeout) \d+ms exceeded`)
	errorClass  = lazy.Regexp(`^(?:[\w.]+\.)?(?:Error|TimeoutError|AssertionError|Failed): `)
	locatorLine = lazy.Regexp(`(?m)^(?:Locator: +|\s*- waiting for )((?:locator|get_?[bB]y_?\w+|frame_?[lL]ocator)\(.*?\))(?: to be \w+)?\s*$`)
	expectedOf  = lazy.Regexp(`(?m)^Expected(?: (?:string|pattern|substring|value|length))?: +(.*)`)
	receivedOf  = lazy.Regexp(`(?m)^(?:Received(?: (?:string|value|length|array))?|Actual value): +(.*)|^Error: (element\(s\) not found)`)
	// pythonExpectation is as in "Locator expected to have text 'Paid'".
	pythonExpectation = lazy.Regexp(`^(?:Locator|Page \w+|Response \w+) expected (.*)`)
	pythonComparison  = lazy.Regexp(`(?m)^(?:AssertionError: )?assert (.+?) == (.+)$`)
	// bareAssertion says nothing of what was checked, or only values that can vary.
	bareAssertion = lazy.Regexp(`^(?:expect\(received\)|assert |AssertionError$)`)
	origin        = lazy.Regexp(`https?://[^/\s"']+`)
	strictCount   = lazy.Regexp(`resolved to \d+ elements:?`)
	absentBrowser = lazy.Regexp(`Executable doesn't exist at \S*?(chromium|firefox|webkit)[^/]*/`)
	// Node reports a read-only folder in which it cannot make another as missing.
	refusedWrite  = lazy.Regexp(`EROFS|Read-only file system|ENOENT.*mkdir`)
	absentPackage = lazy.Regexp(`Cannot find (?:module|package) '(@playwright/test|playwright)(?:/test)?'`)
	absentPlugin  = lazy.Regexp(`fixture '(?:page|browser|context)' not found|No module named 'playwright'`)
)

// failureOf reads a runner's errors. The event's Reason, if it has one, is the cause.
func (s *session) failureOf(e event) *results.Failure {
	var messages []string
	for _, err := range e.Errors {
		messages = append(messages, s.recording.Hide(strings.TrimSpace(withoutColour(err.Message))))
	}
	failure := &results.Failure{Cause: "the test failed with no message", Blocked: e.Status == results.Blocked, Detail: cut(strings.Join(messages, "\n\n"), longestDetail)}
	if len(messages) == 0 {
		return failure
	}
	// After a time-out, a later error tells what the test was waiting for.
	main := max(0, slices.IndexFunc(messages, func(message string) bool { return !testTimeout.MatchString(message) }))
	for _, frame := range e.Errors[main].Stack {
		if ospath.Holds(s.project, frame.File) && !strings.Contains(frame.File, "/node_modules/") && !strings.Contains(frame.File, "/site-packages/") {
			frame.File = s.relative(frame.File)
			failure.Stack = append(failure.Stack, frame)
		}
	}
	failure.Stack = slices.Compact(failure.Stack)
	failure.Expected, failure.Got = valuesOf(messages[main])
	failure.Cause = cut(strings.ReplaceAll(cmp.Or(s.recording.Hide(e.Reason), causeOf(messages[main], s.sourceAt(failure.Stack)), failure.Cause), s.dir+"/", ""), longestCause)
	s.nameWhatIsMissing(failure)
	if s.box.Isolated() && refusedWrite.MatchString(failure.Detail) {
		s.warn("a test could not write a file; only " + s.options.Dir + " is writable, and --writable adds a folder")
	}
	return failure
}

// ReadFailure reads one error of Playwright or pytest, from its first line on.
func ReadFailure(message string) results.Failure {
	message = strings.TrimSpace(withoutColour(message))
	failure := results.Failure{Cause: cut(causeOf(message, ""), longestCause), Detail: cut(message, longestDetail)}
	failure.Expected, failure.Got = valuesOf(message)
	return failure
}

// causeOf leaves out what differs from run to run: the server's port, and what was received.
// The source is the line that failed, and may be empty.
func causeOf(message, source string) string {
	cause := errorClass.ReplaceAllString(firstLine(message), "")
	target := submatch(locatorLine, message)
	switch action := submatch(timedOut, cause); {
	case action != "" && target != "":
		cause = action + " timed out waiting for " + target
	case action != "":
		cause = action + " timed out"
	case target != "" && !strings.Contains(cause, target):
		cause += ": " + target
	case bareAssertion.MatchString(cause):
		cause = cmp.Or(source, cause)
	}
	return strictCount.ReplaceAllString(origin.ReplaceAllString(cause, ""), "matches several elements")
}

func (s *session) sourceAt(stack []results.Frame) string {
	if len(stack) == 0 {
		return ""
	}
	frame := stack[0]
	content, err := readInside(filepath.Join(s.dir, frame.File), s.project)
	if lines := strings.Split(string(content), "\n"); err == nil && 0 < frame.Line && frame.Line <= len(lines) {
		return s.recording.Hide(strings.TrimSuffix(strings.TrimSpace(lines[frame.Line-1]), ";"))
	}
	return ""
}

func valuesOf(message string) (expected, got string) {
	expected = cmp.Or(submatch(expectedOf, message), submatch(pythonExpectation, errorClass.ReplaceAllString(firstLine(message), "")))
	got = submatch(receivedOf, message)
	if sides := pythonComparison.FindStringSubmatch(message); sides != nil && expected == "" {
		got, expected = sides[1], sides[2]
	}
	return cut(strings.TrimSpace(expected), longestValue), cut(strings.TrimSpace(got), longestValue)
}

// nameWhatIsMissing replaces the cause of a test that lacked a program or a server with how to supply it.
func (s *session) nameWhatIsMissing(failure *results.Failure) {
	browser := submatch(absentBrowser, failure.Detail)
	switch {
	case browser == "chromium" && s.noChromium != nil:
		failure.Cause = s.noChromium.Error()
		s.lacksChromium.Store(true)
	case browser != "":
		failure.Cause = "Playwright's " + browser + " was not found; install it with 'npx playwright install " + browser + "', or choose another --playwright-project"
	case strings.Contains(failure.Detail, "because executable doesn't exist at"):
		failure.Cause = "the suite's own executablePath is missing, or the sandbox hides it; name a browser with --chromium"
		if s.noChromium != nil {
			failure.Cause = s.noChromium.Error()
			s.lacksChromium.Store(true)
		}
	case absentPackage.MatchString(failure.Detail):
		name := submatch(absentPackage, failure.Detail)
		failure.Cause = "the tests cannot import " + name + "; install it in their project with 'npm install --save-dev " + name + "'"
	case absentPlugin.MatchString(failure.Detail):
		failure.Cause = "pytest-playwright was not found; install it with 'pip install pytest-playwright'"
	case s.options.BaseURL == "" && strings.Contains(failure.Detail, "Cannot navigate to invalid URL"):
		failure.Cause = "the suite has no base URL; name the server with --base-url"
	default:
		return
	}
	failure.Blocked = true
}

// submatch gives the first group that matched.
func submatch(pattern *lazy.Pattern, text string) string {
	if found := pattern.FindStringSubmatch(text); found != nil {
		return cmp.Or(found[1:]...)
	}
	return ""
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return strings.TrimSpace(line)
}

func cut(text string, length int) string {
	if len(text) <= length {
		return text
	}
	return strings.ToValidUTF8(text[:length], "") + "..."
}
