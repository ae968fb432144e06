package httpsteps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario/results"
)

// request is a call to be made.
type request struct {
	operation *parse.Operation
	// values is an object by place, as [apishape.Input] describes.
	values jsonvalue.Value
	// leftOut are the inputs that a step took out, which no override puts back.
	leftOut []apishape.Input
	// contentType chooses how the body is written, and label only what it is called.
	contentType, label string
	query              string
	raw                *string
	// linked is the rest of the query, where a link to a next page gave it.
	linked url.Values

	authorized bool
	role, flaw string
	login      bool
}

func requestOf(c *call) request {
	r := request{operation: c.operation, values: jsonvalue.ObjectOf(), contentType: c.contentType, authorized: true}
	if c.body != nil {
		r.values = r.values.With([]string{apishape.InBody}, *c.body)
	}
	return r.changed(c.set)
}

func (r request) with(name string, value jsonvalue.Value) request {
	r.values = r.values.With(apishape.InputNamed(r.operation, name), value)
	return r
}

func (r request) changed(changes jsonvalue.Value) request {
	for _, change := range changes.Fields {
		r = r.with(change.Name, change.Value)
	}
	return r
}

// exchange is a request that was sent, with its placeholders filled in, and its response.
type exchange struct {
	request
	reply
	// written is the request before its placeholders were filled in.
	written request
	run     *Steps
	api     *api
	// message lacks the credentials, which are in badges.
	message message
	badges  []badge
	// json is the body, or in GraphQL the field's value. It is null unless isJSON.
	json   jsonvalue.Value
	isJSON bool
	// errors are those of a GraphQL response.
	errors []jsonvalue.Value
}

// exchange sends a request whose placeholders are filled in.
func (s *Steps) exchange(ctx context.Context, a *api, r request) (*exchange, error) {
	if err := s.locate(ctx, a); err != nil {
		return nil, err
	}
	m, err := a.encode(r)
	if err != nil {
		return nil, blocked(s.redact(err.Error()))
	}
	if m.write = m.write && !r.login; m.write && !s.client.mayWrite {
		return nil, errReadOnly
	}
	e := &exchange{request: r, run: s, api: a, message: m}
	if e.badges, err = s.badgesOf(ctx, a, r); err != nil {
		return nil, err
	}
	m.header = m.header.Clone()
	for _, b := range e.badges {
		b.wear(&m)
	}
	if e.reply, err = s.client.send(ctx, m); err != nil {
		return nil, e.explain(ctx, err)
	}
	e.decode()
	return e, nil
}

var errReadOnly = skip("it writes to a server that is not on loopback; allow that with --allow-writes")

func (e *exchange) explain(ctx context.Context, err error) error {
	got := e.run.redact(err.Error())
	switch {
	case ctx.Err() != nil:
		return &results.Abort{Err: ctx.Err()}
	case cannotConnect(err):
		return &results.Abort{Err: e.run.client.unreachable(err)}
	case errors.Is(err, errStream):
		return skip("it is a stream")
	case e.login:
		return blocked(fmt.Sprintf("the login call %s gave no answer: %s", e.operation, got))
	case errors.Is(err, context.DeadlineExceeded):
		got = "nothing in " + e.run.config.Timeout.String()
	}
	return &results.Failure{Cause: e.operation.String() + " gave no complete answer", Expected: "a response", Got: got, Repeat: e.curl()}
}

func (e *exchange) decode() {
	var err error
	e.json, err = jsonvalue.Parse(string(e.body))
	if e.isJSON = err == nil; e.operation.IsGraphQL() {
		listed, _ := e.json.Get("errors")
		e.errors = listed.Items
		e.json, _ = e.json.Get("data", e.operation.Path)
	}
}

func (e *exchange) succeeded() bool { return e.status/100 == 2 && len(e.errors) == 0 }

// outcome is the same for two answers that turn a request down alike.
func (e *exchange) outcome() string {
	if len(e.errors) > 0 {
		message, _ := e.errors[0].Get("message")
		return message.Text
	}
	return fmt.Sprint(e.status)
}

// isTurnedAway tells whether the server answered before it looked at the request.
func (e *exchange) isTurnedAway() bool {
	code, _ := jsonvalue.ListOf(e.errors...).Get("0", "extensions", "code")
	class, _ := jsonvalue.ListOf(e.errors...).Get("0", "extensions", "classification")
	return e.status == http.StatusUnauthorized || e.status == http.StatusForbidden || e.status == http.StatusTooManyRequests ||
		accessErrors[strings.ToLower(cmp.Or(code.Text, class.Text))]
}

var accessErrors = apishape.Of("unauthenticated unauthorized forbidden rate_limited")

func (e *exchange) declares(status string) bool {
	return slices.ContainsFunc(e.operation.Responses, func(r parse.Response) bool { return r.Status == status })
}

// isDeclaredConflict tells whether the state of things, which no schema tells of, is against the request.
func (e *exchange) isDeclaredConflict() bool {
	return e.status == http.StatusConflict && e.declares("409")
}

func (e *exchange) skipConflict(what string) error {
	return skip(e.operation.String() + " answered its declared 409 to " + what)
}

// declared finds what the description says of the response's status, or nil.
func (e *exchange) declared() *parse.Response {
	status := fmt.Sprint(e.status)
	for _, wanted := range []string{status, status[:1] + "XX", "default"} {
		for i, response := range e.operation.Responses {
			if strings.EqualFold(response.Status, wanted) {
				return &e.operation.Responses[i]
			}
		}
	}
	return nil
}

// entity gives the thing that the response is about, and its schema, which may be nil.
func (e *exchange) entity() (jsonvalue.Value, *apischema.Flat) {
	path, schema := apishape.Entity(e.api.set, apishape.Answer(e.api.set, e.operation))
	if data, _ := e.json.Get("data"); schema == nil && data.Kind == jsonvalue.Object && !e.json.Has("id") {
		path = []string{"data"}
	}
	value, _ := e.json.Get(path...)
	return value, schema
}

// sentEntity gives the fields that were sent of the thing, without its files.
func (e *exchange) sentEntity() (jsonvalue.Value, *apischema.Flat) {
	path, schema := apishape.Entity(e.api.set, e.api.set.Flat(e.api.bodyOf(e.request).Schema))
	value, _ := e.values.Get(append([]string{apishape.InBody}, path...)...)
	for _, field := range value.Fields {
		if own := e.api.set.At(schema, field.Name); isFile(own) || own != nil && own.Kind() == "array" && isFile(e.api.set.At(own, "0")) {
			value = value.Without([]string{field.Name})
		}
	}
	return value, schema
}
