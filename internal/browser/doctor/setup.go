package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/browser/tools"
	"github.com/qagen/qagen/internal/mcpclient"
)

// checkServers starts none of them. Configured is true if the file names the browser's server.
func checkServers(options Options) (file, playwright Check, configured bool) {
	const fileName, serverName = "MCP servers", "Playwright MCP"
	skipped := Check{Name: serverName, Status: Skipped, Detail: "it needs a valid file of MCP servers"}
	config, err := mcpclient.ReadConfig(options.MCPConfig)
	if err != nil {
		return failure(fileName, err), skipped, false
	}
	file = Check{Name: fileName, Status: OK, Detail: "no " + mcpclient.DefaultConfigFile + ", and none is needed"}
	var usable, problems []string
	for _, name := range config.Names() {
		switch err := checkServer(config, name); {
		case err == nil:
			usable = append(usable, name)
			configured = configured || name == inspect.ServerName
		case errors.Is(err, mcpclient.ErrNoServer):
		case name == inspect.ServerName:
			return failure(fileName, err), skipped, false
		default:
			problems = append(problems, err.Error())
		}
	}
	if config.File != "" {
		file.Detail = config.File + ": " + cmp.Or(strings.Join(usable, ", "), "none to use")
	}
	if problems != nil {
		file.Status, file.Fix = Optional, strings.Join(problems, "\n")
	}
	if configured {
		return file, Check{Name: serverName, Status: OK, Detail: fmt.Sprintf("the server %q of %s", inspect.ServerName, config.File)}, true
	}
	args, err := tools.MCPServer(options.Dir)
	if err != nil {
		return file, failure(serverName, err), false
	}
	return file, checkPackage(serverName, args[0]), false
}

func checkServer(config mcpclient.Config, name string) error {
	server, err := config.Server(name)
	if err != nil || server.URL != "" {
		return err
	}
	program := server.Command
	if filepath.Base(program) != program && !filepath.IsAbs(program) {
		program = filepath.Join(server.Dir, program)
	}
	if _, err := exec.LookPath(program); err != nil {
		return fmt.Errorf("%s: the command of the server %q was not found: %q", config.File, name, server.Command)
	}
	return nil
}

// checkStart goes the way of 'qagen inspect', as far as an empty page. It requests no address.
func checkStart(ctx context.Context, options Options) Check {
	const name = "Browser start"
	session, err := inspect.Open(ctx, inspect.Options{BaseURL: "http://localhost", Dir: options.Dir, Chromium: options.Chromium, MCPConfig: options.MCPConfig})
	if err == nil {
		_, err = session.Outline(ctx)
		err = errors.Join(err, session.Close())
	}
	if err != nil {
		check := failure(name, err)
		if strings.Contains(check.Detail, "shared libraries") {
			check.Fix = "install them with 'npx playwright install-deps chromium'"
		}
		return check
	}
	return Check{Name: name, Status: OK, Detail: "an empty page was opened and read through Playwright MCP"}
}

func checkSettings(options Options) Check {
	const name = "Settings"
	if options.SettingsError != nil {
		return failure(name, options.SettingsError)
	}
	return Check{Name: name, Status: OK, Detail: cmp.Or(options.SettingsFile, "no settings file, and none is needed")}
}
