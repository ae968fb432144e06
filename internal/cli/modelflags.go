package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/llm"
)

const (
	providerFlag = "provider"
	modelFlag    = "model"
	routeFlag    = "model-route"
	// suggestionsFlag belongs to the commands that write scenarios.
	suggestionsFlag = "suggestions"
	// noProvider turns off the models that a settings file names.
	noProvider = "none"
	// everyTask is the key of a value that names no task.
	everyTask llm.Task = ""
	// byTask annotates a flag whose key in the settings file may hold a value for each task.
	byTask = "by-task"
)

// modelSettings are the targets of the flags about models.
type modelSettings struct {
	provider string
	// providers are the names that it can have.
	providers []string
	// chains hold model names as they were typed, and routes all else.
	chains map[llm.Task][]string
	routes map[llm.Task]llm.Route
	limits llm.Config

	assist               []string
	cacheDir, promptsDir string
	noCache, noFallback  bool
	suggestions, batch   int
}

// addFlags adds what every command needs that can ask a model.
func (m *modelSettings) addFlags(command *cobra.Command, providers []string) {
	m.chains, m.routes = map[llm.Task][]string{}, map[llm.Task]llm.Route{}
	m.providers = slices.Clone(providers)
	m.limits.Retries, m.limits.Concurrency = 3, 4
	flags := command.Flags()
	addChoice(command, &m.provider, providerFlag, append(providers, noProvider), "whose models to ask")
	flags.Var(&checked{kind: listType, set: func(list string) error { return m.addChain(everyTask, list) }}, modelFlag,
		"ask this model, as NAME or PROVIDER:NAME; each further one is tried if those before it fail")
	addChoices(command, &m.assist, "assist", []string{"prose", "translate"}, "have the model help to read")
	m.addByTask(command, routeFlag, "give one task its own models, as TASK=MODEL,MODEL", func(task llm.Task, list string, _ *llm.Route) error {
		if task == everyTask {
			return errors.New("write a route as TASK=MODEL,MODEL")
		}
		return m.addChain(task, list)
	})
	m.addByTask(command, "temperature", "from 0 to 2, as [TASK=]VALUE (default 0.2 to write, 0 to read)", setTemperature)
	m.addByTask(command, "context-tokens", "how much the model holds, as [TASK=]TOKENS (default 16384)", func(_ llm.Task, text string, route *llm.Route) error {
		return setTokens(&route.ContextTokens, text)
	})
	m.addByTask(command, "max-tokens", "the limit of one reply, as [TASK=]TOKENS (default half of the context)", func(_ llm.Task, text string, route *llm.Route) error {
		return setTokens(&route.MaxTokens, text)
	})
	m.addByTask(command, "model-timeout", "wait this long for one reply, as [TASK=]DURATION (default 3m)", setModelTimeout)
	addNumber(command, &m.limits.Retries, "model-retries", 0, 20, "repeat a call at most this many times after a temporary failure")
	addNumber(command, &m.limits.Concurrency, "model-concurrency", 1, math.MaxInt, "send one provider at most this many calls at a time")
	addNumber(command, &m.limits.RequestsPerMinute, "model-rate", 0, math.MaxInt, "send one provider at most this many calls in a minute; 0 is no limit")
	addNumber(command, &m.limits.Budget, "budget", 0, math.MaxInt, "use at most this many tokens; 0 is no limit")
	flags.StringVar(&m.cacheDir, "cache", "", "keep the model's replies in this `folder` (default qagen/replies in your cache folder)")
	flags.BoolVar(&m.noCache, "no-cache", false, "neither use nor keep earlier replies")
	flags.BoolVar(&m.limits.Renew, "ask-again", false, "ask the model afresh, and keep the new replies in place of the old")
	flags.StringVar(&m.promptsDir, "prompts", "", "take prompt templates from this `folder`, in place of the built-in ones")
	flags.BoolVar(&m.noFallback, "no-fallback", false, "fail, and write nothing, where the model falls short")
	_ = command.MarkFlagDirname("cache") // These fail only for a missing flag.
	_ = command.MarkFlagDirname("prompts")
}

// addWritingFlags adds what a command needs that has a model write scenarios.
func (m *modelSettings) addWritingFlags(command *cobra.Command) {
	m.suggestions, m.batch = 2, 8
	addNumber(command, &m.batch, "batch", 1, 8, "ask the model for at most this many scenarios at a time")
	addNumber(command, &m.suggestions, suggestionsFlag, 0, 10, "keep at most this many of the model's own ideas for each requirement")
}

// shield is called before each lower layer of settings. It keeps that layer from
// sending documents to another provider than the one that was asked for.
func (m *modelSettings) shield(command *cobra.Command, lower func(flag string) []string) {
	flags := command.Flags()
	if flags.Lookup(routeFlag) == nil || m.provider == "" && len(m.chains[everyTask]) == 0 {
		return
	}
	flags.Lookup(routeFlag).Changed = true
	theirs := strings.Join(lower(providerFlag), "")
	if m.provider == "" {
		flags.Lookup(providerFlag).Changed = flags.Changed(providerFlag) || theirs == noProvider
		return
	}
	foreign := theirs != "" && theirs != m.provider
	for name := range strings.SplitSeq(strings.Join(lower(modelFlag), ","), ",") {
		prefix, _, found := strings.Cut(strings.TrimSpace(name), ":")
		foreign = foreign || found && prefix != m.provider && slices.Contains(m.providers, prefix)
	}
	flags.Lookup(modelFlag).Changed = flags.Changed(modelFlag) || foreign
}

// addByTask adds a flag that takes VALUE or TASK=VALUE. It can be repeated, or
// hold several with spaces between them.
func (m *modelSettings) addByTask(command *cobra.Command, name, usage string, set func(llm.Task, string, *llm.Route) error) {
	command.Flags().Var(&checked{kind: listType, set: func(text string) error {
		for entry := range strings.FieldsSeq(strings.ReplaceAll(text, ", ", ",")) {
			task := everyTask
			if before, after, found := strings.Cut(entry, "="); found {
				task, entry = llm.Task(before), after
				if err := words.OneOf("task", task, llm.Tasks()...); err != nil {
					return err
				}
			}
			route := m.routes[task]
			if err := set(task, entry, &route); err != nil {
				return err
			}
			m.routes[task] = route
		}
		return nil
	}}, name, usage)
	_ = command.Flags().SetAnnotation(name, byTask, nil) // This fails only for a missing flag.
}

func (m *modelSettings) addChain(task llm.Task, list string) error {
	for name := range strings.SplitSeq(list, ",") {
		if name = strings.TrimSpace(name); name == "" {
			return errors.New("a model's name is empty")
		}
		m.chains[task] = append(m.chains[task], name)
	}
	return nil
}

func setTemperature(_ llm.Task, text string, route *llm.Route) error {
	temperature, err := strconv.ParseFloat(text, 64)
	if route.Temperature = &temperature; err != nil || !(temperature >= 0 && temperature <= 2) {
		return fmt.Errorf("the temperature must be a number from 0 to 2, not %q", text)
	}
	return nil
}

func setTokens(target *int, text string) (err error) {
	if *target, err = strconv.Atoi(text); err != nil || *target < 1 {
		return fmt.Errorf("a number of tokens must be whole and positive, not %q", text)
	}
	return nil
}

func setModelTimeout(_ llm.Task, text string, route *llm.Route) (err error) {
	if route.Timeout, err = time.ParseDuration(text); err != nil || route.Timeout <= 0 {
		return fmt.Errorf("the time-out must be a positive duration such as 90s or 10m, not %q", text)
	}
	return nil
}
