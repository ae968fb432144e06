package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/coverage/domainfile"
	"github.com/qagen/qagen/format/stepdefs"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/service/remote"
	"github.com/qagen/qagen/scenario/sample/fake"
)

// sourceSettings name what a run draws on besides the requirements.
type sourceSettings struct {
	steps      []string
	domainFile string
	testData   string
	seed       int

	domainService, dataService remote.Config
}

func (s *sourceSettings) addDomainFlag(command *cobra.Command) {
	command.Flags().StringVar(&s.domainFile, "domain", "", "add the entities, rules and edge cases of this `file`")
	markFile(command, "domain")
	addRemoteFlags(command, &s.domainService, domainServiceFlag, "domain knowledge")
}

func (s *sourceSettings) addStepsFlag(command *cobra.Command) {
	command.Flags().StringSliceVar(&s.steps, "steps", nil, "read the project's step definitions and features from this `path`")
	_ = command.MarkFlagFilename("steps") // This fails only for a missing flag.
}

func (s *sourceSettings) addTestDataFlags(command *cobra.Command) {
	addChoice(command, &s.testData, "test-data", []string{"examples", "fixtures", "none"}, "where to put made-up values that meet the limits")
	addNumber(command, &s.seed, "seed", 0, math.MaxInt, "choose other test data")
	addRemoteFlags(command, &s.dataService, dataServiceFlag, "test data")
}

// loadSources stops at a file that cannot be read: that is a wrong setting, and no outage.
func (a *app) loadSources(ctx context.Context, config *qagen.Config) error {
	s := a.settings.sources
	if err := cmp.Or(s.loadTestData(&config.TestData), s.loadDomain(&config.Coverage)); err != nil {
		return err
	}
	if len(s.steps) == 0 {
		return nil
	}
	library, diagnostics, err := stepdefs.LoadPaths(ctx, s.steps...)
	if err != nil {
		return fmt.Errorf("--steps: %w", err)
	}
	for _, diagnostic := range diagnostics {
		fmt.Fprintln(a.stderr, diagnostic)
	}
	a.steps, config.Steps = library, library
	return nil
}

// loadTestData takes a service for a wish for examples, unless --test-data says otherwise.
func (s *sourceSettings) loadTestData(data *qagen.TestData) error {
	switch {
	case s.testData == "none", s.testData == "" && s.dataService.Address == "":
		return nil
	case s.dataService.Address == "":
		data.Source = fake.Source{}
	default:
		source, err := remote.NewData(s.dataService)
		if err != nil {
			return fmt.Errorf("--%s: %w", dataServiceFlag, err)
		}
		data.Source = source
	}
	data.Seed, data.Fixtures = uint64(s.seed), s.testData == "fixtures"
	return nil
}

func (s *sourceSettings) loadDomain(options *coverage.Options) error {
	switch {
	case s.domainFile != "" && s.domainService.Address != "":
		return errors.New(`--domain and --domain-service are both set; keep one, or turn one off, as with --domain ""`)
	case s.domainService.Address != "":
		source, err := remote.NewDomain(s.domainService)
		if err != nil {
			return fmt.Errorf("--%s: %w", domainServiceFlag, err)
		}
		options.Domain = source
	case s.domainFile != "":
		content, err := bounded.Settings.ReadFile(s.domainFile)
		if err != nil {
			return fmt.Errorf("--domain: %w", err)
		}
		options.Domain, err = domainfile.Read(s.domainFile, content)
		return err
	}
	return nil
}
