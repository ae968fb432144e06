package emittertest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/codegen"
)

func checks() []check {
	return []check{
		{"writes nothing itself and keeps its input", "shop", hasNoEffects},
		{"gives the same bytes", "shop", isRepeatable},
		{"stops when cancelled", "shop", stops},
		{"takes an empty plan", "shop", takesNothing},
		{"gives plain paths and no module", "hostile", hasPlainPaths},
		{"leaves out manual checks", "shop", leavesOutManual},
		{"keeps text as text", "hostile", keepsText},
		{"changes nothing on a second run", "hostile", settles},
		{"keeps what people wrote", "shop", keepsEdits},
	}
}

func snapshot(input plugin.Input) []byte {
	encoded, _ := json.Marshal(plugin.Input{Input: input.Input, Files: input.Files}) // These are plain data.
	return encoded
}

func hasNoEffects(_ context.Context, t *trial) error {
	if _, err := os.Stat(t.out); err == nil {
		return errors.New("it made the output folder")
	}
	if t.changedInput {
		return errors.New("it changed its input")
	}
	return nil
}

func isRepeatable(ctx context.Context, t *trial) error {
	outputs, errs := make([]format.Output, 4), make([]error, 4)
	var calls sync.WaitGroup
	for i := range outputs {
		calls.Go(func() { outputs[i], errs[i] = t.emitter.Emit(ctx, t.input) })
	}
	calls.Wait()
	if slices.ContainsFunc(outputs, func(output format.Output) bool { return !reflect.DeepEqual(output, t.output) }) {
		errs = append(errs, errors.New("two calls with one input gave different outputs"))
	}
	return errors.Join(errs...)
}

func stops(ctx context.Context, t *trial) error {
	ctx, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := t.emit(ctx, t.input); !errors.Is(err, context.Canceled) {
		return errors.Join(errors.New("its error is not context.Canceled"), err)
	}
	return nil
}

func takesNothing(ctx context.Context, t *trial) error {
	_, err := t.emit(ctx, plugin.Input{})
	return err
}

func hasPlainPaths(ctx context.Context, t *trial) error {
	for _, file := range t.output.Files {
		switch {
		case path.Base(file.Path) == "go.mod":
			return fmt.Errorf("%s would take the tests out of the host's module", file.Path)
		case bytes.Contains(file.Content, []byte(filepath.Dir(t.out))):
			return fmt.Errorf("%s holds an absolute path", file.Path)
		}
	}
	_, err := t.result.Write(ctx, t.out)
	return err
}

func leavesOutManual(_ context.Context, t *trial) error {
	for _, file := range t.output.Files {
		if bytes.Contains(bytes.ToLower(file.Content), []byte("zebrafish")) {
			return fmt.Errorf("%s has the @manual check ACC-1.3", file.Path)
		}
	}
	return nil
}

// rerun generates again and writes, after the first output has been written.
func (t *trial) rerun(ctx context.Context) (suite.Report, error) {
	if err := t.generate(ctx); err != nil {
		return suite.Report{}, err
	}
	return t.result.Write(ctx, t.out)
}

func settles(ctx context.Context, t *trial) error {
	if _, err := t.result.Write(ctx, t.out); err != nil {
		return err
	}
	report, err := t.rerun(ctx)
	for _, change := range report.Changes {
		if change.Status != suite.Unchanged {
			err = errors.Join(err, fmt.Errorf("%s is %s", change.Path, change.Status))
		}
	}
	return err
}

// additions give each sample a new check.
var additions = map[string]string{
	".md":   "3. The note must not exceed 200 characters.\n4. WHEN the customer prints the receipt THEN the system SHALL count a copy.\n",
	".yaml": "  /stock:\n    get:\n      responses:\n        \"200\": {description: Counted}\n",
}

// keepsEdits ends each editable file with a remark, and then lets the document grow.
func keepsEdits(ctx context.Context, t *trial) error {
	if _, err := t.result.Write(ctx, t.out); err != nil {
		return err
	}
	edited := map[string][]byte{}
	for _, file := range t.output.Files {
		if file.Editable {
			edited[filepath.Join(t.out, file.Path)] = slices.Concat(file.Content, []byte(remarkFor(file.Path)))
		}
	}
	for name, content := range edited {
		if err := os.WriteFile(name, content, 0o600); err != nil {
			return err
		}
	}
	t.content = slices.Concat(t.content, []byte(additions[filepath.Ext(t.document)]))
	report, err := t.rerun(ctx)
	if err != nil || report.Count(suite.Conflict) > 0 {
		return errors.Join(err, fmt.Errorf("the second run could not be written: %v", report.Diagnostics))
	}
	for name, content := range edited {
		now, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		if line, lost := firstLost(content, now); lost {
			return fmt.Errorf("%s lost the line %q", filepath.Base(name), line)
		}
	}
	return review(ctx, t.output.Files)
}

func remarkFor(name string) string {
	if codegen.LanguageOf(name) == codegen.TypeScript || slices.Contains([]string{".go", ".ts", ".java", ".kt", ".cs", ".rs"}, path.Ext(name)) {
		return "\n// A person wrote this.\n"
	}
	if path.Ext(name) == ".json" {
		return "\n"
	}
	return "\n# A person wrote this.\n"
}

// firstLost finds a line of before that after lacks, or has out of order.
func firstLost(before, after []byte) (string, bool) {
	rest := slices.Collect(strings.Lines(string(after)))
	for line := range strings.Lines(string(before)) {
		at := slices.Index(rest, line)
		if at < 0 {
			return line, true
		}
		rest = rest[at+1:]
	}
	return "", false
}
