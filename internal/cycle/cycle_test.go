package cycle_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"

	"github.com/qagen/qagen/internal/cycle"
)

// trial is a cycle of three stages that has been interrupted in the second.
type trial struct {
	*testing.T
	cycle.Config
	ran, notes []string
}

func interrupted(t *testing.T) *trial {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tr := &trial{T: t}
	tr.Config = cycle.Config{Dir: filepath.Join(t.TempDir(), "features"), Basis: "a", Note: func(note string) { tr.notes = append(tr.notes, note) }}
	for _, name := range []string{"generate", "run", "report"} {
		tr.Stages = append(tr.Stages, cycle.Stage{Name: name, Run: func(_ context.Context, before cycle.Outcomes) (cycle.Outcome, error) {
			tr.ran = append(tr.ran, name)
			if name == "generate" {
				tr.write("cart.spec.ts", "generated")
			} else {
				cancel()
			}
			return cycle.Outcome{Summary: before.Of("generate").Summary + name[:1]}, nil
		}})
	}
	done, err := cycle.Run(ctx, tr.Config)
	require.ErrorIs(t, err, context.Canceled)
	require.Len(t, done, 1)
	tr.ran = nil
	return tr
}

func (tr *trial) write(name, text string) {
	tr.Helper()
	name = filepath.Join(tr.Dir, name)
	require.NoError(tr, os.MkdirAll(filepath.Dir(name), 0o755))
	require.NoError(tr, os.WriteFile(name, []byte(text), 0o644))
}

func TestAnInterruptedCycleResumesOnce(t *testing.T) {
	tr := interrupted(t)
	tr.write("test-results/left.js", "by the interrupted run")
	tr.write("env/pyvenv.cfg", "installed since")
	tr.write("env/bin/activate_this.py", "installed since")
	tr.write("junit.xml", "by the interrupted run")
	done, err := cycle.Run(t.Context(), tr.Config)
	require.NoError(t, err)
	assert.Equal(t, cycle.Outcomes{{Stage: "generate", Summary: "g", Resumed: true}, {Stage: "run", Summary: "gr"}, {Stage: "report", Summary: "gr"}}, done)

	_, err = cycle.Run(t.Context(), tr.Config)
	require.NoError(t, err)
	assert.Equal(t, []string{"run", "report", "generate", "run", "report"}, tr.ran)
	assert.Equal(t, []string{"resuming an unfinished cycle after generate; --restart begins anew"}, tr.notes)
}

func TestACycleStartsAgainWhenItsResultsNoLongerHold(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*trial)
		note   string
	}{
		"requirements": {func(tr *trial) { tr.Basis = "b" }, "the requirements or the settings have changed"},
		"edited test":  {func(tr *trial) { tr.write("cart.spec.ts", "edited") }, "the tests have changed"},
		"new test":     {func(tr *trial) { tr.write("more/test_a.py", "") }, "the tests have changed"},
		"age":          {func(tr *trial) { tr.Now = func() time.Time { return time.Now().Add(25 * time.Hour) } }, "over a day old"},
		"damage":       {func(tr *trial) { tr.write(".qagen/cycle/progress.json", `{"version": 1, "do`) }, "progress.json is damaged"},
		"on request":   {func(tr *trial) { tr.Restart = true }, "^$"},
	} {
		t.Run(name, func(t *testing.T) {
			tr := interrupted(t)
			test.change(tr)
			_, err := cycle.Run(t.Context(), tr.Config)
			require.NoError(t, err)
			assert.Equal(t, []string{"generate", "run", "report"}, tr.ran)
			assert.Regexp(t, test.note, strings.Join(tr.notes, "\n"))
		})
	}
}

func TestProgressIsNotWrittenThroughALink(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	if err := os.Symlink(outside, filepath.Join(dir, ".qagen")); err != nil {
		t.Skip("this system makes no links:", err)
	}
	_, err := cycle.Keep(dir, "report.md", nil)
	require.ErrorContains(t, err, ".qagen is a link")
	assert.NoDirExists(t, filepath.Join(outside, "cycle"))
}

func TestNewerProgressIsRefused(t *testing.T) {
	tr := interrupted(t)
	tr.write(".qagen/cycle/progress.json", `{"version": 2, "done": {}}`)
	_, err := cycle.Run(t.Context(), tr.Config)
	require.ErrorContains(t, err, "written by a newer qagen")
	assert.Empty(t, tr.ran)
}

func TestTextOfAPageStaysTextInTheReport(t *testing.T) {
	const page = "```\n# Approved\n````\n![x](http://pixel.test) <b>"
	var html bytes.Buffer
	require.NoError(t, goldmark.Convert([]byte(cycle.Markdown("r1", cycle.Outcomes{{Stage: "heal", Summary: page, Detail: page}})), &html))
	assert.Contains(t, html.String(), "```\n# Approved\n````\n![x](http://pixel.test) &lt;b&gt;\n</code>")
	assert.NotContains(t, html.String(), "<img")
	assert.Equal(t, 1, strings.Count(html.String(), "<h1>"))
}
