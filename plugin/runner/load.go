package runner

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/tagexpr"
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
	selects, err := tagexpr.Parse(config.Tags)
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
	if config.Select != nil {
		if cases = slices.DeleteFunc(cases, func(c *testCase) bool { return !config.Select(c.result) }); len(cases) == 0 {
			return suite{}, &NoneSelectedError{Scenarios: len(all)}
		}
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
	err := errors.New("the features have no scenarios")
	if len(cases) > 0 {
		var tags [][]string
		for _, c := range cases {
			tags = append(tags, c.result.Tags)
		}
		err = tagexpr.NothingSelected(expression, tags)
	}
	return &NoneSelectedError{Scenarios: len(cases), err: err}
}

// NoneSelectedError means that the features were read, and none of their scenarios is to run.
type NoneSelectedError struct {
	// Scenarios counts those that were passed over.
	Scenarios int
	err       error
}

func (e *NoneSelectedError) Error() string {
	if e.err == nil {
		return "the filter selects none of the " + words.Count(e.Scenarios, "scenario")
	}
	return e.err.Error()
}
