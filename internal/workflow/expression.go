package workflow

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/types"
	"github.com/expr-lang/expr/vm"

	"github.com/qagen/qagen/internal/words"
)

const (
	maxExpressionNodes = 500
	// maxExpressionBytes bounds the parser's stack, since brackets are no nodes.
	maxExpressionBytes = 32 << 10
	// expressionBudget counts the items and bytes that one evaluation makes or loops over.
	expressionBudget = 100_000
	// eachFunction gives the answers of all rounds of a loop: each("name").
	eachFunction = "each"
)

// expression is a checked program over the answers. A nil one is a condition that holds.
type expression struct {
	source  string
	at      place
	program *vm.Program
	// names has the steps that each variable may mean.
	names map[string][]*node
	// loops is true where it calls [eachFunction].
	loops bool
}

func (f *flow) condition(source string, at place) (*expression, error) {
	return f.expression(source, at, expr.AsBool())
}

// expression compiles twice. The first has the questions' types and finds mistakes. The second has none,
// since a typed program fails on comparing an answer that is nil.
func (f *flow) expression(source string, at place, result ...expr.Option) (*expression, error) {
	if strings.TrimSpace(source) == "" {
		return nil, nil
	}
	if len(source) > maxExpressionBytes {
		return nil, at.errorf("the expression is longer than %d KiB; split it", maxExpressionBytes>>10)
	}
	e := &expression{source: source, at: at, names: map[string][]*node{}}
	tree, err := parser.Parse(source)
	if err != nil {
		return nil, e.explain(err, "")
	}
	names := binder{flow: f, expression: e}
	if ast.Walk(&tree.Node, &names); names.err != nil {
		return nil, e.explain(names.err, "")
	}
	typed, loose := types.Map{}, types.Map{}
	for name, candidates := range e.names {
		typed[name], loose[name] = typeOf(candidates), types.Any
	}
	if e.loops {
		typed[eachFunction] = types.TypeOf(Answers{}.each)
		loose[eachFunction] = typed[eachFunction]
	}
	options := []expr.Option{expr.MaxNodes(maxExpressionNodes), expr.Optimize(false)}
	// These depend on the clock, the machine or the order of a map, so a replay could take another path.
	for _, name := range []string{"now", "date", "timezone", "keys", "values", "toPairs"} {
		options = append(options, expr.DisableBuiltin(name))
	}
	if _, err := expr.Compile(source, slices.Concat(options, result, []expr.Option{expr.Env(typed)})...); err != nil {
		return nil, e.explain(err, f.hint(err))
	}
	if e.program, err = expr.Compile(source, append(options, expr.Env(loose), expr.Patch(nilIsFalse{}))...); err != nil {
		return nil, e.explain(err, "")
	}
	return e, nil
}

func message(err error) string {
	if located, found := errors.AsType[*file.Error](err); found {
		return located.Message
	}
	return err.Error()
}

func (e *expression) explain(err error, hint string) error {
	at := e.at
	if located, found := errors.AsType[*file.Error](err); found && located.Line > 1 {
		at = at.down(located.Line - 1)
	}
	return at.errorf("in the expression `%.200s`: %.300s%s", words.OneLine(e.source), message(err), hint)
}

func (e *expression) evaluate(answers Answers) (any, error) {
	env := map[string]any{}
	var missing []string
	for name, candidates := range e.names {
		if env[name] = answers.value(candidates); env[name] == nil {
			missing = append(missing, name)
		}
	}
	if e.loops {
		env[eachFunction] = answers.each
	}
	machine := vm.VM{MemoryBudget: expressionBudget}
	result, err := machine.Run(e.program, env)
	switch {
	case err == nil:
		return result, nil
	case len(missing) > 0:
		return nil, e.explain(err, fmt.Sprintf("; %s has no answer here, so give it a stand-in, as in (%[1]s ?? 0)", slices.Min(missing)))
	}
	return nil, e.explain(err, "")
}

func (e *expression) holds(answers Answers) (bool, error) {
	if e == nil {
		return true, nil
	}
	result, err := e.evaluate(answers)
	truth, isBool := result.(bool)
	if err == nil && !isBool && result != nil {
		err = e.explain(fmt.Errorf("expected true or false, but got %T", result), "")
	}
	return truth, err
}

// is tells whether a condition has that value whatever the answers are.
func (e *expression) is(truth bool) bool {
	if e != nil && (len(e.names) > 0 || e.loops) {
		return false
	}
	holds, err := e.holds(Answers{})
	return err == nil && holds == truth
}

// value gives a question's answer, or a map of a nested workflow's answers.
func (a Answers) value(candidates []*node) any {
	nested := candidates[0].child
	if nested == nil {
		found := a.latest(candidates)
		if found.node == nil {
			found.node = candidates[0]
		}
		return found.typed()
	}
	fields := map[string]any{}
	for name, inner := range nested.named {
		fields[name] = a.value([]*node{inner})
	}
	return fields
}

func (a Answers) each(id string) []any {
	values, candidates := []any{}, a.flow.lookup(id)
	for _, r := range a.records {
		if len(candidates) > 0 && r.node == candidates[0] && r.Value != "" {
			values = append(values, r.typed())
		}
	}
	return values
}
