package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/browser/doctor"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/sandbox"
)

// DoctorOutput is what "doctor --json" prints.
type DoctorOutput struct {
	Version int `json:"version"`
	doctor.Report
}

func (a *app) doctorCommand() *cobra.Command {
	var isolation sandbox.Options
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Check the programs and settings that browser tests need",
		Long: `Look for Node.js, Playwright, Chromium, Python, a sandbox, git and gh, start the
browser once, and read mcp.config.json and the settings. Whatever is missing gets
the command that installs it. Nothing is installed or changed.

The exit code is 1 if browser tests cannot run. Optional parts do not count.`,
		Example: `  qagen doctor
  qagen doctor --chromium /opt/chrome/chrome --json`,
		Args: noArguments,
		RunE: func(command *cobra.Command, _ []string) error { return a.runDoctor(command, &isolation) },
	}
	a.settings.addCommonFlags(command)
	a.settings.browser.addChromiumFlag(command)
	a.settings.browser.addPythonFlag(command)
	a.settings.browser.addMCPFlag(command)
	addIsolationFlags(command, &isolation)
	return command
}

func (a *app) runDoctor(command *cobra.Command, isolation *sandbox.Options) error {
	settingsErr := a.applyLayers(command)
	browser := a.settings.browser
	options := doctor.Options{
		Chromium: browser.chromium, Python: browser.python, MCPConfig: browser.mcpConfig, Sandbox: *isolation, SettingsError: settingsErr,
	}
	file := a.settings.settingsFile()
	if _, err := os.Stat(file); err == nil {
		options.SettingsFile = file
	}
	report, err := doctor.Run(command.Context(), options)
	if err == nil {
		err = printTextOrJSON(a, DoctorOutput{jsontext.Version, report}, report.Text(), report.Summary)
	}
	if err == nil && report.Failed() {
		return errFindings
	}
	return err
}

func addIsolationFlags(command *cobra.Command, options *sandbox.Options) {
	options.Mode = sandbox.Auto
	addChoice(command, &options.Mode, "isolation", []sandbox.Kind{sandbox.Auto, sandbox.Bubblewrap, sandbox.Container, sandbox.None}, "how to isolate the tests")
	command.Flags().StringVar(&options.Image, "isolation-image", "", "run containers of this `image`, which has the runner and a browser")
}
