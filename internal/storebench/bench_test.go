//go:build unix

package storebench_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/store"
	"github.com/qagen/qagen/store/postgres"
	"github.com/qagen/qagen/store/sqlite"
)

const storedCases = 100_000

var (
	actors  = strings.Fields("user customer admin manager guest clerk editor doctor driver teacher auditor tenant")
	verbs   = strings.Fields("create update delete submit open cancel export approve share import archive print reset renew assign restore refund merge")
	things  = strings.Fields("order account invoice profile payment report booking ticket cart document message coupon parcel review contract policy claim course device subscription playlist prescription shipment timesheet")
	fields  = strings.Fields("name email password title address amount date phone quantity description status note price code country currency postcode")
	states  = strings.Fields("active new paid pending expired locked shared overdue draft suspended")
	effects = []string{"a confirmation is shown", "an email is sent to the owner", "the change is written to the audit log", "the list is refreshed", "an error message is shown", "the total is recalculated"}
)

// newCase draws words as text has them: a few very often, and most seldom. Each case
// also names one of 20,000 products.
func newCase(random *rand.Rand, id string) scenario.Case {
	rank := func(n int) int { return int(rand.NewZipf(random, 1.1, 1, uint64(n-1)).Uint64()) }
	pick := func(words []string) string { return words[rank(len(words))] }
	actor, verb, thing, field := pick(actors), pick(verbs), pick(things), pick(fields)
	value := "left empty"
	if random.IntN(2) == 0 {
		value = fmt.Sprint(rank(300), " characters long")
	}
	s := scenario.Scenario{ID: id, Name: fmt.Sprintf("The %s %ss the %s with a %s that is %s", actor, verb, thing, field, value), Steps: []scenario.Step{
		{Keyword: parse.Given, Text: fmt.Sprintf("the %s is signed in", actor)},
		{Keyword: parse.Given, Text: fmt.Sprintf("the %s for %s is %s", thing, product(rank(20_000)), pick(states))},
		{Keyword: parse.Given, Text: fmt.Sprintf("the %s is %s", field, value)},
		{Keyword: parse.When, Text: fmt.Sprintf("the %s %ss the %s", actor, verb, thing)},
		{Keyword: parse.Then, Text: fmt.Sprintf("the %s is %s", thing, pick([]string{"accepted", "refused"}))},
		{Keyword: parse.Then, Text: pick(effects)},
	}}
	return scenario.Feature{Scenarios: []scenario.Scenario{s}}.Cases()[0]
}

func product(rank int) string {
	name := "z"
	for ; rank > 0; rank /= 12 {
		name += strings.Fields("ba ko mi ru ta no vi lu pa do fi gu")[rank%12]
	}
	return name + "x"
}

func BenchmarkSQLite(b *testing.B) {
	// BENCH_STORE keeps the file for the next time.
	backend, err := sqlite.Open(b.Context(), cmp.Or(os.Getenv("BENCH_STORE"), filepath.Join(b.TempDir(), "store.db")))
	require.NoError(b, err)
	measure(b, backend)
}

func BenchmarkPostgres(b *testing.B) {
	backend, err := postgres.Open(b.Context(), toolchain.PostgresURL(b))
	require.NoError(b, err)
	measure(b, backend)
}

func measure(b *testing.B, backend store.Backend) {
	b.Helper()
	s, err := store.New(backend, store.Config{})
	require.NoError(b, err)
	b.Cleanup(func() { require.NoError(b, s.Close()) })
	random := rand.New(rand.NewPCG(1, 2))
	cases := make([]store.Case, storedCases)
	for i := range cases {
		cases[i] = store.Case{Project: fmt.Sprint("project", i%10), Case: newCase(random, fmt.Sprint(i))}
	}
	if _, err := s.Cases().Get(b.Context(), cases[storedCases-1].Project, cases[storedCases-1].ID); err != nil {
		start := cpuTime(b)
		for batch := range slices.Chunk(cases, 2000) {
			require.NoError(b, s.Cases().Save(b.Context(), batch...))
		}
		fmt.Printf("saving %d cases took %s of CPU time\n", storedCases, (cpuTime(b) - start).Round(time.Second))
	}
	// Half are copies of stored cases, and half are new.
	var incoming []scenario.Case
	for i := range 150 {
		incoming = append(incoming, cases[i*600].Case, newCase(random, "new"))
	}

	for _, query := range []struct{ name, text, project string }{
		{"rare word", product(700), ""},
		{"word in every case", "signed", ""},
		{"common words", "user creates order name", ""},
		{"common words, never together", "accepted refused empty long", ""},
		{"sentence", "The admin must be able to reset the password of a locked account, and an email is sent to the owner", ""},
		{"sentence in one project", "A customer who cancels a paid booking is shown a confirmation", "project3"},
	} {
		timed(b, query.name, func(b *testing.B) {
			b.Helper()
			hits, err := s.Cases().Search(b.Context(), query.text, store.Filter{Project: query.project}, 10)
			require.NoError(b, err)
			require.NotEmpty(b, hits)
		})
	}
	timed(b, "twins of 300 cases", func(b *testing.B) {
		b.Helper()
		twins, err := s.Memory("other").Twins(b.Context(), scenario.TwinQuery{Cases: incoming})
		require.NoError(b, err)
		for i := 0; i < len(twins); i += 2 {
			require.NotNil(b, twins[i], "the copy of case %s", incoming[i].ID)
		}
	})
}

// timed also reports this process's CPU time, which other work on the machine changes less.
func timed(b *testing.B, name string, work func(*testing.B)) {
	b.Helper()
	b.Run(name, func(b *testing.B) {
		start := cpuTime(b)
		for b.Loop() {
			work(b)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/op")
		b.ReportMetric((cpuTime(b)-start).Seconds()*1000/float64(b.N), "cpu-ms/op")
	})
}

func cpuTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
