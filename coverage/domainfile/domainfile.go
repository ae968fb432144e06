// Package domainfile reads domain knowledge from YAML.
package domainfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/parse"
)

// newestVersion is the newest version of the file that can be read.
const newestVersion = 1

// Read gives the knowledge in a file, ready for [coverage.Options]. The name is for
// positions, and an error starts with one: "domain.yaml:7:5: unknown key …".
func Read(name string, content []byte) (coverage.Knowledge, error) {
	decoded, isText := textenc.Decode(content)
	if !isText {
		return coverage.Knowledge{}, fmt.Errorf("%s: the file is not text", name)
	}
	if err := bounded.SettingsYAML(decoded.Text); err != nil {
		return coverage.Knowledge{}, fmt.Errorf("%s: %w", name, err)
	}
	file, err := parser.ParseBytes([]byte(decoded.Text), 0)
	if syntax, found := errors.AsType[yaml.Error](err); found && syntax.GetToken() != nil {
		at := syntax.GetToken().Position
		return coverage.Knowledge{}, fmt.Errorf("%s: this is not YAML: %s", parse.Position{File: name, Line: at.Line, Column: at.Column}, syntax.GetMessage())
	}
	if err != nil {
		return coverage.Knowledge{}, fmt.Errorf("%s: this is not YAML: %w", name, err)
	}
	r := &reader{name: name}
	documents := slices.DeleteFunc(file.Docs, func(d *ast.DocumentNode) bool { return d.Body == nil || d.Body.Type() == ast.DirectiveType })
	if len(documents) == 0 {
		return coverage.Knowledge{}, fmt.Errorf(`%s: the file is empty; it starts with the line "version: %d"`, name, newestVersion)
	}
	if len(documents) > 1 {
		r.fail(documents[1].Body, errors.New(`a second YAML document starts here; remove the "---" and merge the two`))
	}
	knowledge := r.knowledge(documents[0].Body)
	if r.err != nil {
		return coverage.Knowledge{}, r.err
	}
	if err := knowledge.Validate(); err != nil {
		return coverage.Knowledge{}, err
	}
	return knowledge, nil
}

func (r *reader) knowledge(node ast.Node) (k coverage.Knowledge) {
	// The version comes first, since a newer file may have keys that this reader lacks.
	r.checkVersion(node)
	r.mapping(node, keys{
		"version":    func(ast.Node) {},
		"entities":   list(r, &k.Entities, r.entity),
		"rules":      list(r, &k.Rules, r.rule),
		"edge-cases": list(r, &k.EdgeCases, r.edgeCase),
	})
	return k
}

func (r *reader) checkVersion(node ast.Node) {
	for _, pair := range r.pairs(node) {
		if r.text(pair.Key) != "version" {
			continue
		}
		switch version := r.whole(pair.Value); {
		case version > newestVersion:
			r.fail(pair.Value, fmt.Errorf("version %d needs a newer qagen; this one reads version %d", version, newestVersion))
		case version < 1:
			r.fail(pair.Key, fmt.Errorf("the version must be %d", newestVersion))
		}
		return
	}
	r.fail(node, fmt.Errorf(`the file must have the line "version: %d"`, newestVersion))
}

func (r *reader) entity(node ast.Node) coverage.Entity {
	e := coverage.Entity{Position: r.position(node)}
	r.mapping(node, keys{"name": one(&e.Name, r.text), "synonyms": one(&e.Synonyms, r.names), "fields": list(r, &e.Fields, r.field)})
	return e
}

func (r *reader) field(node ast.Node) coverage.Field {
	f := coverage.Field{Position: r.position(node)}
	r.mapping(node, keys{
		"name": one(&f.Name, r.text), "synonyms": one(&f.Synonyms, r.names), "type": one(&f.Type, r.fieldType),
		"required": one(&f.Required, r.truth), "unique": one(&f.Unique, r.truth),
		"min-length": one(&f.MinLength, r.whole), "max-length": one(&f.MaxLength, r.whole),
		"min": one(&f.Min, r.number), "max": one(&f.Max, r.number), "unit": one(&f.Unit, r.text),
		"values": one(&f.Values, r.names),
	})
	return f
}

func (r *reader) fieldType(node ast.Node) coverage.FieldType {
	return coverage.FieldType(strings.ToLower(r.text(node)))
}

// worded reads what a rule and an edge case share. A bare sentence is the text.
func (r *reader) worded(node ast.Node, text *string, topic *coverage.Topic, own keys) {
	if _, bare := r.plain(node).(ast.ScalarNode); bare {
		*text = r.text(node)
		return
	}
	own["text"], own["entity"], own["field"], own["action"] = one(text, r.text), one(&topic.Entity, r.text), one(&topic.Field, r.text), one(&topic.Action, r.text)
	r.mapping(node, own)
}

func (r *reader) rule(node ast.Node) coverage.BusinessRule {
	rule := coverage.BusinessRule{Position: r.position(node)}
	r.worded(node, &rule.Text, &rule.Topic, keys{})
	return rule
}

func (r *reader) edgeCase(node ast.Node) coverage.KnownCase {
	known := coverage.KnownCase{Position: r.position(node)}
	var given, when, then []parse.Step
	steps := func(target *[]parse.Step, keyword parse.Keyword) func(ast.Node) {
		return list(r, target, func(node ast.Node) parse.Step { return parse.Step{Keyword: keyword, Text: r.text(node)} })
	}
	r.worded(node, &known.Text, &known.Topic, keys{
		"name": one(&known.Name, r.text), "given": steps(&given, parse.Given), "when": steps(&when, parse.When), "then": steps(&then, parse.Then),
	})
	known.Steps = slices.Concat(given, when, then)
	return known
}
