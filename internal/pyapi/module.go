package pyapi

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/scenario"
)

// registeredTags are those that support/plugin.py registers as marks of their own.
var registeredTags = []string{
	string(coverage.Functional), string(coverage.Negative), string(coverage.Boundary), string(coverage.EdgeCase),
	scenario.TagAssumed, "coercion", apistep.TagSmoke, apistep.TagList, apistep.TagDestructive,
}

func marksOf(tags []string) []expression {
	var marks []expression
	for _, tag := range tags {
		if slices.Contains(registeredTags, tag) {
			marks = append(marks, word("pytest.mark."+tag))
		} else {
			marks = append(marks, call("pytest.mark.tag", text(tag).after("name=")))
		}
	}
	return marks
}

// module is the test file of one operation.
type module struct {
	title string
	body  strings.Builder
	tests int
	names *codegen.Names
	// imported are the names that it needs of the support package.
	imported    map[string]bool
	hasDecimal  bool
	diagnostics []parse.Diagnostic
}

func writeModule(feature scenario.Feature, operation *parse.Operation) *module {
	m := &module{title: feature.Name, names: python.Names(), imported: map[string]bool{"Api": true}}
	if summary, _, _ := strings.Cut(strings.TrimSpace(feature.Description), "\n"); summary != "" {
		m.title += ": " + summary
	}
	tags := slices.Clone(feature.Tags)
	if at := slices.Index(tags, feature.Requirement); at >= 0 {
		tags = slices.Delete(tags, at, at+1)
	}
	marks := append([]expression{call("pytest.mark.operation", text(operation.String()), text(feature.Requirement).after("id="))}, marksOf(tags)...)
	background, err := statementsOf(feature.Background, outlineOf(scenario.Scenario{}))
	if err != nil {
		marks = append(marks, m.skip(feature.Source, feature.Name, err))
	}
	m.write("", list(marks...).after("pytestmark = "))
	if len(background) > 0 {
		m.body.WriteString("\n\n@pytest.fixture(autouse=True)\ndef valid_request(api: Api) -> None:\n")
		m.write(indent, background...)
	}
	scenarios := slices.Clone(feature.Scenarios)
	for _, rule := range feature.Rules {
		for _, s := range rule.Scenarios {
			s.Tags = slices.Concat(rule.Tags, s.Tags)
			scenarios = append(scenarios, s)
		}
	}
	m.writeTests(slices.DeleteFunc(scenarios, func(s scenario.Scenario) bool {
		return slices.Contains(slices.Concat(tags, s.Tags), scenario.TagManual) || s.Examples != nil && len(s.Examples.Rows) == 0
	}))
	return m
}

// writeTests gives a test its scenario's name as a docstring where its own name does not tell it from the others.
func (m *module) writeTests(scenarios []scenario.Scenario) {
	stems, uses := make([]string, len(scenarios)), map[string]int{}
	for i, s := range scenarios {
		stems[i] = python.Names().New(codegen.Snake, "test "+outlineOf(s).title(s.Name))
		uses[stems[i]]++
	}
	for i, s := range scenarios {
		m.writeTest(s, m.names.New(codegen.Snake, stems[i]), uses[stems[i]] > 1)
	}
}

func (m *module) writeTest(s scenario.Scenario, name string, documented bool) {
	o, decorators := outlineOf(s), marksOf(s.Tags)
	statements, err := statementsOf(s.Steps, o)
	if err == nil && (len(s.Postconditions) > 0 || len(statements) == 0) {
		err = errUnchecked
	}
	var rows expression
	if err == nil && len(o.parameters) > 0 {
		rows, err = o.decorator()
	}
	signature := call("def "+name, word("api: Api"))
	switch {
	case err != nil:
		decorators, statements, documented = append(decorators, m.skip(s.Source, s.Name, err)), nil, true
	case len(o.parameters) > 0:
		decorators = append(decorators, rows)
		for _, p := range o.parameters {
			signature.parts = append(signature.parts, word(p.name+": "+parameterTypes[p.slot.Name]))
			for _, own := range []string{"Json", "Flaw"} {
				m.imported[own] = m.imported[own] || strings.Contains(parameterTypes[p.slot.Name], own)
			}
		}
	}
	for _, step := range s.Steps {
		// With this mark, nothing is set up for a test that cannot run.
		if step.Action == apistep.SendAs.Action && err == nil {
			decorators = append(decorators, call("pytest.mark.needs_role", text(step.Args[0].Value.String())))
		}
	}
	m.tests++
	m.body.WriteString("\n\n")
	for _, decorator := range decorators {
		m.write("", decorator.after("@"))
	}
	m.body.WriteString(signature.lines("", " -> None:"))
	if documented {
		m.write(indent, word(docstring(s.Name)))
	}
	m.write(indent, statements...)
}

var errUnchecked = errors.New("no API step checks its outcome")

func statementsOf(steps []scenario.Step, o *outline) ([]expression, error) {
	var statements []expression
	for _, step := range steps {
		statement, err := translate(step, o.bind)
		if err != nil {
			return nil, fmt.Errorf("the step %q has no Python: %w", step.Text, err)
		}
		statements = append(statements, statement)
	}
	return statements, nil
}

// skip gives the mark for what cannot be written, and reports it.
func (m *module) skip(position parse.Position, name string, cause error) expression {
	m.diagnostics = append(m.diagnostics, parse.Diagnostic{
		Position: position, Severity: parse.SeverityNote, Code: "skipped-test",
		Message: fmt.Sprintf("pytest will skip %q, since %v", name, cause),
	})
	return call("pytest.mark.skip", text(cause.Error()).after("reason="))
}

func (m *module) write(margin string, statements ...expression) {
	for _, statement := range statements {
		m.hasDecimal = m.hasDecimal || statement.hasDecimal()
		m.body.WriteString(statement.lines(margin, ""))
	}
}

func (m *module) content() []byte {
	head := docstring(m.title) + "\n\n"
	if m.hasDecimal {
		head += "from decimal import Decimal\n\n"
	}
	imported := slices.DeleteFunc(slices.Sorted(maps.Keys(m.imported)), func(name string) bool { return !m.imported[name] })
	return fmt.Appendf(nil, "%simport pytest\n\nfrom ..%s import %s\n\n%s", head, supportPackage, strings.Join(imported, ", "), &m.body)
}
