package openai_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/llm/internal/fake"
	"github.com/qagen/qagen/llm/llmtest"
	"github.com/qagen/qagen/llm/openai"
)

func TestAzureConformance(t *testing.T) {
	connect := func(version string) func(llmtest.Backend) llm.Provider {
		return func(backend llmtest.Backend) llm.Provider {
			return openai.Provider{Azure: true, BaseURL: backend.URL, APIKey: backend.Key, APIVersion: version}
		}
	}
	t.Run("v1", llmtest.Suite{Serve: fake.OpenAI, New: connect("")}.Run)
	t.Run("dated", llmtest.Suite{Serve: fake.Azure, New: connect("2024-10-21")}.Run)
}

func TestAzureAddresses(t *testing.T) {
	const host, v1 = "https://r.openai.azure.com", "/openai/v1/chat/completions"
	tests := []struct{ path, version, want string }{
		{"", "", v1},
		{"/", "preview", v1},
		{"/openai", "", v1},
		{"/openai/v1/", "2024-10-21", v1},
		{v1, "", v1},
		{"/team", "", "/team" + v1},
		{"/", "2025-04-01-preview", "/openai/deployments/my%2Fgpt/chat/completions?api-version=2025-04-01-preview"},
		{"/openai/deployments/d", "", "/openai/deployments/d/chat/completions?api-version=2024-10-21"},
		{"/openai/deployments/d/chat/completions?api-version=2025-01-01-preview", "2024-10-21",
			"/openai/deployments/d/chat/completions?api-version=2025-01-01-preview"},
	}
	for _, test := range tests {
		env := fake.Env{
			"AZURE_OPENAI_ENDPOINT": host + test.path, "AZURE_OPENAI_API_KEY": "k", "OPENAI_API_VERSION": test.version,
			"OPENAI_BASE_URL": host + test.path, "OPENAI_API_KEY": "k",
		}
		for _, provider := range []openai.Provider{openai.AzureFromEnv(env.Get), openai.FromEnv(env.Get)} {
			server := fake.Recorder{Body: hello}
			provider.HTTPClient = server.Client()
			_, err := provider.Complete(t.Context(), fake.Request("my/gpt"))
			require.NoError(t, err)
			assert.Equal(t, host+test.want, server.Request.URL.String())
		}
	}
}

func TestAzureNeverFallsBackToOpenAI(t *testing.T) {
	_, err := openai.AzureFromEnv(fake.Env{"AZURE_OPENAI_API_KEY": "k"}.Get).Locate()
	assert.EqualError(t, err, "there is no address; set AZURE_OPENAI_ENDPOINT")
}

func TestAnOldAzureVersion(t *testing.T) {
	server := fake.Recorder{Status: 404, Body: `{"error":{"code":"404","message":"Resource not found"}}`}
	provider := openai.Provider{Azure: true, BaseURL: "https://r.test", APIKey: "k", APIVersion: "2024-02-01", HTTPClient: server.Client()}
	_, err := provider.Complete(t.Context(), fake.Request("d"))
	require.ErrorContains(t, err, "check AZURE_OPENAI_ENDPOINT and OPENAI_API_VERSION")
	assert.Contains(t, server.Sent, `"max_tokens":50`)
}

func TestAzureListsTheModelsOfItsResource(t *testing.T) {
	const host, dated = "https://r.openai.azure.com", "/openai/models?api-version=2024-10-21"
	for _, test := range []struct{ path, version, want string }{
		{"", "", "/openai/v1/models"},
		{"", "2024-10-21", dated},
		{"/openai/deployments/d", "", dated},
	} {
		server := fake.Recorder{Body: `{"data":[{"id":"gpt"}]}`}
		names, err := openai.Provider{BaseURL: host + test.path, APIKey: "k", APIVersion: test.version, HTTPClient: server.Client()}.Models(t.Context())
		require.NoError(t, err)
		assert.Equal(t, []string{"gpt"}, names)
		assert.Equal(t, host+test.want, server.Request.URL.String())
	}
}
