package storefeed

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path"
	"slices"

	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario/results"
	"github.com/qagen/qagen/store"
)

// run saves a run under an ID that comes from its content, and marks the cases that failed.
func (f *Feed) run(ctx context.Context, name string, content []byte) error {
	var output struct {
		Version int    `json:"version"`
		Dir     string `json:"dir"`
		results.Run
	}
	if err := json.Unmarshal(content, &output); err != nil {
		return fmt.Errorf("read the run: %w", err)
	}
	if output.Version != jsontext.Version {
		return fmt.Errorf("the run has version %d, and this qagen reads version %d", output.Version, jsontext.Version)
	}
	dir, err := f.within(output.Dir)
	if err != nil {
		return err
	}
	cases, err := f.stored(ctx, dir)
	if err != nil {
		return err
	}
	var caught []store.Case
	byTitle := map[[2]string][]store.Case{}
	for _, c := range cases {
		if key := [2]string{c.File, c.Title}; c.Fate != store.Deleted {
			byTitle[key] = append(byTitle[key], c)
		}
	}
	var unknown []string
	for _, ran := range output.Scenarios {
		// A blocked scenario never reached what it tests, so it caught nothing.
		if ran.Status != results.Failed && (ran.Status != results.Known || ran.Failure == nil || ran.Failure.Blocked) {
			continue
		}
		if c, found := caseThatRan(byTitle, path.Join(dir, ran.File), ran); found {
			c.Caught = true
			caught = append(caught, c)
		} else {
			unknown = append(unknown, fmt.Sprintf("%s:%d", ran.File, ran.Line))
		}
	}
	if len(unknown) > 0 {
		f.note(parse.SeverityWarning, name, "unknown-case", fmt.Sprintf("the store has no case for %s: %s", words.Count(len(unknown), "failure"), words.Some(unknown, 3)),
			fmt.Sprintf("import the folder %s, and then this run again", output.Dir))
	}
	if err := f.Store.Cases().Save(ctx, caught...); err != nil {
		return err
	}
	id := fmt.Sprintf("%x", sha256.Sum256(content))[:12]
	if err := f.Store.Runs().Save(ctx, store.Run{Project: f.Project, ID: id, Dir: dir, Run: output.Run}); err != nil {
		return err
	}
	f.Report.Runs++
	f.Report.Caught += len(caught)
	return nil
}

var repeatMark = lazy.Regexp(` #\d+$`)

// caseThatRan goes by name, since lines move. The line decides among cases of one name.
func caseThatRan(byTitle map[[2]string][]store.Case, file string, ran results.Scenario) (store.Case, bool) {
	named := slices.Clone(byTitle[[2]string{file, ran.Name}])
	if plain := repeatMark.ReplaceAllString(ran.Name, ""); plain != ran.Name {
		named = append(named, byTitle[[2]string{file, plain}]...)
	}
	if len(named) > 1 {
		named = slices.DeleteFunc(named, func(c store.Case) bool { return c.Source.Line != ran.Line })
	}
	if len(named) != 1 {
		return store.Case{}, false
	}
	return named[0], true
}
