package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/internal/auditrun"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/audit"
)

// AuditOutput is what "audit --json" prints.
type AuditOutput struct {
	Version int `json:"version"`
	audit.Report
}

// auditSettings serve audit, and the audit after a generation.
type auditSettings struct {
	policyFile string
	off        bool
}

func (s *auditSettings) addPolicyFlag(command *cobra.Command) {
	command.Flags().StringVar(&s.policyFile, "policy", "", "read the selector policy from this `file` (default "+audit.PolicyFile+", if there is one)")
	markFile(command, "policy")
}

// auditOptions finds the policy for a folder: in it, in one above it within the project, or beside the settings file.
func (a *app) auditOptions(dir string) (audit.Options, error) {
	return auditrun.Options(a.settings.audit.policyFile, dir, a.settings.projectDir())
}

func (a *app) auditCommand() *cobra.Command {
	var printPolicy bool
	command := &cobra.Command{
		Use:   "audit DIR",
		Short: "Review tests in Go, Python and TypeScript without running them",
		Long: `Find syntax errors, forbidden imports and calls, tests with no assertion, and
methods that are called but not defined. Hold Playwright code to a selector
policy (no XPath, positions or fixed sleeps), and report duplicate helpers,
unstable selectors and unseeded data. The exit code is 1 if there are errors.
Unwritten bodies are counted, and do not fail. Nothing is run or changed.

To allow a use, say why in a comment on its line or at its import:
  // qagen:allow process: starts the shop
  // qagen:allow xpath: the chart has no roles`,
		Example: `  qagen audit features
  qagen audit tests/e2e --json
  qagen audit --print-policy > qagen-policy.yaml`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 && !printPolicy {
				return errors.New("name one folder of tests, as in 'qagen audit features'")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			if printPolicy {
				_, err := a.stdout.Write(audit.DefaultPolicy())
				return err
			}
			if err := a.applyLayers(command); err != nil {
				return err
			}
			return a.runAudit(command, args[0])
		},
	}
	a.settings.addCommonFlags(command)
	a.settings.audit.addPolicyFlag(command)
	command.Flags().BoolVar(&printPolicy, "print-policy", false, "print the default selector policy, to edit")
	markOnce(command, "print-policy")
	return command
}

func (a *app) runAudit(command *cobra.Command, dir string) error {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: there is no such folder", dir)
	} else if err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name its folder, so that the helpers are found too", dir)
	}
	options, err := a.auditOptions(dir)
	if err != nil {
		return err
	}
	report, err := audit.Folder(command.Context(), os.DirFS(dir), options)
	if err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	for _, bodies := range [][]audit.Body{report.Unwritten, report.ByModel} {
		for i := range bodies {
			locateIn(dir, &bodies[i].Position)
		}
	}
	for i := range report.Diagnostics {
		locateIn(dir, &report.Diagnostics[i].Position)
		fmt.Fprintln(a.stderr, report.Diagnostics[i])
		a.made.unsafe = a.made.unsafe || report.Diagnostics[i].Code == "model-forbidden"
	}
	if a.settings.json {
		fmt.Fprintln(a.stderr, report.Summary)
		err = writeJSON(a.stdout, AuditOutput{Version: jsontext.Version, Report: report})
	} else {
		fmt.Fprintln(a.stdout, report.Summary)
	}
	if err == nil && report.Failed() {
		return errFindings
	}
	return err
}

// auditGenerated reviews the tests among some files, as they stand in the output folder.
func (a *app) auditGenerated(ctx context.Context, files []format.File, options audit.Options) ([]parse.Diagnostic, error) {
	var paths []string
	for _, file := range files {
		paths = append(paths, file.Path)
	}
	findings, err := auditrun.Generated(ctx, os.DirFS(a.settings.out), paths, options)
	for i := range findings {
		locateIn(a.settings.out, &findings[i].Position)
	}
	return findings, err
}

func locateIn(dir string, at *parse.Position) {
	if at.File != "" {
		at.File = path.Join(filepath.ToSlash(dir), at.File)
	}
}
