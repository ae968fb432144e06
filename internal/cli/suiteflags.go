package cli

import (
	"io"
	"math"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/sandbox"
)

const (
	maxConcurrency = 1000
	maxKeepDays    = 36500
)

// suiteSettings are the targets of the flags of every command that runs Playwright or pytest suites.
type suiteSettings struct {
	browserSettings
	options suiterun.Options
}

// addFlags includes --chromium and --python, and leaves --base-url and the choice of tests to the command.
func (s *suiteSettings) addFlags(command *cobra.Command) {
	o, flags := &s.options, command.Flags()
	addNumber(command, &o.Workers, "concurrency", 1, maxConcurrency, "run this many scenarios at once (default 1, or a Playwright configuration's workers)")
	flags.BoolVar(&o.Headed, "headed", false, "show the browser")
	addDuration(command, &o.TestTimeout, "test-timeout", "end a Playwright or pytest test after this long (default: the suite's own time-out, or 2m)")
	flags.StringVar(&o.PlaywrightConfig, "playwright-config", "", "use this `file` as Playwright's configuration (default: the nearest playwright.config.*)")
	flags.StringSliceVar(&o.Projects, "playwright-project", nil, "run only the Playwright project of this `name`; can be repeated")
	s.addRunnerFlags(command)

	flags.StringSliceVar(&o.Env, "pass-env", nil, "pass the variable of this `name` to the tests, and keep its value out of logs; can be repeated")
	flags.StringSliceVar(&o.Readable, "readable", nil, "also let the tests read this `path`; can be repeated")
	flags.StringSliceVar(&o.Writable, "writable", nil, "also let the tests write in this `folder`; can be repeated")
	addNumber(command, &o.KeepDays, "keep-days", 1, maxKeepDays, "keep a run's log and artifacts for this many days (default 7, or 30 where CI is set)")
	for _, name := range []string{"playwright-config", "readable", "writable"} {
		markFile(command, name)
	}
}

// addRunnerFlags adds the programs that run suites, their isolation and their limits.
func (s *suiteSettings) addRunnerFlags(command *cobra.Command) {
	o, flags := &s.options, command.Flags()
	s.addChromiumFlag(command)
	s.addPythonFlag(command)
	addIsolationFlags(command, &o.Isolation)
	flags.BoolVar(&o.AllowUnisolated, "allow-unisolated", false, "run model-written code even where nothing isolates it")
	addDuration(command, &o.Limits.Time, "time-limit", "end a suite's runner after this long (default 30m)")
	addSize(command, &o.Limits.Memory, "memory-limit", "end a runner whose processes take more memory than this (default 8G)")
	addNumber(command, &o.Limits.Processes, "process-limit", 1, math.MaxInt, "end a runner that has more processes than this (default "+strconv.Itoa(sandbox.DefaultProcesses)+")")
}

// optionsFor gives the options of a run whose live output goes to a writer.
func (s *suiteSettings) optionsFor(dir, baseURL string, output io.Writer) suiterun.Options {
	options := s.options
	options.Dir, options.BaseURL, options.Output, options.Chromium, options.Python = dir, baseURL, output, s.chromium, s.python
	return options
}
