// Package xai calls Grok through xAI's Chat Completions API.
//
// [FromEnv] gives a [Provider] from the vendor's usual variables. Put it in an [llm.Config],
// whose client does the retrying, counting and caching.
package xai

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/llm/internal/chat"
	"github.com/qagen/qagen/llm/internal/dialect"
	"github.com/qagen/qagen/llm/internal/wire"
)

// DefaultModel is a mid-priced model with structured output.
const DefaultModel = "grok-4.6"

const (
	keyVariable = "XAI_API_KEY"
	urlVariable = "XAI_BASE_URL"
)

// Provider is an [llm.Provider] and an [llm.Locator]. xAI lists no public embedding model.
type Provider struct {
	_ [0]func() // Not comparable, so that a field of any type can be added.

	APIKey string
	// BaseURL is the address with its /v1. Empty means xAI's own.
	BaseURL string
	// HTTPClient is nil for the default one. Its redirects are never followed.
	HTTPClient *http.Client
}

// FromEnv reads XAI_API_KEY and XAI_BASE_URL. [Provider.Locate] tells whether they will do.
func FromEnv(getenv func(string) string) Provider {
	return Provider{APIKey: getenv(keyVariable), BaseURL: getenv(urlVariable)}
}

// Locate checks the settings without a call, and gives the server's address.
func (p Provider) Locate() (string, error) { return p.server().Locate() }

// Complete makes one call to the model.
func (p Provider) Complete(ctx context.Context, request llm.Request) (llm.Reply, error) {
	return chat.Endpoint{Server: p.server(), Dialect: dialect.XAI()}.Complete(ctx, request)
}

func (p Provider) server() wire.Server {
	return wire.Server{
		URL:    wire.Setting{Name: urlVariable, Value: cmp.Or(p.BaseURL, "https://api.x.ai/v1")},
		Key:    wire.Setting{Name: keyVariable, Value: p.APIKey},
		Client: p.HTTPClient,
	}
}

// Format prints the address alone, whatever the verb, so that no key is shown.
func (p Provider) Format(state fmt.State, _ rune) { fmt.Fprint(state, p.server().Describe("xai")) }

// MarshalText does the same for structured logs and JSON.
func (p Provider) MarshalText() ([]byte, error) { return fmt.Append(nil, p), nil }
