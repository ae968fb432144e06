package service

import (
	"slices"
	"time"
	"unicode/utf8"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/jsontext"
	"github.com/qagen/qagen/internal/lists"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// Result is what generating gives. No list in it is nil.
type Result struct {
	Version int `json:"version"`
	// RequestID is the request's own ID, or else the one that the log knows it by.
	RequestID string `json:"requestId,omitempty"`
	// Summary counts what was omitted, and the inputs that could not be read.
	Summary     qagen.Summary       `json:"summary"`
	Files       []File              `json:"files"`
	Cases       []scenario.Case     `json:"cases"`
	Questions   []coverage.Question `json:"questions"`
	Diagnostics []parse.Diagnostic  `json:"diagnostics"`
	Metadata    Metadata            `json:"metadata"`
}

// File is a generated file. It has Content where it is UTF-8, and else Data.
type File struct {
	// Path is slash-separated and relative.
	Path    string `json:"path"`
	Content string `json:"content,omitempty"`
	Data    []byte `json:"base64,omitempty"`
}

// Metadata says how a result came about.
type Metadata struct {
	// Provider and Model are those that answered most. Where none did, Provider is "rules".
	Provider string     `json:"provider"`
	Model    string     `json:"model,omitempty"`
	Tokens   llm.Tokens `json:"tokens"`
	// Usage has the counts of each model that was asked.
	Usage      []llm.Usage `json:"usage,omitempty"`
	DurationMS int64       `json:"durationMs"`
	// Duplicates counts the cases that the store has already. The diagnostics name them.
	Duplicates int `json:"duplicates"`
	// DomainUsed tells whether domain knowledge added a case.
	DomainUsed bool `json:"domainUsed"`
	// Stored counts the cases that were saved in the store.
	Stored int `json:"stored"`
}

func resultOf(generated *qagen.Result, took time.Duration) *Result {
	result := &Result{
		Version: jsontext.Version, Summary: generated.Summary(), Files: []File{}, Cases: []scenario.Case{},
		Questions: lists.OrEmpty(generated.Plan.Questions), Diagnostics: lists.OrEmpty(generated.Diagnostics), Metadata: metadataOf(generated),
	}
	result.Metadata.DurationMS = took.Milliseconds()
	for _, file := range generated.Files {
		if utf8.Valid(file.Content) {
			result.Files = append(result.Files, File{Path: file.Path, Content: string(file.Content)})
		} else {
			result.Files = append(result.Files, File{Path: file.Path, Data: file.Content})
		}
	}
	for _, feature := range generated.Features {
		result.Cases = append(result.Cases, feature.Cases()...)
	}
	return result
}

func metadataOf(generated *qagen.Result) Metadata {
	metadata := Metadata{Provider: "rules", Usage: generated.Usage}
	most := 0
	for _, usage := range generated.Usage {
		metadata.Tokens.Input += usage.Tokens.Input
		metadata.Tokens.Output += usage.Tokens.Output
		// Calls count retries too, so only tokens or the cache show that a model answered.
		if answered := usage.Tokens.Output + usage.Cached; answered > most {
			most, metadata.Provider, metadata.Model = answered, usage.Model.Provider, usage.Model.Name
		}
	}
	for _, diagnostic := range generated.Diagnostics {
		if diagnostic.Code == "duplicate-case" {
			metadata.Duplicates++
		}
	}
	metadata.DomainUsed = slices.ContainsFunc(generated.Plan.Obligations, func(o coverage.Obligation) bool { return o.Technique == coverage.ByDomain })
	return metadata
}
