package openapi

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

var statusKey = lazy.Regexp(`^(?:[1-5](?:\d\d|XX)|DEFAULT)$`)

func (r *reader) responses(route route) []parse.Response {
	var responses []parse.Response
	all := r.object(route.operation, "responses")
	for _, f := range all.entries() {
		status := strings.ToUpper(strings.TrimSpace(f.key))
		if !statusKey.MatchString(status) {
			if !isExtension(f.key) {
				r.findings.Warn(all.positionOf(f), "invalid-response", fmt.Sprintf("%.60q is no status, and that response was left out", f.key), `use a code, a class such as "4XX", or "default"`)
			}
			continue
		}
		n := r.asObject(f.value, "a response")
		response := parse.Response{
			Status:      strings.Replace(status, "DEFAULT", "default", 1),
			Description: cmp.Or(f.value.get("description").scalar(), n.get("description").scalar(), f.value.scalar()),
			Headers:     r.headers(n), Bodies: r.bodies(n), Links: r.links(n),
		}
		if r.version == version20 && n.get("schema") != nil {
			response.Bodies = r.swaggerResponse(route, n)
		} else if schema := r.bareSchema(f.value, n); schema != nil {
			response.Bodies = []parse.Body{{MediaType: jsonMedia, Schema: schema}}
		}
		responses = append(responses, response)
	}
	return responses
}

func (r *reader) swaggerResponse(route route, n *node) []parse.Body {
	bodies := inEach(parse.Body{Schema: r.schema(n.get("schema"))}, mediaTypes(r.texts(r.inherited(route, "produces"), "produces")))
	for i, body := range bodies {
		if example := n.get("examples").get(body.MediaType); !example.absent() {
			bodies[i].Examples = []parse.Value{example.value()}
		}
	}
	return bodies
}

func (r *reader) headers(response *node) []parse.Parameter {
	var headers []parse.Parameter
	for _, f := range r.object(response, "headers").entries() {
		if n := r.asObject(f.value, "a header"); n != nil && !strings.EqualFold(f.key, "Content-Type") {
			headers = append(headers, r.parameter(declared{f.key, "header", n}))
		}
	}
	return headers
}

// linkTargets give an operation's method and path.
type linkTargets struct {
	byID   map[string]string
	byNode map[*node]string
}

func (t linkTargets) add(route route) {
	if id := route.operation.get("operationId").scalar(); id != "" && t.byID[id] == "" {
		t.byID[id] = route.String()
	}
	if route.operation != nil {
		t.byNode[route.operation] = route.String()
	}
}

func (r *reader) links(response *node) []parse.Link {
	var links []parse.Link
	for _, f := range cmp.Or(r.object(response, "links"), r.object(response, "x-links")).entries() {
		link := r.asObject(f.value, "a link")
		if link == nil {
			continue
		}
		operation := r.linkTargets.byID[link.get("operationId").scalar()]
		if ref := link.get("operationRef"); operation == "" && ref.is(text) && !isRemote(ref.text) {
			target, _ := r.target(ref, 0) // The warning below covers a failure.
			operation = r.linkTargets.byNode[r.follow(target)]
		}
		if operation == "" {
			r.warn(link, "broken-link", fmt.Sprintf("the link %.60q names no operation of this description, and was left out", f.key), "")
			continue
		}
		for _, parameter := range r.object(link, "parameters").entries() {
			name := parameter.key
			if in, rest, qualified := strings.Cut(name, "."); qualified && styles[in] != nil {
				name = rest
			}
			links = append(links, parse.Link{Operation: operation, Parameter: name, Expression: parameter.value.value().String()})
		}
	}
	return links
}
