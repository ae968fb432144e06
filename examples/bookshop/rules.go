package bookshop

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// A rule checks one well-formed JSON value and decodes it. Only [nullable]
// accepts null.
type rule[T any] func(raw json.RawMessage) (T, error)

const unbounded = math.MaxInt

func isNull(raw json.RawMessage) bool { return string(raw) == "null" }

func typed[T any](kind string) rule[T] {
	return func(raw json.RawMessage) (v T, err error) {
		if isNull(raw) || json.Unmarshal(raw, &v) != nil {
			err = errors.New("must be " + kind)
		}
		return v, err
	}
}

var (
	anyText   = typed[string]("a string")
	anyNumber = typed[float64]("a number")
	boolean   = typed[bool]("true or false")
	reference = integer(1, math.MaxInt64)
)

// that adds a condition, with the words that follow "must" when it fails.
func (r rule[T]) that(must string, holds func(T) bool) rule[T] {
	return func(raw json.RawMessage) (T, error) {
		v, err := r(raw)
		if err == nil && !holds(v) {
			err = errors.New("must " + must)
		}
		return v, err
	}
}

func text(least, most int) rule[string] {
	return anyText.that(fmt.Sprintf("have %d to %d characters", least, most), func(v string) bool {
		n := utf8.RuneCountInString(v)
		return least <= n && n <= most
	})
}

func matching(r rule[string], pattern *regexp.Regexp) rule[string] {
	return r.that("match "+pattern.String(), pattern.MatchString)
}

func enum(values ...string) rule[string] {
	return anyText.that("be one of "+strings.Join(values, ", "), func(v string) bool { return slices.Contains(values, v) })
}

func integer(least, most int64) rule[int64] {
	return typed[int64]("an integer").that(fmt.Sprintf("be from %d to %d", least, most), func(v int64) bool {
		return least <= v && v <= most
	})
}

// pointer is for a field whose zero value differs from its absence.
func pointer[T any](r rule[T]) rule[*T] {
	return func(raw json.RawMessage) (*T, error) {
		v, err := r(raw)
		return &v, err
	}
}

func nullable[T any](r rule[T]) rule[*T] {
	return func(raw json.RawMessage) (*T, error) {
		if isNull(raw) {
			return nil, nil
		}
		return pointer(r)(raw)
	}
}

func list[T any](item rule[T], least, most int) rule[[]T] {
	array := typed[[]json.RawMessage]("an array").that(fmt.Sprintf("have %d to %d items", least, most),
		func(v []json.RawMessage) bool { return least <= len(v) && len(v) <= most })
	return func(raw json.RawMessage) ([]T, error) {
		raws, err := array(raw)
		if err != nil {
			return nil, err
		}
		items := make([]T, len(raws))
		for i := range raws {
			if items[i], err = item(raws[i]); err != nil {
				return nil, fmt.Errorf("item %d: %w", i, err)
			}
		}
		return items, nil
	}
}

// rewritten changes a value before r sees it, as a lenient decoder would.
func rewritten[T any](r rule[T], change func(string) string) rule[T] {
	return func(raw json.RawMessage) (T, error) { return r(json.RawMessage(change(string(raw)))) }
}

func unquote(raw string) string { return strings.Trim(raw, `"`) }

func truncate(raw string) string {
	if f, err := strconv.ParseFloat(raw, 64); err == nil {
		return strconv.FormatFloat(math.Trunc(f), 'f', -1, 64)
	}
	return raw
}

// The Mailbox production of RFC 5321, without its length limits.
const (
	emailAtom  = "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
	emailLocal = emailAtom + `(\.` + emailAtom + `)*|"([ !#-\[\]-~]|\\[ -~])*"`
	emailLabel = `[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?`
	emailHost  = emailLabel + `(\.` + emailLabel + `)*|\[(IPv6:[0-9A-Fa-f:.]+|[0-9]{1,3}(\.[0-9]{1,3}){3})\]`
)

var (
	email = text(1, 254).that("be an email address", regexp.MustCompile(`^(`+emailLocal+`)@(`+emailHost+`)$`).MatchString)
	date  = anyText.that("be a date", func(v string) bool {
		_, err := time.Parse(time.DateOnly, v)
		return err == nil
	})
)
