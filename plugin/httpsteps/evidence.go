package httpsteps

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cucumber/godog"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/scenario/results"
)

// skipError is a skip both to godog and to the runner.
type skipError struct{ *results.Skip }

func (s skipError) Unwrap() []error { return []error{s.Skip, godog.ErrSkip} }

func skip(reason string) error { return skipError{&results.Skip{Reason: reason}} }

func blocked(cause string) error { return &results.Failure{Cause: cause, Blocked: true} }

// fail words a failure that this exchange shows.
func (e *exchange) fail(cause, expected, got string) *results.Failure {
	return &results.Failure{Cause: cause, Expected: excerpt(e.run.redact(expected)), Got: excerpt(e.run.redact(got)), Repeat: e.curl()}
}

func (e *exchange) block(cause, expected string) error {
	failure := e.fail(cause, expected, e.shown())
	failure.Blocked = true
	return failure
}

// turnedAway is the one cause of all scenarios that credentials or a rate limit keep from their subject.
func (e *exchange) turnedAway() error {
	const expected = "an answer to the request itself"
	switch {
	case e.status == http.StatusTooManyRequests:
		return e.block("the server answered 429; lower the rate with --rate", expected)
	case len(e.badges) == 0 && len(e.operation.Security) == 0 && len(e.api.Schemes) > 0:
		return e.fail(e.operation.String()+" asks for credentials, and is described as open to all", expected, e.shown())
	case len(e.badges) == 0:
		return e.block("the server asks for credentials, and none were given; give them with --token", expected)
	case e.status == http.StatusForbidden:
		return e.block(e.operation.String()+" answered 403 to the credentials", expected)
	}
	return e.block("the server refused the credentials", expected)
}

// shown gives the status and the body, without the fields that look like secrets.
func (e *exchange) shown() string {
	body := string(e.body)
	if whole, err := jsonvalue.Parse(body); err == nil {
		body = masked(whole).String()
	}
	return strings.TrimSpace(fmt.Sprint(e.status, " ", body))
}

func masked(value jsonvalue.Value) jsonvalue.Value {
	value.Items, value.Fields = slices.Clone(value.Items), slices.Clone(value.Fields)
	for i, item := range value.Items {
		value.Items[i] = masked(item)
	}
	for i, field := range value.Fields {
		if value.Fields[i].Value = masked(field.Value); field.Value.Kind == jsonvalue.String && (apishape.IsSecret(field.Name) || passwordNames[apishape.Key(field.Name)]) {
			value.Fields[i].Value = jsonvalue.Text(hidden)
		}
	}
	return value
}

func excerpt(text string) string {
	const most = 400
	runes := []rune(strings.Join(strings.FieldsFunc(text, unicode.IsControl), " "))
	if len(runes) <= most {
		return string(runes)
	}
	return fmt.Sprintf("%s… (%d more characters)", string(runes[:most]), len(runes)-most)
}

// curl gives a command that sends the same request. Secrets come from variables.
func (e *exchange) curl() string {
	m := e.message
	arguments := []string{"curl", "-i"}
	switch {
	case m.method == http.MethodHead:
		arguments[1] = "-I"
	case m.method != http.MethodGet || m.body != nil:
		arguments = append(arguments, "-X", shellQuote(m.method))
	}
	arguments = append(arguments, shellQuote(e.run.client.urlOf(m)))
	for _, b := range e.badges {
		arguments = append(arguments, b.curlArguments())
	}
	for _, name := range slices.Sorted(maps.Keys(m.header)) {
		if name != "User-Agent" && (name != "Accept" || len(e.operation.Responses) > 0 && len(e.operation.Responses[0].Bodies) > 1) {
			arguments = append(arguments, "-H", shellQuote(name+": "+e.withoutVariables(m.header.Get(name))))
		}
	}
	switch body := e.withoutVariables(string(m.body)); {
	case strings.Contains(body, "\x00"): // No argument can hold that byte.
		format := strings.NewReplacer("%", "%%", `\`, `\\`, "\x00", `\000`).Replace(body)
		arguments = slices.Concat([]string{"printf", "--", shellQuote(format), "|"}, arguments, []string{"--data-binary", "@-"})
	case m.body != nil:
		arguments = append(arguments, "--data-raw", shellQuote(body))
	}
	return e.withoutVariables(strings.Join(arguments, " "))
}

// withoutVariables hides what "${env.NAME}" put into a request.
func (e *exchange) withoutVariables(text string) string {
	e.run.mu.Lock()
	defer e.run.mu.Unlock()
	for _, secret := range e.run.secrets {
		for _, form := range []string{secret, escape(secret), strings.Trim(jsonvalue.Quote(secret), `"`)} {
			if len(form) > 3 {
				text = strings.ReplaceAll(text, form, hidden)
			}
		}
	}
	return text
}

// shellQuote makes one word of a text, on one line.
func shellQuote(text string) string {
	if text != "" && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "" {
		return text
	}
	if utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	var quoted strings.Builder
	for _, b := range []byte(text) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			fmt.Fprintf(&quoted, `\x%02x`, b)
		} else {
			quoted.WriteByte(b)
		}
	}
	return "$'" + quoted.String() + "'"
}
