// Package cli is the qagen command line.
package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
)

// Streams are the command's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Run runs one command line and returns its exit code.
func Run(ctx context.Context, args []string, streams Streams) int {
	var asJSON bool
	var out, level string
	var options coverage.Options
	root := &cobra.Command{Use: "qagen parse|plan|generate FILE...", Args: cobra.MinimumNArgs(2), SilenceUsage: true}
	root.RunE = func(_ *cobra.Command, args []string) error {
		var plan coverage.Plan
		for _, name := range args[1:] {
			content, err := os.ReadFile(name)
			if err != nil {
				return err
			}
			document, diagnostics, err := parse.Markdown{}.Parse(ctx, parse.Source{Name: name, Content: content})
			if err != nil {
				return err
			}
			plan.Documents = append(plan.Documents, document)
			plan.Diagnostics = append(plan.Diagnostics, diagnostics...)
		}
		plan.Diagnostics = append(plan.Diagnostics, parse.AssignIDs(plan.Documents)...)
		if args[0] == "parse" {
			return json.NewEncoder(streams.Out).Encode(plan)
		}
		options.Level = coverage.Level(level)
		engine, err := coverage.NewEngine(options)
		if err != nil {
			return err
		}
		if plan, err = engine.Analyze(ctx, plan.Documents); err != nil {
			return err
		}
		if args[0] == "plan" && asJSON {
			return json.NewEncoder(streams.Out).Encode(plan)
		}
		if args[0] == "plan" {
			writePlan(streams.Out, plan)
			return nil
		}
		suite, err := scenario.RuleGenerator{}.Generate(ctx, plan)
		if err != nil {
			return err
		}
		if err := os.MkdirAll(out, 0o755); err != nil {
			return err
		}
		for _, feature := range suite.Features {
			text := "Feature: " + feature.Name + "\n"
			for _, rule := range feature.Rules {
				text += "\n  Rule: " + rule.Name + "\n"
				for _, s := range rule.Scenarios {
					text += "\n    Scenario: " + s.Name + "\n"
					for _, step := range s.Steps {
						text += fmt.Sprintf("      %s %s\n", step.Keyword, step.Text)
					}
				}
			}
			if err := os.WriteFile(filepath.Join(out, filepath.Base(feature.Requirement+".feature")), []byte(text), 0o644); err != nil {
				return err
			}
		}
		return nil
	}
	root.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	root.Flags().StringVar(&out, "out", "features", "output folder")
	root.Flags().StringVar(&level, "level", "standard", "quick, standard or exhaustive")
	root.Flags().IntVar(&options.Strength, "strength", 2, "options in each combination")
	root.SetArgs(args)
	if root.Execute() != nil {
		return 2
	}
	return 0
}
