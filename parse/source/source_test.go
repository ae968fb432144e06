package source_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/gitclone"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/source"
)

func serving(path string) string {
	return "package p\nimport \"net/http\"\nfunc init() { http.HandleFunc(\"GET " + path + "\", nil) }\n"
}

func names(requirements []parse.Requirement) []string {
	var all []string
	for _, r := range requirements {
		all = append(all, r.Operation.String())
	}
	return all
}

func TestOnlyTheServicesOwnCodeIsRead(t *testing.T) {
	fsys := fstest.MapFS{"go.mod": {}, "big/big.go": {Data: []byte(serving("/big") + strings.Repeat("\n", 5<<20))}}
	for _, folder := range []string{"app", "app/vendor", "vendor/x", "web/node_modules/x", ".git", "app/testdata", "legacy"} {
		fsys[folder+"/a.go"] = &fstest.MapFile{Data: []byte(serving("/" + folder))}
	}
	document, diagnostics, err := source.Parser{Exclude: []string{"legacy"}}.Parse(t.Context(), parse.Source{Name: "svc", FS: fsys})
	require.NoError(t, err)
	assert.Equal(t, []string{"GET /app", "GET /app/vendor"}, names(document.Requirements))
	require.Len(t, diagnostics, 2)
	assert.Contains(t, diagnostics[0].String(), "svc/big/big.go: warning: it is larger than 4 MiB")
	assert.Contains(t, diagnostics[1].Message, "svc/app/testdata/, svc/vendor/, svc/web/node_modules/")
}

func TestLinksAreNotFollowed(t *testing.T) {
	outside, dir := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(outside, "a.go"), []byte(serving("/outside")), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "a.go"), []byte(serving("/inside")), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), nil, 0o644))
	if os.Symlink(outside, filepath.Join(dir, "folder")) != nil {
		t.Skip("this system makes no links")
	}
	require.NoError(t, os.Symlink(filepath.Join(outside, "a.go"), filepath.Join(dir, "b.go")))
	document, diagnostics, err := source.Parser{}.Parse(t.Context(), parse.Source{Name: ".", FS: os.DirFS(dir)})
	require.NoError(t, err)
	assert.Equal(t, []string{"GET /inside"}, names(document.Requirements))
	require.Len(t, diagnostics, 1)
	assert.Equal(t, "skipped symbolic links: b.go, folder", diagnostics[0].Message)
}

func TestParametersHaveTheTypesThatTheCodeGives(t *testing.T) {
	document, _, err := source.Parser{}.Parse(t.Context(), parse.Source{FS: fstest.MapFS{"A.java": {Data: []byte(
		`@RestController class A { @GetMapping("/{a}/{b}/{c}") void get(@PathVariable("a") final Long x, @PathVariable UUID b, @PathVariable String c) {} }`)}}})
	require.NoError(t, err)
	var schemas []parse.Schema
	for _, p := range document.Requirements[0].Operation.Parameters {
		schemas = append(schemas, *p.Schema)
	}
	assert.Equal(t, []parse.Schema{{Type: "integer"}, {Type: "string", Format: "uuid"}, {Type: "string"}}, schemas)
	assert.Equal(t, "Handled by A.get", document.Requirements[0].Description)
}

func TestWhatCannotBeRead(t *testing.T) {
	_, _, err := source.Parser{}.Parse(t.Context(), parse.Source{Name: "empty", FS: fstest.MapFS{}})
	require.ErrorIs(t, err, parse.ErrNoRequirements)
	_, _, err = source.Parser{}.Parse(t.Context(), parse.Source{Name: "stream"})
	require.ErrorContains(t, err, "routes are read from a folder")

	unresolved := fstest.MapFS{"a.go": {Data: []byte(serving(`" + path() + "`))}}
	_, _, err = source.Parser{}.Parse(t.Context(), parse.Source{Name: "svc", FS: unresolved})
	require.ErrorContains(t, err, "no route could be resolved: svc/a.go:3")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err = source.Parser{}.Parse(ctx, parse.Source{Name: "svc", FS: unresolved})
	require.ErrorIs(t, err, context.Canceled)
}

