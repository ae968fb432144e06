package bookshop

import (
	"encoding/json"
	"math"
	"net/url"
	"strings"
	"unicode/utf8"
)

// A query is a query string that is being read. The first error is kept, and
// unknown parameters are ignored.
type query struct {
	values url.Values
	err    error
}

func (r *request) query() *query {
	values, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return &query{err: invalid("the query string is malformed")}
	}
	return &query{values: values}
}

func param[T any](q *query, name string, dst *T, r rule[T]) {
	switch values := q.values[name]; {
	case len(values) == 0 || q.err != nil:
	case len(values) > 1:
		q.err = invalid("%s is given more than once", name)
	default:
		*dst, q.err = parseParam(name, values[0], r)
	}
}

// parseParam applies a rule for JSON to the text of a parameter.
func parseParam[T any](name, value string, r rule[T]) (v T, err error) {
	raw := []byte(value)
	if _, isText := any(v).(string); isText {
		raw, _ = json.Marshal(value) // strings always marshal
	} else if isNull(raw) || strings.TrimSpace(value) != value {
		return v, invalid("%s is malformed", name)
	}
	if !utf8.ValidString(value) {
		return v, invalid("%s is not UTF-8", name)
	}
	if v, err = r(raw); err != nil {
		return v, invalid("%s: %v", name, err)
	}
	return v, nil
}

// find returns the row whose ID is the path parameter of that kind.
func find[T any](r *request, kind string, t *table[T]) (row T, err error) {
	name := kind + "Id"
	id, err := parseParam(name, r.PathValue(name), reference)
	if err != nil {
		return row, err
	}
	row, ok := t.rows[id]
	if !ok {
		return row, notFound(kind)
	}
	return row, nil
}

const (
	defaultLimit = 20
	maxLimit     = 100
)

// A window is the part of a list that was asked for.
type window struct{ limit, offset int64 }

func (s *shop) readWindow(q *query, limit, most int64) window {
	w := window{limit: limit}
	param(q, "limit", &w.limit, integer(1, most))
	param(q, "offset", &w.offset, integer(pick[int64](s, 0, "negative-offset-accepted", math.MinInt64), math.MaxInt64))
	return w
}

type page[T any] struct {
	Items []T `json:"items"`
	Total int `json:"total"`
}

func pageOf[T any](rows []T, w window) page[T] {
	rest := rows[min(max(w.offset, 0), int64(len(rows))):]
	return page[T]{Items: rest[:min(w.limit, int64(len(rest)))], Total: len(rows)}
}
