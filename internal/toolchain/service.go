package toolchain

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/qagen/qagen/internal/filelock"
)

// Program gives the path of a program on PATH, such as grpcurl.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		missing(tb, name)
	}
	return path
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

// checkout is a folder of the module, which stays when a test changes its own.
var checkout, _ = filepath.Abs(".")

// Qagen gives the path of the command, built from this checkout.
func Qagen(tb testing.TB) string {
	tb.Helper()
	path, err := buildCommand()
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

// buildCommand has "go run" keep the program in the build cache, so that the tests of all
// packages share one link. The lock keeps one from starting it while another writes it.
var buildCommand = sync.OnceValues(func() (string, error) {
	goTool := func(args ...string) (string, error) {
		var complaint strings.Builder
		command := exec.CommandContext(context.Background(), "go", args...)
		command.Dir, command.Env, command.Stderr = checkout, append(os.Environ(), "CGO_ENABLED=0", "GOWORK=off"), &complaint
		output, err := command.Output()
		if err != nil {
			return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaint)
		}
		return strings.TrimSpace(string(output)), nil
	}
	cache, err := goTool("env", "GOCACHE")
	if err != nil {
		return "", err
	}
	lock, err := os.Create(filepath.Join(cache, "qagen.lock"))
	if err != nil {
		return "", err
	}
	defer lock.Close() //nolint:errcheck // Nothing was written.
	for !filelock.Try(lock) {
		time.Sleep(50 * time.Millisecond)
	}
	for range 5 { // The run that links the program names a scratch copy, and removes it.
		path, err := goTool("run", "-exec", "echo", module+"/cmd/qagen")
		if _, gone := os.Stat(path); err != nil || gone == nil {
			return path, err
		}
	}
	return "", errors.New("the command does not stay in the build cache")
})
