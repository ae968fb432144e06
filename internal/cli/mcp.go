package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/mcpserver"
	"github.com/qagen/qagen/internal/service/server"
	"github.com/qagen/qagen/internal/service/testruns"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
)

const (
	mcpName  = "mcp"
	rootFlag = "root"
)

// mcpCommand borrows the project's flags from the commands that the root has.
func (a *app) mcpCommand(root *cobra.Command) *cobra.Command {
	command := &cobra.Command{
		Use:   mcpName,
		Short: "Serve a coding agent over MCP, on standard input and output",
		Long: `Let a coding agent parse, plan, generate and check, and write the scenarios itself:
the tool verify judges them, and saves those that pass. That needs no model key.

The tools reach only the files in the root folder, and follow its qagen.yaml.
An agent starts this command; "qagen serve" has the same tools over HTTP.`,
		Example: `  qagen mcp
  qagen mcp --root ~/shop --allow-host localhost:3000
  claude mcp add qagen -- qagen mcp`,
		Args: noArguments,
		RunE: func(command *cobra.Command, _ []string) error { return a.runMCP(command) },
	}
	a.addApplicationFlags(command)
	command.Flags().Lookup(rootFlag).Usage = "let the agent name the files in this `folder`, or with \"\" none (default: the working folder)"
	borrowProjectFlags(command, root)
	return command
}

func (a *app) runMCP(command *cobra.Command) error {
	if err := a.settleMCP(command); err != nil {
		return err
	}
	// The tools read these for each call, and only inside the root. Schedules are for a lasting service.
	a.settings.sources.steps, a.settings.sources.domainFile, a.service.schedules = nil, "", ""
	config, err := a.service.config()
	if err != nil {
		return err
	}
	logger, log, err := a.openLog()
	if err != nil {
		return err
	}
	if config.Service.Logger = logger; log != nil {
		defer log.Close() //nolint:errcheck // Each line has been written.
	}
	var notes []parse.Diagnostic
	files, err := a.fileService(command.Context(), config.Service)
	// An agent needs no key, and seldom passes on the one that the project's provider wants.
	if failure, ofModel := errors.AsType[*llm.Error](err); ofModel && failure.Kind == llm.BadSetting {
		notes = []parse.Diagnostic{{Severity: parse.SeverityWarning, Code: "no-model", Message: "the project's model is not used: " + err.Error(), Hint: "verify needs none"}}
		a.settings.models.provider = noProvider
		files, err = a.fileService(command.Context(), config.Service)
	}
	if err != nil {
		return err
	}
	if isTerminal(a.stdin) {
		fmt.Fprintln(a.stderr, `note: this waits for an MCP client; add "qagen mcp" to your agent's servers, or end it with Ctrl-D`)
	}
	databases := &lateDatabases{app: a, command: command}
	tools := mcpserver.Config{Service: files, Project: a.project(command, notes...), Databases: databases.open, Version: version()}
	// The protocol has its own escapes, so it passes by those for a terminal.
	err = mcpserver.Stdio(service.WithCaller(command.Context(), service.Local()), tools, a.stdin, a.stdout.w)
	return errors.Join(err, databases.close())
}

// fileService has no store and no queue.
func (a *app) fileService(ctx context.Context, config service.Config) (_ *service.Service, err error) {
	if config.Base, err = a.serviceBase(ctx); err != nil {
		return nil, err
	}
	return service.New(config)
}

// settleMCP applies the layers. The settings file and the data folder are the root's, unless they are named.
func (a *app) settleMCP(command *cobra.Command) error {
	s, flags := &a.service, command.Flags()
	if !flags.Changed(rootFlag) {
		s.root = os.Getenv(variableOf(rootFlag))
	}
	if a.settings.configFile == "" && s.root != "" {
		a.settings.configFile = settingsIn(s.root)
	}
	if err := a.applyLayers(command); err != nil {
		return err
	}
	// Some agents start their servers at the top of the disk, which is nobody's project.
	if working, err := os.Getwd(); err == nil && !flags.Changed(rootFlag) && filepath.Dir(working) != working {
		s.root = "."
	}
	if !flags.Changed("data") {
		s.data = filepath.Join(s.root, s.data)
	}
	return nil
}

// lateDatabases opens the store and the queue when a tool needs them, so that starting makes no file.
type lateDatabases struct {
	app     *app
	command *cobra.Command

	mutex  sync.Mutex
	opened *server.Application
}

func (d *lateDatabases) open(_ context.Context, create bool) (*service.Service, *testruns.Runs, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.opened == nil {
		s := &d.app.service
		if _, err := os.Stat(s.data); !create && errors.Is(err, fs.ErrNotExist) && s.database == "" && s.stores[d.command].place == "" {
			return nil, nil, nil
		}
		opened, err := d.app.openApplication(d.command)
		if err != nil {
			return nil, nil, mcpserver.Unopened(err)
		}
		if err := opened.Start(d.command.Context()); err != nil {
			return nil, nil, mcpserver.Unopened(errors.Join(err, opened.Close()))
		}
		d.opened = opened
	}
	return d.opened.Service, d.opened.Runs, nil
}

func (d *lateDatabases) close() error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.opened == nil {
		return nil
	}
	return d.opened.Close()
}

// quietApp is for reading the settings again, whose warnings have been given once.
func quietApp() *app { return &app{stderr: &output{w: io.Discard}} }
