package script

import (
	"io/fs"
	"path"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// sampleFiles are where a project shows its environment. The private ".env" comes last.
var sampleFiles = []string{
	".env.example", ".env.sample", ".env.template", ".env.dist", ".env.defaults", ".env.default", "example.env", "sample.env",
	"env.example", ".env-example", "env-example", ".example.env", ".env.development", ".env.dev", ".env",
}

var (
	envLine = lazy.Regexp(`(?m)^(?:export +)?(\w+) *= *(?:"([^"\n]*)"|'([^'\n]*)'|([^\s#]*))`)
	// envOfPaths are the only variables that are read, so that no secret can reach a result.
	envOfPaths = lazy.Regexp(`(?i)prefix|path|base|root|version|route|endpoint|context|mount|api(_?(v\d+|str|ur[li]))*$`)
	envSecret  = lazy.Regexp(`(?i)secret|token|passw|key|database`)
)

// Env gives an environment variable as code in the file sees it: unset, so that the code's own default
// applies, but with the value of the nearest sample file for where there is none.
func (m *Machine) Env(file, name string) Value {
	if v, ok := m.declared[name]; ok {
		return AsSetting(v)
	}
	for _, folder := range Upward(file) {
		value, ok := m.samples(folder)[strings.ToUpper(name)]
		if ok && value == "" {
			return AsSetting(Text(""))
		} else if ok {
			return Scalar{Text: value, Setting: true}
		}
	}
	return Scalar{Text: Hole(name), Setting: true}
}

// EnvOr is Env with the code's default, which may be nil.
func (m *Machine) EnvOr(file, name string, otherwise Value) Value {
	if IsNull(otherwise) {
		return m.Env(file, name)
	}
	return AsSetting(otherwise)
}

func (m *Machine) samples(folder string) map[string]string {
	if values, ok := m.envFiles[folder]; ok {
		return values
	}
	values := map[string]string{}
	m.envFiles[folder] = values
	for _, name := range sampleFiles {
		if !m.IsFile(path.Join(folder, name)) {
			continue
		}
		src, _ := fs.ReadFile(m.Tree.FS, path.Join(folder, name))
		for _, line := range envLine.FindAllStringSubmatch(strings.TrimPrefix(string(src), "\uFEFF"), -1) {
			key, value := strings.ToUpper(line[1]), line[2]+line[3]+line[4]
			if _, seen := values[key]; !seen && envOfPaths.MatchString(key) && !envSecret.MatchString(key) && !strings.ContainsAny(value, "$@") {
				values[key] = value
			}
		}
	}
	return values
}
