package inspect

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"

	"github.com/qagen/qagen/internal/browser/tools"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/mcpclient"
	"github.com/qagen/qagen/internal/textenc"
)

// ServerName is the name of the server in mcp.config.json that a session uses.
const ServerName = "playwright"

const (
	runCodeTool = "browser_run_code_unsafe"
	upgrade     = "get a current one with 'npm install --save-dev @playwright/mcp@latest'"
)

func connect(ctx context.Context, options Options, scratch string) (*mcpclient.Client, error) {
	config, err := mcpclient.ReadConfig(options.MCPConfig)
	if err != nil {
		return nil, err
	}
	server, err := config.Server(ServerName)
	if errors.Is(err, mcpclient.ErrNoServer) {
		server, err = installedServer(options.Dir, scratch)
	}
	if err == nil && server.URL == "" {
		server.Env, err = withDefaults(server, options, scratch)
	}
	if err != nil {
		return nil, err
	}
	client, err := mcpclient.Connect(ctx, server, mcpclient.Options{Tools: []string{runCodeTool}, Stateful: true})
	if err != nil && strings.Contains(err.Error(), "unknown command 'mcp'") {
		return nil, errors.New("this version of Playwright Test has no MCP server; " + upgrade)
	}
	return client, err
}

func installedServer(dir, scratch string) (mcpclient.Server, error) {
	node, err := tools.Node()
	if err != nil {
		return mcpclient.Server{}, err
	}
	args, err := tools.MCPServer(dir)
	return mcpclient.Server{Name: ServerName, Command: node, Args: args, Dir: scratch}, err
}

var choosesBrowser = lazy.Regexp(`(?m)^(--(browser|executable-path|cdp-endpoint|endpoint|extension|config|user-data-dir)|` +
	`PLAYWRIGHT_MCP_(BROWSER|EXECUTABLE_PATH|CDP_ENDPOINT|EXTENSION|CONFIG|USER_DATA_DIR))(=|$)`)

// withDefaults sets the server up through variables, which yield to the user's own arguments and variables.
func withDefaults(server mcpclient.Server, options Options, scratch string) (map[string]string, error) {
	env := map[string]string{
		"PLAYWRIGHT_MCP_HEADLESS": "true", "PLAYWRIGHT_MCP_OUTPUT_DIR": scratch, "PLAYWRIGHT_MCP_CODEGEN": "none",
		"PLAYWRIGHT_MCP_TIMEOUT_SETTLE": "1", "PLAYWRIGHT_MCP_WEBMCP": "false",
	}
	// The profile of a browser that had to be killed then goes with the rest. Its sockets need a short path.
	if len(scratch) <= 32 {
		env["TMPDIR"] = scratch
	}
	if os.Geteuid() == 0 {
		env["PLAYWRIGHT_MCP_SANDBOX"] = "false" // Chromium's own sandbox refuses root.
	}
	own := strings.Join(server.Args, "\n")
	for name := range server.Env {
		own += "\n" + name
	}
	if !choosesBrowser.MatchString(own) {
		chromium, err := tools.Headless(options.Chromium)
		if err != nil && (server.Dir == scratch || options.Chromium != "") { // The user's server may bring its own browser.
			return nil, err
		} else if err == nil {
			env["PLAYWRIGHT_MCP_BROWSER"], env["PLAYWRIGHT_MCP_EXECUTABLE_PATH"] = "chromium", chromium
		}
		env["PLAYWRIGHT_MCP_ISOLATED"] = "true"
	}
	maps.Copy(env, server.Env)
	return env, nil
}

var browserOutput = lazy.Regexp(`(?m)^\[pid=\d+\]\[err\] (.+)$`)

// explainToolError keeps the first line of Playwright's report and the browser's last, without the launch log between them.
func explainToolError(failure *mcpclient.ToolError) error {
	message := strings.TrimSpace(strings.TrimPrefix(textenc.Clean(failure.Message), "### Error"))
	first, _, _ := strings.Cut(strings.TrimPrefix(message, "Error: "), "\n")
	if strings.Contains(first, runCodeTool) {
		return fmt.Errorf("the MCP server %q has no tool %s, so it is an old Playwright MCP or none; %s", ServerName, runCodeTool, upgrade)
	}
	if lines := browserOutput.FindAllStringSubmatch(message, -1); lines != nil {
		return fmt.Errorf("the browser ended, and said: %s", lines[len(lines)-1][1])
	}
	if strings.Contains(message, "<launching>") {
		return errors.New("the browser ended as it started; check that it is Chromium, or name another with --chromium")
	}
	return fmt.Errorf("the browser could not be used: %s", first)
}

// readStorageState never quotes the file, which holds sessions.
func readStorageState(file string) (json.RawMessage, error) {
	if file == "" {
		return nil, nil
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("read the storage state: %w", err)
	}
	var state struct {
		Cookies []json.RawMessage `json:"cookies,omitempty"`
		Origins []json.RawMessage `json:"origins,omitempty"`
	}
	if json.Unmarshal(content, &state) != nil || state.Cookies == nil && state.Origins == nil {
		return nil, fmt.Errorf(`%s: this is no storage state, which is JSON with "cookies" and "origins"; `+
			"save one with 'npx playwright open --save-storage=FILE URL'", file)
	}
	return json.Marshal(state)
}
