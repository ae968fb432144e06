package httpsteps_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/plugin/httpsteps"
)

// received sends one request, and gives it as it arrived.
func received(t *testing.T, description, steps string, credentials ...httpsteps.Credential) *http.Request {
	t.Helper()
	var last *http.Request
	run, _ := generate(t, "openapi: 3.0.3\ninfo: {title: T, version: '1'}\n"+description, coverage.Quick).only(steps+"\nThen the status is 200").
		run(t, httpsteps.Config{Credentials: credentials, Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { last = r })})
	assert.True(t, run.Clean(), report(t, run))
	return last
}

// The expected texts follow the table of styles in the OpenAPI 3.1.1 specification.
func TestParametersAreWrittenInTheirStyle(t *testing.T) {
	const list, object = `["a b", "c,d"]`, `{"x": 1, "y": 2}`
	for _, c := range []struct{ in, style, explode, value, want string }{
		{"path", "simple", "false", list, "/p/a%20b,c%2Cd"},
		{"path", "simple", "true", object, "/p/x=1,y=2"},
		{"path", "label", "false", object, "/p/.x,1,y,2"},
		{"path", "label", "true", list, "/p/.a%20b.c%2Cd"},
		{"path", "matrix", "false", list, "/p/;v=a%20b,c%2Cd"},
		{"path", "matrix", "true", object, "/p/;x=1;y=2"},
		{"query", "form", "true", list, "/p?v=a%20b&v=c%2Cd"},
		{"query", "form", "true", object, "/p?x=1&y=2"},
		{"query", "form", "false", object, "/p?v=x,1,y,2"},
		{"query", "spaceDelimited", "false", `[1, 2]`, "/p?v=1%202"},
		{"query", "pipeDelimited", "false", `[1, 2]`, "/p?v=1%7C2"},
		{"query", "deepObject", "true", object, "/p?v%5Bx%5D=1&v%5By%5D=2"},
		{"query", "form", "true", `"a&b=c#$${d}"`, "/p?v=a%26b%3Dc%23%24%7Bd%7D"},
	} {
		route := map[string]string{"path": "/p/{v}", "query": "/p"}[c.in]
		description := fmt.Sprintf("paths: {'%s': {get: {responses: {'200': {description: OK}}, parameters: [{name: v, in: %s, style: %s, explode: %s, schema: {}}]}}}", route, c.in, c.style, c.explode)
		request := received(t, description, fmt.Sprintf("Given a request to \"GET %s\"\nWhen I send it with \"v\" set to %s", route, c.value))
		assert.Equal(t, c.want, request.RequestURI, c)
	}
}

func TestCredentialsAreSentByTheirScheme(t *testing.T) {
	const description = `
paths: {/p: {get: {security: %s, responses: {'200': {description: OK}}}}}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}
    basic: {type: http, scheme: basic}
    header: {type: apiKey, in: header, name: X-Key}
    query: {type: apiKey, in: query, name: key}
    cookie: {type: apiKey, in: cookie, name: sid}
`
	credentials := []httpsteps.Credential{{Secret: "any"}, {Scheme: "basic", Secret: "ada:pw"}, {Scheme: "query", Secret: "a&b"}, {Role: "admin", Secret: "root"}}
	for _, c := range []struct{ security, given, want string }{
		{"[{bearer: []}]", "I am authorized", "/p|Bearer any||"},
		{"[{bearer: []}]", `I am authorized as "admin"`, "/p|Bearer root||"},
		{"[{basic: []}]", "I am authorized", "/p|Basic YWRhOnB3||"},
		{"[{header: [], query: []}]", "I am authorized", "/p?key=a%26b||any|"},
		{"[{basic: []}, {cookie: []}]", `I am authorized as "admin"`, "/p|||sid=root"},
		{"[]", "I am authorized", "/p|||"},
	} {
		r := received(t, fmt.Sprintf(description, c.security), "Given "+c.given+"\nAnd a request to \"GET /p\"\nWhen I send it", credentials...)
		assert.Equal(t, c.want, r.RequestURI+"|"+r.Header.Get("Authorization")+"|"+r.Header.Get("X-Key")+"|"+r.Header.Get("Cookie"), c)
	}
}
