package postgres_test

import (
	"crypto/rand"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/store"
	"github.com/qagen/qagen/store/postgres"
	"github.com/qagen/qagen/store/storetest"
)

// query runs one statement, and gives the first column of its rows.
func query(t *testing.T, address, statement string) []string {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), address)
	require.NoError(t, err)
	defer func() { assert.NoError(t, conn.Close(t.Context())) }()
	rows, _ := conn.Query(t.Context(), statement) // The rows carry the error.
	column, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(t, err)
	return column
}

// newDatabase gives the URL of an empty database. Only a superuser may install pgvector.
func newDatabase(t *testing.T, superuser bool) string {
	t.Helper()
	name := "test_" + strings.ToLower(rand.Text())
	address, err := url.Parse(toolchain.PostgresURL(t))
	require.NoError(t, err)
	query(t, toolchain.PostgresURL(t), fmt.Sprintf("CREATE ROLE %s LOGIN PASSWORD 'test'", name))
	query(t, toolchain.PostgresURL(t), fmt.Sprintf("CREATE DATABASE %[1]s OWNER %[1]s", name))
	if address.Path = "/" + name; !superuser {
		address.User = url.UserPassword(name, "test")
	}
	return address.String()
}

func open(t *testing.T, address string) store.Backend {
	t.Helper()
	backend, err := postgres.Open(t.Context(), address)
	require.NoError(t, err)
	return backend
}

func TestConformance(t *testing.T) {
	for name, pgvector := range map[string]bool{"with pgvector": true, "without": false} {
		t.Run(name, func(t *testing.T) {
			toolchain.PostgresURL(t)
			var databases []string
			storetest.Run(t, func(t *testing.T) store.Backend {
				t.Helper()
				databases = append(databases, newDatabase(t, pgvector))
				return open(t, databases[len(databases)-1])
			})
			var installed []string
			for _, address := range databases {
				installed = append(installed, query(t, address, "SELECT extname::text FROM pg_extension WHERE extname = 'vector'")...)
			}
			assert.Equal(t, pgvector, len(installed) > 0, "whether pgvector was used")
		})
	}
}

func TestARefusedDatabaseIsUntouched(t *testing.T) {
	newer, foreign := newDatabase(t, true), newDatabase(t, true)
	require.NoError(t, open(t, newer).Close())
	query(t, newer, "UPDATE qagen_schema SET version = 99")
	query(t, foreign, "CREATE TABLE customers (name text)")
	for address, want := range map[string]error{newer: store.ErrNewer, foreign: store.ErrForeign} {
		// Any write would fail with another error.
		_, err := postgres.Open(t.Context(), withParameter(t, address, "default_transaction_read_only", "on"))
		require.ErrorIs(t, err, want)
	}

	query(t, foreign, "CREATE SCHEMA tests")
	require.NoError(t, open(t, withParameter(t, foreign, "search_path", "tests")).Close())
	assert.Equal(t, []string{"customers"}, query(t, foreign, "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'"))
}

func withParameter(t *testing.T, address, name, value string) string {
	t.Helper()
	parsed, err := url.Parse(address)
	require.NoError(t, err)
	parameters := parsed.Query()
	parameters.Set(name, value)
	parsed.RawQuery = parameters.Encode()
	return parsed.String()
}

func TestConcurrentOpeningMigratesOnce(t *testing.T) {
	const clients = 4
	address, failures := newDatabase(t, false), make(chan error)
	for range clients {
		go func() {
			backend, err := postgres.Open(t.Context(), address)
			if err == nil {
				err = backend.Close()
			}
			failures <- err
		}()
	}
	for range clients {
		assert.NoError(t, <-failures)
	}
}

func TestAPasswordStaysOutOfErrors(t *testing.T) {
	nowhere := "host=" + url.QueryEscape(t.TempDir()) // No server has a socket there.
	for _, address := range []string{
		"postgres://me:hunter2@/cases?" + nowhere,
		"postgres:///cases?password=hunter2&" + nowhere,
		"postgres:///cases?password=hunter2&sslmode=odd&" + nowhere,
		"postgres://me:hunter2%zz@/cases?" + nowhere,
		"postgres://me:12/hunter2@/cases?" + nowhere,
		"postgres://me:a@hunter2@/cases?" + nowhere,
	} {
		_, err := postgres.Open(t.Context(), address)
		require.Error(t, err)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}
