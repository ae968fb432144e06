package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/service/jobs"
	"github.com/qagen/qagen/internal/words"
)

const (
	// turnedOff is the value of a flag for lanes or an address, that leaves them out.
	turnedOff    = "none"
	maxLaneWidth = 1000
)

// serviceSettings are the targets of the flags of every command that opens the service.
type serviceSettings struct {
	data, database, root, schedules string
	hosts                           []string
	// lanes is nil for the default ones.
	lanes     map[jobs.Lane]int
	queue     jobs.Config
	retention time.Duration
	maxBytes  int64
	suites    suiteSettings
	allure    string
	// stores has an entry for each command.
	stores map[*cobra.Command]*storeSettings

	logLevel slog.Level
	logFile  string
	logSize  int64
}

// addApplicationFlags adds what [app.openApplication] reads. It leaves out the settings of one
// project's runs, such as level, type and base-url, so that a settings file does not pass them on.
// It sets the command's PreRun.
func (a *app) addApplicationFlags(command *cobra.Command) {
	s, flags := &a.service, command.Flags()
	a.settings.addFileFlags(command)
	flags.StringVar(&s.data, "data", ".qagen", "keep the SQLite files of jobs and cases in this `folder`")
	flags.StringVar(&s.database, "database", "", "keep jobs and cases at this postgres:// `URL`, and not in --data; QAGEN_DATABASE keeps a password out of the process list")
	flags.StringVar(&s.root, "root", "", "let callers name the files in this `folder`")
	flags.StringSliceVar(&s.hosts, "allow-host", nil, "let callers fetch from, clone from and run tests against this `host`, as NAME, *.NAME or NAME:PORT; can be repeated")
	addSize(command, &s.maxBytes, "max-request-size", "refuse a larger request or message (default 50M)")
	s.addQueueFlags(command)
	s.addLogFlags(command)
	s.suites.addRunnerFlags(command)
	flags.StringVar(&s.allure, "allure-command", "", "have this `program`, the command line of Allure 3, build a report of each run")
	a.addRequirementURLFlag(command)
	_ = command.MarkFlagDirname("data") // These fail only for a missing flag.
	_ = command.MarkFlagDirname("root")

	if s.stores == nil {
		s.stores = map[*cobra.Command]*storeSettings{}
	}
	s.stores[command] = a.addStoreFlags(command)
	flags.Lookup(storeFlag).Usage = "keep cases at this SQLite `path` or postgres:// URL, apart from the jobs"
	a.settings.addModelFlags(command)
	a.settings.models.addWritingFlags(command)
	a.settings.sources.addDomainFlag(command)
	a.settings.sources.addStepsFlag(command)
	a.settings.sources.addTestDataFlags(command)
}

func (s *serviceSettings) addQueueFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.Var(&checked{kind: listType, set: s.addLanes}, "lanes",
		"work only these lanes, as LANE[=JOBS],... or none (default rules=PROCESSORS,model=4,browser=1)")
	s.queue = jobs.Config{MaxQueued: jobs.DefaultMaxQueued, MaxAttempts: jobs.DefaultMaxAttempts}
	addNumber(command, &s.queue.MaxQueued, "max-queued", 1, math.MaxInt, "refuse new jobs while this many wait")
	addNumber(command, &s.queue.MaxAttempts, "job-attempts", 1, 100, "try a job at most this many times, if it fails for a temporary reason")
	addDuration(command, &s.queue.Timeout, "job-timeout", "end an attempt at a job after this long (default 30m)")
	s.retention = 30 * 24 * time.Hour
	flags.Var(&checked{kind: "duration", text: "720h", set: func(text string) (err error) {
		if s.retention, err = time.ParseDuration(text); err != nil || s.retention < 0 {
			return errors.New("retention must be a time with its unit, such as 168h, or 0 to keep all")
		}
		return nil
	}}, "retention", "remove jobs, with their logs and files, this long after they end; 0 keeps them")
	flags.StringVar(&s.schedules, "schedules", "", "run the suites in this `file` at their times")
	markFile(command, "schedules")
}

func (s *serviceSettings) addLogFlags(command *cobra.Command) {
	levels := []string{"debug", "info", "warn", "error"}
	addWithChoices(command, "log-level", levels, "the least that is logged", &checked{kind: "string", text: "info", set: func(text string) error {
		return cmp.Or(words.OneOf("log-level", text, levels...), s.logLevel.UnmarshalText([]byte(text)))
	}})
	command.Flags().StringVar(&s.logFile, "log-file", "", "log to this `file`, and not to standard error")
	_ = command.MarkFlagFilename("log-file") // This fails only for a missing flag.
	s.logSize = 100 << 20
	addSize(command, &s.logSize, "log-file-size", "begin a new log file at this size, and keep five old ones (default 100M)")
}

func defaultLanes() map[jobs.Lane]int {
	return map[jobs.Lane]int{jobs.Rules: runtime.GOMAXPROCS(0), jobs.Model: 4, jobs.Browser: 1}
}

func (s *serviceSettings) addLanes(list string) error {
	if s.lanes == nil {
		s.lanes = map[jobs.Lane]int{}
	}
	if list == turnedOff {
		return nil
	}
	for entry := range strings.SplitSeq(list, ",") {
		name, count, counted := strings.Cut(strings.TrimSpace(entry), "=")
		lane := jobs.Lane(name)
		if err := words.OneOf("lane", lane, jobs.Lanes()...); err != nil {
			return err
		}
		width, err := strconv.Atoi(count)
		switch {
		case !counted:
			s.lanes[lane] = defaultLanes()[lane]
		case err != nil || width < 0 || width > maxLaneWidth:
			return fmt.Errorf("the jobs of a lane must be a whole number from 0 to %d, as in %s=2", maxLaneWidth, lane)
		case width == 0:
			delete(s.lanes, lane)
		default:
			s.lanes[lane] = width
		}
	}
	return nil
}
