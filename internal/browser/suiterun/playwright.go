package suiterun

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/atomicfile"
	"github.com/qagen/qagen/internal/browser/tools"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/ospath"
	"github.com/qagen/qagen/internal/sandbox"
)

// titleSeparator joins a test's title to those of its groups. With several projects, a name
// also ends in " [project]".
const titleSeparator = " › "

var projectSuffix = lazy.Regexp(`^(?s)(.*) \[([^\[\]]*)\]$`)

// playwrightDriver runs a suite under a configuration of qagen's, which wraps the suite's own.
type playwrightDriver struct {
	suite     Suite
	options   Options
	node, cli string
	// home is the folder to which the configuration's paths are relative.
	home string
}

// playwrightSettings are read by static/shared.cjs.
type playwrightSettings struct {
	browserSettings
	CLI     string   `json:"cli"`
	Args    []string `json:"args"`
	Home    string   `json:"home"`
	Scratch string   `json:"scratch"`
	Files   []string `json:"files,omitempty"`
	Ignored []string `json:"ignored,omitempty"`
}

func newPlaywright(suite Suite, options Options) (*playwrightDriver, error) {
	d := &playwrightDriver{suite: suite, options: options, home: suite.Root}
	if suite.config != "" {
		d.home = filepath.Dir(suite.config)
	}
	var err error
	if d.node, err = tools.Node(); err != nil {
		return nil, err
	}
	// Specs without a configuration may have their packages further down.
	from := d.home
	for _, file := range suite.files {
		if nearest(filepath.Dir(file), d.home, playwrightPackageIn) != "" {
			from = filepath.Dir(file)
			break
		}
	}
	d.cli, err = tools.Playwright(from)
	return d, err
}

func playwrightPackageIn(folder string) string {
	return firstIn(folder, []string{"node_modules/@playwright/test", "node_modules/playwright"}, ospath.Exists)
}

func (d *playwrightDriver) jobs(whole job) [][]job { return [][]job{{whole}} }

func (d *playwrightDriver) command(work job, scratch string) (sandbox.Command, error) {
	// Playwright would spend time on compiling scripts that are anywhere else.
	scripts := filepath.Join(scratch, "node_modules", "qagen")
	wrapper, source := d.wrapper()
	wrapper = filepath.Join(scripts, wrapper)
	settings := playwrightSettings{
		browserSettings: browserSettingsOf(d.options), CLI: d.cli, Home: d.home, Scratch: scratch,
		Args:  slices.Concat([]string{"test", "--config", wrapper, "--pass-with-no-tests"}, d.selection(work), d.flags(work)),
		Files: d.suite.files, Ignored: slices.Concat(d.suite.ignored, work.ignored),
	}
	// With these, tests can import a Playwright that is installed outside their project.
	imports := slices.Concat([]string{filepath.Dir(scripts)}, tools.NodePath(), []string{d.modules()})
	return sandbox.Command{
		Path: d.node, Args: []string{filepath.Join(scripts, "launch.cjs")}, Dir: d.home, Packages: imports[1:],
		Env: []string{"NODE_PATH=" + strings.Join(imports, string(filepath.ListSeparator))},
	}, errors.Join(install(scripts, settings), os.WriteFile(wrapper, []byte(source), 0o644), d.alias(filepath.Dir(scripts)))
}

// scoped is false where the runner is that of the package "playwright".
func (d *playwrightDriver) scoped() bool { return filepath.Base(filepath.Dir(d.cli)) == "test" }

// modules gives the folder of packages that has the runner.
func (d *playwrightDriver) modules() string {
	folder := filepath.Dir(filepath.Dir(d.cli))
	if d.scoped() {
		return filepath.Dir(folder)
	}
	return folder
}

// alias stands in for a missing @playwright/test, which only hands on what "playwright/test" exports.
func (d *playwrightDriver) alias(modules string) error {
	if d.scoped() {
		return nil
	}
	source := fmt.Appendf(nil, "module.exports = require(%s);\n", scriptString(filepath.Join(filepath.Dir(d.cli), "test.js")))
	return atomicfile.Write(filepath.Join(modules, "@playwright", "test", "index.js"), 0o644, source)
}

