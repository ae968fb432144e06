package server

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/mcpserver"
	"github.com/qagen/qagen/internal/service/rest"
	"github.com/qagen/qagen/internal/service/testruns"
)

const (
	mcpPath = "/mcp"
	// serverError is the first of the codes that JSON-RPC leaves to servers.
	serverError = -32000
)

// withMCP serves MCP, and hands all else on.
func (a *Application) withMCP(others http.Handler) http.Handler {
	tools := mcpserver.Handler(mcpserver.Config{
		Service: a.Service, Project: a.project, Version: a.version,
		Databases: func(context.Context, bool) (*service.Service, *testruns.Runs, error) { return a.Service, a.Runs, nil },
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != mcpPath {
			others.ServeHTTP(w, r)
			return
		}
		r.Pattern = mcpPath
		tools.ServeHTTP(w, r)
	})
}

// refuseHTTP answers at MCP's path with a JSON-RPC error. That has no ID, since the message was not read.
func refuseHTTP(w http.ResponseWriter, r *http.Request, err error) {
	if r.URL.Path != mcpPath {
		rest.WriteError(w, r, err)
		return
	}
	known := fault.Of(err)
	if known.Passing() {
		w.Header().Set("Retry-After", known.RetrySeconds())
	}
	type rpcError struct {
		Code    int          `json:"code"`
		Message string       `json:"message"`
		Data    *fault.Error `json:"data"`
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(rest.StatusOf(known.Code))
	_ = json.NewEncoder(w).Encode(struct { // This fails only where the caller has gone.
		Version string   `json:"jsonrpc"`
		ID      *int     `json:"id"`
		Error   rpcError `json:"error"`
	}{Version: "2.0", Error: rpcError{serverError, known.Error(), known}})
}
