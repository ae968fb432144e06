package openapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/qagen/qagen/parse"
)

const (
	jsonMedia      = "application/json"
	formMedia      = "application/x-www-form-urlencoded"
	multipartMedia = "multipart/form-data"
)

var encodingShape = shape{"contentType": aText, "style": aText, "explode": aFlag}

func (r *reader) requestBody(operation *parse.Operation, holder *node) {
	body := r.object(holder, "requestBody")
	if body == nil {
		// The call takes a body, and nothing is known of it.
		operation.Bodies = []parse.Body{{MediaType: jsonMedia, Schema: &parse.Schema{Unread: []string{"request body"}}}}
		return
	}
	operation.Bodies = r.bodies(body)
	if schema := r.bareSchema(holder.get("requestBody"), body); schema != nil {
		operation.Bodies = []parse.Body{{MediaType: jsonMedia, Schema: schema}}
	}
	operation.BodyRequired = flag(body, "required") && len(operation.Bodies) > 0
}

// bareSchema reads a schema that stands where a request body or a response should.
func (r *reader) bareSchema(written, resolved *node) *parse.Schema {
	if resolved.get("content") != nil {
		return nil
	}
	schema := resolved.get("schema")
	if schema == nil && (resolved.get("type") != nil || resolved.get("properties") != nil || resolved.get("allOf") != nil) {
		schema = written
	}
	if !schema.absent() {
		r.warnNoMediaType(schema)
	}
	return r.schema(schema)
}

func (r *reader) warnNoMediaType(schema *node) {
	r.warn(schema, "invalid-body", "a schema has no media type around it, and was taken for JSON", `put it under "content", "application/json" and "schema"`)
}

// bodies reads the "content" of a request body, a response or a parameter.
func (r *reader) bodies(holder *node) []parse.Body {
	var bodies []parse.Body
	content := r.object(holder, "content")
	for _, f := range content.entries() {
		if f.key == "schema" {
			r.warnNoMediaType(f.value)
			bodies = append(bodies, parse.Body{MediaType: jsonMedia, Schema: r.schema(f.value)})
			continue
		}
		if !strings.Contains(f.key, "/") {
			r.findings.Warn(content.positionOf(f), "invalid-body", fmt.Sprintf("%.60q is no media type, and was left out", f.key), "")
			continue
		}
		media := r.asObject(f.value, "a media type")
		body := parse.Body{MediaType: strings.TrimSpace(f.key), Schema: r.schema(media.get("schema")), Encodings: r.encodings(media)}
		if body.Schema == nil {
			body.Schema = r.bareSchema(f.value, media)
		}
		body.Examples = r.examples(media, cmp.Or(body.Schema, &parse.Schema{}))
		bodies = append(bodies, body)
	}
	return bodies
}

func (r *reader) encodings(media *node) []parse.Encoding {
	var encodings []parse.Encoding
	for _, f := range r.object(media, "encoding").entries() {
		var plain openapi3.Encoding
		r.decode(f.value, encodingShape, &plain)
		if !slices.Contains(styles["query"], plain.Style) {
			plain.Style = ""
		}
		method := plain.SerializationMethod()
		encodings = append(encodings, parse.Encoding{Name: f.key, ContentType: plain.ContentType, Style: method.Style, Explode: method.Explode})
	}
	return encodings
}

func isForm(mediaType string) bool {
	return strings.HasPrefix(mediaType, formMedia) || strings.HasPrefix(mediaType, multipartMedia)
}

// swaggerBody makes bodies of the parameters "in: body" or "in: formData".
func (r *reader) swaggerBody(operation *parse.Operation, payload []declared, consumes []string) {
	consumes = mediaTypes(consumes)
	forms := slices.DeleteFunc(slices.Clone(consumes), func(mediaType string) bool { return !isForm(mediaType) })
	others := slices.DeleteFunc(consumes, isForm)
	fields := slices.DeleteFunc(slices.Clone(payload), func(p declared) bool { return p.in == "body" })
	var body parse.Body
	switch whole := slices.DeleteFunc(payload, func(p declared) bool { return p.in != "body" }); {
	case len(whole) == 0:
		body, operation.BodyRequired = r.form(fields)
		consumes = forms
		if hasFile(body.Schema) {
			consumes = []string{multipartMedia}
		} else if len(forms) == 0 {
			consumes = []string{formMedia}
		}
	default:
		n := whole[len(whole)-1].node
		if len(whole)+len(fields) > 1 {
			r.warn(n, "invalid-body", "an operation has more than one body; this one counts", "join them in one schema")
		}
		body.Schema, operation.BodyRequired = r.schema(cmp.Or(n.get("schema"), n)), flag(n, "required")
		body.Examples = r.examples(n, &parse.Schema{})
		if consumes = others; len(others) == 0 {
			consumes = forms
		}
	}
	operation.Bodies = inEach(body, consumes)
}

// form makes an object of form fields, and tells whether any is required.
func (r *reader) form(fields []declared) (parse.Body, bool) {
	body := parse.Body{Schema: &parse.Schema{Type: "object"}}
	for _, f := range fields {
		p := r.parameter(f)
		schema := *cmp.Or(p.Schema, &parse.Schema{})
		schema.Description, schema.Examples = cmp.Or(p.Description, schema.Description), slices.Concat(p.Examples, schema.Examples)
		body.Schema.Properties = append(body.Schema.Properties, parse.Property{Name: p.Name, Schema: &schema, Position: p.Position})
		if p.Required {
			body.Schema.Required = append(body.Schema.Required, p.Name)
		}
		if schema.Type == "array" {
			body.Encodings = append(body.Encodings, parse.Encoding{Name: p.Name, Style: p.Style, Explode: p.Explode || isFile(&schema)})
		}
	}
	return body, len(body.Schema.Required) > 0
}

func hasFile(form *parse.Schema) bool {
	return slices.ContainsFunc(form.Properties, func(p parse.Property) bool { return isFile(p.Schema) })
}

func isFile(s *parse.Schema) bool { return cmp.Or(s.Items, s).Format == "binary" }

// mediaTypes drops the entries of "consumes" or "produces" that are none.
func mediaTypes(listed []string) []string {
	return slices.DeleteFunc(listed, func(entry string) bool { return !strings.Contains(entry, "/") })
}

// inEach gives a body in each media type, or in JSON where there is none.
func inEach(body parse.Body, mediaTypes []string) []parse.Body {
	if len(mediaTypes) == 0 {
		mediaTypes = []string{jsonMedia}
	}
	bodies := make([]parse.Body, len(mediaTypes))
	for i, mediaType := range mediaTypes {
		bodies[i] = body
		bodies[i].MediaType = mediaType
	}
	return bodies
}
