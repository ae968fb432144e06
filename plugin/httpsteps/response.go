package httpsteps

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

var responseSteps = handlers{
	apistep.Status: (*Scenario).checkStatus,
	apistep.NoServerError: func(s *Scenario, _ context.Context, _ arguments) error {
		if e := s.last; e.status >= http.StatusInternalServerError {
			return e.unexpected("no server error")
		} else if e.isTurnedAway() {
			return e.turnedAway()
		}
		return nil
	},
	apistep.NoConflict: func(s *Scenario, _ context.Context, _ arguments) error {
		if s.last.status == http.StatusConflict {
			return s.last.unexpected("no conflict")
		}
		return nil
	},
	apistep.HasData: func(s *Scenario, _ context.Context, _ arguments) error {
		return s.judge(s.last.succeeded() && s.last.isJSON, true, "data and no errors")
	},
	apistep.HasErrors: func(s *Scenario, _ context.Context, _ arguments) error {
		e := s.last
		return s.judge(len(e.errors) > 0 && e.json.Kind == jsonvalue.Null && e.status < http.StatusInternalServerError && !e.isTurnedAway(), false, "errors and no data")
	},
	apistep.HasNothing: func(s *Scenario, _ context.Context, _ arguments) error {
		e := s.last
		entity, _ := e.entity()
		return s.judge(e.isJSON && (len(e.errors) > 0 || isZero(entity)) && e.status < http.StatusInternalServerError && !e.isTurnedAway(), false, "errors or nothing")
	},
	apistep.Matches: func(s *Scenario, _ context.Context, _ arguments) error { return s.last.conforms() },
	apistep.Echoes: func(s *Scenario, _ context.Context, _ arguments) error {
		sent, _ := s.last.sentEntity()
		return s.last.holds(sent, "does not answer with the %s that was sent", s.last)
	},
	apistep.Has: func(s *Scenario, ctx context.Context, a arguments) error {
		wanted, err := s.wantedField(ctx, a[0], a[1])
		return cmp.Or(err, s.last.has(wanted, "answers with another %s than it should", s.last))
	},
	apistep.Shows: func(s *Scenario, _ context.Context, a arguments) error {
		i, err := s.instanceNamed(a[0].Text)
		if err != nil {
			return err
		}
		return s.last.holds(i.lastingFields(), "shows another %s than the "+i.name+" has", s.last)
	},
	apistep.Locates: (*Scenario).checkLocation,
}

func (s *Scenario) checkStatus(_ context.Context, a arguments) error {
	e, wanted := s.last, a[0].Text
	met := strings.Contains(wanted, strconv.Itoa(e.status)) || wanted == apistep.Success && e.status/100 == 2 ||
		wanted == apistep.ClientError && e.status/100 == 4 && !e.isTurnedAway()
	return s.judge(met, wanted == apistep.Success || wanted[0] == '2', wanted)
}

// judge words the verdict on the scenario's own request.
func (s *Scenario) judge(met, wantsSuccess bool, expected string) error {
	e, smoke := s.last, s.tagged(apistep.TagSmoke)
	isAction := e.operation.Method == http.MethodPost && s.api.createdBy(e.operation) == nil
	switch {
	case met:
		return nil
	case e.isTurnedAway() && (e.flaw == "" || e.status == http.StatusTooManyRequests):
		return e.turnedAway()
	case wantsSuccess && e.isDeclaredConflict() && (!smoke || isAction):
		return e.skipConflict("a valid request")
	case smoke && !e.succeeded():
		s.api.noteRefusal(e.operation.String(), e)
	}
	return e.unexpected(expected)
}

func (e *exchange) unexpected(expected string) error {
	cause := fmt.Sprintf("%s answered %d, not %s", e.operation, e.status, expected)
	switch {
	case e.status >= http.StatusInternalServerError:
		cause = fmt.Sprintf("%s answered %d", e.operation, e.status)
	case e.operation.IsGraphQL():
		cause = fmt.Sprintf("%s did not answer with %s", e.operation, expected)
	}
	return e.fail(cause, expected, e.shown())
}

// conforms checks the status, the headers, the content type and the body against the description.
func (e *exchange) conforms() error {
	if e.operation.IsGraphQL() && !e.succeeded() || len(e.operation.Responses) == 0 {
		return nil
	}
	declared := e.declared()
	if declared == nil {
		if e.status/100 != 4 && (e.status/100 != 2 || slices.ContainsFunc(e.operation.Responses, func(r parse.Response) bool { return strings.HasPrefix(r.Status, "2") })) {
			return e.fail(fmt.Sprintf("%s answered %d, which it does not declare", e.operation, e.status), "a declared status", e.shown())
		}
		e.run.noteUndeclared(e.status, e.operation.String())
		return nil
	}
	for _, header := range declared.Headers {
		if err := e.checkHeader(header); err != nil {
			return err
		}
	}
	described := slices.ContainsFunc(declared.Bodies, func(body parse.Body) bool { return body.Schema != nil })
	if !described && len(e.body) == 0 || len(declared.Bodies) == 0 || e.operation.Method == http.MethodHead || e.status == http.StatusNoContent || e.status == http.StatusNotModified {
		return nil
	}
	contentType := apishape.Essence(e.header.Get("Content-Type"))
	var offered []string
	for _, body := range declared.Bodies {
		wanted := apishape.Essence(body.MediaType)
		prefix, suffix, wild := strings.Cut(strings.Replace(wanted, "*/*", "*", 1), "*")
		if wanted == contentType || wild && strings.HasPrefix(contentType, prefix) && strings.HasSuffix(contentType, suffix) || e.operation.IsGraphQL() {
			return e.checkBody(body, contentType)
		}
		offered = append(offered, wanted)
	}
	return e.fail(fmt.Sprintf("%s answers %d with a content type that it does not declare", e.operation, e.status), strings.Join(offered, " or "), cmp.Or(contentType, "none")+", in "+e.shown())
}

