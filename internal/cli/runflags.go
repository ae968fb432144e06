package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/folderrun"
	"github.com/qagen/qagen/plugin/httpsteps"
)

const maxRepeat = 1000

// runSettings are the targets of the flags that only "run" has.
type runSettings struct {
	http              httpsteps.Config
	token, otherToken string

	tags   string
	suites suiteSettings

	baseline        string
	updateBaseline  bool
	junit, cucumber string
	allure          string
	verbose         bool
}

func (a *app) addRunFlags(command *cobra.Command) {
	s, flags := &a.runSettings, command.Flags()
	flags.StringVar(&s.http.BaseURL, "base-url", "", "test the server at this `URL`, in place of a suite's own")
	flags.StringVar(&s.token, "token", "", "authorize with this `secret`: a token, an API key or user:password; QAGEN_TOKEN keeps it out of the process list")
	flags.StringVar(&s.otherToken, "other-token", "", "the `secret` of a second identity, which must not reach the first one's resources")
	flags.Var(&checked{kind: listType, set: s.addCredentials}, "credential", "a secret for one security scheme, as [ROLE/]SCHEME=SECRET; can be repeated")
	flags.StringVar(&s.http.Environment, "environment", "", "use the fixtures' pinned IDs of this `name` (default: the profile's name)")

	flags.StringVar(&s.tags, "tags", "", "run only the scenarios that match this `expression`, such as \"@boundary and not @assumed\"")
	flags.StringVar(&s.suites.options.Grep, "grep", "", "run only the scenarios whose file, name or tags match this regular `expression`")
	addNumber(command, &s.suites.options.Repeat, "repeat", 1, maxRepeat, "run each Playwright or pytest test this many times, to find flaky ones")
	flags.BoolVar(&s.suites.options.KeepTraces, "keep-traces", false, "also keep the traces of tests that passed")
	s.suites.addFlags(command)
	flags.Var(&checked{kind: "number", set: s.setRate}, "rate", "send at most this many requests in a second (default: no limit)")
	flags.Var(&checked{kind: "duration", text: "10s", set: s.setTimeout}, "timeout", "wait this long for one response")

	flags.BoolVar(&s.http.AllowWrites, "allow-writes", false, "let the run change a server that is not on loopback")
	flags.StringSliceVar(&s.http.AllowDestructive, "allow-destructive", nil,
		"run the @destructive scenarios of this `operation`, an operationId or \"DELETE /books\"; can be repeated")
	flags.BoolVar(&s.http.DryRun, "dry-run", false, "count the requests, the writes and the tests, and send nothing")
	flags.BoolVar(&s.http.KeepFailed, "keep-failed", false, "leave what a failed scenario created, so that its curl line finds it")

	flags.StringVar(&s.baseline, "baseline", "", "read known deviations from this `file` (default DIR/"+folderrun.BaselineFile+", if it exists)")
	flags.BoolVar(&s.updateBaseline, "update-baseline", false, "record this run's failures in the baseline")
	flags.StringVar(&s.junit, "junit", "", "also write JUnit XML to this `file`")
	flags.StringVar(&s.cucumber, "cucumber", "", "also write Cucumber JSON to this `file`")
	flags.StringVar(&s.allure, "allure", "", "also write Allure results to this `folder`")
	a.addRequirementURLFlag(command)
	a.settings.addCommonFlags(command)
	flags.BoolVar(&s.verbose, "verbose", false, "name every scenario that did not pass, and show what tests print")
	markFile(command, "baseline")
	// These fail only for a missing flag.
	_ = command.MarkFlagFilename("junit", "xml")
	_ = command.MarkFlagFilename("cucumber", "json")
	_ = command.MarkFlagDirname("allure")
}

func (s *runSettings) addCredentials(text string) error {
	credentials, err := httpsteps.ParseCredentials(text)
	s.http.Credentials = append(s.http.Credentials, credentials...)
	return err
}

func (s *runSettings) setRate(text string) (err error) {
	s.http.Rate, err = strconv.ParseFloat(text, 64)
	if err != nil || s.http.Rate < 0 || math.IsNaN(s.http.Rate) || math.IsInf(s.http.Rate, 0) {
		return errors.New("rate must be a number of requests in a second, such as 20 or 0.5, or 0 for no limit")
	}
	return nil
}

func (s *runSettings) setTimeout(text string) (err error) {
	s.http.Timeout, err = time.ParseDuration(text)
	if err != nil || s.http.Timeout <= 0 {
		return errors.New("timeout must be a positive time with its unit, such as 30s or 500ms")
	}
	return nil
}

func (s *runSettings) validate(hasFeatures bool) error {
	switch {
	case hasFeatures && s.http.BaseURL == "":
		return errors.New("name the server with --base-url, such as --base-url http://localhost:8080")
	case s.http.DryRun && s.updateBaseline:
		return errors.New("a dry run has no failures to record; leave out --dry-run or --update-baseline")
	case s.junit == standardStream || s.cucumber == standardStream || s.allure == standardStream:
		return errors.New("--junit, --cucumber and --allure write files; for results on standard output, use --json")
	}
	return nil
}

func (s *runSettings) stepsConfig(profile string) httpsteps.Config {
	config := s.http
	config.Environment = cmp.Or(config.Environment, profile)
	config.Credentials = slices.Clone(config.Credentials)
	if s.token != "" {
		config.Credentials = append(config.Credentials, httpsteps.Credential{Secret: s.token})
	}
	if s.otherToken != "" {
		config.Credentials = append(config.Credentials, httpsteps.Credential{Role: httpsteps.OtherRole, Secret: s.otherToken})
	}
	return config
}

func (s *runSettings) suiteOptions(dir string, output io.Writer) suiterun.Options {
	options := s.suites.optionsFor(dir, s.http.BaseURL, output)
	options.Tags, options.DryRun, options.Verbose = s.tags, s.http.DryRun, s.verbose
	return options
}

// warnOfIdleFlags keeps to the command line, since one settings file serves all folders.
func (a *app) warnOfIdleFlags(typed []string, hasFeatures bool, suites []suiterun.Suite) {
	const passSecret = "; pass a secret with --pass-env NAME"
	forAPIs := map[string]string{
		"token": passSecret, "other-token": passSecret, "credential": passSecret, "environment": "", "keep-failed": "", "rate": "",
		"timeout": "; use --test-timeout", "allow-writes": "; a suite does whatever its tests do", "allow-destructive": "",
	}
	forSuites := []string{
		"repeat", "keep-traces", "headed", "test-timeout", "playwright-project", "chromium", "python", "pass-env", "readable", "writable",
		"isolation", "isolation-image", "allow-unisolated", "time-limit", "memory-limit", "process-limit",
	}
	hasAPITests := hasFeatures || slices.ContainsFunc(suites, func(suite suiterun.Suite) bool { return suite.API })
	for _, name := range typed {
		advice, forAPI := forAPIs[name]
		switch {
		case forAPI && !hasAPITests:
			fmt.Fprintf(a.stderr, "warning: --%s is for API features, and this folder has none%s [idle-flag]\n", name, advice)
		case slices.Contains(forSuites, name) && len(suites) == 0:
			fmt.Fprintf(a.stderr, "warning: --%s is for Playwright and pytest suites, and this folder has none [idle-flag]\n", name)
		case name == "repeat" && hasFeatures:
			fmt.Fprintln(a.stderr, "warning: --repeat leaves the API features at one run [idle-flag]")
		}
	}
}
