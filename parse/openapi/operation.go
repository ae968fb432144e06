package openapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/qagen/qagen/parse"
)

var (
	operationShape = shape{"operationId": aText, "summary": aText, "description": aText, "deprecated": aFlag}
	schemeShape    = shape{"type": aText, "scheme": aText, "in": aText, "name": aText}
)

func (r *reader) operation(route route) *parse.Operation {
	var plain openapi3.Operation
	r.decode(route.operation, operationShape, &plain)
	operation := &parse.Operation{
		Method: route.method, Path: route.path, Name: plain.OperationID, Deprecated: plain.Deprecated,
		Summary:     strings.TrimSpace(cmp.Or(plain.Summary, route.item.get("summary").scalar())),
		Description: strings.TrimSpace(cmp.Or(plain.Description, route.item.get("description").scalar())),
		Tags:        r.texts(route.operation, "tags"),
		Responses:   r.responses(route),
		Security:    r.security(r.inherited(route, "security")),
	}
	var payload []declared
	for _, parameter := range r.declared(route) {
		if parameter.in == "body" || parameter.in == "formData" {
			payload = append(payload, parameter)
		} else {
			operation.Parameters = append(operation.Parameters, r.parameter(parameter))
		}
	}
	r.matchPath(operation, route.at)
	if !route.operation.get("requestBody").absent() {
		r.requestBody(operation, route.operation)
	} else if len(payload) > 0 {
		r.swaggerBody(operation, payload, r.texts(r.inherited(route, "consumes"), "consumes"))
	}
	return operation
}

// inherited gives the operation where it has a key of its own, and else the description.
func (r *reader) inherited(route route, key string) *node {
	if route.operation.get(key).absent() {
		return r.root
	}
	return route.operation
}

func (r *reader) schemes(all *node) []parse.SecurityScheme {
	var schemes []parse.SecurityScheme
	for _, f := range all.entries() {
		n := r.asObject(f.value, "a security scheme")
		if n == nil || isExtension(f.key) && n.get("type") == nil {
			continue
		}
		var plain openapi3.SecurityScheme
		r.decode(n, schemeShape, &plain)
		scheme := parse.SecurityScheme{Name: f.key, Kind: plain.Type}
		switch kind := strings.ToLower(plain.Type); {
		case kind == "http" && plain.Scheme != "":
			scheme.Kind = strings.ToLower(plain.Scheme)
		case kind == "basic":
			scheme.Kind = kind
		case kind == "oauth2", kind == "openidconnect", kind == "bearer":
			scheme.Kind = "bearer"
		case kind == "apikey" && plain.Name != "":
			scheme.Kind, scheme.In, scheme.Parameter = "apiKey", cmp.Or(strings.ToLower(plain.In), "header"), plain.Name
		case kind == "", kind == "http", kind == "apikey":
			scheme.Kind = "bearer"
			r.warnScheme(n, f.key, "does not say how credentials are sent")
		}
		schemes = append(schemes, scheme)
	}
	return schemes
}

func (r *reader) warnScheme(at *node, name, flaw string) {
	r.warn(at, "invalid-security", fmt.Sprintf("the security scheme %.60q %s, and was taken for a bearer token", name, flaw), "")
}

func (r *reader) security(holder *node) [][]string {
	var ways [][]string
	for _, way := range r.list(holder, "security") {
		names := []string{}
		if way.is(text) {
			names = append(names, way.text)
		}
		for _, f := range way.fields {
			names = append(names, f.key)
		}
		for _, name := range names {
			if !slices.ContainsFunc(r.api.Schemes, func(s parse.SecurityScheme) bool { return s.Name == name }) {
				r.warnScheme(way, name, "is not defined")
				r.api.Schemes = append(r.api.Schemes, parse.SecurityScheme{Name: name, Kind: "bearer"})
			}
		}
		// Ways that differ only in their scopes are sent alike.
		if !slices.ContainsFunc(ways, func(other []string) bool { return slices.Equal(other, names) }) {
			ways = append(ways, names)
		}
	}
	return ways
}
