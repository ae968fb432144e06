package suiterun

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/qagen/qagen/internal/browser/guard"
	"github.com/qagen/qagen/internal/browser/tools"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/ospath"
	"github.com/qagen/qagen/internal/sandbox"
	"github.com/qagen/qagen/internal/tagexpr"
	"github.com/qagen/qagen/internal/testfiles"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/plugin/codegen"
	"github.com/qagen/qagen/scenario/results"
)

// ErrUnisolated refuses model-written code where nothing would isolate it.
var ErrUnisolated = errors.New("model-written code runs without isolation only with --allow-unisolated")

var variableName = lazy.Regexp(`^[A-Za-z_][A-Za-z0-9_]*\*?$`)

// Plan is a run whose settings, programs and isolation have been checked. It can be run once.
type Plan struct {
	options Options
	// dir is the real path of the test folder, and project that of the folder which tests may read.
	dir, project string
	suites       []preparedSuite
	box          sandbox.Sandbox
	// chromium is empty where noChromium says that there is none. Playwright may have its own.
	chromium   string
	noChromium error
	hasTags    tagexpr.Filter
	matches    func(results.Scenario) bool

	outputMutex sync.Mutex
	warnings    []string
}

type preparedSuite struct {
	Suite
	driver driver
}

// Prepare checks all that can be checked before a test's code is loaded.
func Prepare(ctx context.Context, options Options, suites []Suite) (*Plan, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	if options.Output == nil {
		options.Output = io.Discard
	}
	p := &Plan{options: options}
	var err error
	if p.dir, err = ospath.Real(options.Dir); err != nil {
		return nil, err
	}
	p.project = projectOf(p.dir)
	if p.hasTags, err = tagexpr.Parse(options.Tags); err != nil {
		return nil, err
	}
	if p.matches, err = Grep(options.Grep); err != nil {
		return nil, err
	}
	find := tools.Headless
	if options.Headed {
		find = tools.Chromium
	}
	if p.chromium, p.noChromium = find(options.Chromium); p.noChromium != nil && options.Chromium != "" {
		return nil, p.noChromium
	}
	for _, suite := range suites {
		driver, err := newDriver(suite, options)
		if err != nil {
			return nil, err
		}
		p.suites = append(p.suites, preparedSuite{suite, driver})
	}
	if len(options.Projects) > 0 && !slices.ContainsFunc(suites, func(s Suite) bool { return s.Runner == Playwright && s.config != "" }) {
		return nil, errors.New("--playwright-project chooses among the projects of a Playwright configuration, and these tests have none")
	}
	if err := p.isolate(ctx); err != nil {
		return nil, err
	}
	if options.Parent == "" && guard.Interrupted(p.dir) {
		p.warn("a healing did not come to its end, so patches that it was trying may be in the tests; 'qagen heal' restores them")
	}
	if options.Parent == "" && !options.ForOthers {
		p.warnOfWithheld()
	}
	for _, name := range options.Env {
		if len(sandbox.Inherit(name)) == 0 {
			p.warn(fmt.Sprintf("--pass-env %s: no such variable is set", name))
		}
	}
	return p, nil
}

func (o Options) validate() error {
	if address, err := url.Parse(o.BaseURL); o.BaseURL != "" && (err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https") {
		return errors.New("the base URL must begin with http:// or https:// and name a host, such as http://localhost:3000")
	}
	for _, name := range o.Env {
		if !variableName.MatchString(name) {
			// The text may hold a secret, so it is not repeated.
			return errors.New("--pass-env takes the name of a variable, without its value: API_KEY=... qagen run --pass-env API_KEY")
		}
	}
	for _, name := range slices.Concat(o.Readable, o.Writable) {
		if _, err := os.Stat(name); err != nil {
			return fmt.Errorf("open a path to the tests: %w", err)
		}
	}
	if o.Headed && runtime.GOOS == "linux" && os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return errors.New("--headed needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set; leave it out, or start qagen under 'xvfb-run'")
	}
	return nil
}

func (p *Plan) isolate(ctx context.Context) (err error) {
	if p.box, err = sandbox.Choose(ctx, p.options.Isolation); err != nil || p.box.Isolated() {
		return err
	}
	if files := p.modelWritten(); len(files) > 0 && !p.options.AllowUnisolated {
		return fmt.Errorf("%w; %s marks it in %s (%s)", ErrUnisolated, codegen.ByModel, words.Some(files, 3), p.box.Reason)
	}
	if p.options.Parent == "" {
		p.warn("the tests are not isolated, and can change any file of yours: " + p.box.Reason)
	}
	return nil
}

// modelWritten searches the test folder, and that of a configuration above it, from which
// tests may import.
func (p *Plan) modelWritten() (files []string) {
	top := p.dir
	for _, suite := range p.suites {
		if folder := filepath.Dir(suite.config); suite.config != "" && ospath.Holds(folder, top) {
			top = folder
		}
	}
	// Both folders have been read before.
	_ = testfiles.Walk(top, func(name string) {
		if file := filepath.Join(top, name); testfiles.IsSource(name) && holds(file, codegen.ByModel) {
			files = append(files, p.relative(file))
		}
	})
	return files
}

// relative gives a path as results have it.
func (p *Plan) relative(file string) string {
	if relative, err := filepath.Rel(p.dir, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

func (p *Plan) say(line string) {
	p.outputMutex.Lock()
	defer p.outputMutex.Unlock()
	fmt.Fprintln(p.options.Output, line)
}

// warn says each thing once.
func (p *Plan) warn(warning string) {
	p.outputMutex.Lock()
	defer p.outputMutex.Unlock()
	if warning = strings.TrimSpace(warning); !slices.Contains(p.warnings, warning) {
		p.warnings = append(p.warnings, warning)
		fmt.Fprintln(p.options.Output, "warning:", warning)
	}
}

func (p *Plan) warnOf(err error) {
	if err != nil {
		p.warn(err.Error())
	}
}
