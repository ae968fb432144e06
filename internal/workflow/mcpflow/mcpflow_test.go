package mcpflow_test

import (
	"bytes"
	"compress/flate"
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/mcpclient"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/workflow"
	"github.com/qagen/qagen/internal/workflow/mcpflow"
)

var release = workflow.Origin{Workflow: "release.yaml"}

func exampleRoot(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	require.NoError(t, os.CopyFS(root, os.DirFS("../../../examples/workflows")))
	return root
}

func newServer(config mcpflow.Config) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	mcpflow.AddTools(server, config)
	return server
}

func serve(t *testing.T, config mcpflow.Config) mcpclient.Server {
	t.Helper()
	server := newServer(config)
	listening := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, &mcp.StreamableHTTPOptions{Stateless: true}))
	t.Cleanup(listening.Close)
	return mcpclient.Server{Name: "test", URL: listening.URL}
}

func start(t *testing.T, remote mcpflow.Remote, origin workflow.Origin, answers ...string) *mcpflow.Client {
	t.Helper()
	client, err := remote.Start(t.Context(), origin)
	require.NoError(t, err)
	t.Cleanup(client.Close)
	for _, text := range answers {
		require.NoError(t, client.Answer(t.Context(), "", text))
	}
	return client
}

func saved(t *testing.T, store workflow.Store) []byte {
	t.Helper()
	state, err := store.Load()
	require.NoError(t, err)
	return state
}

func TestAClientBehavesAsASessionDoes(t *testing.T) {
	root := exampleRoot(t)
	var events [2][]workflow.Event
	observers := func(i int) []workflow.Observer {
		return []workflow.Observer{func(event workflow.Event) { events[i] = append(events[i], event) }}
	}
	w, err := workflow.Loader{Root: root, Out: t.TempDir()}.Load(release.Workflow)
	require.NoError(t, err)
	local, err := workflow.Start(t.Context(), w, workflow.Options{Observers: observers(0)})
	require.NoError(t, err)
	client := start(t, mcpflow.Remote{Server: serve(t, mcpflow.Config{Root: root}), Observers: observers(1)}, release)

	for _, move := range []string{"=one", "=1.2.3", "=", "=10", "=9", "=50", "restart", "=", "=", "nobody=1", "testers=2", "stage=production", "=3", "=pasted"} {
		var refusals [2]*workflow.Refusal
		for i, interview := range []workflow.Interview{local, client} {
			if question, text, answers := strings.Cut(move, "="); !answers {
				require.NoError(t, interview.Restart(t.Context()))
			} else if err := interview.Answer(t.Context(), question, text); err != nil {
				require.ErrorAs(t, err, &refusals[i])
			}
		}
		require.Equal(t, refusals[0], refusals[1], move)
		require.Equal(t, local.State(), client.State(), move)
	}
	for _, interview := range []workflow.Interview{local, client} {
		require.Error(t, interview.Complete(t.Context()))
		require.NoError(t, errors.Join(interview.Answer(t.Context(), "", "env:KEY"), interview.Complete(t.Context())))
	}
	assert.Equal(t, local.State(), client.State())
	assert.Equal(t, events[0], events[1])
	assert.FileExists(t, filepath.Join(root, "release", "plan.md"))
}

func TestEffectsNeedTheRightToWrite(t *testing.T) {
	root, store := exampleRoot(t), &workflow.MemoryStore{}
	reader := serve(t, mcpflow.Config{Root: root, Authorize: func(_ context.Context, write bool) error {
		if write {
			return fault.New(fault.Forbidden, "this needs the scope generate")
		}
		return nil
	}})
	client := start(t, mcpflow.Remote{Server: reader, Store: store}, release, "1.2.3", "production", "2", "")
	for range 2 {
		require.ErrorContains(t, client.Complete(t.Context()), "needs the scope generate")
	}
	assert.NoDirExists(t, filepath.Join(root, "release"))

	writer := mcpflow.Remote{Server: serve(t, mcpflow.Config{Root: root}), Store: store}
	for _, applied := range []int{2, 0} {
		done, err := writer.Restore(t.Context(), saved(t, store), false)
		require.NoError(t, err)
		done.Close()
		assert.Equal(t, workflow.Completed, done.State().Status)
		assert.Len(t, done.State().Applied, applied, "a completed state applies nothing again")
	}
}

