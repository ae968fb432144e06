package suiterun

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/internal/ospath"
	"github.com/qagen/qagen/internal/testfiles"
)

// LookedFor says what [Find] takes for tests.
const LookedFor = "playwright.config.*, Playwright's *.spec.* and *.test.* files, and pytest's test_*.py and *_test.py"

// Runner is a program that runs tests.
type Runner string

// The runners.
const (
	Playwright Runner = "playwright"
	Pytest     Runner = "pytest"
)

// Suite is the tests that one runner runs under one configuration.
type Suite struct {
	// Root is absolute, and is the test folder or one below it. It has the record of locators.
	Root   string
	Runner Runner
	// API is true for a suite with generated API tests, which take the settings of API runs.
	API bool

	// config is the runner's file of settings, which may be above Root, or empty.
	config string
	// files are those by which a suite was found. A Playwright configuration needs none.
	files []string
	// ignored are the files and folders below Root that are not this suite's.
	ignored []string
}

var (
	// The names are in the order in which the runners choose among them.
	playwrightConfigs = []string{
		"playwright.config.ts", "playwright.config.js", "playwright.config.mts",
		"playwright.config.mjs", "playwright.config.cts", "playwright.config.cjs",
	}
	pytestConfigs = []string{"pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"}
	pytestSection = lazy.Regexp(`(?m)^\[(tool[.:])?pytest\b`)

	// importsTest finds a spec that has its test function from Playwright or from fixtures of its own.
	importsTest = lazy.Regexp(`['"][^'"\n]*playwright[^'"\n]*['"]|\b(import|const)\b[^;'"]*\btest\b[^;'"]*(from|require\()\s*['"]`)
	otherRunner = lazy.Regexp(`['"](vitest|@jest/globals|node:test|bun:test|ava|tape?|mocha|uvu)['"]`)
)

// Find lists the suites of [Options.Dir]. A test belongs to the configuration that is nearest
// above it. It reads only Dir and PlaywrightConfig of the options.
func Find(options Options) ([]Suite, error) {
	dir, err := ospath.Real(options.Dir)
	if err != nil {
		return nil, fmt.Errorf("read the test folder: %w", err)
	}
	var files []string
	if err := testfiles.Walk(dir, func(name string) { files = append(files, filepath.Join(dir, name)) }); err != nil {
		return nil, fmt.Errorf("search %s for tests: %w", options.Dir, err)
	}
	if options.PlaywrightConfig == "" {
		return append(playwrightSuites(dir, files), pytestSuites(dir, files)...), nil
	}
	config, err := ospath.Real(options.PlaywrightConfig)
	if err != nil {
		return nil, fmt.Errorf("read the Playwright configuration: %w", err)
	}
	named := Suite{Root: dir, Runner: Playwright, config: config}
	if ospath.Holds(dir, config) {
		named.Root = filepath.Dir(config)
	}
	return append([]Suite{named}, pytestSuites(dir, files)...), nil
}

// playwrightSuites ends with the specs that no configuration is above. Those that an earlier
// suite turns out to have are not run again.
func playwrightSuites(dir string, files []string) []Suite {
	var suites []Suite
	for _, file := range files {
		if slices.Contains(playwrightConfigs, filepath.Base(file)) && playwrightConfigIn(filepath.Dir(file)) == file {
			suites = append(suites, Suite{Root: filepath.Dir(file), Runner: Playwright, config: file})
		}
	}
	loose := slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		return !testfiles.IsScript(file) || slices.ContainsFunc(suites, func(s Suite) bool { return ospath.Holds(s.Root, file) })
	})
	if config := nearest(dir, projectOf(dir), playwrightConfigIn); config != "" && slices.ContainsFunc(loose, holdsPlaywrightTests) {
		suites = append(suites, Suite{Root: dir, Runner: Playwright, config: config})
	}
	suites = nested(suites)
	if loose = slices.DeleteFunc(loose, func(file string) bool { return !testfiles.IsSpec(file) || !holdsPlaywrightTests(file) }); len(loose) > 0 {
		suites = append(suites, Suite{Root: dir, Runner: Playwright, files: loose})
	}
	return suites
}

