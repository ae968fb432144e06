// Package sqlite keeps a store in one SQLite file. It needs no cgo.
package sqlite

import (
	"context"
	"fmt"

	"github.com/qagen/qagen/internal/sqlitefile"
	"github.com/qagen/qagen/internal/sqlschema"
	"github.com/qagen/qagen/store"
)

var schema = sqlschema.Schema{
	Tables: `SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\_%' ESCAPE '\'`,
	Migrations: []string{`
		CREATE TABLE qagen_records (
			position INTEGER PRIMARY KEY AUTOINCREMENT,
			key TEXT NOT NULL UNIQUE,
			terms TEXT NOT NULL,
			text TEXT NOT NULL,
			body TEXT NOT NULL
		) STRICT;
		CREATE VIRTUAL TABLE qagen_terms USING fts5 (
			terms, content = '', contentless_delete = 1, detail = none, tokenize = "ascii tokenchars '_'"
		);
		CREATE TABLE qagen_vectors (
			position INTEGER NOT NULL REFERENCES qagen_records ON DELETE CASCADE,
			space TEXT NOT NULL,
			vector BLOB NOT NULL,
			PRIMARY KEY (position, space)
		) STRICT;
		CREATE TRIGGER qagen_new_text AFTER UPDATE OF text ON qagen_records WHEN old.text <> new.text BEGIN
			DELETE FROM qagen_vectors WHERE position = old.position;
		END;`,
	},
}

// idleConnections is enough for the workers of a search, which would else open one for each query.
const idleConnections = 8

// Open opens the store in a file, which it creates with its folder if need be, and
// migrates it. Several processes on one machine can share the file. A file that is
// refused, with [store.ErrNewer] or [store.ErrForeign], is left as it was.
func Open(ctx context.Context, path string) (store.Backend, error) {
	db, err := sqlitefile.Open(ctx, path, schema, "synchronous(NORMAL)")
	if err != nil {
		return nil, fmt.Errorf("open the store %s: %w", path, err)
	}
	db.SetMaxIdleConns(idleConnections)
	return backend{db}, nil
}
