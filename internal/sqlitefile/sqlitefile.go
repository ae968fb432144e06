// Package sqlitefile opens an SQLite file that several processes share.
package sqlitefile

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/qagen/qagen/internal/sqlschema"
	"github.com/qagen/qagen/store"
)

// patience is how long a writer waits for another process.
const patience = 30 * time.Second

// Open creates the file with its folder if need be, and migrates it. A file that the schema
// refuses is left as it was. The pragma, such as "synchronous(NORMAL)", is set on each connection.
func Open(ctx context.Context, path string, schema sqlschema.Schema, pragma string) (*sql.DB, error) {
	db, err := open(ctx, path, schema, pragma)
	if Code(err) == codes.SQLITE_NOTADB {
		err = notSQLite()
	}
	return db, Explain(err)
}

// Readers gives further connections, which cannot write, to a file that is open.
func Readers(path string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	return connect(path, "mode=rw&_pragma=query_only(1)")
}

func notSQLite() error {
	return fmt.Errorf("%w: it is no SQLite file, and was left as it is", store.ErrForeign)
}

func open(ctx context.Context, path string, schema sqlschema.Schema, pragma string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	switch info, err := os.Stat(path); {
	case err == nil && !info.Mode().IsRegular():
		return nil, errors.New("it is not a file")
	case err == nil && info.Size() == 1: // SQLite would take it for empty.
		return nil, notSQLite()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	if err := whileBusy(ctx, func() error { return inspect(ctx, path, schema) }); err != nil {
		return nil, err
	}
	// A transaction that took its lock only at its first write could not wait for it.
	db, err := connect(path, "_txlock=immediate&_pragma=foreign_keys(1)&_pragma="+pragma)
	if err != nil {
		return nil, err
	}
	err = whileBusy(ctx, func() error {
		_, err := db.ExecContext(ctx, "PRAGMA journal_mode = WAL")
		return err
	})
	if err == nil {
		err = schema.Migrate(ctx, db)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// inspect refuses a database without changing it. Closing a connection that can write
// moves a write-ahead log into the file, and closing one that cannot leaves a new log
// behind, so the mode depends on whether there is a log.
func inspect(ctx context.Context, path string, schema sqlschema.Schema) error {
	mode := "mode=rwc"
	if _, err := os.Stat(path + "-wal"); err == nil {
		mode = "mode=ro"
	}
	db, err := connect(path, mode)
	if err != nil {
		return err
	}
	_, err = schema.Version(ctx, db)
	return errors.Join(err, db.Close())
}

func connect(path, options string) (*sql.DB, error) {
	address := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: fmt.Sprintf("_pragma=busy_timeout(%d)&%s", patience.Milliseconds(), options),
	}
	return sql.Open("sqlite", address.String())
}

// whileBusy repeats what SQLite does not wait for by itself, such as a change of journal mode.
func whileBusy(ctx context.Context, try func() error) error {
	for deadline := time.Now().Add(patience); ; {
		if err := try(); Code(err) != codes.SQLITE_BUSY || time.Now().After(deadline) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// Explain adds the likely cause to an error for which SQLite has only "disk I/O error" or the like.
func Explain(err error) error {
	switch Code(err) {
	case codes.SQLITE_FULL, codes.SQLITE_IOERR:
		return fmt.Errorf("%w; there may be no space left on device, and what was saved before is kept", err)
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN:
		return fmt.Errorf("%w; the file or its folder may be read-only, and SQLite writes to both", err)
	}
	return err
}

// Code gives the primary result code, or 0.
func Code(err error) int {
	if failure, found := errors.AsType[*driver.Error](err); found {
		return failure.Code() & 0xff
	}
	return 0
}
