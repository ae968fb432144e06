package trace

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/lazy"
)

// newestVersion is that of the trace format in Playwright 1.66.
const newestVersion = 10

// event is one line of a trace. Each type fills its own fields.
type event struct {
	Type   string `json:"type"`
	CallID string `json:"callId"`
	// StepID joins a call to the runner's step before version 10, which gives both one ID.
	StepID    string  `json:"stepId"`
	Class     string  `json:"class"`
	Method    string  `json:"method"`
	Title     string  `json:"title"`
	StartTime millis  `json:"startTime"`
	EndTime   millis  `json:"endTime"`
	Time      millis  `json:"time"`
	Params    params  `json:"params"`
	Stack     []Frame `json:"stack"`
	Error     *thrown `json:"error"`
	Message   string  `json:"message"`

	MessageType string `json:"messageType"`
	Text        string `json:"text"`
	Location    struct {
		URL string `json:"url"`
	} `json:"location"`

	Version         int             `json:"version"`
	TestIDAttribute string          `json:"testIdAttributeName"`
	Snapshot        json.RawMessage `json:"snapshot"`
}

type millis float64

func (m millis) duration() time.Duration {
	const year = 365 * 24 * 3600 * 1000
	return time.Duration(float64(min(max(m, 0), year)) * float64(time.Millisecond))
}

type params struct {
	Selector     string `json:"selector"`
	URL          string `json:"url"`
	Value        string `json:"value"`
	Text         string `json:"text"`
	Timeout      millis `json:"timeout"`
	Expression   string `json:"expression"`
	IsNot        bool   `json:"isNot"`
	ExpectedText []struct {
		String      string `json:"string"`
		RegexSource string `json:"regexSource"`
	} `json:"expectedText"`
	ExpectedNumber *float64 `json:"expectedNumber"`
	Error          *thrown  `json:"error"`
}

// thrown is an error, which some events wrap in another.
type thrown struct {
	Message string  `json:"message"`
	Error   *thrown `json:"error"`
}

func (t *thrown) text() string {
	switch {
	case t == nil:
		return ""
	case t.Message == "" && t.Error != nil:
		return t.Error.text()
	}
	return cmp.Or(plain(t.Message), "an error without a message")
}

var colour = lazy.Regexp(`\x1b\[[0-9;]*[A-Za-z]`)

func plain(message string) string { return strings.TrimSpace(colour.ReplaceAllString(message, "")) }

func (p params) assertion() *Assertion {
	assertion := &Assertion{Matcher: p.Expression, Not: p.IsNot}
	for _, text := range p.ExpectedText {
		assertion.Expected = append(assertion.Expected, cmp.Or(text.String, text.RegexSource))
	}
	if p.ExpectedNumber != nil {
		assertion.Expected = append(assertion.Expected, strconv.FormatFloat(*p.ExpectedNumber, 'f', -1, 64))
	}
	return assertion
}

// assertionOfTitle reads the title of a runner's step: `Expect "not toBe"`.
func assertionOfTitle(title string) *Assertion {
	name := strings.TrimPrefix(strings.Trim(strings.TrimPrefix(title, "Expect "), `"`), "soft ")
	matcher, not := strings.CutPrefix(name, "not ")
	return &Assertion{Matcher: matcher, Not: not}
}

// exchange is an entry of the network log, in the manner of HAR.
type exchange struct {
	Duration millis `json:"time"`
	Start    millis `json:"_monotonicTime"`
	Type     string `json:"_resourceType"`
	Request  struct {
		Method string `json:"method"`
		URL    string `json:"url"`
	} `json:"request"`
	Response struct {
		Status  int    `json:"status"`
		Failure string `json:"_failureText"`
		Content struct {
			MimeType string `json:"mimeType"`
			resource
		} `json:"content"`
	} `json:"response"`
}

// resource names a file of the archive, as version 9 and those before it do.
type resource struct {
	File      string `json:"_file"`
	OlderFile string `json:"_sha1"`
}

func (r resource) name() string { return cmp.Or(r.File, "resources/"+r.OlderFile) }

func (e exchange) request() Request {
	failure := e.Response.Failure
	abandoned := failure == "" || failure == "net::ERR_ABORTED" || failure == "NS_BINDING_ABORTED" || strings.Contains(failure, "cancelled")
	request := Request{
		Method: e.Request.Method, URL: e.Request.URL, Type: e.Type, Status: max(e.Response.Status, 0), Failure: failure,
		Pending: e.Response.Status <= 0 && abandoned, Start: e.Start.duration(), Duration: e.Duration.duration(),
	}
	if abandoned && !request.Pending {
		request.Failure = "" // The page had its answer, and did not want the body.
	}
	return request
}
