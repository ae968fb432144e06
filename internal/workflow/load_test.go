package workflow_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/workflow"
)

// folder writes files, given as a name and then its content.
func folder(t *testing.T, namesAndContents ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(namesAndContents); i += 2 {
		name := filepath.Join(dir, namesAndContents[i])
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(namesAndContents[i+1]), 0o644))
	}
	return dir
}

func load(t *testing.T, dir string) *workflow.Workflow {
	t.Helper()
	w, err := workflow.Loader{Root: dir, Out: dir}.Load("w.yaml")
	require.NoError(t, err)
	return w
}

func TestAMistakeNamesItsLine(t *testing.T) {
	const first = "steps:\n- {id: age, type: integer, prompt: Age}\n"
	for _, c := range []struct{ name, rest, place, message string }{
		{"cycle", "- {id: b, prompt: B}\n- id: c\n  prompt: C\n  next: b", "6:9", "a cycle with no exit: b -> c -> b"},
		{"cycle whose branches all stay", "- id: b\n  prompt: B\n  next: [{when: age > 1, to: age}, b]", "5:9", "a cycle with no exit: age -> b -> age"},
		{"cycle with a constant exit", "- id: b\n  prompt: B\n  next: [{when: 1 > 2, to: end}, b]", "5:9", "a cycle with no exit: b -> b"},
		{"unknown target", "- id: b\n  prompt: B\n  next:\n  - when: age > 1\n    to: aeg", "7:9", `unknown target "aeg"`},
		{"duplicate ID", "- prompt: B\n  id: age", "4:7", `duplicate ID "age", first used at line 2`},
		{"transition never taken", "- id: b\n  prompt: B\n  next:\n  - end\n  - age", "7:5", "never taken"},
		{"unknown key", "- id: b\n  promt: B", "4:3", `"prompt"`},
		{"missing dash", "- id: b\n  prompt: B\n  id: c", "5:3", `is the "-" of a new item missing?`},
		{"no ID", "- prompt: B", "3:3", "step 2 has no ID"},
		{"no prompt", "- id: b", "3:3", "has no text"},
		{"unknown type", "- id: b\n  prompt: B\n  type: date", "5:9", `unknown type "date"`},
		{"syntax", "- id: b\n  prompt: a: b", "4:12", "this is not YAML"},
		{"negation as a tag", "- id: b\n  prompt: B\n  when: !age", "5:9", "for a tag"},
		{"template as a mapping", "- id: b\n  prompt: {{ age }}", "4:11", "put it in quotes"},
		{"unknown name", "- id: b\n  prompt: B\n  when: agee > 1", "5:9", "unknown name agee; did you mean age?"},
		{"wrong types", "- id: b\n  prompt: B\n  when: age == 'x'", "5:9", "mismatched types int and string"},
		{"no such choice", "- {id: b, prompt: B, choices: [red]}\n- {id: c, prompt: C, when: b == 'read'}", "4:28", `unknown choice "read"`},
		{"no condition", "- id: b\n  prompt: B\n  when: age + 1", "5:9", "expected bool"},
		{"line in an expression", "- id: b\n  prompt: B\n  when: |\n    age > 1 &&\n    agee < 5", "7", "unknown name agee"},
		{"automatic answer's type", "- id: b\n  type: integer\n  auto: age > 1", "5:9", "but got bool"},
		{"clock", "- id: b\n  auto: now()", "4:9", "unknown name now"},
		{"environment", "- id: b\n  auto: $env", "4:9", "$env is not available"},
		{"long expression", "- id: b\n  auto: 1" + strings.Repeat("+1", 600), "4:9", "exceeds maximum allowed nodes"},
		{"pattern", "- id: b\n  prompt: B\n  pattern: a)(b", "5:12", "not a regular expression"},
		{"empty range", "- {id: b, prompt: B, min: 3, max: 2}", "3:27", "above its max"},
		{"bad default", "- {id: b, prompt: B, choices: [x], default: y}", "3:45", "would be refused"},
		{"probing a secret", "- {id: b, prompt: B, sensitive: true, pattern: a.*}", "3:33", "never sees its value"},
		{"line in a template", "effects:\n- write: a.md\n  template: |\n    one\n    {{ age }}\n    {{ aeg }}", "8", "unknown name aeg"},
		{"part of a YAML value", "effects:\n- write: a.yaml\n  template: 'age: about {{ age }}'", "5:13", "must be a whole value"},
		{"after a hyphen", "effects:\n- write: a.yaml\n  template: 'name: app-{{ age }}'", "5:13", "must be a whole value"},
		{"after a dash in a text", "effects:\n- write: a.yaml\n  template: 'name: app - {{ age }}'", "5:13", "must be a whole value"},
		{"after a colon in a text", "effects:\n- write: a.yaml\n  template: 'image: app:{{ age }}'", "5:13", "must be a whole value"},
		{"after a comma in a text", "effects:\n- write: a.yaml\n  template: 'note: first, {{ age }}'", "5:13", "must be a whole value"},
		{"before a comma in a text", "effects:\n- write: a.yaml\n  template: 'note: {{ age }}, last'", "5:13", "must be a whole value"},
		{"path from an answer", "effects:\n- write: a{{ age }}.yaml", "4:10", "may not pick a path"},
		{"path outside", "effects:\n- write: ../a.yaml", "4:10", "inside the output folder"},
		{"hook", "effects:\n- {write: .git/hooks/pre-commit, template: x}", "4:11", "hidden files"},
		{"settings", "effects:\n- write: sub/MCP.config.json", "4:10", "hosts and commands"},
		{"command", "effects:\n- run: make", "4:3", `unknown key "run"`},
		{"newer", "colour: red\nversion: 2", "4:10", "needs a newer qagen"},
		{"missing file", "- {id: b, workflow: no.yaml}", "3:21", "does not exist"},
		{"file outside", "- {id: b, workflow: ../w.yaml}", "3:21", "outside the allowed folder"},
		{"itself", "- {id: b, workflow: ./w.yaml}", "3:21", "cannot include itself: w.yaml -> w.yaml"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := workflow.Loader{Root: folder(t, "w.yaml", first+c.rest)}.Load("w.yaml")
			require.ErrorContains(t, err, "w.yaml:"+c.place+": ")
			assert.ErrorContains(t, err, c.message)
		})
	}
}

