package rpc

import (
	"context"

	"github.com/qagen/qagen/format/suite/check"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/internal/service"
	qagenv1 "github.com/qagen/qagen/internal/service/gen/qagen/v1"
)

func (h handler) AnalyzeCoverage(ctx context.Context, request *qagenv1.AnalyzeCoverageRequest) (*qagenv1.AnalyzeCoverageResponse, error) {
	input, err := inputOf(request)
	if err != nil {
		return nil, err
	}
	result, err := h.Service.Analyze(ctx, service.CoverageRequest{
		Input: input, Settings: settingsOf(request), Cases: lists.Map(request.GetTestCases(), caseOf),
		Features: lists.Map(request.GetFeatures(), func(f *qagenv1.File) service.Document {
			return service.Document{Name: f.GetPath(), Content: f.GetText(), Data: f.GetData()}
		}),
	})
	if err != nil {
		return nil, err
	}
	s := result.Summary
	return &qagenv1.AnalyzeCoverageResponse{
		Covered: result.Covered, Criteria: lists.Map(result.Criteria, criterionMessage), Questions: lists.Map(result.Questions, questionMessage),
		Diagnostics: lists.Map(result.Findings, func(f check.Finding) *qagenv1.Diagnostic { return diagnosticMessage(f.Diagnostic) }),
		Summary: &qagenv1.CoverageSummary{
			Criteria: int32(s.Criteria), DesignedCriteria: int32(s.Designed), Tests: int32(s.Scenarios), UnmatchedTests: int32(s.Unmatched),
			Obligations: int32(s.Obligations), MetObligations: int32(s.MetObligations), WaivedObligations: int32(s.WaivedObligations),
		},
	}, nil
}

func criterionMessage(c check.Criterion) *qagenv1.CriterionCoverage {
	return &qagenv1.CriterionCoverage{
		Id: c.ID, Text: c.Text, Position: positionMessage(c.Position), Design: enumOf[qagenv1.Design](c.Design),
		Obligations: lists.Map(c.Obligations, func(o check.Obligation) *qagenv1.Obligation {
			return &qagenv1.Obligation{Id: o.ID, Summary: o.Summary, Waived: o.Waived, Tests: lists.Map(o.Scenarios, func(e check.Evidence) string { return e.Name })}
		}),
	}
}
