package httpsteps

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/qagen/qagen/internal/apifolder"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// defaultName stands in a fixtures file for the default role, and for every environment.
const defaultName = "default"

// fixtures is the content of a fixtures file.
type fixtures struct {
	resources map[string]*resource
	// pinned holds the fields of existing things, by environment and resource.
	pinned map[string]map[string]jsonvalue.Value
	// overrides are by "POST /books", or under "*".
	overrides map[string]*call
	// logins are by role.
	logins map[string]*call
}

// resource says how to get one kind of thing. Any call may be nil.
type resource struct {
	name                               string
	key                                []string
	create, read, list, remove, cancel *call
	// needs names what is created first, besides what the create call refers to.
	needs []string
}

// call is a request, or for an override only the changes to one.
type call struct {
	operation   *parse.Operation
	set         jsonvalue.Value
	without     []string
	body        *jsonvalue.Value
	contentType string
	// token is where a login's response holds it: a field, or "header:Name", or "cookie:name".
	token string
}

// fixturesReader keeps the first error, so that reading goes on as if there were none.
type fixturesReader struct {
	name string
	api  *api
	err  error
}

func readFixtures(name string, content []byte, a *api) (fixtures, error) {
	f := fixtures{resources: map[string]*resource{}, pinned: map[string]map[string]jsonvalue.Value{}, overrides: map[string]*call{}, logins: map[string]*call{}}
	if err := bounded.DataYAML(string(content)); err != nil {
		return f, fmt.Errorf("%s: %w", name, err)
	}
	var document yaml.Node
	if err := yaml.Unmarshal(content, &document); err != nil {
		return f, fmt.Errorf("%s is not valid YAML: %s", name, strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if len(document.Content) == 0 {
		return f, nil
	}
	r := &fixturesReader{name: name, api: a}
	r.each(document.Content[0], nil, func(key string, node *yaml.Node) {
		if key == "version" && node.Value != fmt.Sprint(apifolder.Version) {
			r.fail(node, fmt.Errorf("version %q is not supported; write \"version: %d\", or upgrade qagen", node.Value, apifolder.Version))
		}
	})
	r.each(document.Content[0], []string{"version", "resources", "pinned", "operations", "login"}, func(section string, node *yaml.Node) {
		if section == "resources" {
			r.each(node, nil, func(name string, node *yaml.Node) { f.resources[name] = r.resource(name, node) })
		}
	})
	r.each(document.Content[0], nil, func(section string, node *yaml.Node) {
		if section == "version" || section == "resources" {
			return
		}
		r.each(node, nil, func(name string, node *yaml.Node) {
			switch section {
			case "pinned":
				f.pinned[name] = r.pins(node, f.resources)
			case "login":
				if name == defaultName {
					name = DefaultRole
				}
				f.logins[name] = r.call(node, "request", "set", "body", "contentType", "token")
			case "operations":
				f.overrides[r.overridden(name, node)] = r.call(node, "set", "without")
			}
		})
	})
	return f, r.err
}

func (r *fixturesReader) fail(node *yaml.Node, err error) {
	if r.err == nil && err != nil {
		r.err = fmt.Errorf("%s:%d: %w", r.name, node.Line, err)
	}
}

// each visits the pairs of a mapping, whose keys must be among the known ones if any are given.
func (r *fixturesReader) each(node *yaml.Node, known []string, visit func(key string, value *yaml.Node)) {
	if node.Alias != nil {
		node = node.Alias
	}
	if node.Kind != yaml.MappingNode && node.ShortTag() != "!!null" {
		r.fail(node, errors.New(`expected lines of the form "key: value"`))
		return
	}
	for i := 0; i+1 < len(node.Content) && r.err == nil; i += 2 {
		key := node.Content[i]
		if known != nil && !slices.Contains(known, key.Value) {
			r.fail(key, words.Unknown("key", key.Value, known))
			return
		}
		visit(key.Value, node.Content[i+1])
	}
}

func (r *fixturesReader) overridden(name string, node *yaml.Node) string {
	if name == "*" {
		return name
	}
	if operation := r.api.operations[name]; operation != nil {
		return operation.String()
	}
	var known []string
	for _, operation := range r.api.Operations {
		known = append(known, operation.String())
	}
	r.fail(node, unknownOperation(name, known))
	return name
}

func (r *fixturesReader) resource(name string, node *yaml.Node) *resource {
	read := &resource{name: name}
	calls := map[string]**call{"create": &read.create, "read": &read.read, "list": &read.list, "delete": &read.remove, "cancel": &read.cancel}
	r.each(node, []string{"key", "needs", "create", "read", "list", "delete", "cancel"}, func(key string, node *yaml.Node) {
		switch key {
		case "key":
			read.key = jsonvalue.SplitPath(node.Value)
		case "needs":
			read.needs = r.names(node)
		default:
			*calls[key] = r.call(node, "request", "set", "body", "contentType")
		}
	})
	return read
}

func (r *fixturesReader) pins(node *yaml.Node, resources map[string]*resource) map[string]jsonvalue.Value {
	pins := map[string]jsonvalue.Value{}
	r.each(node, nil, func(name string, node *yaml.Node) {
		pinned := resources[name]
		if pinned == nil {
			var known []string
			for name := range resources {
				known = append(known, name)
			}
			slices.Sort(known)
			r.fail(node, words.Unknown("resource", name, known))
			return
		}
		if pins[name] = r.value(node); pins[name].IsScalar() && pinned.key != nil {
			pins[name] = jsonvalue.ObjectOf().With(pinned.key, pins[name])
		}
	})
	return pins
}

func (r *fixturesReader) call(node *yaml.Node, keys ...string) *call {
	c := &call{}
	r.each(node, keys, func(key string, node *yaml.Node) {
		switch key {
		case "request":
			operation, err := r.api.operation(node.Value)
			c.operation = operation
			r.fail(node, err)
		case "set":
			r.each(node, nil, func(string, *yaml.Node) {})
			c.set = r.value(node)
		case "body":
			c.body = new(r.value(node))
		case "without":
			c.without = r.names(node)
		case "contentType":
			c.contentType = node.Value
		case "token":
			c.token = node.Value
		}
	})
	if c.operation == nil && slices.Contains(keys, "request") {
		r.fail(node, errors.New(`the call needs a "request", such as "POST /books"`))
	}
	return c
}

// names reads one name, or a list of them.
func (r *fixturesReader) names(node *yaml.Node) []string {
	value := r.value(node)
	var names []string
	for _, name := range append(value.Items, value) {
		if name.Text != "" {
			names = append(names, name.Text)
		}
	}
	return names
}

// value keeps a number's digits, and a date as the text that it was written as.
func (r *fixturesReader) value(node *yaml.Node) jsonvalue.Value {
	switch tag := node.ShortTag(); {
	case r.err != nil || tag == "!!null":
		return jsonvalue.Value{}
	case node.Alias != nil:
		return r.value(node.Alias)
	case node.Kind == yaml.SequenceNode:
		list := jsonvalue.ListOf()
		for _, item := range node.Content {
			list.Items = append(list.Items, r.value(item))
		}
		return list
	case node.Kind == yaml.MappingNode:
		object := jsonvalue.ObjectOf()
		r.each(node, nil, func(key string, node *yaml.Node) {
			object.Fields = append(object.Fields, jsonvalue.Field{Name: key, Value: r.value(node)})
		})
		return object
	case tag != "!!str":
		if value, err := jsonvalue.Parse(strings.ToLower(node.Value)); err == nil {
			return value
		}
	}
	return jsonvalue.Text(node.Value)
}
