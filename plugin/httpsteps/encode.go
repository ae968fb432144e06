package httpsteps

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/parse"
)

// encode writes a request whose placeholders are filled in, without credentials.
func (a *api) encode(r request) (message, error) {
	operation := r.operation
	m := message{method: operation.Method, header: http.Header{"User-Agent": {"qagen"}}, write: !apishape.IsSafe(operation)}
	if operation.IsGraphQL() {
		query := cmp.Or(r.query, operation.Query)
		variables, _ := r.values.Get(apishape.InBody)
		body := jsonvalue.ObjectOf(jsonvalue.Field{Name: "query", Value: jsonvalue.Text(query)}, jsonvalue.Field{Name: "variables", Value: jsonvalue.ObjectOf(variables.Fields...)})
		m.method, m.path, m.body = http.MethodPost, joinPath(a.prefix, ""), []byte(body.Compact())
		m.write = m.write || strings.HasPrefix(strings.TrimSpace(query), "mutation")
		m.header.Set("Content-Type", "application/json")
		m.header.Set("Accept", "application/json")
	} else if err := errors.Join(a.encodePath(r, &m), a.encodeBody(r, &m)); err != nil {
		return m, err
	}
	if accepted := acceptedTypes(operation); accepted != "" {
		m.header.Set("Accept", accepted)
	}
	var query, cookies []string
	if len(r.linked) > 0 {
		query = append(query, r.linked.Encode())
	}
	for _, place := range []string{"query", "header", "cookie"} {
		values, _ := r.values.Get(place)
		for _, field := range values.Fields {
			p := cmp.Or(apishape.ParameterOf(operation, apishape.Input{place, field.Name}), &parse.Parameter{Name: field.Name, Explode: place != "header"})
			switch place {
			case "query":
				query = append(query, pairsOf(field.Name, field.Value, p.Style, p.Explode)...)
			case "cookie":
				cookies = append(cookies, pairsOf(field.Name, field.Value, p.Style, p.Explode)...)
			default:
				m.header.Set(field.Name, listed(asJSON(field.Value, p.Style), delimiterOf(p.Style), p.Explode, strings.Clone))
			}
		}
	}
	if m.query = strings.Trim(m.query+"&"+strings.Join(query, "&"), "&"); cookies != nil {
		m.header.Set("Cookie", strings.Join(cookies, "; "))
	}
	for _, name := range slices.Sorted(maps.Keys(m.header)) {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(m.header.Get(name)) {
			return m, fmt.Errorf("the header %q holds a character that HTTP does not allow there", name)
		}
	}
	return m, nil
}

// acceptedTypes asks for JSON where the operation offers it, since only that is checked against a schema.
func acceptedTypes(operation *parse.Operation) string {
	for _, response := range operation.Responses {
		for _, body := range response.Bodies {
			if strings.HasPrefix(response.Status, "2") && apishape.IsJSON(body.MediaType) && !strings.Contains(body.MediaType, "*") {
				return body.MediaType + ", */*;q=0.5"
			}
		}
	}
	return ""
}

func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

func (a *api) encodePath(r request, m *message) error {
	route, _, _ := strings.Cut(r.operation.Path, "#")
	route, m.query, _ = strings.Cut(route, "?")
	var path strings.Builder
	for route != "" {
		plain, after, _ := strings.Cut(route, "{")
		path.WriteString((&url.URL{Path: plain}).EscapedPath())
		var name string
		if name, route, _ = strings.Cut(after, "}"); name == "" {
			continue
		}
		value, _ := r.values.Get("path", name)
		segment := segmentOf(name, value, cmp.Or(apishape.ParameterOf(r.operation, apishape.Input{"path", name}), &parse.Parameter{}))
		// An empty value would turn the path of one thing into that of its whole collection.
		if value.Kind == jsonvalue.Null || value.Plain() == "" || segment == "" {
			return fmt.Errorf("%s has no value for %q in its path", r.operation, name)
		}
		path.WriteString(segment)
	}
	m.path = joinPath(a.prefix, cmp.Or(path.String(), "/"))
	if segments := strings.Split(m.path, "/"); slices.Contains(segments, "..") || slices.Contains(segments, ".") {
		return fmt.Errorf("the path %s would lead to another one", m.path)
	}
	return nil
}

// segmentOf writes a path parameter in its style.
func segmentOf(name string, value jsonvalue.Value, p *parse.Parameter) string {
	switch value = asJSON(value, p.Style); {
	case p.Style == "matrix":
		return ";" + strings.Join(pairsOf(name, value, "form", p.Explode), ";")
	case p.Style == "label" && p.Explode:
		return "." + listed(value, ".", true, escape)
	case p.Style == "label":
		return "." + listed(value, ",", false, escape)
	}
	return listed(value, url.PathEscape(strings.Trim(delimiterOf(p.Style), ",")), p.Explode, escape)
}

func asJSON(value jsonvalue.Value, style string) jsonvalue.Value {
	if style == "json" {
		return jsonvalue.Text(value.Compact())
	}
	return value
}

