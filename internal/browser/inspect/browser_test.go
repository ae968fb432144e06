package inspect_test

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/plugin/codegen"
)

var update = flag.Bool("update", false, "rewrite the expected outline")

// site is the pages under test, and another origin that counts its visits.
type site struct {
	url, otherURL string
	strays        atomic.Int32
}

func serveSite(tb testing.TB) *site {
	tb.Helper()
	s := &site{}
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { s.strays.Add(1) }))
	tb.Cleanup(other.Close)
	mux := http.NewServeMux()
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("user"); err != nil {
			http.Error(w, "Sign in first.", http.StatusForbidden)
			return
		}
		http.ServeFile(w, r, "testdata/shop.html")
	})
	mux.Handle("/old", http.RedirectHandler("/", http.StatusFound))
	mux.Handle("/away", http.RedirectHandler(other.URL+"/partner", http.StatusFound))
	mux.HandleFunc("/favicon.ico", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("/help", func(http.ResponseWriter, *http.Request) { s.strays.Add(1) })
	mux.HandleFunc("/hangup", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	mux.HandleFunc("/slow", func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(200 * time.Millisecond)
		w.WriteHeader(http.StatusInternalServerError)
	})
	mux.HandleFunc("/who", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "<h1>%s <script>document.write(localStorage.saved)</script></h1>%s", r.Header.Get("Cookie"), strings.Repeat("<p>Line", 99))
	})
	server := httptest.NewServer(mux)
	tb.Cleanup(server.Close)
	s.url, s.otherURL = server.URL, other.URL
	return s
}

func optionsFor(tb testing.TB, address string) inspect.Options {
	tb.Helper()
	dir := tb.TempDir()
	toolchain.Node(tb, dir)
	return inspect.Options{BaseURL: address, Dir: dir, Chromium: toolchain.Chromium(tb), ActionTimeout: time.Minute, SettleTimeout: time.Minute}
}

func saveSignIn(tb testing.TB, dir string, site *site) string {
	tb.Helper()
	file := filepath.Join(dir, "auth.json")
	require.NoError(tb, os.WriteFile(file, []byte(`{"cookies": [{"name": "user", "value": "ann", "url": "`+site.url+`"}]}`), 0o644))
	return file
}

func named(role, name string) locator.Locator {
	return locator.Locator{{By: locator.Role, Role: role, Value: name, Exact: true}}
}

func TestDescribeOutlinesAPageThroughAConfiguredServer(t *testing.T) {
	site := serveSite(t)
	options := optionsFor(t, site.url+"/old")
	options.MCPConfig = filepath.Join(options.Dir, "servers.json")
	servers := `{"mcpServers": {"playwright": {"command": "node", "args": ["node_modules/@playwright/test/cli.js", "mcp", "--storage-state", "auth.json"]}}}`
	saveSignIn(t, options.Dir, site)
	require.NoError(t, os.WriteFile(options.MCPConfig, []byte(servers), 0o644))
	project := options.Dir
	options.Dir = t.TempDir()

	report, err := inspect.Describe(t.Context(), options, codegen.TypeScript)
	require.NoError(t, err)
	got := strings.ReplaceAll(report.Text(), site.url, "http://shop") + report.Summary + "\n"
	if *update {
		require.NoError(t, os.WriteFile("testdata/shop.txt", []byte(got), 0o644))
	}
	want, err := os.ReadFile("testdata/shop.txt")
	require.NoError(t, err)
	assert.Equal(t, string(want), got)
	assert.Equal(t, []string{"the address led to /; for a page behind a sign-in, use --storage-state"}, report.Warnings)
	files, err := os.ReadDir(project)
	require.NoError(t, err)
	assert.Len(t, files, 3, "the server wrote nothing into the project")
}

// driver fails its test on any error of the session.
type driver struct {
	t *testing.T
	*inspect.Session
}

func (d driver) open(address string) inspect.Effect {
	d.t.Helper()
	effect, err := d.Goto(d.t.Context(), address)
	require.NoError(d.t, err)
	return effect
}

func (d driver) do(action inspect.Action) inspect.Effect {
	d.t.Helper()
	effect, err := d.Do(d.t.Context(), action)
	require.NoError(d.t, err)
	return effect
}

func (d driver) outline() *inspect.Outline {
	d.t.Helper()
	outline, err := d.Outline(d.t.Context())
	require.NoError(d.t, err)
	return outline
}

func (d driver) node(target locator.Locator) *inspect.Node {
	d.t.Helper()
	outline := d.outline()
	refs, err := d.Refs(d.t.Context(), target)
	require.NoError(d.t, err)
	require.Len(d.t, refs, 1)
	return outline.ByRef(refs[0])
}