// pack makes a state as a forger would.
func pack(t *testing.T, progress []byte) []byte {
	t.Helper()
	var packed bytes.Buffer
	writer, err := flate.NewWriter(&packed, flate.BestSpeed)
	require.NoError(t, err)
	fmt.Fprintf(writer, "\n%s", progress)
	require.NoError(t, writer.Close())
	return base64.RawURLEncoding.AppendEncode([]byte("qw1."), binary.BigEndian.AppendUint32(packed.Bytes(), crc32.ChecksumIEEE(packed.Bytes())))
}

func TestAStateIsValidatedOnReturn(t *testing.T) {
	root, store := exampleRoot(t), &workflow.MemoryStore{}
	remote := mcpflow.Remote{Server: serve(t, mcpflow.Config{Root: root}), Store: store}
	start(t, remote, release, "1.2.3")
	good := saved(t, store)
	require.True(t, mcpflow.IsState(good))
	refused := func(state []byte) error {
		_, err := remote.Restore(t.Context(), state, false)
		assert.Equal(t, good, saved(t, store))
		return err
	}
	altered := bytes.Clone(good)
	altered[40] = map[bool]byte{true: 'B', false: 'A'}[altered[40] == 'A']
	for _, state := range [][]byte{nil, []byte("hello"), good[:60], altered, pack(t, []byte("{}")), pack(t, make([]byte, 20<<20)), bytes.Repeat(good, 4000)} {
		require.ErrorIs(t, refused(state), workflow.ErrDamaged)
	}
	require.ErrorIs(t, refused([]byte("qw2.abc")), workflow.ErrNewer)

	elsewhere := exampleRoot(t)
	require.NoError(t, os.Symlink(elsewhere, filepath.Join(root, "link")))
	w, err := workflow.Loader{Root: elsewhere}.Load(release.Workflow)
	require.NoError(t, err)
	for _, folder := range []string{elsewhere, "link", filepath.Join("..", filepath.Base(elsewhere))} {
		forged, err := workflow.Start(t.Context(), w, workflow.Options{Origin: workflow.Origin{Workflow: filepath.Join(folder, release.Workflow)}})
		require.NoError(t, err)
		require.ErrorContains(t, refused(pack(t, forged.Progress())), "the allowed folder")
	}

	require.NoError(t, os.WriteFile(filepath.Join(root, "load.yaml"), []byte("steps: {id: peak, prompt: Peak}"), 0o644))
	require.ErrorIs(t, refused(good), workflow.ErrChanged)
	restarted, err := remote.Restart(t.Context(), good)
	require.NoError(t, err)
	restarted.Close()
	assert.Equal(t, "1.2.3", restarted.State().Question.Default)
}

func builtin(steps ...workflow.Step) []mcpflow.Builtin {
	return []mcpflow.Builtin{{Name: "own", Open: func(_ context.Context, paths []string) (*workflow.Workflow, error) {
		return workflow.Compile(workflow.Definition{Name: strings.Join(paths, " "), Steps: steps})
	}}}
}

func TestOnlyListedVariablesCanBeRead(t *testing.T) {
	t.Setenv("LISTED", "listed-value")
	t.Setenv("PRIVATE", "private-value")
	server := serve(t, mcpflow.Config{Variables: []string{"LISTED"}, Builtins: builtin(workflow.Step{
		ID: "key", Wording: workflow.Wording{Prompt: "Key"}, Sensitive: true,
		Validate: func(_ context.Context, _ string, answers workflow.Answers) error {
			value, err := answers.Secret("key")
			return errors.Join(err, fmt.Errorf("bad key %s", value))
		},
	})})
	client := start(t, mcpflow.Remote{Server: server}, workflow.Origin{Workflow: "own", Paths: []string{"a.md"}})
	assert.Equal(t, "a.md", client.State().Workflow)
	require.ErrorContains(t, client.Answer(t.Context(), "", "env:LISTED"), "bad key "+workflow.Redacted)
	assert.Equal(t, client.Answer(t.Context(), "", "env:NOT_SET_ANYWHERE"), client.Answer(t.Context(), "", "env:PRIVATE"))
}

