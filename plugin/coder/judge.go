package coder

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/plugin/audit"
	"github.com/qagen/qagen/plugin/codegen"
)

// draft is a state of the files, with all that is wrong in it.
type draft struct {
	files    map[string]string
	report   audit.Report
	findings []parse.Diagnostic
}

func (j *job) review(ctx context.Context, files map[string]string) (draft, error) {
	var list []format.File
	for _, path := range slices.Sorted(maps.Keys(files)) {
		list = append(list, format.File{Path: path, Content: []byte(files[path])})
	}
	// The selector policy is the user's, and the audit after the generation applies it.
	report, err := audit.Review(ctx, list, audit.Options{Policy: &audit.Policy{}})
	if err != nil {
		return draft{}, err
	}
	d := draft{files: files, report: report}
	d.findings = slices.DeleteFunc(slices.Clone(report.Diagnostics), func(f parse.Diagnostic) bool { return f.Severity == parse.SeverityNote })
	if j.language == codegen.Go {
		d.findings = append(d.findings, j.types.check(ctx, list, j.isEditable)...)
	}
	return d, ctx.Err()
}

// bodyOf gives the place of a body that is still unwritten.
func (d draft) bodyOf(t *task) audit.Body {
	return d.report.Unwritten[slices.IndexFunc(d.report.Unwritten, t.is)]
}

// addedFindings are those that an earlier draft did not have, wherever their lines have moved.
func (d draft) addedFindings(earlier draft) []parse.Diagnostic {
	key := func(f parse.Diagnostic) string {
		if f.Code == codeUnresolved { // It is reported at any one of a package's imports.
			return f.Message
		}
		return f.Position.File + "\n" + f.Message
	}
	known := map[string]int{}
	for _, f := range earlier.findings {
		known[key(f)]++
	}
	return slices.DeleteFunc(slices.Clone(d.findings), func(f parse.Diagnostic) bool {
		known[key(f)]--
		return known[key(f)] >= 0
	})
}

// judge takes a reply into the draft if that makes nothing worse.
func (j *job) judge(ctx context.Context, t *task, reply bodyReply) error {
	t.earlier = reply.Code
	body := j.draft.bodyOf(t)
	files, err := j.apply(body, reply)
	if err != nil {
		t.findings = refusal("bad-form", err.Error())
		return nil
	}
	next, err := j.review(ctx, files)
	if err != nil {
		return err
	}
	t.findings = next.addedFindings(j.draft)
	for i, f := range t.findings {
		if !slices.ContainsFunc(j.emitted, func(file format.File) bool { return file.Path == f.Position.File }) {
			t.findings[i].Message = "the code causes a fault in a file that you were not shown"
		} else if line := lineOf(files[f.Position.File], f.Position.Line); line != "" {
			t.findings[i].Message += ", in: " + strings.TrimSpace(line)
		}
	}
	written := slices.IndexFunc(next.report.ByModel, t.is)
	if written >= 0 {
		t.findings = append(t.findings, j.undefinedNames(next.report.ByModel[written], reply.Code, files[t.path])...)
	}
	// The stricter rules hold only where the review has seen the mark.
	isSeen := written >= 0 && len(next.report.Unwritten) == len(j.draft.report.Unwritten)-1
	if len(t.findings) == 0 && !isSeen {
		t.findings = refusal("bad-form", errEscapes.Error())
	}
	if len(t.findings) == 0 {
		t.outcome, j.draft = accepted, next
	}
	return nil
}

// lineOf counts from 1, and gives the line with its end.
func lineOf(text string, number int) string {
	for line := range strings.Lines(text) {
		if number--; number == 0 {
			return line
		}
	}
	return ""
}
