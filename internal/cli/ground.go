package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/tools"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/builtin"
)

// groundSettings name the application in which generate finds the bodies of browser tests.
type groundSettings struct {
	baseURL     string
	allowWrites bool
}

func (s *settings) addGroundFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&s.tests.ground.baseURL, "base-url", "", "with --type e2e, write the steps by walking through the application at this `URL`")
	flags.BoolVar(&s.tests.ground.allowWrites, "allow-writes", false, "let the walk through --base-url send forms to a server that is not on loopback")
	s.browser.addChromiumFlag(command)
	s.browser.addMCPFlag(command)
}

// browserOptions lets a settings file hold a base URL while other types of test are generated.
func (s *settings) browserOptions(command *cobra.Command) (builtin.Browser, error) {
	typed, own := wasTyped(command, "base-url"), s.tests.ground
	switch {
	case own.baseURL == "", s.tests.kind != "e2e" && !typed:
		return builtin.Browser{}, nil
	case s.tests.kind != "e2e":
		return builtin.Browser{}, errors.New("generate takes --base-url only for browser tests; add --type e2e")
	}
	dir := s.out
	if _, err := tools.MCPServer(dir); err != nil {
		dir = "." // The output folder may lie outside the project.
	}
	return builtin.Browser{
		BaseURL: own.baseURL, Chromium: s.browser.chromium, Dir: dir, MCPConfig: s.browser.mcpConfig, AllowWrites: own.allowWrites, ReadOnly: s.dryRun,
	}, nil
}

// takeGrounded moves the count of bound steps from the findings to the end of the last line.
func takeGrounded(result *qagen.Result) string {
	at := slices.IndexFunc(result.Diagnostics, func(d parse.Diagnostic) bool { return d.Code == script.CodeGrounded })
	if at < 0 {
		return ""
	}
	text := "; " + result.Diagnostics[at].Message
	result.Diagnostics = slices.Delete(result.Diagnostics, at, at+1)
	return text
}
