package openapi

import (
	"cmp"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/qagen/qagen/parse"
)

var operationShape = shape{"operationId": aText, "summary": aText, "description": aText, "deprecated": aFlag}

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
