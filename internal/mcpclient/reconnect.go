package mcpclient

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/qagen/qagen/internal/words"
)

// exchange runs one request, on a new connection if the old one has ended.
func (c *Client) exchange(ctx context.Context, request Request, send func(context.Context, *mcp.ClientSession) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.life, cancel)()
	c.mu.Lock()
	defer c.mu.Unlock()
	for repeated := false; ; repeated = true {
		if err := cmp.Or(c.life.Err(), ctx.Err()); err != nil {
			return err
		}
		err := c.attempt(ctx, request, send)
		lost, isLost := errors.AsType[*LostError](err)
		if !isLost || repeated || c.options.Stateful || lost.MayHaveRun && !request.Repeatable {
			return err
		}
	}
}

func (c *Client) attempt(ctx context.Context, request Request, send func(context.Context, *mcp.ClientSession) error) error {
	lose := func(mayHaveRun bool, cause error) error {
		return &LostError{c.server.Name, request.Tool, mayHaveRun, c.dropFor(cause)}
	}
	if c.link == nil {
		if err := c.connect(ctx); err != nil {
			return err
		}
	} else if c.link.hasEnded() {
		return lose(false, mcp.ErrConnectionClosed)
	}
	timeout := cmp.Or(request.Timeout, c.options.Timeout)
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer c.link.unblockAt(limited)()
	err := send(limited, c.link.session)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case limited.Err() != nil: // The server is still at work on this call, or hangs: neither suits the next one.
		return lose(true, fmt.Errorf("it gave no answer within %s", timeout))
	}
	if refusal := refusalIn(err); refusal != nil {
		return &ToolError{c.server.Name, request.Tool, c.server.redact(refusal.Message)}
	}
	return lose(!neverArrived(err), err)
}

// refusalIn gives the server's own answer. The SDK reports its transport's failures with the same type.
func refusalIn(err error) *jsonrpc.Error {
	const clientClosing, serverClosing, rejectedByTransport = -32003, -32004, -32005
	refusal, ok := errors.AsType[*jsonrpc.Error](err)
	if !ok || refusal.Code == clientClosing || refusal.Code == serverClosing || refusal.Code == rejectedByTransport {
		return nil
	}
	return refusal
}

func neverArrived(err error) bool {
	failed, ok := errors.AsType[*net.OpError](err)
	return ok && failed.Op == "dial" || errors.Is(err, mcp.ErrSessionMissing)
}

// connect gives up at once where waiting cannot help.
func (c *Client) connect(ctx context.Context) error {
	wait := c.options.Backoff
	for attempt := 1; ; attempt++ {
		var err error
		if c.link, err = newLink(c.server); err != nil {
			return fmt.Errorf("start the MCP server %q: %s", c.server.Name, c.server.redact(err.Error()))
		}
		if err = c.link.open(ctx, c.options.Timeout); err == nil {
			return nil
		}
		hopeless := errors.Is(err, errSilent) || c.link.wasTurnedAway()
		reason := c.dropFor(err)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if hopeless || attempt >= c.options.Attempts {
			return fmt.Errorf("connect to the MCP server %q (%s): %s", c.server.Name, words.Count(attempt, "attempt"), reason)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(wait):
			wait *= 2
		}
	}
}

// dropFor closes the connection first, so that the reason can hold the server's last words.
func (c *Client) dropFor(cause error) (reason string) {
	old := c.link
	c.drop()
	return c.server.redact(old.explain(cause))
}

func (c *Client) drop() {
	if c.link != nil {
		c.link.close()
		c.link = nil
	}
}
