//go:build linux

package disktest_test

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/toolchain"
)

const document = `## REG-1 Account
Acceptance criteria:
1. The password must be 8 to 64 characters long.
2. The form should feel fast.
3. The age must be at least 18.

## CART-1 Cart
Acceptance criteria:
1. The quantity must be between 1 and 20.

## OLD-1 Fax
Acceptance criteria:
1. The fax number is required.
`

// revision updates one file, renames one, removes one and adds one.
var revision = strings.NewReplacer("8 to 64", "10 to 64", "CART-1 Cart", "CART-1 Basket",
	"OLD-1 Fax", "NEW-1 Parcel", "The fax number is required", "A parcel must not weigh more than 30 kg").Replace(document)

// A job is a command that replaces earlier output.
type job struct {
	name    string
	prepare func(p project)
	command string
	// pages is how much room is freed between two tries.
	pages int
}

var jobs = []job{
	{"features and tests", revised("generate shop.md --type unit --no-audit"), "generate shop.md --type unit --no-audit", 1},
	{"export", revised("generate shop.md --format csv --out cases"), "generate shop.md --format csv --out cases", 1},
	{"accept", leaveStale, "accept --all", 1},
	{"waive", leaveStale, "waive REG-1.3 CART-1 O-0123456789 --reason later", 1},
	{"report", revised("generate shop.md", "report shop.md --features features --out report.html"), "report shop.md --features features --out report.html", 4},
	{"store", leaveStoreBehind, "store import features --store data/store.db", 4},
	{"answers", leaveAnswers, "clarify shop.md --restart --answer time --answer 2 --answer seconds --answer yes", 1},
}

func revised(commands ...string) func(project) {
	return func(p project) {
		p.put("shop.md", document)
		for _, command := range commands {
			p.must(command)
		}
		p.put("shop.md", revision)
	}
}

func leaveStale(p project) {
	revised("generate shop.md")(p)
	const account = "features/shop/account.feature"
	p.put(account, strings.Replace(p.contents()[account], "Then the password", "Then my password", 1))
	p.must("generate shop.md")
}

func leaveStoreBehind(p project) {
	revised("generate shop.md --store data/store.db")(p)
	p.must("generate shop.md")
}

func leaveAnswers(p project) {
	p.put("shop.md", document)
	p.put("qagen-answers.yaml", "# A person's note.\nversion: 1\n")
}

// project is a folder in which the command runs.
type project struct {
	t          *testing.T
	qagen, dir string
}

func (p project) put(name, content string) {
	require.NoError(p.t, os.WriteFile(filepath.Join(p.dir, name), []byte(content), 0o644))
}

// run puts the program that confines the command, if any, before it.
func (p project) run(command string, confinement ...string) (output string, exit int) {
	line := slices.Concat(confinement, []string{p.qagen}, strings.Fields(command))
	return toolchain.Run(p.t, p.dir, nil, line[0], line[1:]...)
}

func (p project) must(command string) string {
	output, exit := p.run(command)
	require.Zero(p.t, exit, output)
	return output
}

func (p project) copyTo(dir string) project {
	require.NoError(p.t, os.CopyFS(dir, os.DirFS(p.dir)))
	return project{p.t, p.qagen, dir}
}

// contents gives each file, and each folder with a "/" behind it. For a store it gives each item, by its ID. It
// leaves out the progress of an interview, which is kept on purpose.
func (p project) contents() map[string]string {
	all := map[string]string{}
	require.NoError(p.t, fs.WalkDir(os.DirFS(p.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == ".qagen":
			return fs.SkipDir
		case name == "data": // Opening a store takes room, so a copy is read.
			all["data/"] = ""
			for line := range strings.Lines(project{p.t, p.qagen, filepath.Join(p.dir, name)}.copyTo(p.t.TempDir()).must("store export --store store.db")) {
				var item struct{ Case struct{ ID string } }
				if json.Unmarshal([]byte(line), &item) == nil && item.Case.ID != "" {
					all["data/"+item.Case.ID] = line
				}
			}
			return fs.SkipDir
		case entry.IsDir():
			all[name+"/"] = ""
			return nil
		}
		content, err := os.ReadFile(filepath.Join(p.dir, name))
		all[name] = string(content)
		return err
	}))
	return all
}

// trial is a job that is ready to run, with its project before and after a run that nothing hinders.
type trial struct {
	job
	project
	before, after map[string]string
}

func newTrial(t *testing.T, j job, qagen, dir string) trial {
	t.Helper()
	p := project{t, qagen, dir}
	j.prepare(p)
	unhindered := p.copyTo(t.TempDir())
	unhindered.must(j.command)
	r := trial{j, p, p.contents(), unhindered.contents()}
	require.NotEqual(t, r.before, r.after)
	return r
}

// attempt demands that the command does all, or else changes nothing and names the cause.
func (r trial) attempt(cause string, confinement ...string) (done bool) {
	output, exit := r.run(r.command, confinement...)
	if exit == 0 {
		require.Equal(r.t, r.after, r.contents(), output)
		return true
	}
	require.Equal(r.t, 2, exit, output)
	require.Contains(r.t, output, cause)
	require.NotRegexp(r.t, "[A-Z2-7]{26}", output, "the name of a staged file tells nobody anything")
	now := r.contents()
	for _, name := range slices.Concat(slices.Collect(maps.Keys(r.before)), slices.Collect(maps.Keys(now))) {
		if !strings.HasPrefix(name, "data/") || now[name] != r.after[name] { // A store is written in batches, so a case may be the new one.
			require.Equal(r.t, r.before[name], now[name], "%s after %s", name, output)
			require.Contains(r.t, r.before, name, output)
			require.Contains(r.t, now, name, output)
		}
	}
	return false
}