// wrapper is a module of the same kind as the suite's configuration, so that Playwright loads
// that one just as it would by itself.
func (d *playwrightDriver) wrapper() (name, source string) {
	const adapt = "require('./adapt.cjs').adapt"
	switch config := d.suite.config; {
	case config == "":
		return "qagen.config.cjs", "module.exports = " + adapt + "({});\n"
	case isModule(config):
		address := url.URL{Scheme: "file", Path: filepath.ToSlash(config)}
		return "qagen.config.mjs", fmt.Sprintf("import script from './adapt.cjs';\nexport default script.adapt(await import(%s));\n", scriptString(address.String()))
	default:
		return "qagen.config.cjs", fmt.Sprintf("module.exports = %s(require(%s));\n", adapt, scriptString(config))
	}
}

func isModule(file string) bool {
	if ending := filepath.Ext(file); ending != ".js" && ending != ".ts" {
		return strings.HasPrefix(ending, ".m")
	}
	var manifest struct {
		Type string `json:"type"`
	}
	content, err := os.ReadFile(nearest(filepath.Dir(file), "", func(folder string) string { return firstIn(folder, []string{"package.json"}, ospath.Exists) }))
	return err == nil && json.Unmarshal(content, &manifest) == nil && manifest.Type == "module"
}

func (d *playwrightDriver) flags(work job) (flags []string) {
	for _, project := range d.options.Projects {
		flags = append(flags, "--project="+project)
	}
	if work.list {
		return append(flags, "--list")
	}
	for _, number := range []struct {
		flag  string
		value int
	}{{"--repeat-each", work.repeat}, {"--workers", d.options.Workers}, {"--timeout", int(d.options.TestTimeout.Milliseconds())}} {
		if number.value > 0 {
			flags = append(flags, number.flag+"="+strconv.Itoa(number.value))
		}
	}
	return flags
}

// selection uses only filters that every version of Playwright has, and that spare set-up projects.
func (d *playwrightDriver) selection(work job) []string {
	if work.only == nil {
		if d.home == d.suite.Root {
			return nil
		}
		return []string{"/^" + literal(d.suite.Root+"/") + "/"}
	}
	files := filesOf(work.only)
	var filters, titles []string
	paths := map[string]string{}
	for _, file := range files {
		filters, paths[file] = append(filters, "/^"+literal(file)+"$/"), pathPattern(file, files)
	}
	for _, test := range work.only {
		titles = append(titles, "(?:^| )"+paths[test.file]+titlePattern(test.name))
		if parts := projectSuffix.FindStringSubmatch(test.name); parts != nil {
			titles = append(titles, `^ *(?:@\S+ +)*`+literal(parts[2])+` +(?:@\S+ +)*`+paths[test.file]+titlePattern(parts[1]))
		}
	}
	return append(filters, "--grep=/"+strings.Join(titles, "|")+"/")
}

// pathPattern matches a file as Playwright greps it: by its path from the suite's testDir. That
// is not known here, but is above all the files of one name.
func pathPattern(file string, files []string) string {
	common := filepath.Dir(file)
	for _, other := range files {
		for filepath.Base(other) == filepath.Base(file) && !ospath.Holds(common, other) {
			common = filepath.Dir(common)
		}
	}
	folders := ""
	for folder := range strings.SplitSeq(filepath.ToSlash(common), "/") {
		folders = "(?:" + folders + literal(folder+"/") + ")?"
	}
	rest, _ := filepath.Rel(common, file) // It is within.
	return `(?:\.\./)*` + folders + literal(filepath.ToSlash(rest))
}

// titlePattern matches what follows the path: the titles, after each of which tags may stand.
func titlePattern(name string) string {
	const tags = `(?: @\S+)*`
	return tags + " " + strings.ReplaceAll(literal(name), titleSeparator, "(?:"+tags+" |"+titleSeparator+")") + tags + "$"
}

// literal quotes a text for a regular expression of JavaScript that stands on one line.
func literal(text string) string {
	return strings.NewReplacer("\n", `\n`, "\r", `\r`, "\u2028", `\u2028`, "\u2029", `\u2029`).Replace(regexp.QuoteMeta(text))
}

func scriptString(text string) []byte {
	quoted, _ := json.Marshal(text) // A string always encodes.
	return quoted
}
