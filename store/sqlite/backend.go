package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"math"
	"strings"

	"github.com/qagen/qagen/internal/sqlitefile"
	"github.com/qagen/qagen/internal/sqlschema"
	"github.com/qagen/qagen/internal/vectors"
	"github.com/qagen/qagen/store"
)

type backend struct{ db *sql.DB }

const (
	selectRecords = "SELECT key, position, body, terms, text FROM qagen_records "
	amongKeys     = "key IN (SELECT value FROM json_each(?))"
)

func (b backend) write(ctx context.Context, work func(*sql.Tx) error) error {
	return sqlitefile.Explain(sqlschema.InTransaction(ctx, b.db, work))
}

func (b backend) Save(ctx context.Context, records []store.Record) error {
	return b.write(ctx, func(tx *sql.Tx) error {
		upsert, err := tx.PrepareContext(ctx, `
			INSERT INTO qagen_records (key, body, terms, text) VALUES (?, ?, ?, ?)
			ON CONFLICT (key) DO UPDATE SET body = excluded.body, terms = excluded.terms, text = excluded.text
			WHERE body <> excluded.body OR terms <> excluded.terms OR text <> excluded.text`)
		if err != nil {
			return err
		}
		var keys []string // Most of a folder that is saved again is as it was, and need not be indexed again.
		for _, r := range records {
			// The driver starts a goroutine for each statement that can be cancelled, and the transaction already can be.
			result, err := upsert.ExecContext(context.WithoutCancel(ctx), r.Key, r.Body, strings.Join(r.Terms, " "), r.Text)
			if err != nil {
				return cmp.Or(ctx.Err(), err)
			}
			if changed, err := result.RowsAffected(); err != nil || changed > 0 {
				keys = append(keys, r.Key)
			}
		}
		// FTS5 writes a segment for each statement, and for each row that is out of order.
		_, err = tx.ExecContext(ctx,
			"INSERT OR REPLACE INTO qagen_terms (rowid, terms) SELECT position, terms FROM qagen_records WHERE "+amongKeys+" ORDER BY position", list(keys))
		return err
	})
}

func (b backend) Get(ctx context.Context, keys []string) ([]store.Record, error) {
	return records(b.db.QueryContext(ctx, selectRecords+"WHERE "+amongKeys, list(keys)))
}

func (b backend) Delete(ctx context.Context, keys []string) (int, error) {
	var count int64
	err := b.write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, "DELETE FROM qagen_terms WHERE rowid IN (SELECT position FROM qagen_records WHERE "+amongKeys+")", list(keys)); err != nil {
			return err
		}
		result, err := tx.ExecContext(ctx, "DELETE FROM qagen_records WHERE "+amongKeys, list(keys))
		if err == nil {
			count, err = result.RowsAffected()
		}
		return err
	})
	return int(count), err
}

func (b backend) Find(ctx context.Context, query store.Query) ([]store.Record, error) {
	order := " ASC"
	if query.Newest {
		order = " DESC"
	}
	return records(b.db.QueryContext(ctx, selectRecords+`WHERE position IN (
			SELECT rowid FROM qagen_terms WHERE qagen_terms MATCH ? AND rowid > ? ORDER BY rowid`+order+` LIMIT ?
		) ORDER BY position`+order, match(query.All, query.AnyGroup), query.After, query.Limit))
}

func (b backend) Count(ctx context.Context, term string, most int) (count int, err error) {
	err = b.db.QueryRowContext(ctx, "SELECT count(*) FROM (SELECT 1 FROM qagen_terms WHERE qagen_terms MATCH ? LIMIT ?)", allOf([]string{term}), most).Scan(&count)
	return count, err
}

func (b backend) Unembedded(ctx context.Context, space string, after int64, limit int) ([]store.Record, error) {
	return records(b.db.QueryContext(ctx, selectRecords+`AS r WHERE position > ? AND text <> ''
		AND NOT EXISTS (SELECT 1 FROM qagen_vectors WHERE position = r.position AND space = ?) ORDER BY position LIMIT ?`, after, space, limit))
}

func (b backend) SaveVectors(ctx context.Context, space string, records []store.Record, found [][]float32) error {
	return b.write(ctx, func(tx *sql.Tx) error {
		for i, r := range records {
			blob, err := binary.Append(nil, binary.LittleEndian, found[i])
			if err == nil {
				_, err = tx.ExecContext(ctx, `INSERT OR REPLACE INTO qagen_vectors (position, space, vector)
					SELECT position, ?, ? FROM qagen_records WHERE key = ? AND text = ?`, space, blob, r.Key, r.Text)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (b backend) Nearest(ctx context.Context, space string, terms []string, queries [][]float32, limit int) ([][]store.Neighbour, error) {
	rows, err := b.db.QueryContext(ctx, `SELECT key, vector FROM qagen_vectors JOIN qagen_records USING (position)
		WHERE space = ? AND position IN (SELECT rowid FROM qagen_terms WHERE qagen_terms MATCH ?) ORDER BY position`, space, allOf(terms))
	if err != nil {
		return nil, err
	}
	nearest := vectors.NewNearest[store.Neighbour](queries, limit)
	var vector []float32
	err = sqlschema.Each(rows, func() error {
		var key string
		var blob sql.RawBytes
		err := rows.Scan(&key, &blob)
		for vector = vector[:0]; len(blob) >= 4; blob = blob[4:] {
			vector = append(vector, math.Float32frombits(binary.LittleEndian.Uint32(blob)))
		}
		nearest.Offer(key, vector)
		return err
	})
	return nearest.Found(), err
}

func (b backend) Close() error { return b.db.Close() }

func records(rows *sql.Rows, err error) ([]store.Record, error) {
	if err != nil {
		return nil, err
	}
	var found []store.Record
	err = sqlschema.Each(rows, func() error {
		var r store.Record
		var terms string
		err := rows.Scan(&r.Key, &r.Position, &r.Body, &terms, &r.Text)
		r.Terms = strings.Split(terms, " ")
		found = append(found, r)
		return err
	})
	return found, err
}

// list makes one parameter of any number of keys.
func list(keys []string) string {
	text, _ := json.Marshal(append([]string{}, keys...)) // Strings always can be.
	return string(text)
}

func match(all []string, anyGroup [][]string) string {
	if len(anyGroup) == 0 {
		return allOf(all)
	}
	groups := make([]string, len(anyGroup))
	for i, group := range anyGroup {
		groups[i] = allOf(group)
	}
	return "(" + strings.Join(groups, " OR ") + ") AND " + allOf(all)
}

// allOf quotes each term, so that none is taken for an operator.
func allOf(terms []string) string {
	quoted := make([]string, len(terms))
	for i, term := range terms {
		quoted[i] = `"` + strings.ReplaceAll(term, `"`, `""`) + `"`
	}
	return "(" + strings.Join(quoted, " AND ") + ")"
}
