package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/trace"
	"github.com/qagen/qagen/internal/lazy"
)

// UsualRequest tells whether a request failed in the same way when the test last passed.
func (r *Record) UsualRequest(test string, request trace.Request) bool {
	return r.usual(test, requestNoise(request, nil))
}

// UsualMessage tells whether the console had the same error when the test last passed.
func (r *Record) UsualMessage(test string, message trace.Message) bool {
	return r.usual(test, messageNoise(message, nil))
}

// usual lets any text stand where the record has masked one.
func (r *Record) usual(test, noise string) bool {
	return slices.ContainsFunc(r.Noise[test], func(line string) bool {
		parts := typedMark.Split(line, -1)
		for i, part := range parts {
			parts[i] = regexp.QuoteMeta(part)
		}
		matches, _ := regexp.MatchString("^"+strings.Join(parts, ".*")+"$", noise) // A bad line matches nothing.
		return matches
	})
}

var (
	typedMark = lazy.Regexp(`\{typed [#\d]+\}|…$`)
	address   = lazy.Regexp(`\b[a-z]+://[^\s'")]+`)
)

func noiseOf(t *trace.Trace) []string {
	var lines, typed []string
	for _, call := range t.Calls {
		typed = append(typed, call.Typed)
	}
	for _, request := range t.Requests {
		if request.Failed() {
			lines = append(lines, requestNoise(request, typed))
		}
	}
	for _, message := range t.Console {
		if message.Level == "error" || message.Level == trace.Uncaught {
			lines = append(lines, messageNoise(message, typed))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func requestNoise(request trace.Request, typed []string) string {
	outcome := request.Failure
	if request.Status != 0 {
		outcome = strconv.Itoa(request.Status)
	}
	return request.Method + " " + (&dom.Page{Typed: typed}).Mask(pathOf(request.URL)) + " " + outcome
}

func messageNoise(message trace.Message, typed []string) string {
	const longest = 160
	text, _, _ := strings.Cut(message.Text, "\n")
	if strings.HasPrefix(text, "Failed to load resource") {
		text = message.URL + " " + text
	}
	text = (&dom.Page{Typed: typed}).Mask(address.ReplaceAllStringFunc(text, pathOf))
	return message.Level + ": " + dom.Clip(withoutNumbers(text), longest)
}