func TestAnAnswerNeverGoesToAQuestionThatWasNotShown(t *testing.T) {
	gone := filepath.Join(t.TempDir(), "gone")
	server := serve(t, mcpflow.Config{Builtins: builtin(
		workflow.Step{ID: "first", Wording: workflow.Wording{Prompt: "First"}, Validate: func(_ context.Context, answer string, _ workflow.Answers) error {
			if _, err := os.Stat(gone); err == nil && answer == "one" {
				return errors.New("it is gone")
			}
			return nil
		}},
		workflow.Step{ID: "second", Wording: workflow.Wording{Prompt: "Second"}},
	)})
	client := start(t, mcpflow.Remote{Server: server}, workflow.Origin{Workflow: "own"}, "one")
	require.NoError(t, os.WriteFile(gone, nil, 0o644))
	require.ErrorContains(t, client.Answer(t.Context(), "", "two"), `the open one is "first"`)
}

// TestEventsArriveAsNotifications also sends the answers in JSON's own types, as an agent does.
func TestEventsArriveAsNotifications(t *testing.T) {
	config := mcpflow.Config{Builtins: builtin(
		workflow.Step{ID: "number", Wording: workflow.Wording{Prompt: "N"}, Type: workflow.Integer},
		workflow.Step{ID: "flag", Wording: workflow.Wording{Prompt: "F"}, Type: workflow.Boolean},
		workflow.Step{ID: "many", Wording: workflow.Wording{Prompt: "M"}, Choices: []workflow.Option{{Value: "a"}, {Value: "b,c"}}, Multiple: true},
	)}
	near, far := mcp.NewInMemoryTransports()
	_, err := newServer(config).Connect(t.Context(), far, nil)
	require.NoError(t, err)
	for _, transport := range []mcp.Transport{near, &mcp.StreamableClientTransport{Endpoint: serve(t, config).URL}} {
		progress, logged := make(chan string, 20), make(chan string, 20)
		session, err := mcp.NewClient(&mcp.Implementation{Name: "agent"}, &mcp.ClientOptions{
			ProgressNotificationHandler: func(_ context.Context, n *mcp.ProgressNotificationClientRequest) { progress <- n.Params.Message },
			LoggingMessageHandler: func(_ context.Context, n *mcp.LoggingMessageRequest) {
				data, _ := json.Marshal(n.Params.Data)
				logged <- string(data)
			},
		}).Connect(t.Context(), transport, nil)
		require.NoError(t, err)
		var last struct {
			State   string
			Events  []json.RawMessage
			History []workflow.Entry
		}
		call := func(tool string, arguments map[string]any) {
			meta := mcp.Meta{"progressToken": "p", "io.modelcontextprotocol/logLevel": "info"}
			answer, err := session.CallTool(t.Context(), &mcp.CallToolParams{Meta: meta, Name: tool, Arguments: arguments})
			require.NoError(t, err)
			require.NoError(t, json.Unmarshal([]byte(answer.Content[0].(*mcp.TextContent).Text), &last))
			require.NotEmpty(t, last.Events)
			for _, event := range last.Events {
				assert.JSONEq(t, string(event), <-progress)
				assert.JSONEq(t, string(event), <-logged)
			}
		}
		call("start_workflow", map[string]any{"workflow": "own"})
		for _, answer := range []any{2000000, true, []string{"a", "b,c"}} {
			call("submit_answer", map[string]any{"state": last.State, "answer": answer})
		}
		assert.Equal(t, []workflow.Entry{{Question: "number", Value: "2000000"}, {Question: "flag", Value: "true"}, {Question: "many", Value: `a,"b,c"`}}, last.History)
		require.NoError(t, session.Close())
	}
}

func TestAnAnswerThatWouldOverfillTheStateIsRefused(t *testing.T) {
	root, definition := t.TempDir(), "version: 1\nsteps:\n"
	for i := range 30 {
		definition += fmt.Sprintf("  - {id: s%d, prompt: Say more}\n", i)
	}
	require.NoError(t, os.WriteFile(filepath.Join(root, "long.yaml"), []byte(definition), 0o600))
	client := start(t, mcpflow.Remote{Server: serve(t, mcpflow.Config{Root: root})}, workflow.Origin{Workflow: "long.yaml"})
	var err error
	for noise := make([]byte, 23<<10); err == nil && client.State().Question != nil; {
		_, _ = rand.Read(noise) // It never fails.
		err = client.Answer(t.Context(), "", base64.RawURLEncoding.EncodeToString(noise))
	}
	var refusal *workflow.Refusal
	require.ErrorAs(t, err, &refusal)
	assert.Contains(t, refusal.Reason, "more than 512 KiB")
	assert.NoError(t, client.Answer(t.Context(), "", "less"), "the interview goes on")
}
