package e2e_test

import (
	"encoding/xml"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// outcome is what a runner's JUnit report says.
type outcome struct {
	passed, failed []string
	skipped        int
	report         string
}

// runner gives a function that runs the project's tests from one of its folders.
func (p project) runner() func(folder string, env map[string]string, args ...string) outcome {
	p.Helper()
	report := filepath.Join(p.dir, "report.xml")
	var command []string
	if p.isPython() {
		// The one warning that is let through comes from pytest-playwright's base_url fixture.
		command = []string{toolchain.Python(p), "-m", "pytest", "-W", "error", "-W", "ignore:Session-scoped fixtures defined as instance methods", "--tb=short", "--strict-markers", "-p", "no:cacheprovider", "--junit-xml", report}
	} else {
		command = []string{filepath.Join(toolchain.Node(p, p.dir), "playwright"), "test", "--reporter", "junit", "--workers", "1", "--output", filepath.Join(p.dir, "artifacts")}
	}
	return func(folder string, env map[string]string, args ...string) outcome {
		p.Helper()
		require.NoError(p, os.RemoveAll(report))
		variables := map[string]string{"PLAYWRIGHT_JUNIT_OUTPUT_FILE": report, "PWTEST_CACHE_DIR": filepath.Join(p.dir, ".cache"), "QAGEN_BASE_URL": ""}
		maps.Copy(variables, env)
		output, code := toolchain.Run(p, filepath.Join(p.dir, folder), variables, command[0], append(command[1:], args...)...)
		result := readReport(p, report, output)
		require.Equal(p, len(result.failed) > 0, code != 0, output+result.report)
		return result
	}
}

func readReport(p project, file, output string) outcome {
	p.Helper()
	content, err := os.ReadFile(file)
	require.NoError(p, err, output)
	var report struct {
		Cases []struct {
			Name    string    `xml:"name,attr"`
			Skipped *struct{} `xml:"skipped"`
			Failure *struct{} `xml:"failure"`
			Error   *struct{} `xml:"error"`
		} `xml:"testsuite>testcase"`
	}
	require.NoError(p, xml.Unmarshal(content, &report))
	result := outcome{report: string(content)}
	for _, c := range report.Cases {
		switch {
		case c.Failure != nil || c.Error != nil:
			result.failed = append(result.failed, c.Name)
		case c.Skipped != nil:
			result.skipped++
		default:
			result.passed = append(result.passed, c.Name)
		}
	}
	return result
}

func (p project) typeCheck() {
	p.Helper()
	if p.isPython() {
		toolchain.Must(p, p.dir, nil, toolchain.Python(p), "-m", "ruff", "check", "--no-cache", "features")
		toolchain.Must(p, p.dir, nil, toolchain.Python(p), "-m", "mypy", "--strict", "--cache-dir", os.DevNull, "features")
		return
	}
	const settings = `{"compilerOptions": {"module": "nodenext", "target": "es2022", "noUncheckedIndexedAccess": true, "skipLibCheck": true}}`
	require.NoError(p, os.WriteFile(filepath.Join(p.dir, "tsconfig.json"), []byte(settings), 0o644))
	toolchain.Must(p, p.dir, nil, filepath.Join(p.dir, "node_modules", ".bin", "tsc"), "--noEmit", "--strict")
}

func (p project) generateFile(name, file string) {
	p.Helper()
	document, err := os.ReadFile(file)
	require.NoError(p, err)
	p.generate(name, string(document))
}

func TestUnwrittenTestsAreSkippedWithoutABrowser(t *testing.T) {
	t.Parallel()
	inBothLanguages(t, func(p project) {
		run := p.runner()
		p.generateFile("shop", "../../examples/shop/requirements.md")
		p.generateFile("hostile", "testdata/hostile.md")
		made := feature("No check", scenario.Step{Keyword: parse.When, Text: "nobody looks"})
		made.Scenarios = append(made.Scenarios, made.Scenarios[0], scenario.Scenario{Criterion: "R-1.2"})
		assert.Len(p, withCode(p.emit(made), "no-check"), 3)
		p.fill(p.page("made", "no-check"), "nobody looks", p.either("await this.page.goto('/');", `self.page.goto("/")`))
		p.generate("edited", story("E-1 Cart", removal))
		p.editFeature("edited/cart", "  @E-1.1", ownScenario+"  @E-1.1")
		p.generate("edited", story("E-1 Cart", removal))
		require.NoError(p, os.WriteFile(filepath.Join(p.dir, "package.json"), []byte(`{"type": "module"}`), 0o644))
		p.typeCheck()

		const shop, hostile, edited = 48, 15, 2 // The hostile document has a manual check too.
		result := run("", map[string]string{"QAGEN_CHROMIUM": filepath.Join(p.dir, "no-browser")})
		assert.Empty(p, append(result.passed, result.failed...))
		assert.Equal(p, shop+hostile+edited+len(made.Scenarios), result.skipped)
		assert.Equal(p, shop+hostile+edited, strings.Count(result.report, p.either(`value="`, `message="`)+"not written yet: "))
		assert.Contains(p, result.report, "When the visitor confirms the email (CreateAnAccountPage.")
		assert.Contains(p, result.report, "When пользователь платит")
		assert.Contains(p, result.report, "no Then step")
	})
}

// cartPage refuses a quantity above a limit.
const cartPage = `<!doctype html><title>Cart</title>
<label>Quantity <input></label> <button>Add</button> <p role="status"></p>
<script>document.querySelector('button').onclick = () => {
  const n = Number(document.querySelector('input').value);
  document.querySelector('p').textContent = n >= 1 && n <= %d ? 'accepted' : 'refused';
}</script>`

func serveCart(p project, limit int) map[string]string {
	p.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, cartPage, limit) }))
	p.Cleanup(server.Close)
	// Playwright itself passes --disable-background-networking, --disable-component-update and --disable-sync.
	return map[string]string{"QAGEN_BASE_URL": server.URL, "QAGEN_CHROMIUM": toolchain.Chromium(p)}
}

