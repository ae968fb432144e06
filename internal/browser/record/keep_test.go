package record_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/dom"
	"github.com/qagen/qagen/internal/browser/record"
	"github.com/qagen/qagen/internal/browser/trace"
	"github.com/qagen/qagen/scenario/results"
)

// step is a call of a made-up trace, with the page after it. One with a typed text is a fill.
type step struct{ url, html, selector, typed string }

// suite is a folder with one test file.
type suite struct {
	*testing.T
	root string
}

func newSuite(t *testing.T) suite {
	t.Helper()
	s := suite{t, t.TempDir()}
	require.NoError(t, os.WriteFile(filepath.Join(s.root, "a.spec.ts"), nil, 0o600))
	return s
}

func (s suite) snapshot(n *dom.Node) string {
	if n.Tag == "" {
		return fmt.Sprintf("%q", n.Data)
	}
	attributes, err := json.Marshal(n.Attributes)
	require.NoError(s, err)
	text := fmt.Sprintf("[%q,%s", n.Tag, attributes)
	for _, child := range n.Children {
		text += "," + s.snapshot(child)
	}
	return text + "]"
}

const missingIcon = `{"type":"resource-snapshot","snapshot":{"request":{"method":"GET","url":"http://localhost:4711/icon.png?v=1"},"response":{"status":404}}}
{"type":"console","messageType":"error","text":"No chat for hunter2 at http://localhost:4711/chat, try 3"}
`

// test writes a trace, and gives the scenario that has it.
func (s suite) test(name string, status results.Status, steps ...step) results.Scenario {
	events := missingIcon
	for i, step := range steps {
		events += fmt.Sprintf(`{"type":"before","callId":"%d","startTime":%[1]d,"class":"Frame","method":"fill","params":{"selector":%q,"value":%q}}
{"type":"after","callId":"%[1]d","endTime":99}
{"type":"frame-snapshot","snapshot":{"callId":"%[1]d","phase":"after","isMainFrame":true,"frameUrl":%[4]q,"html":%s}}
`, i, step.selector, step.typed, step.url, s.snapshot(parse(s, "", step.html).Root))
	}
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	file, err := archive.Create("trace.trace")
	require.NoError(s, err)
	_, err = file.Write([]byte(events))
	require.NoError(s, err)
	require.NoError(s, archive.Close())
	require.NoError(s, os.WriteFile(filepath.Join(s.root, name+".zip"), data.Bytes(), 0o600))
	return results.Scenario{File: "a.spec.ts", Name: name, Status: status, Artifacts: []results.Artifact{{Kind: results.Trace, Path: name + ".zip"}}}
}

// keep gives the record's text after a run.
func (s suite) keep(tests ...results.Scenario) string {
	warnings, err := record.Keep(s.root, s.root, s.root, results.Run{Scenarios: tests})
	require.NoError(s, err)
	require.Empty(s, warnings)
	data, err := os.ReadFile(filepath.Join(s.root, record.File))
	require.NoError(s, err)
	return string(data)
}

func (s suite) lookup(test results.Scenario) (record.Entry, *dom.Page, bool) {
	r, err := record.Read(s.root)
	require.NoError(s, err)
	read, err := trace.Open(filepath.Join(s.root, test.Artifacts[0].Path))
	require.NoError(s, err)
	last := read.Calls[len(read.Calls)-1]
	entry, found := r.Lookup(record.TestName(s.root, s.root, test), read, last)
	return entry, read.PageAtEnd(last), found
}

func account(port, serial int) step {
	return step{
		fmt.Sprintf("http://localhost:%d/users/%d?session=abc", port, serial),
		fmt.Sprintf(`<h1>Hello hunter2</h1><form action="http://localhost:%d/save?csrf=s3cr3t"><input type="hidden" name="csrf" value="s3cr3t">
<label>Password <input id="pw" type="password" value="hunter2"></label><textarea aria-label="Visit %d">diary</textarea></form>`, port, serial),
		"#pw", "hunter2",
	}
}

func TestTheRecordIsShortStableAndHoldsNoSecret(t *testing.T) {
	s := newSuite(t)
	text := s.keep(s.test("b", results.Passed, account(4711, 7)), s.test("a", results.Passed, account(4711, 7)))
	golden := filepath.Join("testdata", "locators.json")
	want, err := os.ReadFile(golden)
	require.NoError(t, err)
	assert.Equal(t, string(want), text)
	assert.NotRegexp(t, "hunter2|s3cr3t|diary|4711|abc", text)
	assert.Equal(t, text, s.keep(s.test("a", results.Passed, account(5822, 8)), s.test("b", results.Passed, account(5822, 9))))
}

func TestOnlyATestThatPassesChangesItsEntries(t *testing.T) {
	s := newSuite(t)
	first := s.keep(s.test("a", results.Passed, step{"/", `<button id="x">Save</button>`, "#x", ""}))
	changed := step{"/", `<button id="y">Store</button>`, "#y", ""}
	flaky := s.test("a", results.Passed, changed)
	flaky.Flaky = true
	assert.Equal(t, first, s.keep(flaky))
	assert.Equal(t, first, s.keep(s.test("a", results.Failed, changed)))
	assert.Contains(t, s.keep(s.test("b", results.Passed, changed)), `"#x"`)
	assert.NotContains(t, s.keep(s.test("a", results.Passed, changed)), `"#x"`)
}

