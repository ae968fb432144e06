package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/service/server"
)

func (a *app) healthCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "health",
		Short: "Tell whether the service on this machine is ready",
		Long: `Ask the service for /health/ready, and exit 0 if it is ready and 1 if not. It
reads the same settings as "qagen serve", so a container needs no other tool.`,
		Example: `  qagen health
  qagen health --addr 127.0.0.1:8084`,
		Args: noArguments,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := a.applyLayers(command); err != nil {
				return err
			}
			network := a.access.network
			if err := server.Probe(command.Context(), network.Addr, network.CertFile != ""); err != nil {
				fmt.Fprintln(a.stdout, "not ready:", err)
				return errFindings
			}
			fmt.Fprintln(a.stdout, "ready")
			return nil
		},
	}
	a.access.addAddrFlag(command, "ask the server, or the worker, that listens at this `address`")
	a.access.addCertFlag(command, "speak TLS, as a service does that has this `file`")
	a.settings.addFileFlags(command)
	return command
}
