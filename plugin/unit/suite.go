package unit

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/codegen"
)

// suite is the tests of one document, which share a folder.
type suite struct {
	folder   string
	document parse.Document
	// tables also holds those that a filter left without a test, so that they keep their adapters.
	tables      []*table
	diagnostics []parse.Diagnostic
	// inherited has the files, by name, that people wrote for the document under its former name.
	inherited map[string][]byte
}

func (s *suite) path(name string) string { return path.Join(s.folder, name) }

func (s *suite) report(at parse.Position, severity parse.Severity, code, message, hint string) {
	s.diagnostics = append(s.diagnostics, parse.Diagnostic{Position: at, Severity: severity, Code: code, Message: message, Hint: hint})
}

func (s *suite) tested() []*table {
	return slices.DeleteFunc(slices.Clone(s.tables), func(t *table) bool { return !t.isTested() })
}

func suitesOf(ctx context.Context, input format.Input, language codegen.Language) ([]*suite, error) {
	written, folders := map[string]bool{}, map[string]string{}
	for i, name := range format.FileNames(input.Features) {
		folders[input.Features[i].Document] = path.Dir(name)
		for _, c := range codegen.Cases(input.Features[i]) {
			for _, id := range c.Obligations {
				written[id] = true
			}
		}
	}
	obligations, readings := map[string][]coverage.Obligation{}, map[string][]coverage.Reading{}
	for _, o := range slices.Concat(input.Plan.Obligations, input.Plan.Omitted) {
		obligations[o.Criterion] = append(obligations[o.Criterion], o)
	}
	for _, r := range input.Plan.Readings {
		readings[r.Criterion] = append(readings[r.Criterion], r)
	}
	withdrawn := map[string]bool{}
	for _, o := range input.Plan.Obligations {
		withdrawn[o.ID] = !written[o.ID]
	}
	var suites []*suite
	taken := map[string]bool{}
	for _, document := range input.Plan.Documents {
		name := language.Folder(cmp.Or(folders[document.Key], document.Key))
		for taken[name] {
			name += "_"
		}
		taken[name] = true
		s := &suite{folder: path.Join(typeName, name), document: document}
		var untabled []string
		for _, requirement := range document.Requirements {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for _, criterion := range requirement.Criteria {
				own := obligations[criterion.ID]
				s.tables = append(s.tables, tablesOf(requirement, criterion, readings[criterion.ID], own, written, withdrawn)...)
				if slices.ContainsFunc(own, func(o coverage.Obligation) bool { return written[o.ID] && len(o.Rows) == 0 }) {
					untabled = append(untabled, criterion.ID)
				}
			}
		}
		s.noteGaps(untabled)
		suites = append(suites, s)
	}
	return suites, ctx.Err()
}

// noteGaps names the scenarios that are no rows, and the values that may not isolate their rule.
func (s *suite) noteGaps(untabled []string) {
	at := parse.Position{File: s.document.Path}
	if len(untabled) > 0 {
		s.report(at, parse.SeverityNote, "no-table", fmt.Sprintf("%d of the criteria have scenarios that are no rows of a table, and get no unit test: %s", len(untabled), some(untabled)), "")
	}
	var doubtful []string
	for _, t := range s.tested() {
		if slices.ContainsFunc(t.rows, func(r row) bool { return r.tested && r.isDoubtful() }) {
			doubtful = append(doubtful, t.criterion.ID)
		}
	}
	if doubtful = slices.Compact(doubtful); len(doubtful) > 0 {
		s.report(at, parse.SeverityNote, "unit-value-unsure", fmt.Sprintf("%d of the criteria have a made-up value that may break another rule of its field: %s", len(doubtful), some(doubtful)),
			"a comment marks each such row; the adapter can adjust the value")
	}
}

// some lists the first names, and counts the rest.
func some(names []string) string {
	const most = 12
	if len(names) == 0 {
		return "none"
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
