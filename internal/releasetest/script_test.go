package releasetest_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/cycle"
	"github.com/qagen/qagen/internal/toolchain"
)

// remembered is the file in which a script that makes files leaves variables for the one that opens them.
const remembered = "remembered.txt"

// scriptParams runs one script of a folder in testdata/kept, once fill has put its files in place.
func scriptParams(t *testing.T, folder, script string, fill func(work string) error) testscript.Params {
	t.Helper()
	programs := filepath.Dir(toolchain.Qagen(t))
	return testscript.Params{
		Files: []string{filepath.Join("testdata", "kept", folder, script)}, RequireExplicitExec: true, RequireUniqueNames: true,
		Setup: func(env *testscript.Env) error {
			env.Values[sessionKey{}] = &session{tb: env.T().(testing.TB)}
			env.Setenv("PATH", programs+string(os.PathListSeparator)+env.Getenv("PATH"))
			err := fill(env.WorkDir)
			variables, _ := os.ReadFile(filepath.Join(env.WorkDir, remembered)) // Most scripts have none.
			env.Vars = append(env.Vars, strings.Fields(string(variables))...)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"replace": replace, "remember": remember, "holds": holds, "locators": locators, "resume": resume,
			"app": startApp, "browser": useBrowser, "postgres": usePostgres, "serve": serve, "shutdown": shutdown, "http": request, "tool": callTool,
		},
	}
}

// replace edits a file as a person would: "replace FILE PATTERN NEW".
func replace(ts *testscript.TestScript, _ bool, args []string) {
	before := ts.ReadFile(args[0])
	after := regexp.MustCompile(args[1]).ReplaceAllString(before, args[2])
	if after == before {
		ts.Fatalf("nothing matches in:\n%s", before)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(after), 0o644))
}

// remember sets a variable to a pattern's first group in the last output: "remember NAME PATTERN".
func remember(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("the output does not match")
	}
	ts.Setenv(args[0], match[1])
	earlier, _ := os.ReadFile(ts.MkAbs(remembered)) // The first variable makes the file.
	ts.Check(os.WriteFile(ts.MkAbs(remembered), fmt.Appendf(earlier, "%s=%s\n", args[0], match[1]), 0o644))
}

// holds demands that the last output has all the JSON of a file, and perhaps more fields: "holds FILE".
func holds(ts *testscript.TestScript, _ bool, args []string) {
	var sides [2][]any
	for i, name := range []string{args[0], "stdout"} {
		for decoder := json.NewDecoder(strings.NewReader(ts.ReadFile(name))); decoder.More(); {
			var value any
			ts.Check(decoder.Decode(&value))
			sides[i] = append(sides[i], value)
		}
	}
	if len(sides[0]) == 0 {
		ts.Fatalf("%s is empty", args[0])
	}
	ts.Check(firstLoss("", sides[0], sides[1]))
}

func firstLoss(path string, kept, now any) error {
	switch kept := kept.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range kept {
			if name == "version" {
				continue
			}
			if err := firstLoss(path+"."+name, value, fields[name]); err != nil {
				return err
			}
		}
	case []any:
		items, _ := now.([]any)
		if len(items) != len(kept) {
			return fmt.Errorf("%s had %d items, and has %d", path, len(kept), len(items))
		}
		for i := range kept {
			if err := firstLoss(fmt.Sprintf("%s[%d]", path, i), kept[i], items[i]); err != nil {
				return err
			}
		}
	default:
		if kept != now {
			return fmt.Errorf("%s was %v, and is %v", path, kept, now)
		}
	}
	return nil
}

// locators prints a suite's record as healing reads it, which no command does without a browser: "locators DIR".
func locators(ts *testscript.TestScript, _ bool, args []string) {
	read, err := record.Read(ts.MkAbs(args[0]))
	ts.Check(err)
	ts.Check(json.NewEncoder(ts.Stdout()).Encode(read))
}

// resume prints the outcomes of an unfinished cycle. The command would begin anew, since the
// progress is over a day old: "resume DIR STARTED BASIS STAGE...".
func resume(ts *testscript.TestScript, _ bool, args []string) {
	started, err := time.Parse(time.RFC3339Nano, args[1])
	ts.Check(err)
	config := cycle.Config{
		Dir: ts.MkAbs(args[0]), Basis: args[2], Now: func() time.Time { return started },
		Note: func(message string) { _, _ = io.WriteString(ts.Stderr(), message+"\n") },
	}
	for _, name := range args[3:] {
		config.Stages = append(config.Stages, cycle.Stage{Name: name, Run: func(context.Context, cycle.Outcomes) (cycle.Outcome, error) {
			return cycle.Outcome{}, fmt.Errorf("the stage %s was done again", name)
		}})
	}
	outcomes, err := cycle.Run(context.Background(), config)
	ts.Check(err)
	ts.Check(json.NewEncoder(ts.Stdout()).Encode(map[string]any{"started": args[1], "basis": args[2], "done": outcomes}))
}
