package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
)

// Client sends each task to its models. It alone retries, limits, counts and
// caches calls. It is safe for concurrent use. Build it with [New].
type Client struct {
	routes   map[Task]Route
	backends map[string]*backend
	cache    *cache
	logger   *slog.Logger

	retries, concurrency, budget int
	// lifetime counts the calls whose context has no run.
	lifetime *Run
}

// backend is a provider that a route names.
type backend struct {
	Provider
	location string
	gate     *gate
}

// New checks a configuration, and the settings of each provider that it routes
// to. It makes no call.
func New(config Config) (*Client, error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	c := &Client{
		routes: map[Task]Route{}, backends: map[string]*backend{}, logger: cmp.Or(config.Logger, slog.New(slog.DiscardHandler)),
		retries: max(cmp.Or(config.Retries, defaultRetries), 0), concurrency: cmp.Or(config.Concurrency, defaultConcurrency),
		budget: config.Budget, lifetime: newRun(),
	}
	for _, task := range Tasks() {
		c.routes[task] = config.route(task)
		for _, model := range c.routes[task].Models {
			if c.backends[model.Provider] != nil {
				continue
			}
			b := &backend{Provider: config.Providers[model.Provider], gate: newGate(c.concurrency, config.RequestsPerMinute)}
			if locator, ok := b.Provider.(Locator); ok {
				var err error
				if b.location, err = locator.Locate(); err != nil {
					return nil, fmt.Errorf("%s: %w", model.Provider, err)
				}
			}
			c.backends[model.Provider] = b
		}
	}
	c.cache = newCache(config.CacheDir, config.Renew)
	return c, nil
}

// Route gives a task's route with its defaults filled in. It has no Models where
// the client cannot do the task.
func (c *Client) Route(task Task) Route {
	route := c.routes[task]
	route.Models = slices.Clone(route.Models)
	if route.Temperature != nil {
		route.Temperature = new(*route.Temperature)
	}
	return route
}

// Concurrency is how many questions at a time keep a provider busy.
func (c *Client) Concurrency() int { return c.concurrency }

// EstimateTokens guesses from above how many tokens a text is, for any model:
// one for every three bytes.
func EstimateTokens(text string) int { return len(text)/3 + 1 }

// complete gives the first reply along a task's chain that read accepts. With an
// error, it gives the last reply that was turned down, if there was one.
func (c *Client) complete(ctx context.Context, prompt Prompt, schema json.RawMessage, read func(Reply) error) (Reply, Model, error) {
	task := prompt.Task
	route := c.routes[task]
	if len(route.Models) == 0 {
		return Reply{}, Model{}, &Error{Kind: BadSetting, Message: fmt.Sprintf("no model is named for the task %q", task)}
	}
	request := Request{
		System: prompt.System, Messages: prompt.Messages, Schema: schema,
		Temperature: route.Temperature, MaxTokens: route.MaxTokens, ContextTokens: route.ContextTokens,
	}
	first := slices.Index(route.Models, prompt.After) + 1
	calls := make([]chatCall, len(route.Models))
	for i, model := range slices.Concat(route.Models[first:], route.Models[:first]) {
		request.Model = model.Name
		calls[i] = chatCall{call: c.newCall(ctx, task, model), request: request}
	}
	// A later model's kept reply outranks a new call to an earlier one that was
	// down at the time, or the second run would not give the same bytes.
	for _, call := range calls {
		if reply := c.cache.read(call.key()).Reply; reply != nil && read(*reply) == nil {
			call.run.update(call.model, func(u *Usage) { u.Cached++ })
			return *reply, call.model, nil
		}
	}
	var last Reply
	var failures []error
	for _, call := range calls {
		reply, err := call.reply(ctx)
		if err == nil {
			last, err = reply, read(reply)
		}
		if err == nil {
			return reply, call.model, nil
		}
		err = fmt.Errorf("%s: %w", call.model, err)
		if IsFatal(err) || ctx.Err() != nil {
			return Reply{}, Model{}, err
		}
		call.run.update(call.model, func(u *Usage) { u.Unanswered++ })
		failures = append(failures, err)
	}
	return last, Model{}, errors.Join(failures...)
}