func TestOneSelectorIsToldApartByItsPlaceInTheTest(t *testing.T) {
	s := newSuite(t)
	address := step{"/address", `<h1>Address</h1><button id="next">Continue</button>`, "#next", ""}
	payment := step{"/payment", `<h1>Payment</h1><button id="next">Pay</button>`, "#next", ""}
	s.keep(s.test("a", results.Passed, address, payment))
	payment.html = strings.Replace(payment.html, "next", "pay", 1)

	for _, name := range []string{"a", "a new test"} {
		entry, page, found := s.lookup(s.test(name, results.Failed, address, payment))
		require.True(t, found)
		match, err := record.Relocate(entry, page)
		require.NoError(t, err)
		assert.Equal(t, "getByRole('button', { name: 'Pay' })", match.Locator.String())
		assert.Contains(t, match.Evidence, `its id changed from "next" to "pay"`)
	}

	address.html = `<h1>Address</h1><button>Continue</button>`
	entry, page, _ := s.lookup(s.test("a", results.Failed, address, address))
	_, err := record.Relocate(entry, page)
	require.ErrorContains(t, err, `recorded at "/payment"`)
	_, _, found := s.lookup(s.test("c", results.Failed, step{"/other", "<p>x</p>", "#next", ""}))
	assert.False(t, found)
}

func TestARowIsFollowedByWhatTheTestTyped(t *testing.T) {
	list := func(class, first, second string) []step {
		html := fmt.Sprintf(`<input><ul><li><b>%s</b><button class="%s1">Done</button><li><b>%s</b><button class="%[2]s2">Done</button></ul>`, first, class, second)
		return []step{{"/", html, "input", first}, {"/", html, "input", second}, {"/", html, ".a2", ""}}
	}
	s := newSuite(t)
	s.keep(s.test("a", results.Passed, list("a", "Buy milk", "Walk dog")...))
	entry, page, _ := s.lookup(s.test("a", results.Failed, list("b", "Walk dog", "Feed cat")...))
	match, err := record.Relocate(entry, page)
	require.NoError(t, err)
	assert.Equal(t, "getByRole('listitem').filter({ hasText: 'Feed cat' }).getByRole('button', { name: 'Done' })", match.Locator.String())
}

func TestNoiseIsThatOfTheSameTest(t *testing.T) {
	s := newSuite(t)
	s.keep(s.test("a", results.Passed, account(1, 1)))
	r, err := record.Read(s.root)
	require.NoError(t, err)
	const test = "a.spec.ts › a"
	icon := trace.Request{Method: "GET", URL: "http://127.0.0.1:9/icon.png?v=2", Status: 404}
	assert.True(t, r.UsualRequest(test, icon))
	assert.False(t, r.UsualRequest("a.spec.ts › b", icon))
	icon.Status = 500
	assert.False(t, r.UsualRequest(test, icon))
	assert.True(t, r.UsualMessage(test, trace.Message{Level: "error", Text: "No chat for ann at http://127.0.0.1:9/chat, try 4"}))
	assert.False(t, r.UsualMessage(test, trace.Message{Level: "error", Text: "No cart"}))
}

func TestADamagedTraceKeepsItsTestsEntries(t *testing.T) {
	s := newSuite(t)
	test := s.test("a", results.Passed, account(1, 1))
	first := s.keep(test)
	require.NoError(t, os.WriteFile(filepath.Join(s.root, "a.zip"), []byte("junk"), 0o600))
	warnings, err := record.Keep(s.root, s.root, s.root, results.Run{Scenarios: []results.Scenario{test}})
	require.NoError(t, err)
	assert.Equal(t, []string{`the locators of "a.spec.ts › a" were not recorded, for its trace is damaged: it is not a zip archive`}, warnings)
	assert.Equal(t, first, s.keep())
}

func TestARecordThatCannotBeReadStays(t *testing.T) {
	for content, want := range map[string]string{
		"<<<<<<< ours":                  "is damaged",
		`{}`:                            "it has no version",
		`{"version":1,"locators":[{}]}`: "locator 1 lacks",
		`{"version":2,"locators":{}}`:   "has version 2",
	} {
		s := newSuite(t)
		file := filepath.Join(s.root, record.File)
		require.NoError(t, os.Mkdir(filepath.Dir(file), 0o700))
		require.NoError(t, os.WriteFile(file, []byte(content), 0o600))
		_, err := record.Keep(s.root, s.root, s.root, results.Run{Scenarios: []results.Scenario{s.test("a", results.Passed, account(1, 1))}})
		require.ErrorContains(t, err, want)
		after, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.Equal(t, content, string(after))
	}
}

func TestTheRecordIsNotWrittenThroughALink(t *testing.T) {
	s, outside := newSuite(t), t.TempDir()
	require.NoError(t, os.Symlink(outside, filepath.Join(s.root, ".qagen")))
	_, err := record.Keep(s.root, s.root, s.root, results.Run{Scenarios: []results.Scenario{s.test("a", results.Passed, account(1, 1))}})
	require.ErrorContains(t, err, "symbolic link")
	assert.NoFileExists(t, filepath.Join(outside, "locators.json"))
}
