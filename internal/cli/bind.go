package cli

import (
	"github.com/spf13/cobra"

	"github.com/qagen/qagen/plugin/unit"
)

type bindSettings struct{}

func (s *bindSettings) addFlags(command *cobra.Command) {}

func (s *bindSettings) options(command *cobra.Command, tests testSettings) (unit.Options, error) {
	return unit.Options{}, nil
}
