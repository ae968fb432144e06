package rpc

import (
	"context"

	"github.com/qagen/qagen/internal/lists"
	qagenv1 "github.com/qagen/qagen/internal/service/gen/qagen/v1"
	"github.com/qagen/qagen/store"
)

func (h handler) GetTestCase(ctx context.Context, request *qagenv1.GetTestCaseRequest) (*qagenv1.GetTestCaseResponse, error) {
	stored, err := h.Service.Case(ctx, request.GetProject(), request.GetId())
	if err != nil {
		return nil, err
	}
	return &qagenv1.GetTestCaseResponse{TestCase: storedMessage(stored)}, nil
}

func (h handler) ListTestCases(ctx context.Context, request *qagenv1.ListTestCasesRequest) (*qagenv1.ListTestCasesResponse, error) {
	filter := store.Filter{Project: request.GetProject(), Requirement: request.GetRequirement(), Tag: request.GetTag(), Fate: wordOf[store.Fate](request.GetFate())}
	page, err := h.Service.Cases(ctx, filter, request.GetPageToken(), int(request.GetPageSize()))
	if err != nil {
		return nil, err
	}
	return &qagenv1.ListTestCasesResponse{TestCases: lists.Map(page.Items, storedMessage), NextPageToken: page.Next}, nil
}

func (h handler) StoreTestCases(ctx context.Context, request *qagenv1.StoreTestCasesRequest) (*qagenv1.StoreTestCasesResponse, error) {
	ids, err := h.Service.StoreCases(ctx, request.GetProject(), lists.Map(request.GetTestCases(), storedOf))
	if err != nil {
		return nil, err
	}
	return &qagenv1.StoreTestCasesResponse{Ids: ids}, nil
}
