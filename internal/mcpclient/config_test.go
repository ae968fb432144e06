package mcpclient_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/mcpclient"
)

func configFrom(t *testing.T, content string) (mcpclient.Config, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile(mcpclient.DefaultConfigFile, []byte(content), 0o644))
	return mcpclient.ReadConfig("")
}

// serverFrom reads a server that starts on line 2, beside one that is wrong.
func serverFrom(t *testing.T, entry string) (mcpclient.Server, error) {
	t.Helper()
	config, err := configFrom(t, "{\"mcpServers\": {\"other\": {},\n\"git\": "+entry+"}}")
	require.NoError(t, err)
	return config.Server("git")
}

func TestServersAreReadWithTheirVariables(t *testing.T) {
	t.Setenv("TOKEN", "t0ken ${HOME}")
	server, err := serverFrom(t, `{"type": "stdio", "command": "git-mcp", "cwd": "tools", "autoApprove": [], "tools": ["*"],
		"args": ["--port", 8080, "${UNSET_HERE:-main}", "$${TOKEN}", "$TOKEN"], "env": {"A": "${TOKEN}", "B": "${env:TOKEN}"}}`)
	require.NoError(t, err)
	assert.Equal(t, []string{"--port", "8080", "main", "${TOKEN}", "$TOKEN"}, server.Args)
	assert.Equal(t, map[string]string{"A": "t0ken ${HOME}", "B": "t0ken ${HOME}"}, server.Env)
	dir, err := filepath.Abs("tools")
	require.NoError(t, err)
	assert.Equal(t, dir, server.Dir)
	assert.Nil(t, server.Tools)
}

func TestAFileSavedOnWindowsIsRead(t *testing.T) {
	config, err := configFrom(t, "\ufeff{\"version\": 1.0,\r\n\"mcpServers\": {\"b\": {\"url\": \"https://git.test/mcp\"},\r\n\"a\": {\"disabled\": true}}}\r\n")
	require.NoError(t, err)
	assert.Equal(t, []string{"b", "a"}, config.Names())
	server, err := config.Server("b")
	require.NoError(t, err)
	assert.Equal(t, "https://git.test/mcp", server.URL)
	for _, name := range []string{"a", "c"} {
		_, err = config.Server(name)
		require.ErrorIs(t, err, mcpclient.ErrNoServer)
	}
}

func TestOnlyTheDefaultFileMayBeMissing(t *testing.T) {
	t.Chdir(t.TempDir())
	config, err := mcpclient.ReadConfig("")
	require.NoError(t, err)
	assert.Empty(t, config.Names())
	_, err = mcpclient.ReadConfig("mine.json")
	require.EqualError(t, err, "mine.json: there is no such file of MCP servers")
}

func TestMistakesInTheFileNameTheLine(t *testing.T) {
	for content, want := range map[string]string{
		" \n":                                  ": the file is empty",
		"\n[]":                                 ":2: the file must be an object",
		"{}":                                   `:1: the file has no "mcpServers"`,
		"{\n\"servers\": {}}":                  `:2: servers is not known; did you mean "mcpServers"?`,
		"{\"mcpServers\": {},\n}":              ":2: this is not valid JSON: invalid character '}' looking for beginning of object key string; remove the comma",
		"{\n\n// Mine\n}":                      "JSON has no comments",
		"{\"mcpServers\":\n{":                  ":2: this is not valid JSON: unexpected end",
		`{"version": 2, "mcpServers": []}`:     ":1: version is not supported",
		"{\"mcpServers\":{\"a\":1,\n\"a\":2}}": ":2: mcpServers.a is given twice, first on line 1",
	} {
		_, err := configFrom(t, content)
		require.ErrorContains(t, err, want, content)
	}
}

func TestMistakesInAServerNameTheField(t *testing.T) {
	for entry, want := range map[string]string{
		`{}`:                                            `:2: mcpServers.git needs a "command" or a "url"`,
		`"git-mcp"`:                                     ":2: mcpServers.git must be an object",
		`{"comand": "x"}`:                               `did you mean "command"`,
		`{"command": ["x"]}`:                            "mcpServers.git.command must be a string",
		"{\"command\": \"x\",\n\"args\": \"\"}":         ":3: mcpServers.git.args must be a list",
		"{\"args\": [1,\n\nnull]}":                      ":4: mcpServers.git.args[1] must be a string",
		`{"env": {"A": "${UNSET_HERE}"}}`:               "mcpServers.git.env.A needs the variable UNSET_HERE, which is not set",
		`{"env": {"A": "${input:token}"}}`:              "mcpServers.git.env.A has a reference that is not ${NAME}",
		`{"command": "x", "url": "http://h"}`:           `mcpServers.git.command does not go with "url"`,
		`{"command": "x", "headers": {}}`:               `mcpServers.git.headers needs a "url"`,
		`{"url": "git.test/mcp"}`:                       "mcpServers.git.url must be an http or https URL",
		`{"url": "http://h", "type": "sse"}`:            "not the older SSE",
		`{"url": "http://h", "headers": {"A": "b\nc"}}`: "mcpServers.git.headers.A has a character that is not allowed",
	} {
		_, err := serverFrom(t, entry)
		require.ErrorContains(t, err, want, entry)
	}
}