func TestCompare(t *testing.T) {
	document := func(base string, operations ...string) parse.Document {
		d := parse.Document{API: &parse.API{BasePath: base}}
		for _, operation := range operations {
			method, path, _ := strings.Cut(operation, " ")
			d.Requirements = append(d.Requirements, parse.Requirement{Operation: &parse.Operation{Method: method, Path: path}})
		}
		return d
	}
	for _, base := range []string{"/v1", "/gateway/v1", ""} {
		c := source.Compare(
			document("", "GET /v1/books/{id}", "POST /v1/books/", "ANY /v1/ping", "DELETE /v1/books/{id}", "GET /books"),
			document(base, "GET /books/{bookId}", "POST /books", "HEAD /ping", "GET /books"))
		assert.Equal(t, []string{"GET /v1/books/{id}", "POST /v1/books/", "ANY /v1/ping"}, names(c.Documented), base)
		assert.Equal(t, []string{"DELETE /v1/books/{id}", "GET /books"}, names(c.Undocumented), base)
		assert.Equal(t, []string{"GET /books"}, names(c.Unimplemented), base)
	}
}

func TestClone(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	home, scratch := t.TempDir(), t.TempDir()
	repository, marker := filepath.Join(home, "depot.git"), filepath.Join(home, "filtered")
	require.NoError(t, os.CopyFS(repository, fstest.MapFS{
		"api/a.go":       {Data: []byte(serving("/crates"))},
		".gitattributes": {Data: []byte("*.go filter=mark export-ignore\n")},
	}))
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(home, "config"))
	for _, args := range [][]string{
		{"init", "-q"}, {"add", "."}, {"-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-qm", "Start"},
		{"config", "--global", "filter.mark.smudge", "touch " + marker},
	} {
		output, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", repository}, args...)...).CombinedOutput()
		require.NoError(t, err, string(output))
	}
	t.Setenv("TMPDIR", scratch)

	clone, err := gitclone.Clone(t.Context(), "file://"+filepath.ToSlash(repository))
	require.NoError(t, err)
	assert.Equal(t, "depot", clone.Name)
	document, _, err := source.Parser{}.Parse(t.Context(), parse.Source{FS: clone.FS})
	require.NoError(t, err)
	assert.Equal(t, "depot/api/a.go:3", document.Requirements[0].Position.String())
	assert.NoFileExists(t, marker)

	_, err = gitclone.Clone(t.Context(), "file://ada:hunter2@"+filepath.ToSlash(home)+"/absent?token=hunter3")
	require.Error(t, err)
	assert.NotContains(t, err.Error(), "hunter")
	left, err := os.ReadDir(scratch)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestCloneRefusesOtherAddressesBeforeItStartsGit(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for _, address := range []string{"ext::true", "--upload-pack=true", "ssh://-oX/a", "ssh://git@-oX/a", "git@-oX:a", "git@host.invalid:-a", "git://host.invalid/a", "http://ada:hunter2@host.invalid/a"} {
		_, err := gitclone.Clone(t.Context(), address)
		require.ErrorContains(t, err, "give an https://, ssh:// or file:// URL", address)
		assert.NotContains(t, err.Error(), "hunter2")
	}
	_, err := gitclone.Clone(t.Context(), "file:///absent")
	require.ErrorContains(t, err, "git is not installed")
}

func TestAPartOfAProjectIsNoted(t *testing.T) {
	fsys := fstest.MapFS{"A.java": {Data: []byte(`@RestController class A { @GetMapping("/a") void get() {} }`)}}
	_, diagnostics, err := source.Parser{}.Parse(t.Context(), parse.Source{Name: "java", FS: fsys})
	require.NoError(t, err)
	require.Len(t, diagnostics, 1)
	assert.Equal(t, "part-of-project", diagnostics[0].Code)

	fsys["pom.xml"] = &fstest.MapFile{}
	_, diagnostics, err = source.Parser{}.Parse(t.Context(), parse.Source{Name: "java", FS: fsys})
	require.NoError(t, err)
	assert.Empty(t, diagnostics)
}

func TestARepositoryWithTooMuchCodeIsNotRead(t *testing.T) {
	toolchain.Git(t)
	repository := t.TempDir()
	git := func(input string, args ...string) {
		command := exec.CommandContext(t.Context(), "git", append([]string{"-C", repository}, args...)...)
		command.Stdin = strings.NewReader(input)
		output, err := command.CombinedOutput()
		require.NoError(t, err, string(output))
	}
	const mebibyte = 1 << 20
	var history strings.Builder // All files share one blob, so the repository is small.
	fmt.Fprintf(&history, "blob\nmark :1\ndata %d\n%s\n", mebibyte, strings.Repeat(" ", mebibyte))
	history.WriteString("commit refs/heads/main\ncommitter A <a@example.com> 0 +0000\ndata 0\n")
	for i := range 513 {
		fmt.Fprintf(&history, "M 100644 :1 a%d.go\n", i)
	}
	git("", "init", "-q", "--initial-branch=main")
	git(history.String(), "fast-import", "--quiet")

	_, err := gitclone.Clone(t.Context(), "file://"+filepath.ToSlash(repository))
	assert.ErrorContains(t, err, "it has over 512 MiB of code")
}

