// Package trace reads the trace.zip of Playwright Test and of pytest-playwright: the calls, the page
// at each, the requests and the console. Whatever a trace holds is data.
package trace

import (
	"slices"
	"time"
)

// Trace is one test's trace. All times count from the same moment. It is not safe for concurrent use.
type Trace struct {
	// Calls are in the order of their starts. They include Playwright Test's assertions on plain values.
	Calls    []*Call
	Requests []Request
	// Console has the console's messages and the pages' uncaught errors, in order.
	Console []Message
	// Errors are those that ended the test. Only Playwright Test writes them.
	Errors []string
	// Damage names what could not be read. Everything else is still there.
	Damage []string

	testIDAttribute string
	// frames has the snapshots of each frame, in order.
	frames map[string][]*snapshot
	// sheets has the text of the style sheets, by URL.
	sheets map[string]string
}

// Call is one call of Playwright's API.
type Call struct {
	// Method is the protocol's: "click", "fill", "goto", "expect", "waitForSelector", "textContent".
	Method string
	// Selector is Playwright's selector text, or "".
	Selector string
	// URL is where a goto or an API request went, as the test wrote it.
	URL string
	// Typed is the text of a fill or a type. It may be a password.
	Typed string
	// Assertion is nil unless Method is "expect".
	Assertion *Assertion
	// Timeout is 0 where the trace names none, as Playwright Test's does for most actions.
	Timeout time.Duration
	// Stack has the innermost frame first. Python gives no columns.
	Stack []Frame
	// End is when the runner gave up, or the trace's last time, for a call that is Unfinished.
	Start, End time.Duration
	// Unfinished is true where the browser never answered, as when the test's own time ran out.
	Unfinished bool
	// Log is the call log, such as "waiting for locator('#save')".
	Log []string
	// Error is the fullest message, without colours, or "".
	Error string

	snapshots []*snapshot
	// inBrowser is false for a step that only the test runner knows.
	inBrowser bool
	// stepped is true once the runner's step has been joined to the browser's call.
	stepped bool
}

// Assertion is what an expect call checks.
type Assertion struct {
	// Matcher is the protocol's: "to.have.text", "to.be.visible", "to.have.count". For an assertion
	// on a plain value, it is the runner's: "toBe".
	Matcher string
	Not     bool
	// Expected are the texts, the sources of regular expressions, or the number.
	Expected []string
}

// Frame is a place in the test's source.
type Frame struct {
	// File is absolute, as the runner saw it.
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	Function string `json:"function"`
}

// Request is one request of a page, or of the test itself.
type Request struct {
	Method, URL string
	// Type is "document", "fetch", "xhr", "script", "image" and so on.
	Type string
	// Status is 0 where no response came.
	Status int
	// Failure is the browser's reason, such as "net::ERR_CONNECTION_REFUSED".
	Failure string
	// Pending is true where there was neither a response nor a fault: the page or the test left it behind.
	Pending         bool
	Start, Duration time.Duration
}

// Failed tells whether the request broke, or got a status of 400 or more.
func (r Request) Failed() bool { return r.Status >= 400 || r.Failure != "" && !r.Pending }

// Message is one of the console, or an uncaught error.
type Message struct {
	// Level is "error", "warning", "log" and so on, or [Uncaught].
	Level, Text string
	// URL is that of the script or the resource.
	URL  string
	Time time.Duration
}

// Uncaught is the level of an error that a page's script threw.
const Uncaught = "pageerror"

// Failed gives the call that failed the test, or nil where none did, as for a plain assert in Python.
// It passes over errors that the test caught and went on from.
func (t *Trace) Failed() *Call {
	for _, message := range t.Errors {
		for _, call := range slices.Backward(t.Calls) {
			if call.Error == message {
				return call
			}
		}
	}
	for _, call := range slices.Backward(t.Calls) {
		switch {
		case slices.Contains(teardown, call.Method):
		case call.Error != "" || call.Unfinished:
			return call
		case call.inBrowser:
			return nil
		}
	}
	return nil
}

var teardown = []string{"close", "screenshot", "ariaSnapshot", "snapshotForAI", "dispose", "tracingGroupEnd"}
