package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/plugin/codegen"
)

// InspectOutput is what "inspect --json" prints.
type InspectOutput struct {
	Version int `json:"version"`
	inspect.Report
}

func (a *app) inspectCommand() *cobra.Command {
	var language string
	command := &cobra.Command{
		Use:   "inspect URL",
		Short: "Outline a web page, with a locator for each control",
		Long: `Open a page in a headless browser, through Playwright MCP, and print its roles,
names, labels, test IDs and form constraints. Each locator matches exactly one
element of the page. Nothing is clicked, and no file is written.

The exit code is 1 if the server answers with an error page, which is outlined too.`,
		Example: `  qagen inspect http://localhost:3000/checkout
  qagen inspect http://localhost:3000/account --storage-state auth.json --lang python`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one page, as in 'qagen inspect http://localhost:3000'")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			if err := a.applyLayers(command); err != nil {
				return err
			}
			if language == string(codegen.Go) && !wasTyped(command, "lang") { // The setting may be meant for generate, and Go has no browser tests.
				language = string(codegen.TypeScript)
			}
			if err := words.OneOf("lang", codegen.Language(language), codegen.Python, codegen.TypeScript); err != nil {
				return err
			}
			return a.runInspect(command, args[0], codegen.Language(language))
		},
	}
	a.settings.addCommonFlags(command)
	a.settings.browser.addChromiumFlag(command)
	a.settings.browser.addMCPFlag(command)
	a.settings.browser.addStorageStateFlag(command)
	command.Flags().StringVar(&language, "lang", string(codegen.TypeScript), "write the locators in this `language`: python, typescript")
	return command
}

func (a *app) runInspect(command *cobra.Command, address string, language codegen.Language) error {
	browser := a.settings.browser
	options := inspect.Options{BaseURL: address, Chromium: browser.chromium, MCPConfig: browser.mcpConfig, StorageState: browser.storageState}
	report, err := inspect.Describe(command.Context(), options, language)
	if err != nil {
		return err
	}
	if err := printTextOrJSON(a, InspectOutput{jsontext.Version, report}, report.Text(), report.Summary); err != nil {
		return err
	}
	for _, warning := range report.Warnings {
		fmt.Fprintln(a.stderr, "warning:", warning)
	}
	if report.Failure != "" {
		fmt.Fprintf(a.stderr, "error: %s: %s\n", report.URL, report.Failure)
		return errFindings
	}
	return nil
}
