package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/audit"
)

// AuditOutput is what "audit --json" prints.
type AuditOutput struct {
	Version int `json:"version"`
	audit.Report
}

func (a *app) auditCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "audit DIR",
		Short: "Review tests in Go, Python and TypeScript without running them",
		Long: `Find syntax errors, forbidden imports and calls, tests with no assertion, and
methods that are called but not defined. The exit code is 1 if there are any.
Unwritten bodies are counted, and do not fail. Nothing is run or changed.

To allow a use, say why in a comment on its line or at its import:
  // qagen:allow process: starts the shop`,
		Example: `  qagen audit features
  qagen audit tests/e2e --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one folder of tests, as in 'qagen audit features'")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			if err := a.applyLayers(command); err != nil {
				return err
			}
			return a.runAudit(command, args[0])
		},
	}
	a.settings.addCommonFlags(command)
	return command
}

func (a *app) runAudit(command *cobra.Command, dir string) error {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: there is no such folder", dir)
	} else if err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name its folder, so that the helpers are found too", dir)
	}
	report, err := audit.Folder(command.Context(), os.DirFS(dir), audit.Options{})
	if err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	locate := func(at *parse.Position) {
		if at.File != "" {
			at.File = path.Join(filepath.ToSlash(dir), at.File)
		}
	}
	for _, bodies := range [][]audit.Body{report.Unwritten, report.ByModel} {
		for i := range bodies {
			locate(&bodies[i].Position)
		}
	}
	for i := range report.Diagnostics {
		locate(&report.Diagnostics[i].Position)
		fmt.Fprintln(a.stderr, report.Diagnostics[i])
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
