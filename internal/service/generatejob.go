package service

import (
	"context"
	"fmt"
	"os"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/service/jobs"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// GenerateJob has a [Result], and the files of an output folder with its lock.
const GenerateJob jobs.Kind = "generate"

// maxLoggedDiagnostics keeps a log readable. The result has them all.
const maxLoggedDiagnostics = 50

// Submit checks a request, and queues it. The idempotency key may be empty.
func (s *Service) Submit(ctx context.Context, request Request, idempotencyKey string) (jobs.Job, error) {
	if err := s.Check(ctx, request); err != nil {
		return jobs.Job{}, err
	}
	return Enqueue(ctx, s, jobs.Spec{Kind: GenerateJob, Lane: s.Lane(request.Settings), Label: request.Label(), IdempotencyKey: idempotencyKey}, request)
}

func (s *Service) generateJob(ctx context.Context, task jobs.Task) (jobs.Outcome, error) {
	request, err := Payload[Request](task)
	if err != nil {
		return jobs.Outcome{}, err
	}
	result, files, err := s.GenerateInJob(ctx, request, task.Emit, nil)
	if err != nil {
		return jobs.Outcome{}, err
	}
	encoded, err := jsontext.Line(result)
	return jobs.Outcome{Result: encoded, Files: files}, err
}

// GenerateInJob is [Service.Generate] for a worker: it checks no scope, waits for no turn,
// and logs its progress. The files are what the command would write to an empty folder, so
// they can be checked and regenerated there. Adjust may be nil.
func (s *Service) GenerateInJob(ctx context.Context, request Request, emit func(jobs.Event), adjust func(*qagen.Config)) (result *Result, files []jobs.File, err error) {
	err = InScratch(func(dir string) (err error) {
		if result, _, err = s.GenerateInFolder(ctx, request, dir, emit, adjust); err == nil {
			files, err = ReadFiles(os.DirFS(dir))
		}
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	return result, files, nil
}

// GenerateInFolder is [Service.GenerateInJob] for a folder that the caller has, and may have filled.
func (s *Service) GenerateInFolder(ctx context.Context, request Request, dir string, emit func(jobs.Event), adjust func(*qagen.Config)) (*Result, *qagen.Result, error) {
	config, err := s.Pipeline(request.Settings)
	if err != nil {
		return nil, nil, err
	}
	config.Progress = func(p qagen.Progress) {
		emit(jobs.Event{Type: jobs.ProgressEvent, Text: string(p.Stage), Done: p.Done, Total: p.Total})
	}
	if adjust != nil {
		adjust(&config)
	}
	result, generated, err := s.generate(ctx, request, config)
	if err != nil {
		return nil, nil, err
	}
	report, err := generated.Write(ctx, dir)
	if err != nil {
		return nil, nil, err
	}
	result.Diagnostics = append(result.Diagnostics, HideFolder(report.Diagnostics, dir)...)
	logResult(result, emit)
	return result, generated, nil
}

func logResult(result *Result, emit func(jobs.Event)) {
	log := func(text string) { emit(jobs.Event{Type: jobs.LogEvent, Text: text}) }
	logged := 0
	for _, diagnostic := range result.Diagnostics {
		if diagnostic.Severity != parse.SeverityNote {
			if logged++; logged <= maxLoggedDiagnostics {
				log(diagnostic.String())
			}
		}
	}
	if logged > maxLoggedDiagnostics {
		log(fmt.Sprintf("and %d more, which the result lists", logged-maxLoggedDiagnostics))
	}
	s := result.Summary
	log(fmt.Sprintf("%s, %s, %s; %s", words.Count(s.Requirements, "requirement"), words.Count(s.Scenarios, "scenario"),
		words.Count(s.Questions, "question"), words.Count(len(result.Files), "file")))
}