func TestWrittenTestsRunInChromium(t *testing.T) {
	t.Parallel()
	inBothLanguages(t, func(p project) {
		run, sound, broken := p.runner(), serveCart(p, 20), serveCart(p, 21)
		p.generate("shop", story("CART-1 Cart", quantity, removal))
		page := p.page("shop", "cart")
		p.fill(page, "When the quantity is "+p.either("{number}", "{int}"), p.either(
			"// this.unwritten();\n await this.page.goto('/'); await this.page.getByLabel('Quantity').fill(String(quantity)); await this.page.getByRole('button').click();",
			`self.page.goto("/"); self.page.get_by_label("Quantity").fill(str(quantity)); self.page.get_by_role("button").click()`))
		p.fill(page, "Then the quantity is {refused|accepted}", p.either(
			"await expect(this.page.getByRole('status')).toHaveText(result, { timeout: 2000 });",
			`expect(self.page.get_by_role("status")).to_have_text(result, timeout=2000)`))
		// Were it run, this step would fail, ahead of the two that are unwritten.
		p.fill(page, "Given a full cart", p.either("throw new Error('no cart');", `raise AssertionError("no cart")`))
		written := p.read(page)

		result := run("features", sound)
		assert.Empty(p, result.failed, result.report)
		assert.Len(p, result.passed, 4)
		assert.Equal(p, 1, result.skipped)

		p.generate("shop", story("CART-2 The basket", removal, quantity))
		assert.Equal(p, written, p.read(page))
		broken["QAGEN_CHROMIUM"], broken["PATH"] = "", filepath.Dir(toolchain.Chromium(p))+string(os.PathListSeparator)+os.Getenv("PATH")
		result = run("features/e2e", broken, p.either("--grep", "-m"), p.either("@CART-2.2", `criterion(id="CART-2.2") and boundary`))
		require.Len(p, result.failed, 1, result.report)
		assert.Contains(p, result.failed[0], "A quantity of 21 is refused")
		assert.Len(p, result.passed, 3)
		assert.Zero(p, result.skipped)
	})
}
