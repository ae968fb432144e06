// Twinbench measures how well a store finds duplicates, on model-labelled pairs of
// test cases: by words, and with an embedding model on the Ollama of OLLAMA_HOST.
package main

import (
	"context"
	"embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/llm/ollama"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/store"
)

//go:embed *.txt
var sets embed.FS

var (
	duplicateClasses = []string{"verbatim", "light", "free"}
	otherClasses     = []string{"probe", "expectation", "actor", "field"}
)

var (
	model      = flag.String("model", "", "also measure with the embedding model of this `name`")
	cache      = flag.String("cache", "", "keep vectors in this `folder`")
	names      = flag.String("sets", "tuning,heldout", "the `sets` of pairs")
	similarity = flag.Float64("similarity", store.DefaultSimilarity, "that from which a case is a duplicate")
	verbose    = flag.Bool("v", false, "list the pairs that were judged wrongly")
)

func main() {
	flag.Parse()
	if err := run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "twinbench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	configs := []store.Config{{Similarity: *similarity}}
	if *model != "" {
		client, err := llm.New(llm.Config{
			Providers: map[string]llm.Provider{"ollama": ollama.FromEnv(os.Getenv)}, CacheDir: *cache,
			Routes: map[llm.Task]llm.Route{llm.Embed: {Models: []llm.Model{{Provider: "ollama", Name: *model}}}},
		})
		if err != nil {
			return err
		}
		configs = append(configs, store.Config{Similarity: *similarity, Embedder: client, Model: *model})
	}
	for name := range strings.SplitSeq(*names, ",") {
		pairs, err := readPairs(name)
		if err != nil {
			return err
		}
		for _, config := range configs {
			fmt.Printf("%s, by words", name)
			if config.Embedder != nil {
				fmt.Print(" and ", config.Model)
			}
			if err := measure(ctx, pairs, config); err != nil {
				return err
			}
		}
		if len(configs) > 1 {
			if err := measureSearch(ctx, name, pairs, configs); err != nil {
				return err
			}
		}
	}
	return nil
}

// measure stores one case of each pair alone, and asks for the twin of the other.
func measure(ctx context.Context, pairs []pair, config store.Config) error {
	reported, total := map[string]int{}, map[string]int{}
	var wrong []string
	for _, p := range pairs {
		s, err := filled(ctx, config, p)
		if err != nil {
			return err
		}
		twins, err := s.Memory("new").Twins(ctx, scenario.TwinQuery{Cases: []scenario.Case{p.second}})
		if err != nil {
			return err
		}
		total[p.class]++
		if twins[0] != nil {
			reported[p.class]++
		}
		if (twins[0] != nil) != p.isDuplicate() {
			wrong = append(wrong, p.line)
		}
	}
	right, mistaken := sum(reported, duplicateClasses), sum(reported, otherClasses)
	fmt.Printf(": precision %s, recall %s\n  reported:", share(right, right+mistaken), share(right, sum(total, duplicateClasses)))
	for _, class := range slices.Concat(duplicateClasses, otherClasses) {
		fmt.Printf(" %s %d/%d", class, reported[class], total[class])
	}
	fmt.Println()
	if *verbose {
		fmt.Println("    " + strings.Join(wrong, "\n    "))
	}
	return nil
}

// measureSearch stores the first case of every pair, and searches for the duplicates.
func measureSearch(ctx context.Context, name string, pairs []pair, configs []store.Config) error {
	var shares []string
	for _, config := range configs {
		s, err := filled(ctx, config, pairs...)
		if err != nil {
			return err
		}
		found, total := 0, 0
		for _, p := range pairs {
			if !p.isDuplicate() {
				continue
			}
			hits, err := s.Cases().Search(ctx, p.query, store.Filter{}, 1)
			if err != nil {
				return err
			}
			if total++; len(hits) == 1 && hits[0].Item.ID == p.first.ID {
				found++
			}
		}
		shares = append(shares, share(found, total))
	}
	fmt.Printf("%s, a search for a duplicate's steps gives its twin first: %s by words, %s with the model\n", name, shares[0], shares[1])
	return nil
}

func filled(ctx context.Context, config store.Config, pairs ...pair) (*store.Store, error) {
	s, err := store.New(store.InMemory(), config)
	for i := 0; i < len(pairs) && err == nil; i++ {
		err = s.Cases().Save(ctx, store.Case{Project: "old", Case: pairs[i].first})
	}
	return s, err
}

func sum(counts map[string]int, classes []string) (total int) {
	for _, class := range classes {
		total += counts[class]
	}
	return total
}

func share(part, whole int) string {
	return fmt.Sprintf("%d/%d (%.0f%%)", part, whole, 100*float64(part)/float64(max(1, whole)))
}

type pair struct {
	line, class   string
	first, second scenario.Case
	// query is the text of the second case.
	query string
}

func (p pair) isDuplicate() bool { return slices.Contains(duplicateClasses, p.class) }

func readPairs(name string) ([]pair, error) {
	content, err := sets.ReadFile(name + ".txt")
	if err != nil {
		return nil, err
	}
	var pairs []pair
	for line := range strings.Lines(string(content)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		fields := strings.Split(line, " | ")
		if len(fields) != 3 || !slices.Contains(slices.Concat(duplicateClasses, otherClasses), fields[0]) {
			return nil, errors.New("this is no pair: " + line)
		}
		p := pair{line: line, class: fields[0]}
		p.first, _ = caseOf(fields[1])
		p.second, p.query = caseOf(fields[2])
		pairs = append(pairs, p)
	}
	return pairs, nil
}

func caseOf(steps string) (c scenario.Case, prose string) {
	keywords := map[string]parse.Keyword{"G": parse.Given, "W": parse.When, "T": parse.Then}
	s := scenario.Scenario{ID: steps}
	var texts []string
	for step := range strings.SplitSeq(steps, "; ") {
		letter, text, _ := strings.Cut(step, " ")
		s.Steps, texts = append(s.Steps, scenario.Step{Keyword: keywords[letter], Text: text}), append(texts, text)
	}
	return scenario.Feature{Scenarios: []scenario.Scenario{s}}.Cases()[0], strings.Join(texts, ". ")
}
