package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/browser/ground"
	"github.com/qagen/qagen/internal/browser/heal"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/parse/assist"
	"github.com/qagen/qagen/plugin"
	"github.com/qagen/qagen/plugin/coder"
	"github.com/qagen/qagen/scenario"
)

// configure routes only the tasks that the command does, so that "qagen parse"
// needs no key for the provider that qagen.yaml names.
func (m *modelSettings) configure(config *qagen.Config, tasks []llm.Task) error {
	if m.provider == noProvider {
		return nil
	}
	if len(m.assist) > 0 {
		tasks = append(tasks, llm.Extract)
	}
	models := m.limits
	models.Default, models.Routes, models.Retries = m.routes[everyTask], map[llm.Task]llm.Route{}, cmp.Or(m.limits.Retries, -1)
	for _, task := range tasks {
		chain, err := m.chain(task, config.Plugins.Providers)
		switch route := m.routes[task]; {
		case err != nil:
			return err
		case len(chain) > 0:
			route.Models = chain
			models.Routes[task] = route
		case task == llm.Extract:
			return errors.New("--assist needs a model; name one with --provider and --model")
		}
	}
	if len(models.Routes) == 0 {
		return nil
	}
	prompts, err := m.prompts()
	if err != nil {
		return err
	}
	if models.CacheDir, err = m.cache(); err != nil {
		return err
	}
	config.Models = models
	config.Writing = scenario.ModelOptions{Prompts: prompts, BatchSize: m.batch, Suggestions: cmp.Or(m.suggestions, -1), NoFallback: m.noFallback}
	config.Reading = assist.Options{
		Prose: slices.Contains(m.assist, "prose"), Translate: slices.Contains(m.assist, "translate"), Prompts: prompts, NoFallback: m.noFallback,
	}
	return nil
}

// chain takes what stands before a colon for a provider only if there is one of
// that name, since "qwen3:8b" is a model.
func (m *modelSettings) chain(task llm.Task, providers []plugin.Provider) ([]llm.Model, error) {
	find := func(name string) int {
		return slices.IndexFunc(providers, func(p plugin.Provider) bool { return p.Name == name })
	}
	names := m.chains[task]
	if len(names) == 0 {
		names = m.chains[everyTask]
	}
	if len(names) == 0 && m.provider != "" {
		names = []string{""}
	}
	var chain []llm.Model
	for _, name := range names {
		model := llm.Model{Provider: m.provider, Name: name}
		if provider, rest, found := strings.Cut(name, ":"); found && find(provider) >= 0 {
			model = llm.Model{Provider: provider, Name: rest}
		}
		switch {
		case model.Provider == "":
			return nil, fmt.Errorf("the model %q has no provider; add --provider, or write it as PROVIDER:NAME", name)
		case model.Name == "" && providers[find(model.Provider)].DefaultModel == "":
			return nil, fmt.Errorf("%s has no default model; name one with --model", model.Provider)
		}
		chain = append(chain, model)
	}
	return chain, nil
}

func (m *modelSettings) cache() (string, error) {
	if m.noCache {
		return "", nil
	}
	if m.cacheDir != "" {
		return m.cacheDir, nil
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("find a folder for the model's replies: %w; name one with --cache, or use --no-cache", err)
	}
	return filepath.Join(dir, "qagen", "replies"), nil
}

// prompts refuses a folder in which a template would be passed over in silence.
func (m *modelSettings) prompts() (fs.FS, error) {
	if m.promptsDir == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(m.promptsDir)
	if err != nil {
		return nil, fmt.Errorf("--prompts: %w", err)
	}
	var known []string
	for _, builtIn := range []fs.FS{scenario.Prompts(), assist.Prompts(), coder.Prompts(), ground.Prompts(), heal.Prompts()} {
		names, _ := fs.Glob(builtIn, "*.tmpl") // The pattern is valid.
		known = append(known, names...)
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return filepath.Ext(entry.Name()) != ".tmpl" })
	if len(entries) == 0 {
		return nil, fmt.Errorf("--prompts: %s has no template; the names are %s", m.promptsDir, strings.Join(known, ", "))
	}
	for _, entry := range entries {
		if err := words.OneOf("prompt", entry.Name(), known...); err != nil {
			return nil, fmt.Errorf("--prompts: %w", err)
		}
	}
	return os.DirFS(m.promptsDir), nil
}

func usageLine(usage llm.Usage) string {
	line := fmt.Sprintf("%s: %s, %d tokens in, %d out", usage.Model, words.Count(usage.Calls, "call"), usage.Tokens.Input, usage.Tokens.Output)
	if usage.Cached > 0 {
		line += fmt.Sprintf(", %d from the cache", usage.Cached)
	}
	if usage.Unanswered > 0 {
		line += fmt.Sprintf(", %d without a usable reply", usage.Unanswered)
	}
	return line
}

// namingModelSetting adds what a provider cannot know: where the model's name came from.
func namingModelSetting(err error) error {
	if failure, found := errors.AsType[*llm.Error](err); found && failure.Kind == llm.UnknownModel {
		return fmt.Errorf("%w; name another with --model or --model-route", err)
	}
	return err
}
