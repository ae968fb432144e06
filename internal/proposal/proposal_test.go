package proposal_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/mcpclient"
	"github.com/qagen/qagen/internal/proposal"
	"github.com/qagen/qagen/internal/toolchain"
)

type checkout struct {
	*testing.T
	dir string
}

func newCheckout(t *testing.T) checkout {
	t.Helper()
	toolchain.Git(t)
	c := checkout{t, t.TempDir()}
	c.git("init", "--quiet", "--initial-branch=main")
	c.git("config", "user.name", "Test")
	c.git("config", "user.email", "test@example.com")
	return c
}

// newProject has committed tests, of which the cart's has changed since.
func newProject(t *testing.T) checkout {
	t.Helper()
	c := newCheckout(t)
	c.write("tests/cart.ts", "old", "tests/gone.ts", "old", "tests/mine.ts", "old", "app.go", "old", ".gitignore", "*.log\n")
	c.git("add", ".")
	c.git("commit", "--quiet", "-m", "Start")
	c.write("tests/cart.ts", "new")
	return c
}

func (c checkout) git(args ...string) string {
	c.Helper()
	return strings.TrimSpace(toolchain.Must(c, c.dir, nil, "git", args...))
}

func (c checkout) write(namesAndTexts ...string) {
	c.Helper()
	for i := 0; i < len(namesAndTexts); i += 2 {
		name := filepath.Join(c.dir, namesAndTexts[i])
		require.NoError(c, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(c, os.WriteFile(name, []byte(namesAndTexts[i+1]), 0o755))
	}
}

func (c checkout) commit(paths ...string) (proposal.Repository, proposal.Branch, error) {
	c.Helper()
	repository, err := proposal.Open(c.Context(), filepath.Join(c.dir, "tests"))
	require.NoError(c, err)
	branch, err := repository.Commit(c.Context(), proposal.Change{Run: "r1", Title: "Heal 1 test", Summary: "It passes.", Paths: paths})
	return repository, branch, err
}

func (c checkout) planPush(address string) (proposal.Repository, proposal.Push) {
	c.Helper()
	c.git("remote", "add", "origin", address)
	repository, branch, err := c.commit("cart.ts")
	require.NoError(c, err)
	push, err := repository.PlanPush(c.Context(), branch, "")
	require.NoError(c, err)
	return repository, push
}

func TestACommitTakesOnlyItsPathsAndLeavesTheCheckout(t *testing.T) {
	c := newProject(t)
	c.write("tests/mine.ts", "edited", "tests/.env", "secret", "tests/.qagen/-é *.json", "new", "tests/.qagen/run.log", "ignored", "app.go", "staged")
	require.NoError(t, os.Remove(filepath.Join(c.dir, "tests", "gone.ts")))
	c.git("add", "app.go")
	before := c.git("status", "--porcelain", "--branch")

	_, branch, err := c.commit("cart.ts", "gone.ts", ".qagen")
	require.NoError(t, err)

	assert.Equal(t, proposal.Branch{
		Name: "qagen/r1", Base: "main", Commit: c.git("rev-parse", "qagen/r1"), Files: []string{".qagen/-é *.json", "cart.ts", "gone.ts"},
	}, branch)
	assert.Equal(t, "A\ttests/.qagen/-é *.json\nM\ttests/cart.ts\nD\ttests/gone.ts", c.git("-c", "core.quotePath=false", "diff", "--name-status", "--no-renames", "main", "qagen/r1"))
	assert.Equal(t, "Heal 1 test\n\nIt passes.\n\nQagen-Run: r1", c.git("log", "-1", "--format=%B", "qagen/r1"))
	assert.Equal(t, before, c.git("status", "--porcelain", "--branch"))
}

func TestABranchIsMadeOnceAndNeverMoved(t *testing.T) {
	c := newProject(t)
	_, first, err := c.commit("cart.ts")
	require.NoError(t, err)
	_, second, err := c.commit("cart.ts")
	require.NoError(t, err)
	assert.Equal(t, first, second)

	c.write("tests/cart.ts", "newer")
	_, _, err = c.commit("cart.ts")
	require.EqualError(t, err, "the branch qagen/r1 exists, and has other content")
	_, _, err = c.commit("mine.ts")
	require.ErrorIs(t, err, proposal.ErrNoChange)
}

func TestTheFirstCommitOfARepository(t *testing.T) {
	c := newCheckout(t)
	c.write("tests/cart.ts", "new")
	_, push := c.planPush("../remote")
	assert.Equal(t, "qagen/r1 (1 file) to origin", push.String())
	assert.Equal(t, "new", c.git("show", "qagen/r1:tests/cart.ts"))
}

func TestOpenNamesWhatIsMissing(t *testing.T) {
	c := newCheckout(t)
	_, err := proposal.Open(t.Context(), filepath.Join(c.dir, "not", "yet"))
	require.NoError(t, err)
	_, err = proposal.Open(t.Context(), t.TempDir())
	require.ErrorContains(t, err, "is in no git checkout")
	c.git("config", "user.name", "")
	_, err = proposal.Open(t.Context(), c.dir)
	require.ErrorContains(t, err, "set user.name and user.email")
}

func TestOnlyPushPublishesAndOnlyTheBranch(t *testing.T) {
	c, remote := newProject(t), checkout{t, t.TempDir()}
	remote.git("init", "--quiet", "--bare")
	c.git("tag", "-a", "-m", "Private", "v1")
	c.git("config", "push.followTags", "true")
	repository, push := c.planPush(remote.dir)
	assert.Equal(t, "qagen/r1 (1 file) to origin, with 1 earlier commit that it lacks", push.String())
	assert.Empty(t, remote.git("for-each-ref"))

	require.NoError(t, repository.Push(t.Context(), push))
	assert.Equal(t, push.Branch.Commit+" refs/heads/qagen/r1", remote.git("show-ref"))
	_, err := repository.PlanPush(t.Context(), push.Branch, "upstream")
	require.ErrorContains(t, err, "origin")
	c.git("remote", "remove", "origin")
	_, err = repository.PlanPush(t.Context(), push.Branch, "")
	require.ErrorIs(t, err, proposal.ErrNoRemote)
}

func TestARemoteIsShownWithoutItsCredentials(t *testing.T) {
	for _, address := range []string{"https://me:secret@git.test/team/shop.git", "git@git.test:team/shop.git", "ssh://git@git.test:2222/team/shop/"} {
		_, push := newProject(t).planPush(address)
		assert.Contains(t, push.String(), "to origin (git.test/team/shop),", address)
	}
}

var request = proposal.Request{Title: "--web; $(reboot)", Body: "The report"}

func TestARequestThroughGh(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for gh is a shell script")
	}
	c := newProject(t)
	repository, push := c.planPush("git@git.test:team/shop.git")
	cat, err := exec.LookPath("cat")
	require.NoError(t, err)
	t.Setenv("PATH", filepath.Join(c.dir, "bin"))
	_, err = repository.OpenRequest(t.Context(), push, request, mcpclient.Config{})
	require.ErrorIs(t, err, proposal.ErrNoOpener)

	c.write("bin/gh", "#!/bin/sh\n{ printf '%s\\n' \"$@\"; "+cat+"; } >../called\necho https://git.test/team/shop/pull/7\n")
	address, err := repository.OpenRequest(t.Context(), push, request, mcpclient.Config{})
	require.NoError(t, err)
	assert.Equal(t, "https://git.test/team/shop/pull/7", address)
	called, err := os.ReadFile(filepath.Join(c.dir, "called"))
	require.NoError(t, err)
	assert.Equal(t, "pr\ncreate\n--head=qagen/r1\n--title=--web; $(reboot)\n--body-file=-\n--base=main\n--repo=git.test/team/shop\nThe report", string(called))
}

