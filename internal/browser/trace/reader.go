package trace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/words"
)

// reader gathers the files of an archive into a trace.
type reader struct {
	trace *Trace
	// budget is how many more bytes may be unpacked.
	budget int
	calls  map[string]*Call
	// sheets has the archive's file for each style sheet's URL.
	sheets map[string]string
	last   time.Duration
}

func newReader() *reader {
	return &reader{
		trace:  &Trace{frames: map[string][]*snapshot{}, sheets: map[string]string{}},
		budget: maxUnpack, calls: map[string]*Call{}, sheets: map[string]string{},
	}
}

func (r *reader) damage(format string, arguments ...any) {
	r.trace.noteDamage(fmt.Sprintf(format, arguments...))
}

func (t *Trace) noteDamage(text string) {
	const most = 20
	switch {
	case slices.Contains(t.Damage, text):
	case len(t.Damage) < most:
		t.Damage = append(t.Damage, text)
	case len(t.Damage) == most:
		t.Damage = append(t.Damage, "there is more damage")
	}
}

func (r *reader) readAll(entries []entry) {
	// The browser's events come first, so that the runner's steps find their calls.
	turn := func(e entry) int {
		if e.name == "test.trace" {
			return 1
		}
		return slices.Index([]string{".trace", "", ".stacks", ".network"}, path.Ext(e.name))
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(turn(a), turn(b)) })
	byName, hasEvents := map[string]entry{}, false
	for _, e := range entries {
		switch extension := path.Ext(e.name); {
		case strings.Contains(e.name, "/"):
			byName[e.name] = e
		case extension == ".stacks":
			r.readStacks(e)
		case extension == ".trace" || extension == ".network":
			hasEvents = hasEvents || extension == ".trace"
			r.readEvents(e)
		}
	}
	if !hasEvents && len(r.trace.Damage) == 0 {
		r.damage("the archive holds no .trace file")
	}
	for _, request := range r.trace.Requests {
		if e, found := byName[r.sheets[request.URL]]; found && r.trace.sheets[request.URL] == "" {
			r.trace.sheets[request.URL] = string(r.content(e, maxSheet))
		}
	}
}

func (r *reader) readEvents(e entry) {
	torn, first, number := 0, 0, 0
	for line := range bytes.Lines(r.content(e, maxUnpack)) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var next event
		if !decode(line, &next) || !r.take(next) {
			torn, first = torn+1, cmp.Or(first, number)
		}
	}
	if torn > 0 {
		r.damage("%q has %s that cannot be read, from line %d", e.name, words.Count(torn, "line"), first)
	}
}

// decode lets a field of another type pass, since calls give one name to different things.
func decode[T any](data []byte, value *T) bool {
	err := json.Unmarshal(data, value)
	var mismatch *json.UnmarshalTypeError
	return err == nil || errors.As(err, &mismatch) && mismatch.Field != ""
}

func (r *reader) take(e event) bool {
	t, call := r.trace, r.calls[e.CallID]
	r.last = max(r.last, e.StartTime.duration(), e.EndTime.duration(), e.Time.duration())
	switch {
	case e.Type == "context-options":
		t.testIDAttribute = cmp.Or(e.TestIDAttribute, t.testIDAttribute)
		if e.Version > newestVersion {
			r.damage("its format has version %d, and qagen knows those up to %d: some of it may be missed", e.Version, newestVersion)
		}
	case e.Type == "before":
		r.begin(e)
	case e.Type == "after" && call != nil:
		// The runner's step ends after the browser's call, and has the fuller message.
		if call.Error = cmp.Or(e.Error.text(), call.Error); call.End == 0 {
			call.End, call.Unfinished = e.EndTime.duration(), call.stepped
		}
	case e.Type == "log" && call != nil:
		call.Log = append(call.Log, plain(e.Message))
	case e.Type == "error":
		t.Errors = append(t.Errors, plain(e.Message))
	case e.Type == "console":
		t.Console = append(t.Console, Message{e.MessageType, e.Text, e.Location.URL, e.Time.duration()})
	case e.Type == "event" && e.Method == "pageError":
		t.Console = append(t.Console, Message{Level: Uncaught, Text: e.Params.Error.text(), Time: e.Time.duration()})
	case e.Type == "frame-snapshot":
		return r.takeSnapshot(e.Snapshot)
	case e.Type == "resource-snapshot":
		return r.takeExchange(e.Snapshot)
	}
	return true
}

