package runner

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/words"
)

// suite is what a configuration selects.
type suite struct {
	// cases are in order of file and line.
	cases      []*testCase
	unselected int
	leftOut    []string
}

func load(ctx context.Context, config Config) (suite, error) {
	selects, err := parseTags(config.Tags)
	if err != nil {
		return suite{}, err
	}
	files, leftOut, err := findFeatures(config)
	if err != nil {
		return suite{}, err
	}
	features, errs := make([][]*testCase, len(files)), make([]error, len(files))
	inParallel(len(files), runtime.GOMAXPROCS(0), func(i int) {
		if ctx.Err() == nil {
			features[i], errs[i] = readFeature(config.Features, files[i], path.Join(config.Dir, files[i]))
		}
	})
	if err := ctx.Err(); err != nil {
		return suite{}, err
	}
	if err := errors.Join(errs...); err != nil {
		return suite{}, err
	}
	all := slices.Concat(features...)
	cases := slices.DeleteFunc(slices.Clone(all), func(c *testCase) bool { return !selects(c.result.Tags) })
	if len(cases) == 0 {
		return suite{}, nothingSelected(config.Tags, all)
	}
	return suite{cases: cases, unselected: len(all) - len(cases), leftOut: leftOut}, nil
}

func findFeatures(config Config) (files, leftOut []string, err error) {
	err = fs.WalkDir(config.Features, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("search for features: %w", err)
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir() || path.Ext(name) != ".feature":
		case config.Include == nil || config.Include(name):
			files = append(files, name)
		default:
			leftOut = append(leftOut, name)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = ErrNoFeatures
	}
	slices.Sort(files)
	return files, leftOut, err
}

func nothingSelected(expression string, cases []*testCase) error {
	if len(cases) == 0 {
		return errors.New("the features have no scenarios")
	}
	used := map[string]bool{}
	for _, c := range cases {
		for _, tag := range c.result.Tags {
			used[tag] = true
		}
	}
	err := fmt.Errorf("the tags %q select none of the %s", expression, words.Count(len(cases), "scenario"))
	for _, token := range tagTokens(expression) {
		if !strings.HasPrefix(token, "@") || used[token] {
			continue
		}
		if nearest := words.Nearest(token, slices.Sorted(maps.Keys(used))); nearest != "" {
			return fmt.Errorf("%w; did you mean %s?", err, nearest)
		}
	}
	return err
}
