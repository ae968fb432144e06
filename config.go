package qagen

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"path"
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse/assist"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/scenario"
)

// defaultMaxFileSize leaves room for a PDF full of screenshots.
const defaultMaxFileSize = 128 << 20

// Config describes a [Pipeline]. The zero value reads Markdown and text, plans
// at the standard level and gives Gherkin.
type Config struct {
	// Parser reads every input, in place of the parser that Plugins would choose.
	// A folder is still searched by the extensions of Plugins.
	Parser Parser
	// CoverageAnalyzer defaults to a [coverage.Engine] with the Coverage options.
	CoverageAnalyzer CoverageAnalyzer
	// Generator defaults to a [scenario.ModelGenerator] where Models has a model for
	// [llm.Write], and else to [scenario.RuleGenerator].
	Generator Generator
	// Formatter defaults to the one that Format names.
	Formatter Formatter

	// Coverage configures the built-in analyzer, and no other.
	Coverage coverage.Options
	// Models routes tasks to language models, and limits their calls. Its providers
	// are those of Plugins, besides its own. With no model named, none is called.
	Models llm.Config
	// Client takes the place of Models, which is then ignored, so that several pipelines share one limit on
	// calls. [plugin.Registry.NewClient] builds one. It may be nil.
	Client *llm.Client
	// Writing configures the built-in model generator, and no other.
	Writing scenario.ModelOptions
	// Reading has the model of [llm.Extract] help with prose and other languages.
	Reading assist.Options
	// Plugins are added to [plugin.Core], and replace those of the same name.
	Plugins plugin.Registry
	// Format names a formatter in Plugins, and defaults to "gherkin". Beside a
	// Formatter it is only a label: [Result.Write] removes no file of another format.
	Format string
	// Emitter names an emitter in Plugins, whose files are added to the formatter's.
	// EmitterLanguage chooses among several of that name. Set Out with it, or a later
	// run cannot add to the files that people fill in.
	Emitter, EmitterLanguage string

	// Out is the folder that results will be written to. A document that has files
	// there keeps its key and its IDs, and so its place, whichever other documents
	// are in the run. If Out is empty, each run settles those names afresh, as it
	// also has for a [Result.Write] to any other folder.
	Out string
	// FeaturesDir is the folder whose edited, added and deleted scenarios a [format.Exporter]
	// follows. It defaults to Out. Other formatters do not use it.
	FeaturesDir string
	// Refresh has [Result.Write] give untouched scenarios the new wording, also where
	// their criterion means what it did.
	Refresh bool

	// Steps holds the project's own steps, whose wording any generator's scenarios
	// then take where it says the same. Package format/stepdefs reads them. It may be nil.
	Steps scenario.Vocabulary
	// Memory holds past cases. A model is shown the like ones, and duplicates are
	// named in notes. Package store keeps them. It may be nil.
	Memory scenario.Memory
	// TestData adds concrete values to scenarios.
	TestData TestData
	// Existing lists folders of features, of which Out may be one. What people's own
	// scenarios there already test is left out of the plan that the generator gets.
	Existing []string

	// Exclude lists what to pass over in a folder. Each is a [path.Match] pattern
	// for the name of a file or a folder, or for its path, or the end of its path.
	Exclude []string
	// MaxFileSize is the most bytes that one input may have. It defaults to 128 MiB.
	// A parser may have a lower limit of its own.
	MaxFileSize int64

	// Logger gets a record as each stage ends. Nil is silent.
	Logger *slog.Logger
	// Progress is told how far a run is. Calls for one run never overlap. It may be nil.
	Progress func(Progress)
}

// New checks a configuration and builds its pipeline. It reads no input,
// calls no model, and leaves the caller's lists unchanged.
func New(config Config) (*Pipeline, error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	config.Plugins = withCore(config.Plugins)
	config.Exclude, config.Existing = slices.Clone(config.Exclude), slices.Clone(config.Existing)
	config.MaxFileSize = cmp.Or(config.MaxFileSize, defaultMaxFileSize)
	config.Logger = cmp.Or(config.Logger, slog.New(slog.DiscardHandler))
	if config.Progress == nil {
		config.Progress = func(Progress) {}
	}
	if config.CoverageAnalyzer == nil {
		engine, err := coverage.NewEngine(config.Coverage)
		if err != nil {
			return nil, err
		}
		config.CoverageAnalyzer = engine
	}
	if config.Formatter == nil {
		named, err := config.Plugins.Formatter(cmp.Or(config.Format, "gherkin"))
		if err != nil {
			return nil, err
		}
		config.Formatter, config.Format = named.Formatter, named.Name
	}
	pipeline := &Pipeline{config: config}
	if config.Emitter != "" {
		var err error
		if pipeline.emitter, err = config.Plugins.Emitter(config.Emitter, config.EmitterLanguage); err != nil {
			return nil, err
		}
	}
	if err := pipeline.connectModels(); err != nil {
		return nil, err
	}
	return pipeline, nil
}

func (c Config) validate() error {
	if c.MaxFileSize < 0 {
		return fmt.Errorf("MaxFileSize is %d; it must be positive, or 0 for the default", c.MaxFileSize)
	}
	if c.Emitter == "" && c.EmitterLanguage != "" {
		return errors.New("EmitterLanguage is set, but no Emitter is named")
	}
	for _, pattern := range c.Exclude {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("exclude %q: %w", pattern, err)
		}
	}
	return c.Plugins.Validate()
}

// withCore copies a registry, and adds the core plug-ins that it does not replace.
func withCore(own plugin.Registry) plugin.Registry {
	core := plugin.Core(plugin.CoreOptions{})
	own.Parsers = withOthers(own.Parsers, core.Parsers, func(p plugin.Parser) string { return p.Name })
	own.Formatters = withOthers(own.Formatters, core.Formatters, func(f plugin.Formatter) string { return f.Name })
	return own
}

func withOthers[T any](own, others []T, name func(T) string) []T {
	return slices.Concat(own, slices.DeleteFunc(others, func(other T) bool {
		return slices.ContainsFunc(own, func(item T) bool { return name(item) == name(other) })
	}))
}
