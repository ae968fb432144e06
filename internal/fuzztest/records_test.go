package fuzztest_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/format/export"
	"github.com/qagen/qagen/internal/apifolder"
	"github.com/qagen/qagen/internal/caselist"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/scenario/results"
	"github.com/qagen/qagen/store"
)

// FuzzRecords covers what programs write and qagen reads back: locks, waivers, the IDs of exported
// cases, api.json, a store's export, a tool's keys, and Cucumber and JUnit reports.
func FuzzRecords(f *testing.F) {
	addFiles(f, "scenario/results/testdata/cucumber.json", "scenario/results/testdata/junit.xml")
	_, lock := newSuite(f).files(f)
	addTexts(f, lock, storeExport(f), string(lockfile.WaiversBytes(map[string]string{"O-1": "by hand"})),
		`{"version":1}`+"\n\n"+`{"document":"a","requirement":"R-1","home":"a/r","criterion":"R-1.1","cases":[{"id":"S-1","title":"t","steps":"s"}]}`,
		`{"kind":"qagen-api","version":1,"operations":[{"method":"GET","path":"/a/{b}","parameters":[{"name":"b","in":"path","schema":{"enum":[1,"c"]}}]}]}`,
		"ID;Title;Tags\n7;Pay;\"qagen-S-a1, other\"\n",
		`<testsuite name="a"><testcase name="b"><flakyFailure/><skipped message="c"/><system-out>... undefined</system-out></testcase></testsuite>`)
	f.Fuzz(func(t *testing.T, text string) {
		content := []byte(text)
		checkLock(t, content)
		checkImport(t, text)
		if ledger, err := caselist.ParseLedger(content); err == nil {
			again, err := caselist.ParseLedger(ledger.Bytes())
			require.NoError(t, err)
			require.Equal(t, ledger, again)
		}
		if description, err := apifolder.ReadDescription(content); err == nil {
			rules := apifolder.RequestRules(&description.API)
			for _, operation := range description.Operations {
				require.NotEmpty(t, rules(operation))
			}
		}
		if keys, err := export.ReadKeys(content); err == nil {
			require.NotZero(t, keys)
		}
		scenarios, _ := results.ReadReport(content)
		for _, s := range scenarios {
			require.NotEmpty(t, s.Status)
		}
	})
}

func checkLock(t *testing.T, content []byte) {
	t.Helper()
	if lock, err := lockfile.Parse(content); err == nil {
		written := lock.Bytes()
		again, err := lockfile.Parse(written)
		require.NoError(t, err)
		require.Equal(t, string(written), string(again.Bytes()))
	}
	if reasons, _ := lockfile.ParseWaivers(content); len(reasons) > 0 {
		again, err := lockfile.ParseWaivers(lockfile.WaiversBytes(reasons))
		require.NoError(t, err)
		require.Equal(t, reasons, again)
	}
}

// checkImport demands that whatever a store has taken, it can export and take again.
func checkImport(t *testing.T, text string) {
	t.Helper()
	first := newStore(t)
	if _, err := first.Import(t.Context(), strings.NewReader(text)); err != nil {
		return
	}
	var exported bytes.Buffer
	totals, err := first.Export(t.Context(), &exported, store.Filter{})
	require.NoError(t, err)
	again, err := newStore(t).Import(t.Context(), &exported)
	require.NoError(t, err)
	require.Equal(t, totals, again)
}

func newStore(tb testing.TB) *store.Store {
	tb.Helper()
	s, err := store.New(store.InMemory(), store.Config{})
	require.NoError(tb, err)
	return s
}

func storeExport(f *testing.F) string {
	f.Helper()
	s := newStore(f)
	require.NoError(f, s.Patterns().Save(f.Context(), store.Pattern{Project: "shop", Name: "Limits", Advice: "Try both sides.", Tags: []string{"a"}}))
	var exported strings.Builder
	_, err := s.Export(f.Context(), &exported, store.Filter{})
	require.NoError(f, err)
	return exported.String()
}