// TestSession shares one browser, and each part goes on from the one before.
func TestSession(t *testing.T) {
	site := serveSite(t)
	options := optionsFor(t, site.url)
	options.MaxNodes, options.StorageState = 80, saveSignIn(t, options.Dir, site)
	session, err := inspect.Open(t.Context(), options)
	require.NoError(t, err)
	defer func() { require.NoError(t, session.Close()) }()

	t.Run("fields take input, and tell what is wrong with it", func(t *testing.T) {
		d, quantity := driver{t, session}, named("spinbutton", "Quantity")
		assert.True(t, d.open("/").Navigated)
		before := d.node(quantity)
		d.do(inspect.Action{Verb: inspect.Fill, Target: quantity, Value: "10"})
		d.do(inspect.Action{Verb: inspect.Select, Target: named("combobox", "Size"), Value: "Large"})
		d.do(inspect.Action{Verb: inspect.Check, Target: named("checkbox", "Gift")})
		after := d.node(quantity)
		assert.Equal(t, before.Ref, after.Ref)
		assert.Equal(t, after.Parent().Ref, after.Form)
		assert.Equal(t, []string{"rangeOverflow"}, after.Field.Violations)
		assert.Equal(t, "Large", d.node(named("combobox", "Size")).Field.Value)
		assert.True(t, d.node(named("checkbox", "Gift")).Checked)
	})
	t.Run("a value stays text", func(t *testing.T) {
		const text = "\"));throw 1//`${1}`\\ \u2028</script>\n### Result"
		d, note := driver{t, session}, named("textbox", "Note")
		d.do(inspect.Action{Verb: inspect.Fill, Target: note, Value: text})
		assert.Equal(t, text, d.node(note).Field.Value)
	})
	t.Run("an action waits for a timer and a request", func(t *testing.T) {
		d := driver{t, session}
		assert.Equal(t, []string{"POST /slow: 500"}, d.do(inspect.Action{Verb: inspect.Click, Target: named("button", "Save")}).Failures)
		assert.Equal(t, "Answered 500", d.node(named("status", "")).Text)
	})
	t.Run("a dialog is dismissed unless asked, and an element that has gone is not found in its neighbour", func(t *testing.T) {
		d := driver{t, session}
		_, err := d.Do(t.Context(), inspect.Action{Verb: inspect.Click, Target: named("button", "Remove")})
		require.ErrorContains(t, err, "it matches 2 elements")
		remove := append(locator.Locator{{By: locator.Role, Role: "row"}, {By: locator.HasText, Value: "tea"}}, named("button", "Remove")...)
		assert.Equal(t, []inspect.Dialog{{Type: "confirm", Message: "Remove it?"}}, d.do(inspect.Action{Verb: inspect.Click, Target: remove}).Dialogs)
		button := d.node(remove)
		d.do(inspect.Action{Verb: inspect.Click, Target: remove, AcceptDialogs: true})
		refs, err := d.Refs(t.Context(), named("button", "Remove"))
		require.NoError(t, err)
		assert.Len(t, refs, 1)
		_, err = d.Locate(t.Context(), button)
		require.ErrorIs(t, err, inspect.ErrNoLocator)
	})
	t.Run("the page stays on its origin and in its tab", func(t *testing.T) {
		d := driver{t, session}
		effect := d.do(inspect.Action{Verb: inspect.Click, Target: named("link", "Partner")})
		assert.Equal(t, []string{site.otherURL + "/partner"}, effect.Blocked)
		assert.Equal(t, site.url+"/", effect.URL)
		assert.Equal(t, []string{site.url + "/help"}, d.do(inspect.Action{Verb: inspect.Click, Target: named("link", "Help")}).Blocked)
		for _, address := range []string{"/away", site.otherURL, "data:text/html,x"} {
			_, err := d.Goto(t.Context(), address)
			require.ErrorContains(t, err, "on another origin", address)
		}
		assert.Zero(t, site.strays.Load())
	})
	t.Run("a failed load is explained", func(t *testing.T) {
		_, err := session.Goto(t.Context(), "/hangup")
		require.ErrorContains(t, err, "/hangup: the server closed the connection without an answer")
		assert.Equal(t, 404, driver{t, session}.open("/missing").Status)
	})
	t.Run("a reset goes back to the storage state, and a cap is named", func(t *testing.T) {
		d := driver{t, session}
		require.NoError(t, d.Reset(t.Context()))
		d.open("/who")
		outline := d.outline()
		assert.Equal(t, "user=ann undefined", outline.Nodes[0].Name)
		assert.Len(t, outline.Nodes, 80)
		assert.Equal(t, []string{"20 elements beyond the first 80"}, outline.LeftOut)
	})
}

func TestTheScriptIsTyped(t *testing.T) {
	dir := t.TempDir()
	programs := toolchain.Node(t, dir)
	require.NoError(t, os.CopyFS(dir, os.DirFS("script")))
	config := `{"compilerOptions": {"checkJs": true, "allowJs": true, "strict": true, "noEmit": true, "skipLibCheck": true,
		"target": "esnext", "module": "preserve", "moduleDetection": "legacy", "types": ["node"]}, "include": ["*.js", "*.d.ts"]}`
	require.NoError(t, os.WriteFile(filepath.Join(dir, "tsconfig.json"), []byte(config), 0o644))
	toolchain.Must(t, dir, nil, filepath.Join(programs, "tsc"))
}
