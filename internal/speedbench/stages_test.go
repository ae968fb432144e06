//go:build unix

package speedbench_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/format"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// BenchmarkStages is for profiles, and has no target. It runs each stage alone in this process, on the Markdown shapes.
func BenchmarkStages(b *testing.B) {
	for _, shape := range shapes {
		if shape.file != document {
			continue
		}
		b.Run(shape.name, func(b *testing.B) {
			size := largeSize(b)
			s := stages{source: parse.Source{Name: document, Content: shape.make(seed, size)}}
			all := []struct {
				name string
				run  func(context.Context) error
			}{{"parse", s.parse}, {"plan", s.analyze}, {"generate", s.generate}, {"format", s.format}, {"floor", s.floor}, {"verify", s.verify}}
			done := 0
			for i, stage := range all {
				b.Run(stage.name, func(b *testing.B) {
					for ; done < i; done++ { // Those that -bench left out.
						require.NoError(b, all[done].run(b.Context()))
					}
					b.ReportAllocs()
					spent, err := measure(func() error {
						for b.Loop() {
							require.NoError(b, stage.run(b.Context()))
						}
						return nil
					})
					require.NoError(b, err)
					b.ReportMetric(float64(spent.CPU.Microseconds())/float64(b.N*size), "CPU-µs/criterion")
					done = i + 1
				})
			}
		})
	}
}

// stages keeps what each stage made for the next.
type stages struct {
	source    parse.Source
	documents []parse.Document
	plan      coverage.Plan
	suite     scenario.Suite
	output    format.Output
}

func (s *stages) parse(ctx context.Context) error {
	parsed, _, err := parse.Markdown{}.Parse(ctx, s.source)
	s.documents = []parse.Document{parsed}
	parse.AssignIDs(s.documents)
	return err
}

func (s *stages) analyze(ctx context.Context) error {
	engine, err := coverage.NewEngine(coverage.Options{})
	if err == nil {
		s.plan, err = engine.Analyze(ctx, s.documents)
	}
	return err
}

func (s *stages) generate(ctx context.Context) (err error) {
	s.suite, err = scenario.RuleGenerator{}.Generate(ctx, s.plan)
	return err
}

func (s *stages) format(ctx context.Context) (err error) {
	s.output, err = format.Gherkin{}.Format(ctx, format.Input{Plan: s.plan, Features: s.suite.Features})
	return err
}

func (s *stages) floor(context.Context) error {
	return readBoth(s.source.Content, s.output.Files)
}

// verify takes the features as a person's: all that it knows of a scenario is its steps.
func (s *stages) verify(ctx context.Context) error {
	var unlabelled scenario.Feature
	for _, feature := range s.suite.Features {
		for _, c := range feature.Cases() {
			unlabelled.Scenarios = append(unlabelled.Scenarios, scenario.Scenario{Name: c.Title, Steps: c.AllSteps()})
		}
	}
	_, err := scenario.Verify(ctx, s.plan, unlabelled)
	return err
}
