// Package openai calls OpenAI, Azure OpenAI and any compatible server, such as
// llama.cpp or vLLM, through Chat Completions.
//
// [FromEnv] and [AzureFromEnv] give a [Provider] from the vendors' usual variables. Put it in an
// [llm.Config], whose client does the retrying, counting and caching.
//
// # Compatible servers
//
// The limit on a reply is sent as max_completion_tokens to OpenAI, and for its reasoning and
// fine-tuned models anywhere. Other servers get max_tokens, since many know only that.
// A <think> block that opens a reply is dropped.
//
// # Azure
//
// The address may be any that Azure's portal shows: the resource's own, or one that goes on with
// /openai/v1 or /openai/deployments/NAME. Unless it names a deployment, the model's name does.
// The v1 API is used, unless the address names a deployment, or names no API and a dated version is given.
package openai

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/llm/internal/chat"
	"github.com/qagen/qagen/llm/internal/dialect"
	"github.com/qagen/qagen/llm/internal/wire"
)

// DefaultModel is a mid-priced model with structured output, on OpenAI's own server.
const DefaultModel = "gpt-6.1-terra"

const (
	keyVariable          = "OPENAI_API_KEY"
	urlVariable          = "OPENAI_BASE_URL"
	organizationVariable = "OPENAI_ORG_ID"
	projectVariable      = "OPENAI_PROJECT_ID"
	versionVariable      = "OPENAI_API_VERSION"
)

// Provider is an [llm.Provider], an [llm.Embedder] and an [llm.Locator].
type Provider struct {
	_ [0]func() // Not comparable, so that a field of any type can be added.

	// APIKey may be empty for a server other than OpenAI's and Azure's.
	APIKey string
	// BaseURL is the address with its /v1, or an Azure endpoint. Empty means OpenAI's own.
	BaseURL string
	// Organization and Project say who pays. They may be empty, and Azure is not sent them.
	Organization, Project string
	// Azure says that BaseURL is an Azure endpoint, where a request's model names a
	// deployment. Azure's own host names are recognized without it.
	Azure bool
	// APIVersion picks one of Azure's dated APIs, such as "2024-10-21". Empty means its v1 API.
	APIVersion string
	// HTTPClient is nil for the default one. Its redirects are never followed.
	HTTPClient *http.Client
}

// FromEnv reads OPENAI_API_KEY, OPENAI_BASE_URL, OPENAI_ORG_ID, OPENAI_PROJECT_ID and,
// for an Azure address, OPENAI_API_VERSION. [Provider.Locate] tells whether they will do.
func FromEnv(getenv func(string) string) Provider {
	return Provider{
		APIKey:       getenv(keyVariable),
		BaseURL:      getenv(urlVariable),
		Organization: getenv(organizationVariable),
		Project:      getenv(projectVariable),
		APIVersion:   getenv(versionVariable),
	}
}

// Locate checks the settings without a call, and gives the server's address.
func (p Provider) Locate() (string, error) { return p.endpoint("").Server.Locate() }

// Complete makes one call to the model.
func (p Provider) Complete(ctx context.Context, request llm.Request) (llm.Reply, error) {
	return p.endpoint(request.Model).Complete(ctx, request)
}

var (
	isOpenAIHost = lazy.Regexp(`(?i)(^|\.)api\.openai\.com\.?$`).MatchString
	// isReasoningModel matches OpenAI's models that reject max_tokens, also behind a gateway.
	isReasoningModel = lazy.Regexp(`(^|/)(o\d|gpt-[5-9])($|[-.:])`).MatchString
)

func (p Provider) endpoint(model string) chat.Endpoint {
	address := cmp.Or(p.BaseURL, "https://api.openai.com/v1")
	var host string
	if base, ok := wire.ParseAddress(address); ok {
		host = base.Hostname()
	}
	if p.Azure || isAzureHost(host) {
		return p.azureEndpoint(model)
	}
	endpoint := chat.Endpoint{Server: wire.Server{
		URL:         wire.Setting{Name: urlVariable, Value: address},
		Key:         wire.Setting{Name: keyVariable, Value: p.APIKey},
		KeyOptional: !isOpenAIHost(host),
		Headers: map[string]wire.Setting{
			"OpenAI-Organization": {Name: organizationVariable, Value: p.Organization},
			"OpenAI-Project":      {Name: projectVariable, Value: p.Project},
		},
		Client: p.HTTPClient,
	}}
	switch {
	case strings.HasPrefix(model, "ft:"):
		endpoint.Dialect = dialect.BareOpenAI()
	case isOpenAIHost(host) || isReasoningModel(model):
		endpoint.Dialect = dialect.OpenAI()
	default:
		// Many compatible servers ignore or reject max_completion_tokens.
		endpoint.Dialect, endpoint.OldLimit = dialect.Compatible(), true
	}
	return endpoint
}

// Format prints the address alone, whatever the verb, so that no key is shown.
func (p Provider) Format(state fmt.State, _ rune) {
	fmt.Fprint(state, p.endpoint("").Server.Describe("openai"))
}

// MarshalText does the same for structured logs and JSON.
func (p Provider) MarshalText() ([]byte, error) { return fmt.Append(nil, p), nil }
