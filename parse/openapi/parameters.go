package openapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/qagen/qagen/parse"
)

// declared is a parameter that is yet to be read.
type declared struct {
	name, in string
	node     *node
}

var (
	parameterShape = shape{"description": aText, "style": aText, "required": aFlag, "explode": aFlag, "allowEmptyValue": aFlag}
	locations      = map[string]string{"path": "path", "query": "query", "header": "header", "cookie": "cookie", "body": "body", "formdata": "formData", "form": "formData"}
	// reservedHeaders are described by other parts of an OpenAPI 3 operation.
	reservedHeaders = []string{"accept", "content-type", "authorization"}
	styles          = map[string][]string{
		"path": {"simple", "label", "matrix"}, "query": {"form", "spaceDelimited", "pipeDelimited", "deepObject"}, "header": {"simple"}, "cookie": {"form"},
	}
	delimitedStyles = map[string]string{"ssv": "spaceDelimited", "tsv": "tabDelimited", "pipes": "pipeDelimited"}
)

// declared lists the parameters of a path item and its operation, whose own ones win.
func (r *reader) declared(route route) []declared {
	var all []declared
	places := map[[2]string]int{}
	for _, entry := range slices.Concat(r.list(route.item, "parameters"), r.list(route.operation, "parameters")) {
		n := r.asObject(entry, "a parameter")
		if n == nil {
			continue
		}
		p := declared{n.get("name").scalar(), locations[strings.ToLower(strings.TrimSpace(n.get("in").scalar()))], n}
		if p.in == "" && p.name != "" && n.get("in").absent() {
			if p.in = "query"; strings.Contains(route.path, "{"+p.name+"}") {
				p.in = "path"
			}
			r.warn(n, "invalid-parameter", fmt.Sprintf(`the parameter %.60q has no "in", and was taken for one in the %s`, p.name, p.in), "")
		}
		identity := [2]string{p.in, p.name}
		switch {
		case p.in == "" || p.name == "" && p.in != "body":
			r.warn(n, "invalid-parameter", `a parameter lacks its "name" or a known "in", and was left out`, "")
			continue
		case p.in == "header":
			if identity[1] = strings.ToLower(p.name); r.version != version20 && slices.Contains(reservedHeaders, identity[1]) {
				continue
			}
		}
		if i, repeated := places[identity]; repeated {
			all[i] = p
		} else {
			places[identity], all = len(all), append(all, p)
		}
	}
	return all
}

// parameter reads a parameter or a response's header. It takes the spelling of
// either version, since descriptions mix them.
func (r *reader) parameter(p declared) parse.Parameter {
	n := p.node
	var plain openapi3.Parameter
	r.decode(n, parameterShape, &plain)
	parameter := parse.Parameter{
		Name: p.name, In: p.in, Required: plain.Required || p.in == "path", Description: plain.Description,
		AllowEmpty: plain.AllowEmptyValue && p.in == "query", Position: n.position(),
	}
	if plain.In = p.in; p.in == "formData" {
		plain.In = "query"
	}
	if plain.Style != "" && !slices.Contains(styles[plain.In], plain.Style) {
		r.warn(n.get("style"), "invalid-parameter", fmt.Sprintf("the style %.60q does not exist in the %s; the default is used", plain.Style, plain.In), "")
		plain.Style = ""
	}
	if method, err := plain.SerializationMethod(); err == nil {
		parameter.Style, parameter.Explode = method.Style, method.Explode
	}
	switch content := r.bodies(n); {
	case !n.get("schema").absent():
		parameter.Schema = r.schema(n.get("schema"))
		parameter.Examples = r.examples(n, parameter.Schema)
	case len(content) > 0:
		parameter.Schema, parameter.Examples = content[0].Schema, append(r.examples(n, &parse.Schema{}), content[0].Examples...)
		if !strings.HasPrefix(content[0].MediaType, "text/plain") {
			parameter.Style, parameter.Explode = "json", false
		}
	default:
		inline := *r.schema(n)
		parameter.Examples, inline.Examples, inline.Description = inline.Examples, nil, ""
		parameter.Schema = &inline
	}
	if format := n.get("collectionFormat").scalar(); parameter.Schema != nil && parameter.Schema.Type == "array" &&
		(format != "" || r.version == version20 && plain.Style == "" && plain.Explode == nil) {
		parameter.Explode = format == "multi" && parameter.Style == "form"
		parameter.Style = cmp.Or(delimitedStyles[format], parameter.Style)
	}
	return parameter
}

// matchPath makes an operation's path parameters those that its path has.
func (r *reader) matchPath(operation *parse.Operation, at parse.Position) {
	var missing []string
	for _, found := range placeholder.FindAllStringSubmatch(operation.Path, -1) {
		missing = append(missing, found[1])
	}
	missing = unique(missing)
	var surplus []int
	for i, p := range operation.Parameters {
		if place := slices.Index(missing, p.Name); p.In == "path" && place >= 0 {
			missing = slices.Delete(missing, place, place+1)
		} else if p.In == "path" {
			surplus = append(surplus, i)
		}
	}
	if len(missing) == 1 && len(surplus) == 1 {
		p := &operation.Parameters[surplus[0]]
		r.findings.Warn(p.Position, "path-parameter", fmt.Sprintf("the path parameter %.60q was taken for {%.60s}", p.Name, missing[0]), "give both the same name")
		p.Name = missing[0]
		return
	}
	for _, i := range slices.Backward(surplus) {
		p := operation.Parameters[i]
		r.findings.Warn(p.Position, "path-parameter", fmt.Sprintf("the path parameter %.60q is not in its path, and was left out", p.Name), "")
		operation.Parameters = slices.Delete(operation.Parameters, i, i+1)
	}
	for _, name := range missing {
		r.findings.Warn(at, "path-parameter", fmt.Sprintf("the path parameter {%.60s} is not declared, and was taken for a text", name), `add it under "parameters"`)
		operation.Parameters = append(operation.Parameters, parse.Parameter{
			Name: name, In: "path", Required: true, Style: "simple", Schema: &parse.Schema{Type: "string"}, Position: at,
		})
	}
}
