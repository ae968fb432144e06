package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/plugin/unit"
)

const (
	packageFlag = "package"
	bindFlag    = "bind"
)

// bindSettings tie unit tests to the functions of a Go package.
type bindSettings struct{ unit.Options }

func (s *bindSettings) addFlags(command *cobra.Command) {
	command.Flags().StringVar(&s.Package, packageFlag, "", "the `folder` of the Go package that --bind refers to")
	command.Flags().StringArrayVar(&s.Bind, bindFlag, nil, "write a unit test's adapter from this `binding`: CRITERION=Function or CRITERION=Type.Method")
	_ = command.MarkFlagDirname(packageFlag) // This fails only for a flag that is missing.
}

// options lets a settings file hold bindings while other types of test are generated.
func (s *bindSettings) options(command *cobra.Command, tests testSettings) (unit.Options, error) {
	typed := wasTyped(command, packageFlag, bindFlag)
	switch applies := command.Flags().Lookup(bindFlag) != nil && tests.kind == "unit" && (tests.language == "" || tests.language == "go"); {
	case !applies && typed:
		return unit.Options{}, errors.New("--package and --bind are for unit tests in Go; use --type unit, with no other --lang")
	case !applies:
		return unit.Options{}, nil
	case len(s.Bind) > 0 && s.Package == "":
		return unit.Options{}, errors.New("--bind needs --package, the folder of the Go package that has the function")
	case len(s.Bind) == 0 && typed:
		return unit.Options{}, errors.New("--package needs a rule to bind, as in --bind ACC-1.1=Register")
	}
	return s.Options, nil
}
