package parse

// Schema describes the values that an input or an output may hold, in the terms
// of JSON Schema. A nil or zero Schema allows everything.
//
// Pointers form no cycle: a schema that has a name, or holds itself, stands once
// in [API.Schemas] and is reached through Ref.
type Schema struct {
	// Ref is a key of [API.Schemas]. The other fields apply in addition.
	Ref string `json:"ref,omitempty"`
	// Type is string, integer, number, boolean, array, object or null. Empty allows
	// all. A choice of several types is an AnyOf.
	Type string `json:"type,omitempty"`
	// Nullable allows null, whatever the other fields say.
	Nullable bool `json:"nullable,omitempty"`
	// Format is "binary" for a file. A GraphQL ID has "graphql-id".
	Format      string `json:"format,omitempty"`
	Description string `json:"description,omitempty"`
	ReadOnly    bool   `json:"readOnly,omitempty"`
	WriteOnly   bool   `json:"writeOnly,omitempty"`
	Deprecated  bool   `json:"deprecated,omitempty"`
	// Enum lists the only values allowed. A constant is a list of one.
	Enum     []Value `json:"enum,omitempty"`
	Default  *Value  `json:"default,omitempty"`
	Examples []Value `json:"examples,omitempty"`

	Minimum    *Bound  `json:"minimum,omitempty"`
	Maximum    *Bound  `json:"maximum,omitempty"`
	MultipleOf float64 `json:"multipleOf,omitempty"`

	// Length counts a string's code points.
	Length Count `json:"length,omitzero"`
	// Pattern is as written. Go may be unable to compile it.
	Pattern string `json:"pattern,omitempty"`

	Items       *Schema `json:"items,omitempty"`
	ItemCount   Count   `json:"itemCount,omitzero"`
	UniqueItems bool    `json:"uniqueItems,omitempty"`

	// Properties are in source order.
	Properties []Property `json:"properties,omitempty"`
	// Required may name properties that another part of an AllOf describes.
	Required      []string `json:"required,omitempty"`
	PropertyCount Count    `json:"propertyCount,omitzero"`
	// Closed forbids properties that are not listed. Otherwise Additional describes them.
	Closed     bool    `json:"closed,omitempty"`
	Additional *Schema `json:"additional,omitempty"`

	AllOf []*Schema `json:"allOf,omitempty"`
	OneOf []*Schema `json:"oneOf,omitempty"`
	AnyOf []*Schema `json:"anyOf,omitempty"`
	// Not describes what is forbidden. The schema "false" has a zero Schema here.
	Not           *Schema        `json:"not,omitempty"`
	Discriminator *Discriminator `json:"discriminator,omitempty"`

	// Unread names what the description says and these fields cannot hold:
	// "if", "prefixItems", "scalar Money". No rule is made of it.
	Unread []string `json:"unread,omitempty"`
}

// Bound is one end of a range of numbers.
type Bound struct {
	Value     float64 `json:"value"`
	Exclusive bool    `json:"exclusive,omitempty"`
}

// Count is a range of sizes. The zero value allows all.
type Count struct {
	Min int  `json:"min,omitempty"`
	Max *int `json:"max,omitempty"`
}

// Property is a field of an object.
type Property struct {
	Name     string   `json:"name"`
	Schema   *Schema  `json:"schema,omitempty"`
	Position Position `json:"position,omitzero"`
}

// Discriminator names the property that tells the choices of a OneOf or an AnyOf apart.
type Discriminator struct {
	Property string `json:"property"`
	// Mapping gives the key in [API.Schemas] for each value, the implied ones included.
	Mapping map[string]string `json:"mapping,omitempty"`
}
