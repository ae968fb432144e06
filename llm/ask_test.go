package llm_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/llm"
)

func TestTheRequestHasTheTypesSchemaAndTheTasksLimits(t *testing.T) {
	provider := play(good)
	client := clientOf(t, llm.Config{
		Default: llm.Route{ContextTokens: 4096},
		Routes:  map[llm.Task]llm.Route{llm.Classify: {MaxTokens: 50, Temperature: new(0.7), Models: []llm.Model{{Provider: "a", Name: "tiny"}}}},
	}, provider)
	answer, err := ask(t.Context(), client, "x")
	require.NoError(t, err)
	assert.Equal(t, verdict{Mood: "good", Points: []string{"a"}}, answer.Value)
	_, err = llm.Ask[verdict](t.Context(), client, llm.Prompt{Task: llm.Classify, Messages: provider.requests[0].Messages})
	require.NoError(t, err)

	write, classify := provider.requests[0], provider.requests[1]
	assert.JSONEq(t, `{"type": "object", "additionalProperties": false, "required": ["mood", "points"], "properties": {
		"mood": {"type": "string", "enum": ["good", "bad"]},
		"points": {"type": "array", "items": {"type": "string"}, "maxItems": 2},
		"note": {"type": "string"}}}`, string(write.Schema))
	assert.Equal(t, "m 0.2 2048 4096", fmt.Sprint(write.Model, " ", *write.Temperature, write.MaxTokens, write.ContextTokens))
	assert.Equal(t, "tiny 0.7 50 4096", fmt.Sprint(classify.Model, " ", *classify.Temperature, classify.MaxTokens, classify.ContextTokens))
}

func TestRepliesAreChecked(t *testing.T) {
	for name, test := range map[string]struct {
		reply   llm.Reply
		want    error
		message string
	}{
		"fenced":                {reply: llm.Reply{Text: "```json\n" + goodText + "\n```"}},
		"null where optional":   {reply: llm.Reply{Text: `{"mood": "bad", "points": [], "note": null}`}},
		"more than was asked":   {reply: llm.Reply{Text: `{"mood": "bad", "points": ["a", "b", "c"], "why": 1}`}},
		"cut off, though whole": {reply: llm.Reply{Text: goodText, Stop: llm.CutOff}, want: llm.ErrCutOff},
		"refused":               {reply: llm.Reply{Text: "SECRET", Stop: llm.Refused}, want: llm.ErrRefused},
		"empty":                 {reply: llm.Reply{Text: " \n"}, want: llm.ErrMalformed, message: "it is empty"},
		"prose":                 {reply: llm.Reply{Text: "SECRET " + goodText}, want: llm.ErrMalformed},
		"null":                  {reply: llm.Reply{Text: "null"}, want: llm.ErrMalformed, message: "the reply is null"},
		"a list":                {reply: llm.Reply{Text: "[]"}, want: llm.ErrMalformed, message: "is not an object"},
		"a missing field":       {reply: llm.Reply{Text: `{"mood": "good"}`}, want: llm.ErrMalformed, message: `has no "points"`},
		"outside the enum":      {reply: llm.Reply{Text: `{"mood": "SECRET", "points": []}`}, want: llm.ErrMalformed, message: "mood is none of"},
		"a null item":           {reply: llm.Reply{Text: `{"mood": "good", "points": [null]}`}, want: llm.ErrMalformed, message: "points[0] is null"},
		"another type":          {reply: llm.Reply{Text: `{"mood": "good", "points": [7]}`}, want: llm.ErrMalformed, message: "is no string"},
	} {
		t.Run(name, func(t *testing.T) {
			provider := play(step{reply: test.reply})
			answer, err := ask(t.Context(), clientOf(t, llm.Config{}, provider), "x")
			require.ErrorIs(t, err, test.want)
			assert.Len(t, provider.requests, 1, "a bad reply is not retried")
			assert.Equal(t, test.reply.Text, answer.Text)
			if err != nil {
				assert.Contains(t, err.Error(), test.message)
				assert.NotContains(t, err.Error(), "SECRET")
				assert.Zero(t, answer.Value)
			}
		})
	}
}

type keyless struct{ llm.Provider }

func (keyless) Locate() (string, error) {
	return "", &llm.Error{Kind: llm.BadSetting, Message: "set MY_KEY"}
}

func TestNewChecksTheConfiguration(t *testing.T) {
	valid := func() llm.Config {
		return llm.Config{
			Providers: map[string]llm.Provider{"mine": play(good), "locked": keyless{}},
			Default:   llm.Route{Models: []llm.Model{{Provider: "mine", Name: "m"}}},
			Routes:    map[llm.Task]llm.Route{},
		}
	}
	_, err := llm.New(valid())
	require.NoError(t, err, "a provider that no route names needs no key")
	for want, change := range map[string]func(*llm.Config){
		`did you mean "mine"`:        func(c *llm.Config) { c.Default.Models[0].Provider = "mien" },
		"locked: set MY_KEY":         func(c *llm.Config) { c.Default.Models[0].Provider = "locked" },
		"no model of mine is named":  func(c *llm.Config) { c.Default.Models[0].Name = "" },
		`unknown task "wrote"`:       func(c *llm.Config) { c.Routes["wrote"] = llm.Route{} },
		"the temperature is NaN":     func(c *llm.Config) { c.Default.Temperature = new(math.NaN()) },
		"the context is 100 tokens":  func(c *llm.Config) { c.Default.ContextTokens = 100 },
		"less than the context":      func(c *llm.Config) { c.Routes[llm.Code] = llm.Route{MaxTokens: 4096, ContextTokens: 4096} },
		"the time-out is -1s":        func(c *llm.Config) { c.Default.Timeout = -time.Second },
		"Budget is -1":               func(c *llm.Config) { c.Budget = -1 },
		"mine has no embeddings":     func(c *llm.Config) { c.Routes[llm.Embed] = c.Default },
		"it can have only one model": func(c *llm.Config) { c.Routes[llm.Embed] = llm.Route{Models: make([]llm.Model, 2)} },
	} {
		config := valid()
		change(&config)
		_, err := llm.New(config)
		require.ErrorContains(t, err, want)
	}
}
