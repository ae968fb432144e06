package suiterun

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/tools"
	"github.com/qagen/qagen/internal/ospath"
	"github.com/qagen/qagen/internal/sandbox"
)

// pytestDriver runs a suite with a plug-in of qagen's. It needs no other plug-in.
type pytestDriver struct {
	suite   Suite
	options Options
	python  string
	// dir is the real path of the test folder.
	dir string
}

// pytestSettings are read by static/qagen_shared.py.
type pytestSettings struct {
	browserSettings
	// Only holds pairs of a file and a name, and is null for all tests.
	Only   [][2]string `json:"only"`
	Shard  int         `json:"shard"`
	Shards int         `json:"shards"`
	// OwnTimeouts lets those of pytest-timeout count.
	OwnTimeouts bool `json:"ownTimeouts"`
}

func newPytest(suite Suite, options Options) (*pytestDriver, error) {
	python, missing := tools.Python(options.Python, suite.Root)
	dir, err := ospath.Real(options.Dir)
	return &pytestDriver{suite, options, python, dir}, errors.Join(missing, err)
}

// jobs gives each repeat and each worker a process, as pytest itself has neither.
func (d *pytestDriver) jobs(whole job) [][]job {
	workers := min(max(d.options.Workers, 1), len(d.suite.files))
	if whole.only != nil {
		workers = min(workers, len(filesOf(whole.only)))
	}
	round := make([]job, workers)
	for i := range round {
		round[i] = job{only: whole.only, shard: i, shards: workers}
	}
	return slices.Repeat([][]job{round}, max(whole.repeat, 1))
}

func (d *pytestDriver) command(work job, scratch string) (sandbox.Command, error) {
	settings := pytestSettings{browserSettingsOf(d.options), nil, work.shard, max(work.shards, 1), d.options.TestTimeout == 0}
	for _, test := range work.only {
		settings.Only = append(settings.Only, [2]string{test.file, test.name})
	}
	home := d.suite.Root
	if d.suite.config != "" {
		home = filepath.Dir(d.suite.config)
	}
	args := []string{
		"-m", "pytest", "-p", "qagen_reporter", "--continue-on-collection-errors", "--capture=fd", "--color=no",
		"--verbosity=2", // With less, pytest cuts values short, and part of a secret cannot be found to hide it.
		"-o", "cache_dir=" + filepath.Join(scratch, "cache"),
	}
	if work.list {
		args = append(args, "--collect-only")
	}
	for _, path := range d.suite.ignored {
		args = append(args, "--ignore="+path)
	}
	switch {
	case work.only != nil:
		args = append(args, filesOf(work.only)...)
	case d.suite.config == "" || home != d.suite.Root: // Otherwise the configuration's testpaths apply.
		args = append(args, d.suite.Root)
	}
	imports := slices.DeleteFunc(filepath.SplitList(os.Getenv("PYTHONPATH")), func(path string) bool { return path == "" })
	path := strings.Join(slices.Concat([]string{scratch}, imports, []string{projectOf(d.dir)}), string(filepath.ListSeparator))
	command := sandbox.Command{Path: d.python, Args: args, Dir: home, Env: []string{"PYTHONPATH=" + path, "PYTHONDONTWRITEBYTECODE=1", "PYTHONUNBUFFERED=1"}}
	if d.suite.API {
		command.Env = append(command.Env, d.options.APIVariables...)
		// The tests read their description and support from the folder that they were generated into.
		if output := filepath.Dir(filepath.Dir(d.suite.Root)); filepath.Base(filepath.Dir(d.suite.Root)) == "integration" && !ospath.Holds(d.dir, output) {
			command.Readable = []string{output}
		}
	}
	return command, install(scratch, settings)
}