func TestNestedFiles(t *testing.T) {
	const parent = "steps:\n- {id: age, type: integer, prompt: Age}\n- {id: inner, workflow: sub/inner.yaml}\n"
	for inner, message := range map[string]string{
		"- {id: b, prompt: B, when: age == 'x'}": "sub/inner.yaml:2:28: in the expression",
		"- {id: b, prompt: B, next: age}":        `sub/inner.yaml:2:28: unknown target "age"`,
		"- {id: b, workflow: ../w.yaml}":         "sub/inner.yaml:2:21: a workflow cannot include itself: w.yaml -> sub/inner.yaml -> w.yaml",
		"- {id: b, workflow: same.yaml}":         "cannot include itself",
		"- {id: b, workflow: link.yaml}":         "must lie inside the allowed folder",
	} {
		dir := folder(t, "w.yaml", parent, "sub/inner.yaml", "steps:\n"+inner)
		require.NoError(t, os.Symlink("inner.yaml", filepath.Join(dir, "sub/same.yaml")))
		require.NoError(t, os.Symlink(filepath.Join(folder(t, "x.yaml", "steps: {id: a, prompt: A}"), "x.yaml"), filepath.Join(dir, "sub/link.yaml")))
		_, err := workflow.Loader{Root: dir}.Load("w.yaml")
		require.ErrorContains(t, err, message)
		assert.NotContains(t, err.Error(), dir)
	}
}

func TestFilesThatMultiplyAreBounded(t *testing.T) {
	files := []string{"12.yaml", "steps: {id: a, prompt: A}"}
	for level := range 12 {
		content := "steps:\n"
		for use := range 9 {
			content += fmt.Sprintf("- {id: s%d, workflow: %d.yaml} #%s\n", use, level+1, strings.Repeat("-", 2000))
		}
		files = append(files, fmt.Sprintf("%d.yaml", level), content)
	}
	_, err := workflow.Loader{Root: folder(t, files...)}.Load("0.yaml")
	assert.ErrorContains(t, err, "more than 4 MiB")
}

func TestMistakesThatShowOnlyWithAnswersChangeNothing(t *testing.T) {
	for step, message := range map[string]string{
		"{id: b, prompt: B, when: age > 1}":                                      "age has no answer here",
		"{id: b, prompt: B, when: 'all(1..9999, all(1..9999, # > (age ?? 0)))'}": "memory budget exceeded",
		"{id: b, auto: '1', next: {when: age == nil, to: b}}":                    "without asking anything",
	} {
		s := start(t, load(t, folder(t, "w.yaml", "steps:\n- {id: age, type: integer, prompt: Age, optional: true}\n- "+step)))
		before := s.State()
		err := s.Answer(t.Context(), "", "")
		require.ErrorContains(t, err, "w.yaml:3:")
		require.ErrorContains(t, err, message)
		assert.Equal(t, before, s.State())
	}
}

func TestTheHashCoversMeaningAndNotLayout(t *testing.T) {
	const outer, inner = "steps:\n- {id: a, prompt: A}\n- {id: b, workflow: b.yaml}\neffects: {write: a.md, template: x}", "steps: {id: c, prompt: C, min: 0}"
	saved := start(t, load(t, folder(t, "w.yaml", outer, "b.yaml", inner)), "one").Progress()
	restore := func(outer, inner string) error {
		_, err := workflow.Restore(t.Context(), load(t, folder(t, "w.yaml", outer, "b.yaml", inner)), saved, workflow.Options{})
		return err
	}
	require.NoError(t, restore("\ufeff# A note\r\n"+strings.ReplaceAll(outer, "\n", "\r\n"), "steps:\n  - prompt: 'C'\n    min: 0\n    id: c\n"))
	require.ErrorIs(t, restore(outer, strings.Replace(inner, "min", "max", 1)), workflow.ErrChanged)
	require.ErrorIs(t, restore(strings.Replace(outer, "x}", "y}", 1), inner), workflow.ErrChanged)
}
