package openai

import (
	"context"

	"github.com/qagen/qagen/llm/internal/wire"
)

// Models lists the names of the models that the server has. On Azure they are not its deployments.
func (p Provider) Models(ctx context.Context) ([]string, error) {
	server := p.endpoint("").Server
	// Azure's dated API lists them for the resource, and not under a deployment.
	if base, ok := wire.ParseAddress(server.URL.Value); ok && server.KeyHeader == datedKeyHeader {
		cutRoute(base)
		base.Path += "/openai"
		server.URL.Value = base.String()
	}
	return wire.Models(ctx, server, "/models", new(modelList))
}

type modelList struct {
	Data []struct {
		ID string `json:"id"`
	} `json:"data"`
}

func (l *modelList) Names() (names []string) {
	for _, model := range l.Data {
		names = append(names, model.ID)
	}
	return names
}
