// Package gemini calls Google's models through the Gemini API.
//
// [FromEnv] gives a [Provider] from the vendor's usual variables. Put it in an [llm.Config],
// whose client does the retrying, counting and caching.
package gemini

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"github.com/qagen/qagen/llm/internal/wire"
)

// DefaultModel is a mid-priced model with structured output.
const DefaultModel = "gemini-3.8-flash"

const (
	keyVariable       = "GEMINI_API_KEY"
	googleKeyVariable = "GOOGLE_API_KEY"
	urlVariable       = "GOOGLE_GEMINI_BASE_URL"
	versionVariable   = "GOOGLE_GENAI_API_VERSION"
)

// Provider is an llm.Provider, an llm.Embedder and an llm.Locator.
type Provider struct {
	_ [0]func() // Not comparable, so that a field of any type can be added.

	APIKey string
	// BaseURL is the address without the API's version. Empty means Google's own.
	BaseURL string
	// APIVersion defaults to "v1". The -latest aliases and some previews need "v1beta",
	// for which "beta" also stands.
	APIVersion string
	// HTTPClient is nil for the default one. Its redirects are never followed.
	HTTPClient *http.Client

	// keySource is the variable that errors name, where it is not GEMINI_API_KEY.
	keySource string
}

// FromEnv reads GEMINI_API_KEY, GOOGLE_API_KEY, GOOGLE_GEMINI_BASE_URL and
// GOOGLE_GENAI_API_VERSION. As in Google's SDK, GOOGLE_API_KEY wins.
// [Provider.Locate] tells whether they will do.
func FromEnv(getenv func(string) string) Provider {
	provider := Provider{APIKey: getenv(keyVariable), BaseURL: getenv(urlVariable), APIVersion: getenv(versionVariable)}
	if key := getenv(googleKeyVariable); strings.TrimSpace(key) != "" {
		provider.APIKey, provider.keySource = key, googleKeyVariable
	}
	return provider
}

// Locate checks the settings without a call, and gives the server's address.
func (p Provider) Locate() (string, error) { return p.server().Locate() }

func (p Provider) server() wire.Server {
	server := wire.Server{
		URL:       wire.Setting{Name: urlVariable, Value: cmp.Or(p.BaseURL, "https://generativelanguage.googleapis.com")},
		Key:       wire.Setting{Name: cmp.Or(p.keySource, keyVariable), Value: p.APIKey},
		KeyHeader: "X-Goog-Api-Key",
		Client:    p.HTTPClient,
	}
	if p.version() == "v1" {
		server.ModelAdvice = ", or set " + versionVariable + "=v1beta for an alias or a preview"
	}
	return server
}

func (p Provider) version() string {
	version := cmp.Or(strings.TrimSpace(p.APIVersion), "v1")
	if version == "beta" {
		return "v1beta"
	}
	return version
}

// resource gives a model's full name, escaped for a path.
func resource(model string) string {
	if name, tuned := strings.CutPrefix(model, "tunedModels/"); tuned {
		return "tunedModels/" + wire.Segment(name)
	}
	return "models/" + wire.Segment(strings.TrimPrefix(model, "models/"))
}

func (p Provider) path(model, method string) string {
	return "/" + wire.Segment(p.version()) + "/" + resource(model) + ":" + method
}

// Format prints the address alone, whatever the verb, so that no key is shown.
func (p Provider) Format(state fmt.State, _ rune) { fmt.Fprint(state, p.server().Describe("gemini")) }

// MarshalText does the same for structured logs and JSON.
func (p Provider) MarshalText() ([]byte, error) { return fmt.Append(nil, p), nil }
