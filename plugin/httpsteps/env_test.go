package httpsteps_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/plugin/httpsteps"
)

func TestFromEnv(t *testing.T) {
	env := map[string]string{
		"QAGEN_BASE_URL": "http://localhost:1", "QAGEN_TOKEN": "a", "QAGEN_OTHER_TOKEN": "b", "QAGEN_CREDENTIAL": "admin/key=c=,d",
		"QAGEN_ALLOW_WRITES": "true", "QAGEN_ALLOW_DESTRUCTIVE": "DELETE /a, wipe", "QAGEN_RATE": "0.5", "QAGEN_TIMEOUT": "3s",
		"QAGEN_DRY_RUN": "1", "QAGEN_PROFILE": "staging",
	}
	getenv := func(name string) string { return env[name] }
	config, err := httpsteps.FromEnv(getenv)
	require.NoError(t, err)
	assert.Equal(t, httpsteps.Config{
		BaseURL: "http://localhost:1", AllowWrites: true, AllowDestructive: []string{"DELETE /a", "wipe"}, Rate: 0.5, Timeout: 3 * time.Second,
		DryRun: true, Environment: "staging",
		Credentials: []httpsteps.Credential{{Role: "admin", Scheme: "key", Secret: "c=,d"}, {Secret: "a"}, {Role: httpsteps.OtherRole, Secret: "b"}},
	}, config)

	for _, name := range []string{"QAGEN_CREDENTIAL", "QAGEN_ALLOW_WRITES", "QAGEN_DRY_RUN", "QAGEN_KEEP_FAILED", "QAGEN_RATE", "QAGEN_TIMEOUT"} {
		env = map[string]string{name: "hunter2"}
		_, err := httpsteps.FromEnv(getenv)
		require.ErrorContains(t, err, name+" must be")
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestAPrintedConfigHasNoSecret(t *testing.T) {
	config := httpsteps.Config{Credentials: []httpsteps.Credential{{Role: "admin", Secret: "hunter2"}}}
	for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q"} {
		printed := fmt.Sprintf(verb, config)
		assert.Contains(t, printed, "admin", verb)
		assert.NotContains(t, printed, "hunter2", verb)
	}
}
