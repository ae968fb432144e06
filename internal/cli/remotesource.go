package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/service/remote"
)

const (
	domainServiceFlag = "domain-service"
	dataServiceFlag   = "data-service"
)

// addRemoteFlags adds a flag for a gRPC service's address, and those that go with it.
func addRemoteFlags(command *cobra.Command, config *remote.Config, name, gives string) {
	flags, token := command.Flags(), name+"-token"
	flags.StringVar(&config.Address, name, "", "take "+gives+" from the gRPC service at this `address`: https://HOST:PORT, or http://HOST:PORT without TLS")
	flags.StringVar(&config.Token, token, "", "send the --"+name+" this bearer `token`; "+variableOf(token)+" keeps it out of the process list")
	addDuration(command, &config.Timeout, name+"-timeout", fmt.Sprintf("go on without the --%s after this long, at most 30s (default %s)", name, remote.DefaultTimeout))
}
