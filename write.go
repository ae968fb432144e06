package qagen

import (
	"context"
	"errors"
	"slices"

	"github.com/qagen/qagen/format/suite"
	"github.com/qagen/qagen/parse"
)

// Write brings a folder up to date with the files, as [suite.Write] describes. Features
// are merged by scenario. Any other file that would lose a person's edits is left alone,
// and is a [suite.Conflict] in the report. Unedited files whose requirement has gone are
// removed, if their document came from a [Path]. A run that failed, has a conflict
// or skipped something removes no file. See also [ErrFallback].
func (r *Result) Write(ctx context.Context, dir string) (suite.Report, error) {
	request, err := r.Request(dir)
	if err != nil {
		return suite.Report{}, err
	}
	return suite.Write(ctx, request)
}

// DryRun reports what [Result.Write] would do, with a diff of each file, and changes nothing.
func (r *Result) DryRun(ctx context.Context, dir string) (suite.Report, error) {
	request, err := r.Request(dir)
	if err != nil {
		return suite.Report{}, err
	}
	request.DryRun = true
	return suite.Write(ctx, request)
}

// Request gives what [Result.Write] passes to [suite.Write], for a host that sets more
// of its fields, or calls [suite.Relock].
func (r *Result) Request(dir string) (suite.Request, error) {
	if r.refusesFallback() {
		return suite.Request{}, ErrFallback
	}
	if !r.generated {
		return suite.Request{}, errors.New("there are no files to write: the result must come from Generate")
	}
	return r.request(dir), nil
}

func (r *Result) request(dir string) suite.Request {
	request := suite.Request{Dir: dir, Plan: r.Plan, Refresh: r.refresh, CaseIDs: r.caseIDs}
	for _, producer := range r.producers {
		request.Batches = append(request.Batches, suite.Batch{Producer: producer, Tests: producer != "" && producer == r.tests})
	}
	for _, file := range r.Files {
		batch := &request.Batches[r.producerOf[file.Path]]
		batch.Files = append(batch.Files, file)
	}
	onDisk := map[string]bool{}
	for _, path := range r.onDisk {
		onDisk[path] = true
	}
	for _, document := range r.Plan.Documents {
		if onDisk[document.Path] {
			request.Documents = append(request.Documents, document)
		}
	}
	request.Outage = slices.ContainsFunc(r.Diagnostics, func(d parse.Diagnostic) bool { return d.Code == "domain-failed" || d.Code == "test-data-failed" })
	request.Partial = request.Outage || r.Failed() || r.skipped || r.unplanned > 0 || len(r.unmet()) > 0
	return request
}