func (e *exchange) checkHeader(header parse.Parameter) error {
	values := e.header.Values(header.Name)
	cause := fmt.Sprintf("%s answers %d with a wrong %s header", e.operation, e.status, header.Name)
	// HTTP itself demands a challenge with each 401.
	if len(values) == 0 && (header.Required || e.status == http.StatusUnauthorized && strings.EqualFold(header.Name, "WWW-Authenticate")) {
		return e.fail(fmt.Sprintf("%s answers %d without its %s header", e.operation, e.status, header.Name), "the header", e.shown())
	}
	schema := e.api.set.Flat(header.Schema)
	if len(values) == 0 || schema.Kind() == "object" || schema.Kind() == "array" || strings.EqualFold(header.Name, "Content-Type") {
		return nil
	}
	for _, broken := range e.api.set.CheckText(schema, jsonvalue.Text(values[0]), apischema.Response) {
		// HTTP lets a Location be relative, and has a date format of its own.
		if broken.Rule != "format" || schema.Format == "uuid" {
			return e.fail(cause, broken.Wanted, map[bool]string{true: hidden, false: values[0]}[strings.EqualFold(header.Name, "Set-Cookie")])
		}
	}
	return nil
}

var indexes = lazy.Regexp(`(^|\.)\d+\b`)

func (e *exchange) checkBody(body parse.Body, contentType string) error {
	if !apishape.IsJSON(contentType) || body.Schema == nil {
		return nil
	}
	if !e.isJSON {
		return e.fail(fmt.Sprintf("%s answers %d with a body that is not JSON", e.operation, e.status), "JSON", e.shown())
	}
	// RFC 9457 demands that both are the same.
	if stated := valueAt(e.json, []string{"status"}); contentType == "application/problem+json" && stated.Kind == jsonvalue.Number && stated.Text != strconv.Itoa(e.status) {
		return e.fail(fmt.Sprintf("%s answers %d with a problem of another status", e.operation, e.status), fmt.Sprintf(`"status" to be %d`, e.status), e.shown())
	}
	schema := e.api.set.Flat(body.Schema)
	broken := e.api.set.Check(schema, e.json, apischema.Response)
	if leaked := e.api.unlistedPassword(schema, e.json); len(broken) == 0 && leaked != "" && e.succeeded() {
		return e.fail(fmt.Sprintf("%s shows %s, which it does not declare", e.operation, jsonvalue.Quote(leaked)), "no password, in any form", e.shown())
	}
	if len(broken) == 0 {
		return nil
	}
	// The cause names the innermost named schema, so that a fault in one is one cause in all operations.
	first, owner, from := broken[0], fmt.Sprintf("the %d of %s", e.status, e.operation), 0
	for depth := range first.Path {
		if within := e.api.set.At(schema, first.Path[:depth]...); within != nil && within.Name != "" {
			owner, from = "the schema "+within.Name, depth
		}
	}
	subject, found := "the body", masked(jsonvalue.ObjectOf().With(first.Path, first.Found))
	if len(first.Path) > 0 {
		subject = jsonvalue.Quote(indexes.ReplaceAllString(jsonvalue.JoinPath(first.Path[from:]), "${1}*"))
	}
	got := valueAt(found, first.Path).String()
	if first.Found.Kind == jsonvalue.Unknown {
		got = "nothing"
	}
	if len(broken) > 1 {
		got += fmt.Sprintf(" (and %d more)", len(broken)-1)
	}
	return e.fail(e.run.redact(fmt.Sprintf("a response breaks %s: %s must be %s", owner, subject, first.Wanted)), subject+" to be "+first.Wanted, got+", in "+e.shown())
}

var passwordNames = apishape.Of("password passwd passwordhash hashedpassword passworddigest encryptedpassword")

// unlistedPassword finds a field that an open schema lets through, and no client should see.
func (a *api) unlistedPassword(schema *apischema.Flat, value jsonvalue.Value) string {
	for _, field := range value.Fields {
		own := a.set.At(schema, field.Name)
		if own == nil && len(schema.Properties) > 0 && passwordNames[apishape.Key(field.Name)] && field.Value.Text != "" {
			return field.Name
		}
		if own != nil && !field.Value.IsScalar() {
			if name := a.unlistedPassword(own, field.Value); name != "" {
				return name
			}
		}
	}
	for _, item := range value.Items {
		if name := a.unlistedPassword(a.set.Flat(schema.Items), item); name != "" {
			return name
		}
	}
	return ""
}

// checkLocation compares the header with the path that reads the thing. It does not follow it.
func (s *Scenario) checkLocation(ctx context.Context, a arguments) error {
	i, err := s.instanceNamed(a[0].Text)
	if err != nil {
		return err
	}
	read, err := s.read(ctx, i)
	if err != nil {
		return err
	}
	e := s.last
	own, _ := url.Parse(e.message.path) // Both paths were built to be sent.
	wanted, _ := url.Parse(read.message.path)
	location, err := own.Parse(e.header.Get("Location"))
	// A gateway may add or take away the base path.
	if e.header.Get("Location") == "" || err != nil || !strings.HasSuffix(location.Path, strings.TrimPrefix(wanted.Path, strings.TrimSuffix(s.api.prefix, "/"))) {
		return e.fail(fmt.Sprintf("the Location of %s does not lead to the new %s", e.operation, i.name), wanted.Path, cmp.Or(e.header.Get("Location"), "no such header"))
	}
	return nil
}
