// Package sqlschema versions and migrates the schema of a store's database.
package sqlschema

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/qagen/qagen/store"
)

// Schema is the history of one dialect's tables.
type Schema struct {
	// Marker is the table that makes a database ours, and holds its version. By default it is a store's.
	Marker string
	// Migrations only ever grow at the end. A database's version is how many it has had.
	Migrations []string
	// Tables is a query for the names of all tables.
	Tables string
	// Lock is a statement that makes other migrations wait. It is empty where the start
	// of a transaction does that.
	Lock string
}

func (s Schema) marker() string { return cmp.Or(s.Marker, "qagen_schema") }

// Querier is a database or a transaction.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// Version only reads. It gives 0 for an empty database, and an error for one to refuse.
func (s Schema) Version(ctx context.Context, db Querier) (int, error) {
	tables, err := column[string](ctx, db, s.Tables)
	if err != nil || len(tables) == 0 {
		return 0, err
	}
	if !slices.Contains(tables, s.marker()) {
		return 0, fmt.Errorf("%w: it has the table %q, and was left as it is", store.ErrForeign, slices.Min(tables))
	}
	versions, err := column[int](ctx, db, "SELECT version FROM "+s.marker())
	switch {
	case err != nil:
		return 0, err
	case len(versions) != 1 || versions[0] < 1:
		return 0, fmt.Errorf("%w: its table %s has no version", store.ErrForeign, s.marker())
	case versions[0] > len(s.Migrations):
		return 0, fmt.Errorf("%w: its schema is version %d, and this one knows up to %d; it was left as it is, so upgrade qagen", store.ErrNewer, versions[0], len(s.Migrations))
	}
	return versions[0], nil
}

// Migrate applies all missing migrations, or none. It writes nothing to a database
// that is current, or that it refuses.
func (s Schema) Migrate(ctx context.Context, db *sql.DB) error {
	if version, err := s.Version(ctx, db); err != nil || version == len(s.Migrations) {
		return err
	}
	return InTransaction(ctx, db, func(tx *sql.Tx) error {
		if s.Lock != "" {
			if _, err := tx.ExecContext(ctx, s.Lock); err != nil {
				return err
			}
		}
		version, err := s.Version(ctx, tx) // Another process may have been quicker.
		if err != nil {
			return err
		}
		statements := slices.Clone(s.Migrations[version:])
		if version == 0 {
			statements = append(statements, "CREATE TABLE "+s.marker()+" (version integer NOT NULL)", "INSERT INTO "+s.marker()+" VALUES (0)")
		}
		for _, statement := range append(statements, fmt.Sprintf("UPDATE %s SET version = %d", s.marker(), len(s.Migrations))) {
			if _, err := tx.ExecContext(ctx, statement); err != nil {
				return fmt.Errorf("migrate the schema from version %d: %w", version, err)
			}
		}
		return nil
	})
}

// InTransaction commits what a function does, unless it fails.
func InTransaction(ctx context.Context, db *sql.DB, work func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // The first error is the one that explains.
		return err
	}
	return tx.Commit()
}

// Each calls a function for each row that a query gave, and closes the rows.
func Each(rows *sql.Rows, scan func() error) error {
	var err error
	for err == nil && rows.Next() {
		err = scan()
	}
	return errors.Join(err, rows.Err(), rows.Close())
}

func column[T any](ctx context.Context, db Querier, query string) (values []T, err error) {
	rows, err := db.QueryContext(ctx, query)
	if err != nil {
		return nil, err
	}
	err = Each(rows, func() error {
		values = append(values, *new(T))
		return rows.Scan(&values[len(values)-1])
	})
	return values, err
}
