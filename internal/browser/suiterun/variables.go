package suiterun

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/sandbox"
	"github.com/qagen/qagen/internal/testfiles"
	"github.com/qagen/qagen/internal/words"
)

// baseURLVariables are where Playwright, pytest and most suites look for their server.
var baseURLVariables = []string{"QAGEN_BASE_URL", "BASE_URL", "PLAYWRIGHT_TEST_BASE_URL", "PYTEST_BASE_URL"}

// variableRead finds a variable that JavaScript or Python reads by its name.
var variableRead = lazy.Regexp(`\bprocess\.env\.(\w+)|\b(?:process\.env\[|environ\[|environ\.get\(|getenv\()\s*['"](\w+)['"]`)

// variables gives those that every runner gets. With no base URL, the user's own stand, unless one may hold a password.
func (o Options) variables() []string {
	env := slices.DeleteFunc(sandbox.Inherit(baseURLVariables...), func(variable string) bool { return o.BaseURL != "" || strings.Contains(variable, "@") })
	env = slices.Concat(env, sandbox.Inherit(o.Env...), o.Variables)
	if o.BaseURL != "" {
		for _, name := range baseURLVariables {
			env = append(env, name+"="+o.BaseURL)
		}
	}
	return env
}

// warnOfWithheld names the variables that the tests read and the user has set, and that the clean environment leaves out.
func (p *Plan) warnOfWithheld() {
	var files, withheld []string
	_ = testfiles.Walk(p.dir, func(name string) { files = append(files, filepath.Join(p.dir, name)) }) // It has been read before.
	for _, suite := range p.suites {
		files = append(files, suite.config)
	}
	given := p.options.variables()
	for _, file := range slices.DeleteFunc(files, func(file string) bool { return !testfiles.IsSource(file) }) {
		content, _ := readInside(file, p.project) // The runner reports what cannot be read.
		for _, found := range variableRead.FindAllStringSubmatch(string(content), -1) {
			name := cmp.Or(found[1:]...)
			isGiven := slices.ContainsFunc(given, func(variable string) bool { return strings.HasPrefix(variable, name+"=") })
			// Those of qagen are its settings, which reach the tests that need them.
			if os.Getenv(name) != "" && !isGiven && !sandbox.Provides(name) && !strings.HasPrefix(name, "QAGEN_") {
				withheld = append(withheld, name)
			}
		}
	}
	if withheld = slices.Compact(slices.Sorted(slices.Values(withheld))); len(withheld) > 0 {
		p.warn(fmt.Sprintf("the tests read %s, which their clean environment leaves out; pass it on with --pass-env %s", words.Some(withheld, 5), strings.Join(withheld, ",")))
	}
}
