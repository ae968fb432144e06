package audit

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

var (
	otherBrowserTool = lazy.Regexp(`puppeteer|selenium|cypress|webdriver|wdio|protractor|testing-library`)
	// pageName is what a Page, a Frame or a popup is usually called.
	pageName = lazy.Regexp(`^_*(page|i?frame|popup|tab|(new|main|child|popup|current)_?(?i:page|frame|tab))_?\d*$`)
	// pageObjectName takes in loginPage and cart_page too.
	pageObjectName = lazy.Regexp(`(^|_)(page|frame|popup)_?\d*$|[a-z](Page|Frame|Popup)\d*$`)
	// pageMethods give away a page in a file that imports nothing. They are in the form of [plain].
	pageMethods = setOf("goto locator click fill waitfortimeout waitforselector waitforloadstate waitforurl queryselector getbyrole getbylabel getbytext getbytestid")
)

// plain gives getByRole and get_by_role one form.
func plain(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// testSuite tells the tests' files from the application's, and those of Playwright from the rest.
type testSuite struct {
	// members are in the order of their paths.
	members       []*script
	drivesBrowser map[*script]bool
}

func newTestSuite(scripts []*script, classes *classIndex) testSuite {
	suite := testSuite{drivesBrowser: map[*script]bool{}}
	imports := map[*script][]*script{}
	for _, p := range scripts {
		suite.drivesBrowser[p], imports[p] = p.usesPlaywright(), p.importsAmong(scripts)
	}
	// A test may reach the browser only through page objects and fixtures.
	drives := func(p *script) bool { return suite.drivesBrowser[p] }
	for changed := true; changed; {
		changed = false
		for _, p := range scripts {
			if !drives(p) && !p.importsModule(otherBrowserTool.MatchString) && slices.ContainsFunc(slices.Concat(imports[p], p.fixtureFiles(classes)), drives) {
				suite.drivesBrowser[p], changed = true, true
			}
		}
	}
	// What a browser test imports is a helper, whereas a unit test imports the application.
	helps := map[*script]bool{}
	for _, p := range scripts {
		for _, other := range imports[p] {
			helps[other] = helps[other] || drives(p)
		}
	}
	for _, p := range scripts {
		if drives(p) || helps[p] || p.usesTestTool || p.hasTestPath && !strings.HasSuffix(p.Path, "x") {
			suite.members = append(suite.members, p)
		}
	}
	return suite
}

func (p *script) modules() []string {
	var modules []string
	for _, from := range p.imports {
		if modules = append(modules, from.module); p.isPython() && from.name != "" {
			modules = append(modules, strings.TrimSuffix(from.module, ".")+"."+from.name)
		}
	}
	for _, from := range p.starred {
		modules = append(modules, from.module)
	}
	slices.Sort(modules)
	return slices.Compact(modules)
}

func (p *script) importsModule(matches func(string) bool) bool {
	return slices.ContainsFunc(p.modules(), matches)
}

func (p *script) importsAmong(scripts []*script) []*script {
	modules := p.modules()
	return slices.DeleteFunc(slices.Clone(scripts), func(other *script) bool {
		return other == p || other.language != p.language || !slices.ContainsFunc(modules, func(module string) bool { return p.leadsTo(module, other) })
	})
}

// leadsTo tells whether a module is a file, or the folder that has the file as its index.
func (p *script) leadsTo(module string, other *script) bool {
	name := other.Path[strings.LastIndexByte(other.Path, '/')+1:]
	stem, _, _ := strings.Cut(name, ".")
	if stem == "index" || stem == "__init__" {
		return nearness(p, module, other.Path) > 0
	}
	return strings.Contains(module, stem) && nearness(p, module, other.Path) == 2
}

func (p *script) fixtureFiles(classes *classIndex) []*script {
	var files []*script
	for _, s := range p.scopes {
		for _, ref := range s.references {
			if ref.isFixture && s.role != helper {
				for _, fixture := range classes.fixtures[ref.name] {
					files = append(files, fixture.in.script)
				}
			}
		}
	}
	return slices.DeleteFunc(files, func(other *script) bool { return other.language != p.language })
}

func (p *script) usesPlaywright() bool {
	if p.importsModule(func(module string) bool { return strings.Contains(module, "playwright") }) {
		return true
	}
	if p.importsModule(otherBrowserTool.MatchString) {
		return false
	}
	for i, t := range p.tokens {
		if p.isMember(i) && p.is(i+1, "(") && (pageMethods[plain(t.Value)] && pageName.MatchString(p.at(i-2).Value) || t.Is("locator") && isText(p.at(i+2))) {
			return true
		}
	}
	return false
}
