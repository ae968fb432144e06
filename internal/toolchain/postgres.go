package toolchain

import (
	"context"
	"crypto/rand"
	"database/sql"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// PostgresServer is a server that one test has to itself, and may stop.
type PostgresServer struct {
	// URL names an empty database.
	URL string

	tb        testing.TB
	run, data string
	running   bool
}

// OwnPostgres starts a server with the programs of .ci/postgres. It ends with the test.
func OwnPostgres(tb testing.TB) *PostgresServer {
	tb.Helper()
	run := fromEnv(tb, "TEST_POSTGRES_RUN", "PostgreSQL, through .ci/postgres")
	data := filepath.Join(filepath.Dir(run), "server", rand.Text()[:10]) // The path of a socket must be short.
	s := &PostgresServer{URL: "postgres://postgres@/postgres?host=" + data, tb: tb, run: run, data: data}
	s.call("initdb", "--username", "postgres", "--auth", "trust", "--encoding", "UTF8", "--no-locale", "--no-sync")
	tb.Cleanup(s.Crash)
	s.Start()
	return s
}

// Start returns once the server takes connections.
func (s *PostgresServer) Start() {
	s.tb.Helper()
	s.call("pg_ctl", "--options", "-c listen_addresses= -c fsync=off -c unix_socket_directories="+s.data, "--log", s.data+".log", "--wait", "start")
	s.running = true
}

// Crash ends the server without a checkpoint, so that the next start must recover.
func (s *PostgresServer) Crash() {
	s.tb.Helper()
	if s.running {
		s.running = false
		s.call("pg_ctl", "--mode", "immediate", "stop")
	}
}

func (s *PostgresServer) call(program string, args ...string) {
	s.tb.Helper()
	command := exec.CommandContext(context.Background(), s.run, append([]string{program, "--pgdata", s.data}, args...)...)
	if output, err := command.CombinedOutput(); err != nil {
		s.tb.Fatalf("%s: %v\n%s", program, err, output)
	}
}

// PostgresURL gives the URL of a superuser on the server of .ci/postgres.
func PostgresURL(tb testing.TB) string {
	tb.Helper()
	return fromEnv(tb, "TEST_POSTGRES_URL", "PostgreSQL, through .ci/postgres")
}

// Postgres gives the URL of an empty database on the server of .ci/postgres. The
// test's program must link the driver "pgx", as package store/postgres does.
func Postgres(tb testing.TB) string {
	tb.Helper()
	server := PostgresURL(tb)
	address, err := url.Parse(server)
	if err != nil {
		tb.Fatal(err)
	}
	db, err := sql.Open("pgx", server)
	if err != nil {
		tb.Fatal(err)
	}
	defer db.Close() //nolint:errcheck // The statement has been committed.
	name := "test_" + strings.ToLower(rand.Text())
	if _, err := db.ExecContext(tb.Context(), "CREATE DATABASE "+name); err != nil {
		tb.Fatal(err)
	}
	address.Path = "/" + name
	return address.String()
}