func TestARequestThroughMCP(t *testing.T) {
	calls := make(chan map[string]string, 1)
	server := mcp.NewServer(&mcp.Implementation{Name: "git"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "create_pull_request"}, func(_ context.Context, _ *mcp.CallToolRequest, in map[string]string) (*mcp.CallToolResult, map[string]string, error) {
		calls <- in
		return nil, map[string]string{"url": "https://git.test/team/shop/pull/8"}, nil
	})
	web := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	defer web.Close()
	c := newProject(t)
	c.write("mcp.json", fmt.Sprintf(`{"mcpServers": {"github": {"url": %q}}}`, web.URL))
	servers, err := mcpclient.ReadConfig(filepath.Join(c.dir, "mcp.json"))
	require.NoError(t, err)
	repository, push := c.planPush("https://git.test/team/shop")

	address, err := repository.OpenRequest(t.Context(), push, proposal.Request{Title: "Heal", Body: strings.Repeat("é", 70_000)}, servers)
	require.NoError(t, err)

	assert.Equal(t, "https://git.test/team/shop/pull/8", address)
	got := <-calls
	assert.Less(t, len(got["body"]), 65_536)
	assert.Contains(t, got["body"][:40], "cut short")
	delete(got, "body")
	assert.Equal(t, map[string]string{"owner": "team", "repo": "shop", "title": "Heal", "head": "qagen/r1", "base": "main"}, got)
}

func TestAFolderLaidOutAsARepositoryIsNotObeyed(t *testing.T) {
	c := newProject(t)
	repository, err := proposal.Open(t.Context(), filepath.Join(c.dir, "tests"))
	require.NoError(t, err)
	c.write("tests/HEAD", "ref: refs/heads/main\n", "tests/objects/keep", "", "tests/refs/keep", "",
		"tests/config", "[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\nfsmonitor = touch obeyed; false\n")
	_, err = repository.Commit(t.Context(), proposal.Change{Run: "r1", Title: "Heal 1 test", Paths: []string{"cart.ts"}})
	require.ErrorContains(t, err, "bare repository")
	assert.NoFileExists(t, filepath.Join(c.dir, "tests", "obeyed"))
}

func TestTheAddressThatIsShownIsTheOneForPushes(t *testing.T) {
	c := newProject(t)
	repository, push := c.planPush("https://git.test/team/shop.git")
	c.git("config", "remote.origin.pushurl", "git@fork.test:me/shop.git")
	push, err := repository.PlanPush(t.Context(), push.Branch, "")
	require.NoError(t, err)
	assert.Contains(t, push.String(), "(fork.test/me/shop)")
	assert.Equal(t, "git.test", push.Host, "the pull request goes to the project")
}
