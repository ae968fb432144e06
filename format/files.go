package format

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/qagen/qagen/internal/filename"
	"github.com/qagen/qagen/internal/parallel"
	"github.com/qagen/qagen/scenario"
)

// PerFeature makes one file for each feature that has a test case, with the
// content that render gives. It calls render for one feature at a time, in order.
// The extension includes its dot.
//
// A file is named after its document's key and its feature:
// "shop/create-an-account.feature". So a name outlives a renumbering. Features
// that would share a name add their requirement's ID to it.
func PerFeature(ctx context.Context, input Input, extension string, render func(scenario.Feature) ([]byte, error)) (Output, error) {
	features, files := emptyFiles(input, extension)
	for i, feature := range features {
		err := ctx.Err()
		if err != nil {
			return Output{}, err
		}
		if files[i].Content, err = render(*feature); err != nil {
			return Output{}, fmt.Errorf("%s: %w", files[i].Path, err)
		}
	}
	return Output{Files: files}, nil
}

// perFeatureInParallel takes a file's Content and Scenarios from render.
func perFeatureInParallel(ctx context.Context, input Input, extension string, render func(scenario.Feature) (File, error)) (Output, error) {
	features, empty := emptyFiles(input, extension)
	files, err := parallel.Map(ctx, len(features), func(i int) (File, error) {
		file := empty[i]
		rendered, err := render(*features[i])
		if err != nil {
			return File{}, fmt.Errorf("%s: %w", file.Path, err)
		}
		file.Content, file.Scenarios = rendered.Content, rendered.Scenarios
		return file, nil
	})
	return Output{Files: files}, err
}

// emptyFiles gives the features that have a test case, and the file of each.
func emptyFiles(input Input, extension string) (features []*scenario.Feature, files []File) {
	sources := map[string]string{}
	for _, document := range input.Plan.Documents {
		sources[document.Key] = document.Path
	}
	for i, name := range FileNames(input.Features) {
		if feature := &input.Features[i]; hasCases(*feature) {
			features = append(features, feature)
			files = append(files, File{Path: name + extension, Source: sources[feature.Document], Requirement: feature.Requirement})
		}
	}
	return features, files
}

func hasCases(feature scenario.Feature) bool {
	return slices.ContainsFunc(feature.Scenarios, isCase) || slices.ContainsFunc(feature.Rules, func(rule scenario.Rule) bool {
		return slices.ContainsFunc(rule.Scenarios, isCase)
	})
}

func isCase(s scenario.Scenario) bool {
	return s.Examples == nil || len(s.Examples.Rows) > 0
}

// FileNames gives the path that [PerFeature] has for each feature, without an extension. It
// also names those that get no file, so that a cap or a filter does not rename the others.
func FileNames(features []scenario.Feature) []string {
	names := make([]string, len(features))
	wanted := map[string]int{}
	var document, folder string
	for i, feature := range features {
		if names[i] = slug(feature.Name); names[i] == "" {
			names[i] = cmp.Or(slug(feature.Requirement), "feature")
		}
		if feature.Document != document {
			document, folder = feature.Document, slug(feature.Document)
		}
		if folder != "" {
			names[i] = folder + "/" + names[i]
		}
		wanted[filename.Fold(names[i])]++
	}
	given, suffixes := map[string]bool{}, map[string]int{}
	for i, feature := range features {
		if wanted[filename.Fold(names[i])] == 1 {
			continue
		}
		base := strings.TrimSuffix(names[i]+"-"+slug(feature.Requirement), "-")
		name := base
		for given[filename.Fold(name)] || wanted[filename.Fold(name)] == 1 {
			suffixes[base] = max(suffixes[base], 1) + 1
			name = fmt.Sprintf("%s-%d", base, suffixes[base])
		}
		names[i], given[filename.Fold(name)] = name, true
	}
	return names
}

// maxSlug, in bytes, keeps a whole path well within what Windows allows.
const maxSlug = 60

// slug makes a name that is the same file on Linux, macOS and Windows.
func slug(text string) string {
	words := strings.FieldsFunc(strings.ToLower(norm.NFKC.String(apostrophes.Replace(text))), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
	name := strings.Join(words, "-")
	if len(name) > maxSlug {
		if end := strings.LastIndexByte(name[:maxSlug+1], '-'); end > maxSlug/2 {
			return name[:end]
		}
		return cutAt(name, maxSlug)
	}
	if filename.IsDevice(name) {
		return name + "_"
	}
	return name
}

var apostrophes = strings.NewReplacer("'s ", "s ", "’s ", "s ", "n't", "nt", "n’t", "nt")
