package fake

import (
	"cmp"
	"io"
	"net/http"
	"strings"

	"github.com/qagen/qagen/llm"
)

// Recorder is a transport that gives one response and opens no connection, so a
// test may use a vendor's real address.
type Recorder struct {
	// Status defaults to 200.
	Status int
	Header http.Header
	Body   string

	// Request and Sent are the last call and its body.
	Request *http.Request
	Sent    string
	Calls   int
}

// Client gives a client that sends everything to the recorder.
func (r *Recorder) Client() *http.Client { return &http.Client{Transport: r} }

// RoundTrip implements [http.RoundTripper].
func (r *Recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	sent, err := io.ReadAll(cmp.Or[io.Reader](request.Body, http.NoBody))
	if err != nil {
		return nil, err
	}
	r.Request, r.Sent = request, string(sent)
	r.Calls++
	return &http.Response{
		StatusCode: max(r.Status, http.StatusOK),
		Header:     r.Header,
		Body:       io.NopCloser(strings.NewReader(r.Body)),
	}, nil
}

// Env is a set of environment variables.
type Env map[string]string

// Get stands in for os.Getenv.
func (e Env) Get(name string) string { return e[name] }

// Request is a small valid request.
func Request(model string) llm.Request {
	return llm.Request{Model: model, Messages: []llm.Message{{Role: llm.User, Text: "Hello"}}, MaxTokens: 50}
}
