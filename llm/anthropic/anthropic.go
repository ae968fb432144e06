// Package anthropic calls Claude through Anthropic's Messages API.
//
// [FromEnv] gives a [Provider] from the vendor's usual variables. Put it in an [llm.Config],
// whose client does the retrying, counting and caching.
package anthropic

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"github.com/qagen/qagen/llm/internal/wire"
)

// DefaultModel is a mid-priced model with structured output.
const DefaultModel = "claude-sonnet-5-5"

const (
	keyVariable   = "ANTHROPIC_API_KEY"
	tokenVariable = "ANTHROPIC_AUTH_TOKEN"
	urlVariable   = "ANTHROPIC_BASE_URL"
)

// Provider is an llm.Provider and an llm.Locator. Anthropic has no embeddings.
type Provider struct {
	_ [0]func() // Not comparable, so that a field of any type can be added.

	APIKey string
	// AuthToken is a bearer token, as gateways take. It is sent where APIKey is empty.
	AuthToken string
	// BaseURL is the address without /v1. Empty means Anthropic's own.
	BaseURL string
	// HTTPClient is nil for the default one. Its redirects are never followed.
	HTTPClient *http.Client
}

// FromEnv reads ANTHROPIC_API_KEY, ANTHROPIC_AUTH_TOKEN and ANTHROPIC_BASE_URL.
// [Provider.Locate] tells whether they will do.
func FromEnv(getenv func(string) string) Provider {
	return Provider{APIKey: getenv(keyVariable), AuthToken: getenv(tokenVariable), BaseURL: getenv(urlVariable)}
}

// Locate checks the settings without a call, and gives the server's address.
func (p Provider) Locate() (string, error) { return p.server().Locate() }

func (p Provider) server() wire.Server {
	server := wire.Server{
		URL:       wire.Setting{Name: urlVariable, Value: cmp.Or(p.BaseURL, "https://api.anthropic.com")},
		Key:       wire.Setting{Name: keyVariable, Value: p.APIKey},
		KeyHeader: "X-Api-Key",
		Headers:   map[string]wire.Setting{"Anthropic-Version": {Value: "2023-06-01"}},
		Client:    p.HTTPClient,
	}
	if strings.TrimSpace(p.APIKey) == "" && p.AuthToken != "" {
		server.Key, server.KeyHeader = wire.Setting{Name: tokenVariable, Value: p.AuthToken}, ""
	}
	return server
}

// Format prints the address alone, whatever the verb, so that no key is shown.
func (p Provider) Format(state fmt.State, _ rune) {
	fmt.Fprint(state, p.server().Describe("anthropic"))
}

// MarshalText does the same for structured logs and JSON.
func (p Provider) MarshalText() ([]byte, error) { return fmt.Append(nil, p), nil }