func pytestSuites(dir string, files []string) []Suite {
	var suites []Suite
	for _, file := range files {
		// A configuration can give test files other names.
		if !testfiles.IsPytest(file) && (!slices.Contains(pytestConfigs, filepath.Base(file)) || !holds(file, "python_files")) {
			continue
		}
		suite := Suite{Root: dir, Runner: Pytest, config: nearest(filepath.Dir(file), projectOf(dir), pytestConfigIn)}
		if suite.config != "" && ospath.Holds(dir, suite.config) {
			suite.Root = filepath.Dir(suite.config)
		} else {
			for folder := filepath.Dir(file); ospath.Holds(dir, folder) && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
				if ospath.Exists(filepath.Join(folder, "conftest.py")) {
					suite.Root = folder
				}
			}
		}
		at := slices.IndexFunc(suites, func(s Suite) bool { return s.Root == suite.Root })
		if at < 0 {
			at, suites = len(suites), append(suites, suite)
		}
		isAPI := ospath.Exists(filepath.Join(filepath.Dir(file), "generated_fixtures.json"))
		if suites[at].API = suites[at].API || isAPI; isAPI && repeatsFeatures(dir, file) {
			suites[at].ignored = append(suites[at].ignored, file)
		} else {
			suites[at].files = append(suites[at].files, file)
		}
	}
	return nested(slices.DeleteFunc(suites, func(s Suite) bool { return len(s.files) == 0 }))
}

// repeatsFeatures tells a generated module of API tests, in integration/NAME, whose features
// are in the same run. A module of the user's own has no lock.
func repeatsFeatures(dir, file string) bool {
	name := filepath.Base(filepath.Dir(file))
	output := filepath.Dir(filepath.Dir(filepath.Dir(file)))
	generated, err := filepath.Rel(output, file)
	if err != nil || !ospath.Holds(dir, output) || !ospath.Exists(filepath.Join(output, lockfile.Path(filepath.ToSlash(generated)))) {
		return false
	}
	entries, _ := os.ReadDir(filepath.Join(output, name)) // Without that folder, there are no features.
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return filepath.Ext(entry.Name()) == ".feature" })
}

// nested puts inner suites first, and has the outer ones leave them out.
func nested(suites []Suite) []Suite {
	depth := func(s Suite) int { return strings.Count(s.Root, string(filepath.Separator)) }
	slices.SortStableFunc(suites, func(a, b Suite) int { return cmp.Compare(depth(b), depth(a)) })
	for i, outer := range suites {
		for _, inner := range suites[:i] {
			if ospath.Holds(outer.Root, inner.Root) {
				suites[i].ignored = append(suites[i].ignored, inner.Root)
			}
		}
	}
	return suites
}

func playwrightConfigIn(folder string) string {
	return firstIn(folder, playwrightConfigs, ospath.Exists)
}

func pytestConfigIn(folder string) string {
	return firstIn(folder, pytestConfigs, func(file string) bool {
		content, err := os.ReadFile(file)
		return err == nil && (strings.Contains(filepath.Base(file), "pytest") || pytestSection.Match(content))
	})
}

func firstIn(folder string, names []string, fits func(file string) bool) string {
	for _, name := range names {
		if file := filepath.Join(folder, name); fits(file) {
			return file
		}
	}
	return ""
}

// nearest gives the first file that find gives for a folder or one above it, up to top.
func nearest(folder, top string, find func(folder string) string) string {
	for ; ; folder = filepath.Dir(folder) {
		if found := find(folder); found != "" || folder == top || folder == filepath.Dir(folder) {
			return found
		}
	}
}

// projectOf gives what the tests of a folder may read: their repository, or else the nearest
// folder above with a project's settings, or else the folder itself.
func projectOf(dir string) string {
	repository := nearest(dir, "", func(folder string) string { return firstIn(folder, []string{".git"}, ospath.Exists) })
	settings := nearest(filepath.Dir(dir), "", func(folder string) string {
		return firstIn(folder, slices.Concat(playwrightConfigs, pytestConfigs, []string{"package.json", "node_modules", "conftest.py", "setup.py", "requirements.txt"}), ospath.Exists)
	})
	if found := cmp.Or(repository, settings); found != "" {
		return filepath.Dir(found)
	}
	return dir
}

func holdsPlaywrightTests(file string) bool {
	content, err := os.ReadFile(file)
	return err == nil && importsTest.Match(content) && !otherRunner.Match(content)
}

func holds(file, text string) bool {
	content, err := os.ReadFile(file)
	return err == nil && strings.Contains(string(content), text)
}

func runnerOf(file string) Runner {
	if filepath.Ext(file) == ".py" {
		return Pytest
	}
	return Playwright
}
