package parse

// Operation is an API operation or a route.
type Operation struct {
	// Method is an upper-case HTTP method, or query, mutation or subscription.
	Method string `json:"method"`
	// Path is the path template, or the GraphQL field.
	Path       string      `json:"path"`
	Parameters []Parameter `json:"parameters,omitempty"`
	Body       *Body       `json:"body,omitempty"`
	Responses  []Response  `json:"responses,omitempty"`
	// Security names the schemes that may authorise a call.
	Security []string `json:"security,omitempty"`
}

// Parameter is an input of an operation outside its body.
type Parameter struct {
	Name string `json:"name"`
	// In is path, query, header, cookie or argument.
	In       string  `json:"in"`
	Required bool    `json:"required,omitempty"`
	Schema   *Schema `json:"schema,omitempty"`
}

// Body is the content of a request or a response.
type Body struct {
	MediaType string  `json:"mediaType"`
	Required  bool    `json:"required,omitempty"`
	Schema    *Schema `json:"schema,omitempty"`
}

// Response is one answer that an operation declares.
type Response struct {
	// Status is a code, a class such as "4XX", or "default".
	Status string `json:"status"`
	Body   *Body  `json:"body,omitempty"`
}

// Schema describes the values that an input or an output may hold.
type Schema struct {
	// Type is string, integer, number, boolean, array or object. Empty allows all.
	Type        string `json:"type,omitempty"`
	Format      string `json:"format,omitempty"`
	Description string `json:"description,omitempty"`
	Nullable    bool   `json:"nullable,omitempty"`
	// Minimum and Maximum bound a number's value, a string's length or an array's size.
	Minimum    *Bound     `json:"minimum,omitempty"`
	Maximum    *Bound     `json:"maximum,omitempty"`
	Pattern    string     `json:"pattern,omitempty"`
	Enum       []Value    `json:"enum,omitempty"`
	Examples   []Value    `json:"examples,omitempty"`
	Items      *Schema    `json:"items,omitempty"`
	Properties []Property `json:"properties,omitempty"`
}

// Bound is one end of a range.
type Bound struct {
	Value     Value `json:"value"`
	Exclusive bool  `json:"exclusive,omitempty"`
}

// Property is a field of an object.
type Property struct {
	Name     string  `json:"name"`
	Required bool    `json:"required,omitempty"`
	Schema   *Schema `json:"schema,omitempty"`
}
