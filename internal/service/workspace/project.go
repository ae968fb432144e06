package workspace

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/coverage/domainfile"
	"github.com/qagen/qagen/internal/clarify/answersfile"
	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/builtin"
)

// Project gives the settings of the project in the root, as they are now. It is
// called for each request, and a caller sees its error. A nil one has the defaults.
type Project func() (Settings, error)

// Settings are what the command would use in the root. A relative path starts there, and no path may leave it.
type Settings struct {
	// Usual stands where a request says nothing.
	Usual service.Settings
	// Plugins never fetch a reference, whatever they say.
	Plugins builtin.Options
	Exclude []string
	// Documents are read where a request names no input.
	Documents []string
	// Out defaults to "features". Features is the folder to check, and defaults to Out.
	Out, Features string
	// Answers defaults to [answersfile.Name]. A file of that name need not exist.
	Answers, Domain string
	// Steps hold the step definitions, and Existing the features whose tests generating leaves out.
	Steps, Existing []string
	// Notes say what of the settings could not be followed. Each result has them.
	Notes []parse.Diagnostic
	// Record is told of each folder that features were written to. It may be nil.
	Record func(ctx context.Context, dir string) error
}

func (p Project) read() (Settings, error) {
	if p == nil {
		return Settings{}, nil
	}
	settings, err := p()
	if err != nil {
		return settings, fault.New(fault.Unusable, "the project's settings must be mended: %s", err)
	}
	return settings, nil
}

// configure lays a request's settings over the project's, and those over the service's.
func (v *visit) configure(asked service.Settings) (err error) {
	settings := v.project.Usual
	settings.Level, settings.Format = cmp.Or(asked.Level, settings.Level), cmp.Or(asked.Format, settings.Format)
	settings.TestData, settings.RulesOnly = cmp.Or(asked.TestData, settings.TestData), asked.RulesOnly
	settings.Type, settings.Lang = asked.Type, asked.Lang
	if v.config, err = v.service.Pipeline(settings); err != nil {
		return err
	}
	options := v.project.Plugins
	options.Code = v.service.Base().Plugins.Code
	options.RemoteRefs = false // OutsideRefs may stay, since a confined input keeps them in the root.
	v.config.Plugins, v.config.Exclude = builtin.Registry(options), v.project.Exclude
	if v.root == nil {
		return nil
	}
	return cmp.Or(v.readAnswers(), v.readDomain())
}

func (v *visit) readAnswers() error {
	given := cmp.Or(v.project.Answers, answersfile.Name)
	name, _ := v.root.relative(given)
	isUsual := path.Base(name) == answersfile.Name
	content, err := v.root.read("the setting answers", given)
	if isUsual && errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if v.config.Coverage.Answers, err = coverage.ReadAnswers(content); err != nil {
		return fault.New(fault.Unusable, "the answers file %s must be mended: %s", name, err)
	}
	v.config.Coverage.Answers.Shared = isUsual
	return nil
}

func (v *visit) readDomain() error {
	if v.project.Domain == "" {
		return nil
	}
	content, err := v.root.read("the setting domain", v.project.Domain)
	if err != nil {
		return err
	}
	name, _ := v.root.relative(v.project.Domain)
	if v.config.Coverage.Domain, err = domainfile.Read(name, content); err != nil {
		return fault.New(fault.Unusable, "the domain file must be mended: %s", err)
	}
	return nil
}
