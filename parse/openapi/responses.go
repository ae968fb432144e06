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
