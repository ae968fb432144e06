package cli

import (
	"github.com/spf13/cobra"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/plugin/coder"
)

type codeSettings struct{}

func (s *codeSettings) addFlags(command *cobra.Command) {}

func (s *codeSettings) options(config *qagen.Config) (coder.Options, error) {
	return coder.Options{}, nil
}
