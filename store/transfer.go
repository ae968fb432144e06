package store

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

const (
	exportFormat  = "qagen-store"
	exportVersion = 1
)

// ErrNotExport is for input whose first line is not that of an export.
var ErrNotExport = errors.New("it is not an export of a store")

// Totals counts items by kind.
type Totals struct {
	Cases    int `json:"cases"`
	Patterns int `json:"patterns"`
	Runs     int `json:"runs"`
}

// line is one line of an export: the first, an item, or the last.
type line struct {
	Format  string   `json:"format,omitempty"`
	Version int      `json:"version,omitempty"`
	Case    *Case    `json:"case,omitempty"`
	Pattern *Pattern `json:"pattern,omitempty"`
	Run     *Run     `json:"run,omitempty"`
	End     *Totals  `json:"end,omitempty"`
}

func (l line) write(w io.Writer) error {
	text, err := json.Marshal(l)
	if err == nil {
		// DEL is the one ASCII control character that the encoder leaves as it is.
		_, err = w.Write(append(bytes.ReplaceAll(text, []byte{0x7f}, []byte(`\u007f`)), '\n'))
	}
	return err
}

// Export writes the items that a filter selects as JSON lines: a version, one line for
// each item, and the totals. Vectors are left out, since an embedder makes them again.
func (s *Store) Export(ctx context.Context, w io.Writer, filter Filter) (totals Totals, err error) {
	if err := (line{Format: exportFormat, Version: exportVersion}).write(w); err != nil {
		return totals, err
	}
	if totals.Cases, err = export(ctx, w, s.Cases().Collection, filter, func(c *Case) line { return line{Case: c} }); err != nil {
		return totals, err
	}
	if totals.Patterns, err = export(ctx, w, s.Patterns().Collection, filter, func(p *Pattern) line { return line{Pattern: p} }); err != nil {
		return totals, err
	}
	if totals.Runs, err = export(ctx, w, s.Runs(), filter, func(r *Run) line { return line{Run: r} }); err != nil {
		return totals, err
	}
	return totals, line{End: &totals}.write(w)
}

func export[T Item](ctx context.Context, w io.Writer, items Collection[T], filter Filter, wrap func(*T) line) (count int, err error) {
	for item, err := range items.All(ctx, filter) {
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = wrap(&item).write(w)
		}
		if err != nil {
			return count, err
		}
		count++
	}
	return count, nil
}

// Import saves the items of an export under their own projects. It saves nothing
// from one that is damaged, cut off or of a newer version.
func (s *Store) Import(ctx context.Context, r io.Reader) (Totals, error) {
	var read contents
	if err := read.from(ctx, bufio.NewReader(r)); err != nil {
		return Totals{}, err
	}
	cases, badCase := s.Cases().records(ctx, read.cases)
	patterns, badPattern := s.Patterns().records(ctx, read.patterns)
	runs, badRun := s.Runs().records(ctx, read.runs)
	if err := cmp.Or(ctx.Err(), errors.Join(badCase, badPattern, badRun)); err != nil {
		return Totals{}, err
	}
	// Batches let other processes write in between.
	for batch := range slices.Chunk(slices.Concat(cases, patterns, runs), 4*batchSize) {
		if err := s.backend.Save(ctx, batch); err != nil {
			return Totals{}, fmt.Errorf("save the export: %w", writeFailure(err))
		}
	}
	return Totals{len(cases), len(patterns), len(runs)}, nil
}

type contents struct {
	cases    []Case
	patterns []Pattern
	runs     []Run
}

func (c *contents) from(ctx context.Context, r *bufio.Reader) error {
	ended := false
	for number := 1; ; number++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		text, err := r.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		}
		var l line
		switch malformed := json.Unmarshal(text, &l); {
		case number == 1 && l.Format != exportFormat:
			return ErrNotExport
		case len(text) == 0 && ended:
			return nil
		case len(text) == 0:
			return errors.New("the export is cut off: its last line is missing")
		case len(bytes.TrimSpace(text)) == 0:
		case l.Version > exportVersion:
			return fmt.Errorf("the export has version %d, and this qagen reads up to %d; upgrade qagen", l.Version, exportVersion)
		case malformed != nil:
			return fmt.Errorf("line %d: %w", number, malformed)
		case !c.add(l):
			return fmt.Errorf("line %d holds no case, pattern or run", number)
		default:
			ended = l.End != nil
		}
	}
}

func (c *contents) add(l line) bool {
	switch {
	case l.Case != nil:
		c.cases = append(c.cases, *l.Case)
	case l.Pattern != nil:
		c.patterns = append(c.patterns, *l.Pattern)
	case l.Run != nil:
		c.runs = append(c.runs, *l.Run)
	}
	return l != line{}
}
