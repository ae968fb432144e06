// Command modelbench measures how many obligations a real model meets: in its first
// reply, after repair, after fallback, and from a plain prompt that names none.
// docs/figures.md has the results, and .ci/model runs it on a local server.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"time"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/plugin/builtin"
	"github.com/qagen/qagen/scenario"
)

func main() {
	var model llm.Model
	config := llm.Config{Concurrency: 1, Providers: map[string]llm.Provider{}}
	flag.StringVar(&model.Provider, "provider", "openai", "whose model to measure")
	flag.StringVar(&model.Name, "model", "", "the model")
	flag.IntVar(&config.Default.ContextTokens, "context-tokens", 0, "how much the model holds")
	flag.DurationVar(&config.Default.Timeout, "timeout", 30*time.Minute, "how long one reply may take")
	flag.StringVar(&config.CacheDir, "cache", "", "a folder that keeps the replies")
	batch := flag.Int("batch", 0, "the most scenarios in one question")
	flag.Parse()
	config.Default.Models = []llm.Model{model}
	for _, provider := range builtin.Registry(builtin.Options{}).Providers {
		config.Providers[provider.Name] = provider.Provider
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := measure(ctx, config, *batch, flag.Args())
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "modelbench:", err)
		os.Exit(1)
	}
}

func measure(ctx context.Context, config llm.Config, batch int, paths []string) error {
	var inputs []qagen.Input
	for _, path := range paths {
		inputs = append(inputs, qagen.Path(path))
	}
	writing := scenario.ModelOptions{BatchSize: batch, Suggestions: -1}
	pipeline, err := qagen.New(qagen.Config{Models: config, Writing: writing, Plugins: builtin.Registry(builtin.Options{})})
	if err != nil {
		return err
	}
	result, err := pipeline.Generate(ctx, inputs...)
	if err != nil {
		return err
	}
	for _, diagnostic := range result.Diagnostics {
		fmt.Fprintln(os.Stderr, diagnostic)
	}
	ruled, err := scenario.RuleGenerator{}.Generate(ctx, result.Plan)
	if err != nil {
		return err
	}
	origins, all := result.Summary().Origins, len(result.Plan.Obligations)
	asked := all - origins.Kept
	if asked == 0 {
		return errors.New("the documents have no scenario for a model to word")
	}
	verdict, err := scenario.Verify(ctx, result.Plan, result.Features...)
	if err != nil {
		return err
	}
	fmt.Printf("%s on %d obligations, of which %d are not for a model to word\n", config.Default.Models[0], all, origins.Kept)
	printShare("first reply", origins.Model, asked)
	printShare("after repair", origins.Model+origins.Repaired, asked)
	printShare("  with the rules' very steps", copies(result.Features, ruled.Features), asked)
	printShare("after fallback", len(verdict.Met), all)
	if len(verdict.Unmet)+len(verdict.Faults) > 0 {
		return fmt.Errorf("the suite has %d unmet obligations and %d faults", len(verdict.Unmet), len(verdict.Faults))
	}

	plain, err := askPlainly(ctx, config, result.Plan)
	if err != nil {
		return err
	}
	if verdict, err = scenario.Verify(ctx, result.Plan, plain...); err != nil {
		return err
	}
	printShare("plain prompt", len(verdict.Met), all)
	return nil
}

func printShare(label string, part, whole int) {
	fmt.Printf("%-30s %3d of %d (%.0f%%)\n", label, part, whole, 100*float64(part)/float64(whole))
}

// copies counts the model's cases that only repeat what the prompt gave it.
func copies(features, ruled []scenario.Feature) int {
	steps := map[string]string{}
	each(ruled, func(s scenario.Scenario) { steps[s.ID] = stepsText(s) })
	count := 0
	each(features, func(s scenario.Scenario) {
		if (s.Origin == scenario.Written || s.Origin == scenario.Repaired) && steps[s.ID] == stepsText(s) {
			count += len(s.Expand())
		}
	})
	return count
}

func each(features []scenario.Feature, visit func(scenario.Scenario)) {
	for _, feature := range features {
		all := slices.Clone(feature.Scenarios)
		for _, rule := range feature.Rules {
			all = append(all, rule.Scenarios...)
		}
		for _, s := range all {
			visit(s)
		}
	}
}

func stepsText(s scenario.Scenario) string {
	var text strings.Builder
	for _, step := range s.Steps {
		fmt.Fprintln(&text, strings.ToLower(step.Text))
	}
	return text.String()
}
