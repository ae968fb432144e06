package mcpclient

import "fmt"

// ToolError is a server's answer that a call failed. The connection is still good.
type ToolError struct {
	Server, Tool, Message string
}

func (e *ToolError) Error() string {
	return fmt.Sprintf("%s of the MCP server %q failed: %s", e.Tool, e.Server, e.Message)
}

// LostError says that the connection has ended, and with it whatever the server kept for this client.
type LostError struct {
	Server, Tool string
	// MayHaveRun is true if the server may have got the call. It was not repeated.
	MayHaveRun bool
	// Reason ends with the last of the server's standard error, if it wrote any.
	Reason string
}

func (e *LostError) Error() string {
	fate := "was not sent"
	if e.MayHaveRun {
		fate = "may have run, and was not repeated"
	}
	return fmt.Sprintf("the connection to the MCP server %q was lost (%s %s): %s", e.Server, e.Tool, fate, e.Reason)
}
