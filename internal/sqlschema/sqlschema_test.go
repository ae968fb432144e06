package sqlschema_test

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	_ "modernc.org/sqlite"

	"github.com/qagen/qagen/internal/sqlschema"
	"github.com/qagen/qagen/store"
)

func TestMigrationsApplyOnceAndAllOrNone(t *testing.T) {
	db, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "test.db"))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	schema := func(migrations ...string) sqlschema.Schema {
		return sqlschema.Schema{Tables: "SELECT name FROM sqlite_schema", Migrations: migrations}
	}
	expect := func(version, value int) {
		t.Helper()
		var gotVersion, gotValue int
		require.NoError(t, db.QueryRow("SELECT version, n FROM qagen_schema, numbers").Scan(&gotVersion, &gotValue))
		assert.Equal(t, []int{version, value}, []int{gotVersion, gotValue})
	}
	const create, double = "CREATE TABLE numbers (n); INSERT INTO numbers VALUES (1)", "UPDATE numbers SET n = 2 * n"

	require.Error(t, schema(create, "nonsense").Migrate(t.Context(), db))
	require.NoError(t, schema(create).Migrate(t.Context(), db))
	expect(1, 1)

	require.ErrorContains(t, schema(create, double, "nonsense").Migrate(t.Context(), db), "migrate the schema from version 1")
	expect(1, 1)

	for range 2 {
		require.NoError(t, schema(create, double, double).Migrate(t.Context(), db))
		expect(3, 4)
	}

	require.ErrorIs(t, schema(create).Migrate(t.Context(), db), store.ErrNewer)
	expect(3, 4)
}
