// Package doctor checks the programs and files that browser tests need. It changes and installs nothing.
package doctor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/sandbox"
	"github.com/qagen/qagen/internal/words"
)

// Options are the settings whose effect is checked. The zero value checks the defaults, from the working folder.
type Options struct {
	// Dir is where the search for packages and virtual environments starts.
	Dir                         string
	Chromium, Python, MCPConfig string
	Sandbox                     sandbox.Options
	// SettingsFile is the settings file in use, if any, and SettingsError what was wrong with the settings.
	SettingsFile  string
	SettingsError error
}

// Status is the outcome of a check.
type Status string

// The outcomes. Only Failed fails a report.
const (
	OK     Status = "ok"
	Failed Status = "failed"
	// Optional is something that is missing, and that only some uses need.
	Optional Status = "optional"
	// Skipped is a check that needs what another found missing.
	Skipped Status = "skipped"
)

// Check is one finding.
type Check struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
	// Detail is the version and the place, or what is wrong.
	Detail string `json:"detail"`
	// Fix says what to do, with the command.
	Fix string `json:"fix,omitempty"`
}

// Report holds the checks, always in the same order.
type Report struct {
	Checks  []Check `json:"checks"`
	Summary string  `json:"summary"`
}

// Run makes all checks. It fails only if the context ends.
func Run(ctx context.Context, options Options) (Report, error) {
	node, test, chromium := checkNode(ctx), checkPlaywright(options.Dir), checkChromium(ctx, options.Chromium)
	python, pytest := checkPython(ctx, options)
	if test.Status == Failed && pytest.Status == OK {
		test = test.neededOnlyFor("tests in TypeScript")
	}
	config, server, configured := checkServers(options)
	start := Check{Name: "Browser start", Status: Skipped, Detail: "it needs Node.js, Playwright MCP and Chromium"}
	if server.Status == OK && (configured || node.Status == OK && chromium.Status == OK) {
		start = checkStart(ctx, options)
	}
	report := Report{Checks: []Check{
		node, test, server, chromium, start, python, pytest, checkIsolation(ctx, options.Sandbox),
		checkProgram(ctx, "git", "Git.Git").neededOnlyFor("branches and commits"),
		checkProgram(ctx, "gh", "GitHub.cli").neededOnlyFor("pull requests"),
		config, checkSettings(options),
	}}
	report.Summary = "ready for browser tests"
	if failed := report.named(Failed); failed != nil {
		report.Summary = "not ready for browser tests; fix " + strings.Join(failed, ", ")
	}
	if optional := report.named(Optional); optional != nil {
		report.Summary += "; " + words.Count(len(optional), "optional part") + " missing"
	}
	return report, ctx.Err()
}

// Failed reports whether something that every browser test needs is missing or wrong.
func (r Report) Failed() bool {
	return slices.ContainsFunc(r.Checks, func(check Check) bool { return check.Status == Failed })
}

func (r Report) named(status Status) []string {
	var names []string
	for _, check := range r.Checks {
		if check.Status == status {
			names = append(names, check.Name)
		}
	}
	return names
}

// Text gives a line for each check, with its fix below it.
func (r Report) Text() string {
	const layout = "%-9s %-18s %s\n"
	var text strings.Builder
	for _, check := range r.Checks {
		status, name := string(check.Status), check.Name
		for line := range strings.Lines(check.Detail + "\n" + check.Fix) {
			fmt.Fprintf(&text, layout, status, name, strings.TrimSpace(line))
			status, name = "", ""
		}
	}
	return text.String()
}

func (c Check) neededOnlyFor(use string) Check {
	if c.Status == Failed {
		c.Status = Optional
		c.Detail += "; only " + use + " need it"
	}
	return c
}
