package fuzztest_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/service"
	"github.com/qagen/qagen/internal/service/auth"
	"github.com/qagen/qagen/internal/service/schedule"
	"github.com/qagen/qagen/internal/storefeed"
	"github.com/qagen/qagen/scenario/results"
)

const schedules = `version: 1
schedules:
  - {name: nightly, owner: "key:ci", cron: "30 2 * * 1-5", timezone: UTC, path: e2e, base-url: &shop "https://shop.example"}
  - name: often
    owner: local
    every: 90m
    base-url: *shop
    repeat: 2
    heal: false
`

// FuzzOperatorFiles covers the YAML of those who operate qagen: API keys, schedules, the
// store's patterns, and a run's baseline.
func FuzzOperatorFiles(f *testing.F) {
	key := auth.Key{Name: "ci", Hash: "sha256:" + strings.Repeat("0a", 32), Scopes: service.Scopes()}
	keys, err := auth.AppendKey(nil, key)
	require.NoError(f, err)
	addTexts(f, string(keys), schedules, "version: 1\nkeys: !a b\n", "version: 1\npatterns: !a b\n",
		"version: 1\npatterns:\n  - name: Links\n    advice: Try it late.\n    tags: [a]\n    steps:\n      - Given a link\n      - But it expired\n",
		"version: 1\ndeviations:\n  - feature: a.feature\n    scenario: Pay\n    cause: status 500\n    reason: |\n      Two\n      lines\n")
	file := newScratch(f, "operator.yaml")
	f.Fuzz(func(t *testing.T, text string) {
		if extended, err := auth.AppendKey([]byte(text), key); err == nil {
			read, err := auth.ReadKeys(extended)
			require.NoError(t, err)
			require.Equal(t, key, read[len(read)-1])
		}
		feed := storefeed.Feed{Store: newStore(t), Project: "shop"}
		if err := feed.File(t.Context(), "patterns.yaml", []byte(text)); err != nil {
			require.NotEmpty(t, err.Error())
		}
		name := file.holding(t, text)
		checkSchedules(t, name)
		checkRunBaseline(t, name)
	})
}

func checkSchedules(t *testing.T, name string) {
	t.Helper()
	file, err := schedule.Read(name)
	if err != nil {
		require.ErrorContains(t, err, name)
	}
	now := time.Date(2030, time.March, 1, 12, 0, 0, 0, time.UTC)
	for _, entry := range file.Entries {
		require.True(t, entry.Next(now).After(now), entry.Name)
	}
}

// checkRunBaseline overwrites the file.
func checkRunBaseline(t *testing.T, name string) {
	t.Helper()
	baseline, err := results.LoadBaseline(name)
	if err != nil {
		require.ErrorContains(t, err, name)
		return
	}
	require.NoError(t, baseline.WriteFile(name))
	again, err := results.LoadBaseline(name)
	require.NoError(t, err)
	require.Equal(t, baseline.Deviations(), again.Deviations())
}
