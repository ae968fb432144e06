package suiterun

import (
	"bytes"
	"encoding/json"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/scenario/results"
)

// eventMark stands before each event on a runner's standard output. The scripts in static
// write them, and declare the same fields.
const eventMark = "@@qagen-event "

// longestLine bounds the memory that a test's output can take.
const longestLine = 8 << 20

type eventType string

const (
	// listed comes for each test, and each repeat of it, before the first starts.
	listed  eventType = "listed"
	started eventType = "started"
	// alive comes each second from a Playwright worker that is not stuck.
	alive eventType = "alive"
	ended eventType = "ended"
	// interrupted is a test that was stopped with no verdict. Its error, if any, tells where.
	interrupted eventType = "interrupted"
	// broken is an error outside any test.
	broken eventType = "broken"
	warned eventType = "warned"
)

type event struct {
	Type   eventType `json:"type"`
	Test   testCase  `json:"test"`
	Worker int       `json:"worker"`
	// TimeoutMs is 0 where the test has none.
	TimeoutMs float64 `json:"timeoutMs"`
	// LimitMs is a time-out that the runner may not be able to enforce, and 0 for the default.
	LimitMs    float64 `json:"limitMs"`
	DurationMs float64 `json:"durationMs"`
	// Status is Passed, Failed, Blocked or Skipped.
	Status results.Status `json:"status"`
	Reason string         `json:"reason"`
	// Retried is true for a failure after which the runner tries again.
	Retried     bool         `json:"retried"`
	Errors      []testError  `json:"errors"`
	Steps       []testStep   `json:"steps"`
	Attachments []attachment `json:"attachments"`
}

type testCase struct {
	// File is absolute.
	File  string   `json:"file"`
	Name  string   `json:"name"`
	Line  int      `json:"line"`
	Group string   `json:"group"`
	Tags  []string `json:"tags"`
}

type testKey struct{ file, name string }

func (t testCase) key() testKey { return testKey{t.File, t.Name} }

type testError struct {
	Message string `json:"message"`
	// Stack has absolute paths, the innermost first.
	Stack []results.Frame `json:"stack"`
}

type testStep struct {
	Title      string  `json:"title"`
	Line       int     `json:"line"`
	Failed     bool    `json:"failed"`
	DurationMs float64 `json:"durationMs"`
}

type attachment struct {
	Kind results.ArtifactKind `json:"kind"`
	Name string               `json:"name"`
	Path string               `json:"path"`
}

func milliseconds(count float64) time.Duration {
	return time.Duration(count * float64(time.Millisecond))
}

// lineWriter calls a function with each line that is written to it.
type lineWriter struct {
	each    func(line string)
	pending []byte
}

func (w *lineWriter) Write(chunk []byte) (int, error) {
	for piece := range bytes.Lines(chunk) {
		if w.pending = append(w.pending, piece...); piece[len(piece)-1] == '\n' || len(w.pending) > longestLine {
			w.flush()
		}
	}
	return len(chunk), nil
}

func (w *lineWriter) flush() {
	if len(w.pending) > 0 {
		w.each(strings.TrimRight(string(w.pending), "\r\n"))
		w.pending = w.pending[:0]
	}
}

// splitEvent takes an event off the end of a line. What does not decode stays text.
func splitEvent(line string) (text string, found event) {
	text, encoded, marked := strings.Cut(line, eventMark)
	if marked && json.Unmarshal([]byte(encoded), &found) != nil {
		return line, event{}
	}
	return text, found
}

var colourCode = lazy.Regexp(`\x1b\[[0-9;?]*[A-Za-z]`)

func withoutColour(text string) string { return colourCode.ReplaceAllString(text, "") }
