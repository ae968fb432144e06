package cli

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/plugin/builtin"
)

// settings are the targets of all flags. Each flag is also a QAGEN_* variable and
// a key of qagen.yaml, with no more code.
type settings struct {
	configFile, profile string
	json                bool
	exclude             []string
	plugins             builtin.Options
	models              modelSettings

	coverage    coverage.Options
	answersFile string
	// keepsAnswers is true for the command that writes that file, which then need not exist.
	keepsAnswers bool
	documents    []string

	out, format string
	dryRun      bool
	existing    []string
	sources     sourceSettings
	tests       testSettings
	routes      routeSettings
	audit       auditSettings
	browser     browserSettings
}

// addCommonFlags adds the flags of every command that has settings.
func (s *settings) addCommonFlags(command *cobra.Command) {
	command.Flags().BoolVar(&s.json, "json", false, "print the result as JSON")
	s.addFileFlags(command)
}

// addFileFlags is for a command that has settings, and no result to print.
func (s *settings) addFileFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&s.configFile, configFlag, "", "read settings from this `file` (default "+defaultConfigFile+", if it exists)")
	flags.StringVar(&s.profile, profileFlag, "", "use the profile of this `name` in the settings file")
	markFile(command, configFlag)
}

// addParseFlags adds the flags of every command that reads documents.
func (s *settings) addParseFlags(command *cobra.Command) {
	flags := command.Flags()
	s.addCommonFlags(command)
	s.addDocumentsFlag(command)
	flags.StringSliceVar(&s.exclude, "exclude", nil, "in a folder, pass over files and folders that match this `pattern`")
	flags.StringVar(&s.plugins.PDF.Password, "password", "", "open encrypted PDFs with this `password`; QAGEN_PASSWORD keeps it out of the process list")
	columns := &s.plugins.Columns
	for part, header := range map[string]*string{
		"id": &columns.ID, "title": &columns.Title, "description": &columns.Description, "criteria": &columns.Criteria, "priority": &columns.Priority,
	} {
		flags.StringVar(header, part+"-column", "", "in a table, take the "+part+" from the column with this `header`")
	}
	operations := &s.plugins.Operations
	flags.StringSliceVar(&operations.Paths, "operation-path", nil, "in an API description, take only the operations under this `path`, which may be a pattern")
	flags.StringSliceVar(&operations.Tags, "operation-tag", nil, "in an API description, take only the operations with this `tag`")
	flags.StringSliceVar(&operations.Operations, "operation", nil, "in an API description, take only the operation of this `name`: its operationId, or \"POST /books\"")
	flags.BoolVar(&s.plugins.RemoteRefs, "remote-refs", false, "fetch the URLs that an API description refers to")
	flags.BoolVar(&s.plugins.OutsideRefs, "outside-refs", false, "read files outside its folder that an API description refers to")
	s.routes.addFlags(command)
	s.addModelFlags(command)
}

func (s *settings) addModelFlags(command *cobra.Command) {
	var providers []string
	for _, provider := range builtin.Registry(s.plugins).Providers {
		providers = append(providers, provider.Name)
	}
	s.models.addFlags(command, providers)
}

func (s *settings) addPlanFlags(command *cobra.Command) {
	s.addParseFlags(command)
	s.coverage = coverage.Options{Level: coverage.Standard, Strength: 2}
	addChoice(command, &s.coverage.Level, "level", []coverage.Level{coverage.Quick, coverage.Standard, coverage.Exhaustive}, "how deep to test")
	addChoices(command, &s.coverage.Kinds, "kind",
		[]coverage.Kind{coverage.Functional, coverage.Negative, coverage.Boundary, coverage.EdgeCase}, "keep only these kinds")
	addNumber(command, &s.coverage.Strength, "strength", 2, 4, "cover every combination of this many options, 2 to 4")
	addNumber(command, &s.coverage.Max, "max", 0, math.MaxInt, "keep at most this many scenarios, the most important first; 0 keeps all")
	command.Flags().StringVar(&s.answersFile, answersFlag, "", "read answers to questions, and corrections, from this `file` (default "+answersDefault+")")
	markFile(command, answersFlag)
	s.sources.addDomainFlag(command)
}

// addOutFlag serves plan too: the IDs of its questions must be those that generate takes answers to.
func (s *settings) addOutFlag(command *cobra.Command, usage string) {
	command.Flags().StringVarP(&s.out, "out", "o", defaultFeatures, usage)
	_ = command.MarkFlagDirname("out") // This fails only for a missing flag.
}

func (s *settings) addGenerateFlags(command *cobra.Command) {
	s.addPlanFlags(command)
	var formats []string
	for _, formatter := range builtin.Registry(s.plugins).Formatters {
		formats = append(formats, formatter.Name)
	}
	s.format = "gherkin"
	addChoice(command, &s.format, "format", formats, "what to write")
	s.addOutFlag(command, "write to this `folder`, or with - to standard output")
	flags := command.Flags()
	flags.BoolVar(&s.dryRun, "dry-run", false, "say what would be written, and change nothing")
	flags.BoolVar(&s.plugins.Gherkin.NoRules, "no-rules", false, `leave out "Rule:", for tools that cannot read it`)
	s.addTestFlags(command)
	s.sources.addStepsFlag(command)
	s.sources.addTestDataFlags(command)
	flags.StringSliceVar(&s.existing, "only-gaps", nil, "write only what your own scenarios in this `folder` do not test")
	_ = command.MarkFlagDirname("only-gaps") // This fails only for a missing flag.
	s.models.addWritingFlags(command)
}

// markFile makes the shell complete a flag with YAML files, and makes a relative
// path in the settings file start from that file.
func markFile(command *cobra.Command, flag string) {
	_ = command.MarkFlagFilename(flag, "yaml", "yml") // This fails only for a missing flag.
}

// pipelineConfig reads the files that the settings name.
func (s *settings) pipelineConfig() (qagen.Config, error) {
	config := qagen.Config{Plugins: builtin.Registry(s.plugins), Exclude: s.exclude, Coverage: s.coverage, Format: s.format, Existing: s.existing}
	var err error
	config.Coverage.Answers, err = s.readAnswers()
	return config, err
}
