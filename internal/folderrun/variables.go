package folderrun

import (
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/plugin/httpsteps"
)

// SuiteOptions gives Suites with the secrets and the settings of API, in the variables that
// [httpsteps.FromEnv] and generated pytest modules read.
func (o Options) SuiteOptions() suiterun.Options {
	options, config := o.Suites, o.API
	options.Secrets, options.APIVariables = slices.Clone(options.Secrets), slices.Clone(options.APIVariables)
	tokens := map[string]string{}
	var credentials []string
	for _, c := range config.Credentials {
		options.Secrets = append(options.Secrets, c.Secret)
		if c.Scheme == "" {
			tokens[c.Role] = c.Secret
		} else {
			credentials = append(credentials, strings.TrimPrefix(c.Role+"/"+c.Scheme, "/")+"="+c.Secret)
		}
	}
	set := func(name, value, unset string) {
		if value != unset {
			options.APIVariables = append(options.APIVariables, "QAGEN_"+name+"="+value)
		}
	}
	set("TOKEN", tokens[httpsteps.DefaultRole], "")
	set("OTHER_TOKEN", tokens[httpsteps.OtherRole], "")
	set("CREDENTIAL", strings.Join(credentials, "\n"), "")
	set("ENVIRONMENT", config.Environment, "")
	set("ALLOW_WRITES", strconv.FormatBool(config.AllowWrites), "false")
	set("ALLOW_DESTRUCTIVE", strings.Join(config.AllowDestructive, ","), "")
	set("KEEP_FAILED", strconv.FormatBool(config.KeepFailed), "false")
	set("RATE", strconv.FormatFloat(config.Rate, 'f', -1, 64), "0")
	set("TIMEOUT", config.Timeout.String(), "0s")
	return options
}
