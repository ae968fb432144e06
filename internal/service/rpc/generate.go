package rpc

import (
	"cmp"
	"context"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/internal/service"
	qagenv1 "github.com/qagen/qagen/internal/service/gen/qagen/v1"
	"github.com/qagen/qagen/parse"
)

// defaultMaxCases holds unless a request asks for another number.
const defaultMaxCases = 50

func (h handler) GenerateTestCases(ctx context.Context, request *qagenv1.GenerateTestCasesRequest) (*qagenv1.GenerateTestCasesResponse, error) {
	input, err := inputOf(request)
	if err != nil {
		return nil, err
	}
	settings := settingsOf(request)
	settings.Max = cmp.Or(settings.Max, defaultMaxCases)
	settings.Project = request.GetProject()
	settings.TestData, settings.Seed = wordOf[string](request.GetTestData().GetPlacement()), request.GetTestData().GetSeed()
	result, err := h.Service.Generate(ctx, service.Request{ID: request.GetRequestId(), Input: input, Settings: settings, Store: request.GetStore()})
	if err != nil {
		return nil, err
	}
	summary := result.Summary
	return &qagenv1.GenerateTestCasesResponse{
		RequestId: result.RequestID, TestCases: lists.Map(result.Cases, caseMessage), Metadata: metadataMessage(result.Metadata),
		Questions: lists.Map(result.Questions, questionMessage), Diagnostics: lists.Map(result.Diagnostics, diagnosticMessage), Files: lists.Map(result.Files, fileMessage),
		Summary: &qagenv1.Summary{
			Requirements: int32(summary.Requirements), Criteria: int32(summary.Criteria), Errors: int32(summary.Errors),
			Cases: int32(len(result.Cases)), Omitted: int32(summary.Omitted),
		},
	}, nil
}

func metadataMessage(m service.Metadata) *qagenv1.Metadata {
	return &qagenv1.Metadata{
		Provider: m.Provider, Model: m.Model, InputTokens: int64(m.Tokens.Input), OutputTokens: int64(m.Tokens.Output),
		Duration:   durationpb.New(time.Duration(m.DurationMS) * time.Millisecond),
		Duplicates: int32(m.Duplicates), DomainContextUsed: m.DomainUsed, Stored: int32(m.Stored),
	}
}

func questionMessage(q coverage.Question) *qagenv1.Question {
	return &qagenv1.Question{Id: q.ID, Criterion: q.Criterion, Reason: string(q.Reason), Text: q.Text, Position: positionMessage(q.Position), Related: q.Related}
}

func diagnosticMessage(d parse.Diagnostic) *qagenv1.Diagnostic {
	return &qagenv1.Diagnostic{Severity: enumOf[qagenv1.Severity](d.Severity), Code: d.Code, Message: d.Message, Hint: d.Hint, Position: positionMessage(d.Position)}
}

func fileMessage(f service.File) *qagenv1.File {
	if len(f.Data) > 0 {
		return &qagenv1.File{Path: f.Path, Content: &qagenv1.File_Data{Data: f.Data}}
	}
	return &qagenv1.File{Path: f.Path, Content: &qagenv1.File_Text{Text: f.Content}}
}
