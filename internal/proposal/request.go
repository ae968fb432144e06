package proposal

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/mcpclient"
)

// ErrNoOpener is for a machine on which nothing can open a pull request.
var ErrNoOpener = errors.New(`neither gh nor an MCP server named "git" or "github" was found`)

const (
	createTool = "create_pull_request"
	// mostText keeps a body under GitHub's 65,536 characters.
	mostText = 60_000
)

// Request is the text of a pull request. Body is Markdown.
type Request struct{ Title, Body string }

// OpenRequest opens a pull request for a branch that has been pushed, through the MCP server named
// "git" or "github", or else through gh. It gives the request's address, or "" if the answer had none.
func (r Repository) OpenRequest(ctx context.Context, push Push, request Request, servers mcpclient.Config) (string, error) {
	request.Body = shortened(request.Body)
	for _, name := range []string{"git", "github"} {
		switch server, err := servers.Server(name); {
		case err == nil:
			return openByMCP(ctx, server, push, request)
		case !errors.Is(err, mcpclient.ErrNoServer):
			return "", err
		}
	}
	if _, err := exec.LookPath("gh"); err != nil {
		return "", ErrNoOpener
	}
	args := []string{"pr", "create", "--head=" + push.Branch.Name, "--title=" + request.Title, "--body-file=-"}
	if push.Base != "" {
		args = append(args, "--base="+push.Base)
	}
	if push.Host != "" {
		args = append(args, "--repo="+push.project())
	}
	answer, err := r.run(ctx, call{program: "gh", args: args, input: request.Body, env: []string{"GH_PROMPT_DISABLED=1"}})
	return requestAddress.FindString(answer), err
}

var requestAddress = lazy.Regexp(`https?://[^\s"'\\]+/(?:pull|merge_requests)/\d+`)

// createArguments are those of GitHub's server.
type createArguments struct {
	Owner string `json:"owner"`
	Repo  string `json:"repo"`
	Title string `json:"title"`
	Body  string `json:"body"`
	Head  string `json:"head"`
	Base  string `json:"base"`
}

func openByMCP(ctx context.Context, server mcpclient.Server, push Push, request Request) (string, error) {
	switch {
	case push.Host == "":
		return "", fmt.Errorf("the address of the remote %s names no owner and repository", push.Remote)
	case push.Base == "":
		return "", errors.New("no branch is checked out, so there is none to merge into")
	}
	client, err := mcpclient.Connect(ctx, server, mcpclient.Options{Tools: []string{createTool}})
	if err != nil {
		return "", err
	}
	defer client.Close()
	result, err := client.Call(ctx, mcpclient.Request{Tool: createTool, Arguments: createArguments{
		Owner: push.Owner, Repo: push.Name, Title: request.Title, Body: request.Body, Head: push.Branch.Name, Base: push.Base,
	}})
	return requestAddress.FindString(result.Text + " " + string(result.Structured)), err
}

// shortened says so at the top, since the cut may fall within a block of code.
func shortened(body string) string {
	if len(body) <= mostText {
		return body
	}
	return "This report is cut short. The run's folder has all of it.\n\n" + strings.ToValidUTF8(body[:mostText], "")
}
