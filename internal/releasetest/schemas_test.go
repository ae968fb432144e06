package releasetest_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"
)

// schema is the part of a JSON Schema that a caller depends on.
type schema struct {
	Ref                 string `json:"$ref"`
	Type                any    // A name, or a list of them.
	Enum                []any
	Required            []string
	Properties          map[string]schema
	Items               *schema
	AllOf, AnyOf, OneOf []schema
}

// UnmarshalJSON also takes true and false, which say nothing that is recorded.
func (s *schema) UnmarshalJSON(content []byte) error {
	if content[0] != '{' {
		return nil
	}
	type fields schema
	return json.Unmarshal(content, (*fields)(s))
}

func (o offer) addSchema(path string, s schema) {
	if s.Properties != nil || s.Type == nil || s.Type == "object" {
		o.add("%s", path)
	} else if names, isList := s.Type.([]any); isList {
		for _, name := range names {
			o.add("%s %v", path, name)
		}
	} else {
		o.add("%s %v", path, s.Type)
	}
	for _, value := range s.Enum {
		o.add("%s = %#v", path, value)
	}
	for _, name := range s.Required {
		o.add("%s.%s%s", path, name, requires)
	}
	for name, property := range s.Properties {
		o.addSchema(path+"."+name, property)
	}
	if s.Items != nil {
		o.addSchema(path+"[]", *s.Items)
	}
	for _, part := range slices.Concat(s.AllOf, s.AnyOf, s.OneOf) {
		o.addSchema(path, part)
	}
}

// parameter is one of an operation, or a reference to one.
type parameter struct {
	Ref      string `json:"$ref"`
	Name     string
	Required bool
	Schema   schema
}

func (o offer) addREST(t *testing.T, url string) {
	t.Helper()
	response, err := http.Get(url + "/openapi.json")
	require.NoError(t, err)
	defer response.Body.Close() //nolint:errcheck // It has been read.
	var description struct {
		Paths      map[string]map[string]json.RawMessage
		Components struct {
			Schemas    map[string]schema
			Parameters map[string]parameter
		}
	}
	require.NoError(t, json.NewDecoder(response.Body).Decode(&description))
	sent := map[string]bool{}
	for path, item := range description.Paths {
		for method, content := range item {
			var operation struct {
				Parameters  []parameter
				RequestBody struct {
					Content map[string]struct{ Schema schema }
				}
			}
			if json.Unmarshal(content, &operation) != nil { // The path's own parameters, which its name shows.
				continue
			}
			route := "rest " + strings.ToUpper(method) + " " + path
			arguments := schema{Properties: map[string]schema{}}
			for _, p := range operation.Parameters {
				if name, isRef := strings.CutPrefix(p.Ref, "#/components/parameters/"); isRef {
					p = description.Components.Parameters[name]
				}
				if arguments.Properties[p.Name] = p.Schema; p.Required {
					arguments.Required = append(arguments.Required, p.Name)
				}
			}
			o.addSchema(route, arguments)
			for mediaType, body := range operation.RequestBody.Content {
				o.addSchema(route+" "+mediaType, body.Schema)
				body.Schema.mark(sent, description.Components.Schemas)
			}
		}
	}
	for name, component := range description.Components.Schemas {
		lines := offer{}
		lines.addSchema("rest "+name, component)
		for line := range lines {
			if sent[name] || !strings.HasSuffix(line, requires) { // An answer may gain a required field.
				o[line] = true
			}
		}
	}
}

// mark adds the names of the components that a schema leads to.
func (s schema) mark(reached map[string]bool, components map[string]schema) {
	parts := slices.AppendSeq(slices.Concat(s.AllOf, s.AnyOf, s.OneOf), maps.Values(s.Properties))
	if s.Items != nil {
		parts = append(parts, *s.Items)
	}
	if name, isRef := strings.CutPrefix(s.Ref, "#/components/schemas/"); isRef && !reached[name] {
		reached[name], parts = true, append(parts, components[name])
	}
	for _, part := range parts {
		part.mark(reached, components)
	}
}

func (o offer) addMCP(t *testing.T, url string) {
	t.Helper()
	for tool, err := range connect(t, &mcp.StreamableClientTransport{Endpoint: url + "/mcp"}).Tools(t.Context(), nil) {
		require.NoError(t, err)
		content, err := json.Marshal(tool.InputSchema)
		require.NoError(t, err)
		var arguments schema
		require.NoError(t, json.Unmarshal(content, &arguments))
		o.addSchema("mcp "+tool.Name, arguments)
	}
}
