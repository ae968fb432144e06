package parse

import "strings"

// API is what the operations of one description share.
type API struct {
	// BasePath is the path of the first server, without a closing slash: "/api/v2".
	// The server's host is left out, since a description never picks where requests go.
	BasePath string           `json:"basePath,omitempty"`
	Schemes  []SecurityScheme `json:"schemes,omitempty"`
	// Schemas holds each schema that a Ref names.
	Schemas map[string]*Schema `json:"schemas,omitempty"`
	// Unselected are the operations that a filter left out. They get no tests, and
	// still serve to set up the others.
	Unselected []Operation `json:"unselected,omitempty"`
	// FromSource is true for routes that were found in code. Their inputs outside the
	// path, and their responses, are unknown and not absent.
	FromSource bool `json:"fromSource,omitempty"`
}

// SecurityScheme says how credentials are sent.
type SecurityScheme struct {
	Name string `json:"name"`
	// Kind is bearer, basic or apiKey. OAuth 2 and OpenID Connect are bearer.
	// Anything else, such as mutualTLS or digest, has the description's own word.
	Kind string `json:"kind"`
	// In is header, query or cookie, and Parameter the name there. Only an apiKey has them.
	In        string `json:"in,omitempty"`
	Parameter string `json:"parameter,omitempty"`
}

// Operation is an API operation or a route.
type Operation struct {
	// Method is an upper-case HTTP method, ANY for a route that takes them all, or
	// query, mutation or subscription.
	Method string `json:"method"`
	// Path is the path template, or the GraphQL field.
	Path string `json:"path"`
	// Name is the description's operationId.
	Name        string   `json:"name,omitempty"`
	Summary     string   `json:"summary,omitempty"`
	Description string   `json:"description,omitempty"`
	Tags        []string `json:"tags,omitempty"`
	Deprecated  bool     `json:"deprecated,omitempty"`
	// Parameters include those of the path item.
	Parameters []Parameter `json:"parameters,omitempty"`
	// Bodies has one entry for each media type of the request. A GraphQL
	// operation has one, in JSON: an object of its arguments.
	Bodies       []Body `json:"bodies,omitempty"`
	BodyRequired bool   `json:"bodyRequired,omitempty"`
	// Responses are in source order. A GraphQL operation has one, "200", whose
	// schema is that of the field's value under Query.
	Responses []Response `json:"responses,omitempty"`
	// Security lists the ways to authorise a call. Each names the schemes that are
	// sent together, and an empty one makes credentials optional.
	Security [][]string `json:"security,omitempty"`
	// Query is a GraphQL document that calls the field, with a variable for each argument.
	Query string `json:"query,omitempty"`
}

// String gives the method and the path: "POST /books", "query owners".
func (o *Operation) String() string { return o.Method + " " + o.Path }

// IsGraphQL tells whether the operation is a field of a GraphQL schema.
func (o *Operation) IsGraphQL() bool { return o.Method != strings.ToUpper(o.Method) }

// Parameter is an input of an operation outside its body, or a header of a response.
type Parameter struct {
	Name string `json:"name"`
	// In is path, query, header or cookie.
	In          string `json:"in"`
	Required    bool   `json:"required,omitempty"`
	Description string `json:"description,omitempty"`
	// Style is simple, label, matrix, form, spaceDelimited, pipeDelimited,
	// tabDelimited, deepObject or json. It and Explode have their defaults filled in.
	Style   string `json:"style,omitempty"`
	Explode bool   `json:"explode,omitempty"`
	// AllowEmpty lets a query parameter be sent without a value.
	AllowEmpty bool     `json:"allowEmpty,omitempty"`
	Schema     *Schema  `json:"schema,omitempty"`
	Examples   []Value  `json:"examples,omitempty"`
	Position   Position `json:"position,omitzero"`
}

// Body is the content of a request or a response, in one media type.
type Body struct {
	MediaType string  `json:"mediaType"`
	Schema    *Schema `json:"schema,omitempty"`
	Examples  []Value `json:"examples,omitempty"`
	// Encodings say how fields of a form are sent, where the description does.
	Encodings []Encoding `json:"encodings,omitempty"`
}

// Encoding is the way in which one field of a form is sent.
type Encoding struct {
	Name string `json:"name"`
	// ContentType is that of a multipart field. It may be a list, or hold a "*".
	ContentType string `json:"contentType,omitempty"`
	// Style and Explode are as for a [Parameter], with their defaults filled in.
	Style   string `json:"style,omitempty"`
	Explode bool   `json:"explode,omitempty"`
}

// Response is one answer that an operation declares.
type Response struct {
	// Status is a code, a class such as "4XX", or "default".
	Status      string      `json:"status"`
	Description string      `json:"description,omitempty"`
	Headers     []Parameter `json:"headers,omitempty"`
	// Bodies has one entry for each media type.
	Bodies []Body `json:"bodies,omitempty"`
	Links  []Link `json:"links,omitempty"`
}

// Link says that a response holds the value of another operation's parameter.
type Link struct {
	// Operation is as [Operation.String] gives it.
	Operation string `json:"operation"`
	// Parameter has no "path." in front.
	Parameter string `json:"parameter"`
	// Expression is as written: "$response.body#/id".
	Expression string `json:"expression"`
}