func TestASecretOfTheEnvironmentReachesNoRoute(t *testing.T) {
	fsys := fstest.MapFS{"go.mod": {}, ".env": {Data: []byte("BOT_TOKEN=hunter2\nPREFIX=/api\n")}, "main.go": {Data: []byte(`package main
import ("net/http"; "os")
func main() {
	http.HandleFunc("/hook/"+os.Getenv("BOT_TOKEN"), nil)
	http.HandleFunc(os.Getenv("PREFIX")+"/books", nil)
}`)}}
	document, diagnostics, err := source.Parser{}.Parse(t.Context(), parse.Source{Name: "svc", FS: fsys})
	require.NoError(t, err)
	assert.Equal(t, []string{"ANY /api/books"}, names(document.Requirements))
	require.Len(t, diagnostics, 1)
	assert.Equal(t, "unresolved-route", diagnostics[0].Code)
	assert.NotContains(t, diagnostics[0].String(), "hunter2")
}

func TestARouterWithTooManyMountsIsNamed(t *testing.T) {
	var code strings.Builder
	code.WriteString(`package main
import "github.com/go-chi/chi/v5"
func main() {
	root, shop := chi.NewRouter(), chi.NewRouter()
	shop.Get("/books", nil)
`)
	for i := range 65 {
		fmt.Fprintf(&code, "root.Mount(\"/shop%d\", shop)\n", i)
	}
	fsys := fstest.MapFS{"go.mod": {}, "main.go": {Data: []byte(code.String() + "}")}}
	document, diagnostics, err := source.Parser{}.Parse(t.Context(), parse.Source{Name: "svc", FS: fsys})
	require.NoError(t, err)
	assert.Len(t, document.Requirements, 64)
	require.Len(t, diagnostics, 1)
	assert.Contains(t, diagnostics[0].Message, `some paths of the route "/books" are left out`)
}

func TestASecretOfASettingsFileReachesNoRoute(t *testing.T) {
	fsys := fstest.MapFS{
		"src/main/resources/application.yml": {Data: []byte("bot: {token: hunter2}\nauth: {token: /oauth2/token, keycloak-prefix: sso, keys-path: '/keys/{id}'}\n")},
		"src/main/java/Hooks.java": {Data: []byte(`import org.springframework.web.bind.annotation.*;
@RestController class Hooks {
	@PostMapping("/hook/${bot.token}") void hook() {}
	@PostMapping("${auth.token:/token}") void signIn() {}
	@GetMapping("/${auth.keycloak-prefix}${auth.keys-path}") void key() {}
}`)},
	}
	document, diagnostics, err := source.Parser{}.Parse(t.Context(), parse.Source{Name: "svc", FS: fsys})
	require.NoError(t, err)
	assert.ElementsMatch(t, []string{"POST /oauth2/token", "GET /sso/keys/{id}"}, names(document.Requirements))
	require.Len(t, diagnostics, 1)
	assert.Equal(t, "unresolved-route", diagnostics[0].Code)
}

func TestASecretThatIsNamedLikeAPlaceReachesNoRoute(t *testing.T) {
	for name, code := range map[string]string{
		"main.go": "package main\nimport (\"net/http\"; \"os\")\n" +
			`func main() { http.HandleFunc("/hook/"+os.Getenv("SECRET_KEY_BASE"), nil); http.HandleFunc("GET /books", nil) }`,
		"app.js": `const app = require("express")(); app.get("/hook/" + process.env.SECRET_KEY_BASE, f); app.get("/books", f)`,
	} {
		fsys := fstest.MapFS{"go.mod": {}, ".env": {Data: []byte("SECRET_KEY_BASE=hunter2\n")}, name: {Data: []byte(code)}}
		document, _, err := source.Parser{}.Parse(t.Context(), parse.Source{Name: "svc", FS: fsys})
		require.NoError(t, err)
		assert.Equal(t, []string{"GET /books"}, names(document.Requirements), name)
	}
}
