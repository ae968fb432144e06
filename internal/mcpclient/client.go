// Package mcpclient calls the tools of MCP servers, with the official SDK. It reads mcp.config.json,
// reconnects with back-off, never repeats a call that may have had an effect, and leaves no process behind.
package mcpclient

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Options are a client's limits.
type Options struct {
	// Tools are the only tools that may be called.
	Tools []string
	// Stateful says that calls build on each other. After a lost connection, the next call then is not
	// sent, and gives a [*LostError]. Otherwise it goes to the new connection.
	Stateful bool
	// Timeout limits each call, and each attempt to connect. The default is one minute.
	Timeout time.Duration
	// Attempts is how often to try to connect. The default is 4.
	Attempts int
	// Backoff is the wait before the second attempt, and doubles for each later one. The default is 250 ms.
	Backoff time.Duration
}

// Client is a connection to one server. It is safe for concurrent use, and makes one call at a time.
type Client struct {
	server  Server
	options Options
	life    context.Context
	end     context.CancelFunc

	mu   sync.Mutex
	link *link
}

// Connect starts or reaches a server. The end of the context closes the client.
func Connect(ctx context.Context, server Server, options Options) (*Client, error) {
	options.Timeout = cmp.Or(options.Timeout, time.Minute)
	options.Attempts = cmp.Or(options.Attempts, 4)
	options.Backoff = cmp.Or(options.Backoff, 250*time.Millisecond)
	c := &Client{server: server, options: options}
	c.life, c.end = context.WithCancel(ctx)
	if err := c.connect(c.life); err != nil {
		c.end()
		return nil, err
	}
	context.AfterFunc(c.life, c.Close)
	return c, nil
}

// Close ends any call, and returns once the server's processes have ended. It may be called again.
func (c *Client) Close() {
	c.end()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.drop()
}

// Tool is one of a server's tools.
type Tool struct {
	Name, Description string
	// InputSchema is the JSON Schema of its arguments.
	InputSchema json.RawMessage
}

// Tools lists those of the server's tools that may be called.
func (c *Client) Tools(ctx context.Context) ([]Tool, error) {
	var tools []Tool
	err := c.exchange(ctx, Request{Tool: "tools/list", Repeatable: true}, func(ctx context.Context, session *mcp.ClientSession) error {
		tools = nil
		for tool, err := range session.Tools(ctx, nil) {
			if err != nil {
				return err
			}
			if c.checkAllowed(tool.Name) == nil {
				schema, _ := json.Marshal(tool.InputSchema) // It was decoded from JSON.
				tools = append(tools, Tool{tool.Name, tool.Description, schema})
			}
		}
		return nil
	})
	return tools, err
}

// Request is one call of a tool.
type Request struct {
	Tool string
	// Arguments is a struct or a map that encodes as a JSON object, or nil.
	Arguments any
	// Repeatable says that the call changes nothing, so that it may be sent again after a lost connection.
	Repeatable bool
	// Timeout replaces that of the options.
	Timeout time.Duration
}

// Result is a tool's answer. It is data, and may be anything.
type Result struct {
	// Text is the text parts, joined by line breaks.
	Text string
	// Structured is the structured content, or nil.
	Structured json.RawMessage
}

// Call calls a tool. A tool's own failure is a [*ToolError]. A broken connection or a time-out is a
// [*LostError], and the next call connects again.
func (c *Client) Call(ctx context.Context, request Request) (Result, error) {
	if err := c.checkAllowed(request.Tool); err != nil {
		return Result{}, err
	}
	if _, err := json.Marshal(request.Arguments); err != nil {
		return Result{}, fmt.Errorf("the arguments of %s: %w", request.Tool, err)
	}
	var answer *mcp.CallToolResult
	err := c.exchange(ctx, request, func(ctx context.Context, session *mcp.ClientSession) (err error) {
		answer, err = session.CallTool(ctx, &mcp.CallToolParams{Name: request.Tool, Arguments: request.Arguments})
		return err
	})
	if err != nil {
		return Result{}, err
	}
	var parts []string
	for _, content := range answer.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			parts = append(parts, text.Text)
		}
	}
	result := Result{Text: strings.Join(parts, "\n")}
	if answer.IsError {
		return Result{}, &ToolError{c.server.Name, request.Tool, c.server.redact(result.Text)}
	}
	if answer.StructuredContent != nil {
		result.Structured, err = json.Marshal(answer.StructuredContent)
	}
	return result, err
}

// ErrNotAllowed means that a tool is not on the caller's list, or not on the user's.
var ErrNotAllowed = errors.New("the tool is not allowed")

func (c *Client) checkAllowed(tool string) error {
	if !slices.Contains(c.options.Tools, tool) {
		return fmt.Errorf("%w: %q", ErrNotAllowed, tool)
	}
	if c.server.Tools != nil && !slices.Contains(c.server.Tools, tool) {
		return fmt.Errorf("%w: add %q to the \"tools\" of the MCP server %q", ErrNotAllowed, tool, c.server.Name)
	}
	return nil
}
