package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// Generate answers a request while the caller waits, and keeps nothing unless the
// request says to store its cases.
func (s *Service) Generate(ctx context.Context, request Request) (result *Result, err error) {
	config, err := s.checked(ctx, request)
	if err != nil {
		return nil, err
	}
	err = s.Admit(ctx, s.GateFor(request.Input, request.Settings), func() (err error) {
		result, _, err = s.generate(ctx, request, config)
		return err
	})
	return result, err
}

// Check refuses a request, or its caller, before any work is done.
func (s *Service) Check(ctx context.Context, request Request) error {
	_, err := s.checked(ctx, request)
	return err
}

func (s *Service) checked(ctx context.Context, request Request) (qagen.Config, error) {
	_, refused := Require(ctx, Generate)
	config, badSetting := s.Pipeline(request.Settings)
	if request.Store && s.config.Store == nil {
		badSetting = fault.In("store", fault.Invalid, "the service has no store")
	}
	return config, cmp.Or(refused, checkLabel("id", request.ID), s.CheckInput(request.Input), badSetting)
}

func (s *Service) generate(ctx context.Context, request Request, config qagen.Config) (*Result, *qagen.Result, error) {
	started := time.Now()
	pipeline, inputs, err := s.prepare(ctx, request.Input, request.Settings, config)
	if err != nil {
		return nil, nil, err
	}
	generated, err := pipeline.Generate(ctx, inputs...)
	if err != nil {
		return nil, nil, Explain(ctx, request.Field(), err)
	}
	if at := slices.IndexFunc(generated.Diagnostics, isRefusedFallback); at >= 0 {
		return nil, nil, fault.New(fault.Unavailable, "%s: %s", qagen.ErrFallback, generated.Diagnostics[at].Message)
	}
	result := resultOf(generated, time.Since(started))
	result.RequestID = cmp.Or(request.ID, RequestID(ctx))
	if request.Store {
		if result.Metadata.Stored, err = s.storeGenerated(ctx, request.Project, generated.Features); err != nil {
			return nil, nil, err
		}
	}
	return result, generated, nil
}

// Prepare gives the pipeline for a request, and its opened inputs. It checks no scope. Adjust may be nil.
func (s *Service) Prepare(ctx context.Context, input Input, settings Settings, adjust func(*qagen.Config)) (*qagen.Pipeline, []qagen.Input, error) {
	config, err := s.Pipeline(settings)
	if err != nil {
		return nil, nil, err
	}
	if adjust != nil {
		adjust(&config)
	}
	return s.prepare(ctx, input, settings, config)
}

func (s *Service) prepare(ctx context.Context, input Input, settings Settings, config qagen.Config) (*qagen.Pipeline, []qagen.Input, error) {
	pipeline, err := qagen.New(config)
	if err != nil { // The request's settings have been checked, so the fault is not the caller's.
		return nil, nil, fmt.Errorf("build the pipeline: %w", err)
	}
	inputs, err := s.Open(ctx, input, settings)
	return pipeline, inputs, err
}

// isRefusedFallback is true where the model fell short, and the operator lets no rules stand in.
func isRefusedFallback(d parse.Diagnostic) bool {
	return d.Code == scenario.CodeFallback && d.Severity == parse.SeverityError
}

// Explain classifies an error of a pipeline, whose input came from a field.
func Explain(ctx context.Context, field string, err error) error {
	_, ofInput := errors.AsType[*qagen.InputError](err)
	failure, ofModel := errors.AsType[*llm.Error](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, parse.ErrTooLarge):
		return fault.In(field, fault.TooLarge, "%s", oneLine(err))
	case ofInput:
		return &fault.Error{Code: fault.Unusable, Field: field, Message: oneLine(err), Cause: err}
	case errors.Is(err, qagen.ErrUnsuited):
		return unusable(ctx, "type", err)
	case ofModel:
		return &fault.Error{Code: fault.Unavailable, Message: "the model could not be used (" + string(failure.Kind) + "); the log has the cause", Cause: err}
	}
	return err
}

func unusable(ctx context.Context, field string, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return fault.In(field, fault.Unusable, "%s", oneLine(err))
}

func oneLine(err error) string {
	return strings.ReplaceAll(strings.TrimSpace(err.Error()), "\n", "; ")
}
