package jobs

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/riverqueue/river/rivermigrate"

	"github.com/qagen/qagen/internal/sqlschema"
	"github.com/qagen/qagen/store"
)

// schemaOf gives our tables, which are made before River's. Times are microseconds since 1970.
// What is large has a table of its own, since a job's row is rewritten at each heartbeat.
// Callers' text is bytes or a digest, since PostgreSQL's text cannot hold everything.
func schemaOf(bytesType, tables string) sqlschema.Schema {
	return sqlschema.Schema{Marker: "qagen_queue_schema", Tables: tables, Migrations: []string{strings.ReplaceAll(`
		CREATE TABLE jobs (
			id text PRIMARY KEY,
			owner BYTES,
			owner_digest text NOT NULL,
			key_digest text,
			request_digest text,
			request_id text NOT NULL,
			kind text NOT NULL,
			lane text NOT NULL,
			label text NOT NULL,
			state text NOT NULL,
			ticket bigint NOT NULL,
			attempts bigint NOT NULL DEFAULT 0,
			faults bigint NOT NULL DEFAULT 0,
			losses bigint NOT NULL DEFAULT 0,
			beats bigint NOT NULL DEFAULT 0,
			last_event bigint NOT NULL DEFAULT 0,
			log_bytes bigint NOT NULL DEFAULT 0,
			created bigint NOT NULL,
			started bigint NOT NULL DEFAULT 0,
			finished bigint NOT NULL DEFAULT 0,
			error BYTES
		);
		CREATE INDEX jobs_by_owner ON jobs (owner_digest, created, id);
		CREATE INDEX jobs_by_state ON jobs (state, finished);
		CREATE UNIQUE INDEX jobs_by_key ON jobs (owner_digest, key_digest);
		CREATE TABLE payloads (job text PRIMARY KEY REFERENCES jobs ON DELETE CASCADE, content BYTES);
		CREATE TABLE results (job text PRIMARY KEY REFERENCES jobs ON DELETE CASCADE, content BYTES);
		CREATE TABLE files (
			job text NOT NULL REFERENCES jobs ON DELETE CASCADE,
			position bigint NOT NULL,
			path BYTES NOT NULL,
			size bigint NOT NULL,
			content BYTES,
			PRIMARY KEY (job, position)
		);
		CREATE TABLE events (
			job text NOT NULL REFERENCES jobs ON DELETE CASCADE,
			id bigint NOT NULL,
			body BYTES NOT NULL,
			PRIMARY KEY (job, id)
		);
		CREATE TABLE workers (id text NOT NULL, lane text NOT NULL, expires bigint NOT NULL, PRIMARY KEY (id, lane));
		CREATE TABLE schedules (name_digest text PRIMARY KEY, fired bigint NOT NULL, job text);`, "BYTES", bytesType),
	}}
}

// refuseNewerRiver is needed because River's migrator passes over versions that it does not know.
func refuseNewerRiver(ctx context.Context, db querier, known []rivermigrate.Migration) error {
	var version int
	if _, err := queryOne(ctx, db, scanning(&version), "SELECT max(version) FROM river_migration WHERE line = 'main'"); err != nil {
		return err
	}
	if latest := known[len(known)-1].Version; version > latest {
		return fmt.Errorf("%w: River's schema is version %d, and this one knows up to %d; upgrade qagen", store.ErrNewer, version, latest)
	}
	return nil
}

// asQueue rewords the refusal of a database, which speaks of a store.
func asQueue(err error, advice string) error {
	if !errors.Is(err, store.ErrForeign) {
		return err
	}
	return fmt.Errorf("the database is not a qagen queue%s; %s", strings.TrimPrefix(err.Error(), store.ErrForeign.Error()), advice)
}
