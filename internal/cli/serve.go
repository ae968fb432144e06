package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/server"
)

func (a *app) serviceCommands() []*cobra.Command {
	return []*cobra.Command{a.serveCommand(), a.workerCommand(), a.keyCommand(), a.healthCommand()}
}

func (a *app) serveCommand() *cobra.Command {
	network := &a.access.network
	command := &cobra.Command{
		Use:   "serve",
		Short: "Serve REST, MCP and gRPC, and work on jobs",
		Long: `Serve REST and MCP on one address and gRPC on another, and work on the jobs that
callers submit. With no settings it listens on loopback, asks for no key, and
keeps jobs and cases in SQLite.

On any other address it needs authentication. SIGHUP reads the keys, the
certificate and the models' settings again. SIGTERM stops it, and loses no job.`,
		Example: `  qagen serve
  qagen serve --provider ollama --model qwen3 --allow-host localhost:3000
  QAGEN_API_KEY=... qagen serve --addr :8083 --grpc-addr :9003 --public-host qa.example.com`,
		Args: noArguments,
		RunE: func(command *cobra.Command, _ []string) error {
			return a.runService(command, func() error {
				if network.Addr == "" {
					return errors.New("--addr is empty; write it as HOST:PORT, such as " + defaultAddr)
				}
				network.HealthAddr = ""
				return nil
			})
		},
	}
	a.access.addAddrFlag(command, "serve REST, MCP, health and metrics at this `address`")
	command.Flags().StringVar(&network.GRPCAddr, "grpc-addr", "127.0.0.1:9003", "serve gRPC at this `address`, or none")
	a.access.addFlags(command)
	a.addApplicationFlags(command)
	return command
}

func (a *app) workerCommand() *cobra.Command {
	network := &a.access.network
	command := &cobra.Command{
		Use:   "worker",
		Short: "Work on the jobs of a service",
		Long: `Work on the jobs that "qagen serve" has accepted into the same database. Give it
the same models, hosts and root as the server.

Jobs wait in three lanes: rules needs only a processor, model waits for a
language model, and browser runs tests.`,
		Example: `  QAGEN_DATABASE=postgres://... qagen worker
  qagen worker --lanes model=16 --provider anthropic --health-addr 127.0.0.1:8084`,
		Args: noArguments,
		RunE: func(command *cobra.Command, _ []string) error {
			return a.runService(command, func() error {
				if a.service.lanes != nil && len(a.service.lanes) == 0 {
					return errors.New("a worker needs a lane; name some, as in --lanes rules,model=8")
				}
				network.Addr, network.GRPCAddr = "", ""
				return nil
			})
		},
	}
	command.Flags().StringVar(&network.HealthAddr, "health-addr", "", "serve health and metrics at this `address`")
	a.access.addFlags(command)
	a.addApplicationFlags(command)
	return command
}

// runService calls settle once the settings are known, since the commands share them.
func (a *app) runService(command *cobra.Command, settle func() error) error {
	ctx, network := command.Context(), &a.access.network
	if err := a.applyLayers(command); err != nil {
		return err
	}
	if err := errors.Join(settle(), a.access.readKeys()); err != nil {
		return err
	}
	for _, address := range []*string{&network.GRPCAddr, &network.HealthAddr} {
		if *address == turnedOff {
			*address = ""
		}
	}
	front, err := server.Listen(*network)
	if err != nil {
		return err
	}
	defer front.Close()
	application, err := a.openApplication(command)
	if err == nil {
		err = application.Run(ctx, server.Process{Front: front, Grace: a.access.grace, Reload: func() (service.Base, server.Access, error) { return a.reread(ctx) }})
		err = errors.Join(err, application.Close())
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) { // It was told to stop while it started.
		return nil
	}
	return err
}

// reread settles the command line again, as a new process would.
func (a *app) reread(ctx context.Context) (base service.Base, access server.Access, err error) {
	fresh := quietApp()
	command, args, err := fresh.rootCommand().Find(a.args)
	if err == nil {
		err = command.ParseFlags(args)
	}
	if err != nil {
		return base, access, fmt.Errorf("read the command line: %w", err)
	}
	if err := fresh.applyLayers(command); err != nil {
		return base, access, err
	}
	if err := fresh.access.readKeys(); err != nil {
		return base, access, err
	}
	base, err = fresh.serviceBase(ctx)
	return base, fresh.access.network.Access, err
}
