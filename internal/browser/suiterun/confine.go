package suiterun

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/qagen/qagen/internal/ospath"
	"github.com/qagen/qagen/internal/runs"
	"github.com/qagen/qagen/internal/sandbox"
)

// confine adds to a runner's command what any test may use.
func (s *session) confine(command sandbox.Command, scratch string) sandbox.Command {
	browsers := os.Getenv("PLAYWRIGHT_BROWSERS_PATH")
	if cache, err := os.UserCacheDir(); browsers == "" && err == nil && s.box.Kind != sandbox.Container {
		browsers = filepath.Join(cache, "ms-playwright")
	}
	command.Writable = append([]string{s.dir, scratch}, absolute(s.options.Writable)...)
	command.Readable = slices.Concat(command.Readable, absolute(s.options.Readable), s.readOnly)
	if s.project != s.dir {
		command.Readable = append(command.Readable, s.project)
	}
	command.Env = append(command.Env, "QAGEN_RUN_ID="+s.recording.ID, "FORCE_COLOR=0")
	if browsers != "" {
		command.Readable, command.Env = append(command.Readable, browsers), append(command.Env, "PLAYWRIGHT_BROWSERS_PATH="+browsers)
	}
	if s.chromium != "" {
		command.Tools, command.Env = []string{s.chromium}, append(command.Env, "QAGEN_CHROMIUM="+s.chromium)
	}
	command.Env = append(command.Env, s.options.variables()...)
	command.Display, command.Limits = s.options.Headed, s.options.Limits
	return command
}

// makeRecordFolders makes the folders of qagen's own records, since only what exists can be read-only.
func (p *Plan) makeRecordFolders() {
	if p.options.DryRun || !p.box.Isolated() {
		return
	}
	// Where qagen cannot make one, neither can a test.
	_ = os.Mkdir(filepath.Join(p.dir, runs.StateFolder), 0o777)
	for _, suite := range p.suites {
		_ = os.Mkdir(filepath.Join(suite.Root, runs.StateFolder), 0o777)
	}
}

func absolute(paths []string) (resolved []string) {
	for _, path := range paths {
		if path, err := ospath.Real(path); err == nil {
			resolved = append(resolved, path)
		}
	}
	return resolved
}