func (r *reader) begin(e event) {
	call := r.calls[e.CallID]
	if e.Class == "Test" {
		if call != nil {
			call.stepped = true
			call.Stack = append(call.Stack[:0], e.Stack...)
			return
		}
		if e.Method != "expect" && e.Method != "pw:api" || len(e.Stack) == 0 {
			return
		}
	}
	call = &Call{
		Method: e.Method, Selector: e.Params.Selector, URL: e.Params.URL, Timeout: e.Params.Timeout.duration(),
		Stack: e.Stack, Start: e.StartTime.duration(), Unfinished: true, inBrowser: e.Class != "Test",
	}
	switch {
	case e.Method == "expect" && call.inBrowser:
		call.Assertion = e.Params.assertion()
	case e.Method == "expect":
		call.Assertion = assertionOfTitle(e.Title)
	case e.Method == "fill" || e.Method == "type" || e.Method == "keyboardType" || e.Method == "keyboardInsertText":
		call.Typed = cmp.Or(e.Params.Value, e.Params.Text)
	}
	r.calls[e.CallID], r.calls[cmp.Or(e.StepID, e.CallID)] = call, call
	r.trace.Calls = append(r.trace.Calls, call)
}

func (r *reader) takeExchange(data []byte) bool {
	var e exchange
	if !decode(data, &e) {
		return false
	}
	r.trace.Requests = append(r.trace.Requests, e.request())
	if content := e.Response.Content; strings.HasPrefix(content.MimeType, "text/css") && content.resource != (resource{}) {
		r.sheets[e.Request.URL] = content.name()
	}
	return true
}

// readStacks reads {"files": [name], "stacks": [[call, [[file, line, column, function]]]]}.
func (r *reader) readStacks(e entry) {
	var table struct {
		Files  []string             `json:"files"`
		Stacks [][2]json.RawMessage `json:"stacks"`
	}
	if data := r.content(e, maxUnpack); len(data) > 0 && !decode(data, &table) {
		r.damage("%q cannot be read", e.name)
	}
	for _, stack := range table.Stacks {
		id := strings.Trim(string(stack[0]), `"`)
		call := cmp.Or(r.calls[id], r.calls["call@"+id])
		var frames [][4]json.RawMessage
		if call == nil || len(call.Stack) > 0 || !decode(stack[1], &frames) {
			continue
		}
		for _, fields := range frames {
			var frame Frame
			var file int
			if decode(fields[0], &file) && file >= 0 && file < len(table.Files) && decode(fields[1], &frame.Line) {
				frame.File = table.Files[file]
				decode(fields[2], &frame.Column)
				decode(fields[3], &frame.Function)
				call.Stack = append(call.Stack, frame)
			}
		}
	}
}

func (r *reader) finish() *Trace {
	t := r.trace
	for _, call := range t.Calls {
		if call.End == 0 {
			call.End = r.last
		}
	}
	for i, request := range t.Requests {
		if request.Pending && request.Duration == 0 {
			t.Requests[i].Duration = max(r.last-request.Start, 0)
		}
	}
	slices.SortStableFunc(t.Calls, func(a, b *Call) int { return cmp.Compare(a.Start, b.Start) })
	slices.SortStableFunc(t.Requests, func(a, b Request) int { return cmp.Compare(a.Start, b.Start) })
	slices.SortStableFunc(t.Console, func(a, b Message) int { return cmp.Compare(a.Time, b.Time) })
	return t
}
