package openai

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/llm/internal/chat"
	"github.com/qagen/qagen/llm/internal/dialect"
	"github.com/qagen/qagen/llm/internal/wire"
)

const (
	azureKeyVariable = "AZURE_OPENAI_API_KEY"
	azureURLVariable = "AZURE_OPENAI_ENDPOINT"

	// stableVersion serves an address that names a deployment but no version.
	stableVersion = "2024-10-21"
	// firstNewLimitVersion brought max_completion_tokens.
	firstNewLimitVersion = "2024-09-01"
	// datedKeyHeader carries the key in the dated APIs. The v1 API takes a bearer token.
	datedKeyHeader = "Api-Key"
)

// AzureFromEnv reads AZURE_OPENAI_ENDPOINT, AZURE_OPENAI_API_KEY and OPENAI_API_VERSION.
// [Provider.Locate] tells whether they will do.
func AzureFromEnv(getenv func(string) string) Provider {
	return Provider{
		Azure:      true,
		APIKey:     getenv(azureKeyVariable),
		BaseURL:    getenv(azureURLVariable),
		APIVersion: getenv(versionVariable),
	}
}

var (
	isAzureHost = lazy.Regexp(
		`(?i)\.((openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)|api\.cognitive\.microsoft\.com)\.?$`).MatchString
	// azurePath matches the end of the addresses that Azure's portal shows: the v1 API,
	// or one deployment, either perhaps with an operation.
	azurePath = lazy.Regexp(`/openai(/v1|/deployments/[^/]+)?(/chat/completions|/embeddings|/responses)?$`)
	isDated   = lazy.Regexp(`^\d{4}-`).MatchString
)

func (p Provider) azureEndpoint(deployment string) chat.Endpoint {
	server := wire.Server{
		URL:         wire.Setting{Name: urlVariable, Value: p.BaseURL},
		Key:         wire.Setting{Name: keyVariable, Value: p.APIKey},
		Client:      p.HTTPClient,
		ModelAdvice: ", which on Azure is a deployment's",
	}
	if p.Azure {
		server.URL.Name, server.Key.Name = azureURLVariable, azureKeyVariable
	}
	endpoint := chat.Endpoint{Server: server, Dialect: dialect.BareOpenAI()}
	base, ok := wire.ParseAddress(p.BaseURL)
	if !ok {
		return endpoint // The server reports it.
	}

	query := base.Query()
	version := cmp.Or(query.Get("api-version"), strings.TrimSpace(p.APIVersion))
	route := cutRoute(base)
	if route == "/v1" || route == "" && !isDated(version) {
		base.Path += "/openai/v1"
		query.Del("api-version")
	} else {
		base.Path += "/openai" + route
		if route == "" {
			endpoint.Prefix = "/deployments/" + wire.Segment(deployment)
		}
		if !isDated(version) {
			version = stableVersion
		}
		query.Set("api-version", version)
		// Azure answers an unknown version as it does an unknown path.
		endpoint.Server.URL.Name += " and " + versionVariable
		endpoint.Server.KeyHeader = datedKeyHeader
		endpoint.OldLimit = version < firstNewLimitVersion
	}
	base.RawQuery = query.Encode()
	endpoint.Server.URL.Value = base.String()
	return endpoint
}

// cutRoute cuts an address back to the resource, and gives the part of it that chose
// the v1 API or a deployment, if any did.
func cutRoute(address *url.URL) string {
	match := azurePath.FindStringSubmatch(address.Path)
	if match == nil {
		return ""
	}
	address.Path = strings.TrimSuffix(address.Path, match[0])
	return match[1]
}
