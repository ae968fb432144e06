package qagen

import (
	"bytes"
	"context"
	"path"
	"slices"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/scenario"
)

// followFolder makes an emitter's input agree with what people have made of the features in the output folder.
func followFolder(ctx context.Context, result *Result, input *plugin.Input) error {
	if !slices.ContainsFunc(input.Files, isFeatureFile) {
		return nil
	}
	inventory, err := suite.Read(ctx, input.Dir, result.Plan)
	if err != nil {
		return err
	}
	files, err := suite.ForeseeFiles(ctx, result.request(input.Dir))
	if err != nil {
		return err
	}
	generated := map[string]format.File{}
	for _, file := range input.Files {
		generated[file.Path] = file
	}
	for i, file := range files {
		if same, found := generated[file.Path]; found && bytes.Equal(same.Content, file.Content) {
			files[i] = same
		}
	}
	input.Merged = mergedFeatures(result.Plan, input.Features, input.Files, files)
	input.Features = without(input.Features, droppedObligations(inventory))
	input.Files = append(slices.DeleteFunc(slices.Clone(input.Files), isFeatureFile), files...)
	return nil
}

func isFeatureFile(file format.File) bool { return path.Ext(file.Path) == ".feature" }

// droppedObligations are those that a person waived, deleted, or tagged as manual.
func droppedObligations(inventory suite.Inventory) map[string]bool {
	dropped := map[string]bool{}
	drop := func(ids ...string) {
		for _, id := range ids {
			dropped[id] = true
		}
	}
	for id := range inventory.Waived {
		drop(id)
	}
	for _, deletion := range inventory.Deleted {
		drop(deletion.Obligations...)
	}
	for _, file := range inventory.Files {
		for _, rule := range append([]scenario.Rule{{Scenarios: file.Feature.Scenarios}}, file.Feature.Rules...) {
			for _, s := range rule.Scenarios {
				if slices.Contains(slices.Concat(file.Feature.Tags, rule.Tags, s.Tags), scenario.TagManual) {
					drop(file.Scenarios[s.Source.Line].Obligations...)
				}
			}
		}
	}
	return dropped
}

// without copies the features, less the scenarios and rows that meet only dropped obligations.
func without(features []scenario.Feature, dropped map[string]bool) []scenario.Feature {
	isDropped := func(ids []string) bool {
		return len(ids) > 0 && !slices.ContainsFunc(ids, func(id string) bool { return !dropped[id] })
	}
	kept := make([]scenario.Feature, len(features))
	for i, feature := range features {
		kept[i] = keeping(feature, func(_ scenario.Rule, s *scenario.Scenario) bool {
			if s.Examples == nil {
				return !isDropped(s.Obligations)
			}
			rows := slices.DeleteFunc(slices.Clone(s.Examples.Rows), func(row scenario.Row) bool { return isDropped(row.Obligations) })
			s.Examples = &scenario.Examples{Columns: s.Examples.Columns, Rows: rows}
			return len(rows) > 0
		})
	}
	return kept
}

// keeping copies a feature with the scenarios that keep takes, and may change.
func keeping(feature scenario.Feature, keep func(scenario.Rule, *scenario.Scenario) bool) scenario.Feature {
	filtered := func(rule scenario.Rule) (kept []scenario.Scenario) {
		for _, s := range rule.Scenarios {
			if keep(rule, &s) {
				kept = append(kept, s)
			}
		}
		return kept
	}
	rules := feature.Rules
	feature.Scenarios, feature.Rules = filtered(scenario.Rule{Scenarios: feature.Scenarios}), nil
	for _, rule := range rules {
		if rule.Scenarios = filtered(rule); len(rule.Scenarios) > 0 {
			feature.Rules = append(feature.Rules, rule)
		}
	}
	return feature
}

// mergedFeatures reads each feature back from its file, where the merge leaves that other than it was generated.
func mergedFeatures(plan coverage.Plan, features []scenario.Feature, generated, merged []format.File) []scenario.Feature {
	untouched, byTag, byPath := map[string]bool{}, map[string]scenario.Feature{}, map[string]scenario.Feature{}
	for _, file := range merged {
		if file.Requirement != "" {
			untouched[file.Requirement] = true
			continue
		}
		read, err := format.ReadGherkin(file.Path, file.Content)
		if err != nil { // The writer reports it. Until it is mended, the generated feature serves.
			if at := slices.IndexFunc(generated, func(other format.File) bool { return other.Path == file.Path }); at >= 0 {
				untouched[generated[at].Requirement] = true
			}
			continue
		}
		byPath[file.Path] = read
		for _, tag := range read.Tags {
			byTag[tag] = read
		}
	}
	for _, file := range generated {
		if read, found := byPath[file.Path]; found {
			byTag[file.Requirement] = read // Its own path outranks a tag, which finds a file that was moved.
		}
	}
	suited := suitedCriteria(plan)
	all := make([]scenario.Feature, len(features))
	for i, feature := range features {
		if all[i] = feature; untouched[feature.Requirement] {
			continue
		}
		read := byTag[feature.Requirement]
		read.Requirement, read.Document, read.Name = feature.Requirement, feature.Document, feature.Name
		all[i] = keeping(read, func(rule scenario.Rule, s *scenario.Scenario) bool {
			for _, tag := range slices.Concat(s.Tags, rule.Tags, read.Tags) {
				if suits, isCriterion := suited[tag]; isCriterion {
					s.Criterion = tag
					return suits
				}
			}
			return true
		})
	}
	return all
}

// suitedCriteria is false for a criterion of which the type of test can check nothing.
func suitedCriteria(plan coverage.Plan) map[string]bool {
	suited := map[string]bool{}
	for _, o := range slices.Concat(plan.Obligations, plan.Omitted) {
		suited[o.Criterion] = suited[o.Criterion] || !o.Unsuited
	}
	return suited
}
