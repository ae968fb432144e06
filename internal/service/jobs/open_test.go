//nolint:thelper // What onBoth runs is a test, not a helper.
package jobs_test

import (
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/jobs"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/store"
	"github.com/qagen/qagen/store/postgres"
	"github.com/qagen/qagen/store/sqlite"
)

func TestInstancesMigrateAtOnceAndRefuseANewerSchema(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		config := jobs.Config{Database: database}
		var opening sync.WaitGroup
		for range 4 {
			opening.Go(func() {
				if queue, err := jobs.Open(t.Context(), config); assert.NoError(t, err) {
					assert.NoError(t, queue.Close())
				}
			})
		}
		opening.Wait()

		db := direct(t, database)
		for _, table := range []string{"qagen_queue_schema", "river_migration"} {
			execute(t, db, "UPDATE "+table+" SET version = version + 100 WHERE version = (SELECT max(version) FROM "+table+")")
			if table == "river_migration" {
				execute(t, db, "INSERT INTO river_migration (line, version) SELECT line, version - 100 FROM river_migration WHERE version > 100")
			}
			_, err := jobs.Open(t.Context(), config)
			require.ErrorIs(t, err, store.ErrNewer, table)
			execute(t, db, "UPDATE qagen_queue_schema SET version = version % 100")
		}
	})
}

func TestTheStoreSharesAPostgreSQLDatabase(t *testing.T) {
	t.Parallel()
	openStore := func(url string) {
		backend, err := postgres.Open(t.Context(), url)
		require.NoError(t, err)
		require.NoError(t, backend.Close())
	}
	url := toolchain.Postgres(t)
	id := submit(t, open(t, jobs.Config{Database: url}), spec(""))
	openStore(url)

	execute(t, direct(t, url), `CREATE SCHEMA "Second one"`)
	second := url + "&search_path=%22Second%20one%22"
	openStore(second)
	queue := working(t, jobs.Config{Database: second}, echo)
	assert.Equal(t, jobs.Succeeded, wait(t, queue, submit(t, queue, spec(""))).State)
	_, err := queue.Get(t.Context(), owner, id)
	assertFault(t, fault.NotFound, err)
}

func TestOtherDatabasesAreRefusedAndLeftAlone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	storeFile, textFile := filepath.Join(dir, "store.db"), filepath.Join(dir, "notes.txt")
	backend, err := sqlite.Open(t.Context(), storeFile)
	require.NoError(t, err)
	require.NoError(t, backend.Close())
	require.NoError(t, os.WriteFile(textFile, []byte("These are notes, and no database at all."), 0o600))
	for _, path := range []string{storeFile, textFile} {
		before, err := os.ReadFile(path)
		require.NoError(t, err)
		_, err = jobs.Open(t.Context(), jobs.Config{Database: path})
		require.ErrorContains(t, err, "not a qagen queue")
		after, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, before, after)
	}
	for database, want := range map[string]string{
		"":                                     "needs a database",
		dir:                                    "it is not a file",
		"mysql://me:secret@/db":                "postgres:// URL",
		"postgres://me:secret/x@/db":           "cannot be read",
		"postgres://me:secret@/db?host=" + dir: "open the queue: db on " + dir,
	} {
		_, err := jobs.Open(t.Context(), jobs.Config{Database: database})
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "secret")
	}
}

func TestOnlyItsOwnerReadsTheSQLiteFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there are no modes")
	}
	t.Parallel()
	dir := t.TempDir()
	submit(t, open(t, jobs.Config{Database: filepath.Join(dir, "jobs?#%.db")}), spec(""))
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.Len(t, entries, 3, "the file, its log and the log's index")
	for _, entry := range entries {
		info, err := entry.Info()
		require.NoError(t, err)
		assert.Equal(t, os.FileMode(0o600), info.Mode().Perm(), entry.Name())
	}
}
