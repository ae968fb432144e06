package bookshop

import (
	"encoding/json"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"slices"
	"unicode/utf8"
)

// An object is a JSON object that is being read. Each field is removed as it
// is read, so what remains at the end is unknown. The first error is kept.
type object struct {
	fields map[string]json.RawMessage
	// partial makes every field optional.
	partial bool
	err     error
}

func optional[T any](o *object, name string, dst *T, r rule[T]) {
	raw, ok := o.fields[name]
	if !ok || o.err != nil {
		return
	}
	delete(o.fields, name)
	v, err := r(raw)
	if err != nil {
		o.err = fmt.Errorf("%s: %w", name, err)
		return
	}
	*dst = v
}

func required[T any](o *object, name string, dst *T, r rule[T]) {
	if _, ok := o.fields[name]; !ok && !o.partial && o.err == nil {
		o.err = fmt.Errorf("%s is required", name)
	}
	optional(o, name, dst, r)
}

// ignore drops read-only fields, so a client can send back what it was given.
func (o *object) ignore(names ...string) {
	for _, name := range names {
		delete(o.fields, name)
	}
}

// record is the rule for an object with only the fields that read takes.
func record[T any](read func(*object) T) rule[T] {
	return func(raw json.RawMessage) (v T, err error) {
		var o object
		if o.fields, err = typed[map[string]json.RawMessage]("an object")(raw); err != nil {
			return v, err
		}
		v = read(&o)
		if o.err == nil && len(o.fields) > 0 {
			o.err = fmt.Errorf("unknown field %q", slices.Min(slices.Collect(maps.Keys(o.fields))))
		}
		return v, o.err
	}
}

func readBody[T any](s *shop, r *request, read func(*object) T) (v T, err error) {
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	var raw json.RawMessage
	switch {
	case len(r.body) == 0:
		return v, invalid("a body is required")
	case mediaType != "application/json" && !s.has("content-type-ignored"):
		return v, &problem{http.StatusUnsupportedMediaType, "unsupported_media_type", "the body must be application/json"}
	case len(r.body) > maxBody:
		return v, invalid("the body is larger than 1 MiB")
	case !utf8.Valid(r.body) || json.Unmarshal(r.body, &raw) != nil:
		return v, invalid("the body is not well-formed JSON")
	}
	if v, err = record(read)(raw); err != nil {
		return v, invalid("body: %v", err)
	}
	return v, nil
}