func delimiterOf(style string) string {
	return cmp.Or(map[string]string{"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}[style], ",")
}

// listed writes a value as one text. Its parts stand between delimiters, which are commas by default.
func listed(value jsonvalue.Value, delimiter string, explode bool, escape func(string) string) string {
	if value.IsScalar() {
		return escape(value.Text)
	}
	var parts []string
	for _, item := range value.Items {
		parts = append(parts, escape(item.Plain()))
	}
	for _, field := range value.Fields {
		if explode {
			parts = append(parts, escape(field.Name)+"="+escape(field.Value.Plain()))
		} else {
			parts = append(parts, escape(field.Name), escape(field.Value.Plain()))
		}
	}
	return strings.Join(parts, cmp.Or(delimiter, ","))
}

// pairsOf writes a value as the escaped "name=value" pairs of a query or a form.
func pairsOf(name string, value jsonvalue.Value, style string, explode bool) []string {
	value = asJSON(value, style)
	var pairs []string
	switch {
	case style == "deepObject" && !value.IsScalar():
		for _, field := range value.Fields {
			pairs = append(pairs, pairsOf(name+"["+field.Name+"]", field.Value, style, true)...)
		}
		for i, item := range value.Items {
			pairs = append(pairs, pairsOf(fmt.Sprintf("%s[%d]", name, i), item, style, true)...)
		}
	case explode && !value.IsScalar():
		for _, field := range value.Fields {
			pairs = append(pairs, escape(field.Name)+"="+escape(field.Value.Plain()))
		}
		for _, item := range value.Items {
			pairs = append(pairs, escape(name)+"="+escape(item.Plain()))
		}
	default:
		pairs = []string{escape(name) + "=" + listed(value, escape(strings.Trim(delimiterOf(style), ",")), false, escape)}
	}
	return pairs
}

// bodyOf gives the description of a request's body, in the media type that it is sent as.
func (a *api) bodyOf(r request) parse.Body {
	main := cmp.Or(apishape.MainBody(a.set, r.operation), &parse.Body{MediaType: "application/json"})
	if at := slices.IndexFunc(r.operation.Bodies, func(b parse.Body) bool { return b.MediaType == r.contentType }); at >= 0 {
		return r.operation.Bodies[at]
	}
	return parse.Body{MediaType: cmp.Or(r.contentType, main.MediaType), Schema: main.Schema, Encodings: main.Encodings}
}

func (a *api) encodeBody(r request, m *message) error {
	value, present := r.values.Get(apishape.InBody)
	if !present && r.raw == nil {
		return nil
	}
	body := a.bodyOf(r)
	contentType := body.MediaType
	var err error
	switch apishape.EncodingOf(a.set, body) {
	case apishape.JSON:
		if m.body = []byte(value.Compact()); strings.Contains(contentType, "*") {
			contentType = "application/json"
		}
	case apishape.Form:
		var pairs []string
		for _, field := range value.Fields {
			how := encodingOf(body, field.Name)
			if apishape.IsJSON(how.ContentType) || how.Name == "" && field.Value.Kind == jsonvalue.Object {
				how.Style = "json"
			}
			pairs = append(pairs, pairsOf(field.Name, field.Value, how.Style, how.Explode)...)
		}
		m.body = []byte(strings.Join(pairs, "&"))
	case apishape.Multipart:
		m.body, contentType, err = a.multipartOf(body, value)
	default:
		if m.body = []byte(value.Plain()); strings.Contains(contentType, "*") {
			contentType = "application/octet-stream"
		}
	}
	if r.raw != nil {
		m.body = []byte(strings.ReplaceAll(*r.raw, "${body}", string(m.body)))
	}
	m.header.Set("Content-Type", cmp.Or(r.label, contentType))
	return err
}

func encodingOf(body parse.Body, name string) parse.Encoding {
	if at := slices.IndexFunc(body.Encodings, func(e parse.Encoding) bool { return e.Name == name }); at >= 0 {
		return body.Encodings[at]
	}
	return parse.Encoding{Explode: true}
}

func isFile(f *apischema.Flat) bool { return f != nil && f.Format == "binary" }

func (a *api) multipartOf(body parse.Body, value jsonvalue.Value) ([]byte, string, error) {
	var content bytes.Buffer
	writer := multipart.NewWriter(&content)
	for _, field := range value.Fields {
		parts, schema, how := []jsonvalue.Value{field.Value}, a.set.At(a.set.Flat(body.Schema), field.Name), encodingOf(body, field.Name)
		if field.Value.Kind == jsonvalue.List && !apishape.IsJSON(how.ContentType) {
			parts, schema = field.Value.Items, a.set.At(schema, "0")
		}
		for _, part := range parts {
			name := strings.NewReplacer(`"`, "%22", "\r", "%0D", "\n", "%0A").Replace(field.Name)
			header, text := textproto.MIMEHeader{"Content-Disposition": {`form-data; name="` + name + `"`}}, part.Plain()
			if isFile(schema) {
				file := sampleFile(how.ContentType, text)
				header["Content-Disposition"][0] += `; filename="` + file.name + `"`
				header.Set("Content-Type", file.contentType)
				text = file.content
			} else if !part.IsScalar() {
				header.Set("Content-Type", "application/json")
			}
			out, err := writer.CreatePart(header)
			if err == nil {
				_, err = out.Write([]byte(text))
			}
			if err != nil {
				return nil, "", err
			}
		}
	}
	err := writer.Close()
	return content.Bytes(), writer.FormDataContentType(), err
}
