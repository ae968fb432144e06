package llmtest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/qagen/qagen/llm"
)

func plainReply(ctx context.Context, s *stage) error {
	return s.exchange(ctx, request(), reply("It does: \"雪\" <wins>.\nGood day.", llm.Done))
}

func structuredOutput(ctx context.Context, s *stage) error {
	asked := request()
	// The properties are out of alphabetical order, and one is named like a keyword.
	asked.Schema = json.RawMessage(`{"$schema":"https://json-schema.org/draft/2020-12/schema","type":"object",
		"properties":{"verdict":{"type":"string","enum":["yes","no"]},"maxItems":{"type":"integer","minimum":1},
		"because":{"type":"array","items":{"type":"string","maxLength":80},"maxItems":3}},
		"required":["verdict","maxItems"],"additionalProperties":false}`)
	return s.exchange(ctx, asked, reply(`{"verdict":"yes","maxItems":2}`, llm.Done))
}

func severalTurns(ctx context.Context, s *stage) error {
	asked := request()
	asked.System, asked.Temperature = "", new(0.0)
	asked.Messages = append(asked.Messages,
		llm.Message{Role: llm.Assistant, Text: "Perhaps."}, llm.Message{Role: llm.User, Text: "Say yes or no."})
	return s.exchange(ctx, asked, reply("Yes.", llm.Done))
}

func refusal(ctx context.Context, s *stage) error {
	if s.suite.NeverRefuses {
		return skipped("the API cannot express a refusal")
	}
	return s.exchange(ctx, request(), reply("", llm.Refused))
}

func cutOff(ctx context.Context, s *stage) error {
	return s.exchange(ctx, request(), reply(`{"verdict":"ye`, llm.CutOff))
}

func emptyReply(ctx context.Context, s *stage) error {
	return s.exchange(ctx, request(), reply("", llm.Done))
}

// exchange checks that a request reaches the model, and its reply the caller.
func (s *stage) exchange(ctx context.Context, asked llm.Request, want llm.Reply) error {
	var arrived atomic.Pointer[llm.Request]
	s.play(script{complete: func(_ context.Context, request llm.Request) (llm.Reply, error) {
		arrived.Store(&request)
		return want, nil
	}})
	got, err := s.provider.Complete(ctx, asked)
	if err != nil {
		return fmt.Errorf("got an error, want a reply: %w", err)
	}
	if err := s.calledOnce(); err != nil {
		return err
	}
	got.Stop = cmp.Or(got.Stop, llm.Done)
	if want.Stop == llm.Refused {
		got.Text = "" // A vendor may give its reason.
	}
	if !reflect.DeepEqual(got, want) {
		return fmt.Errorf("got %s, want %s", jsonOf(got), jsonOf(want))
	}
	return sameRequest(*arrived.Load(), asked)
}

func sameRequest(got, want llm.Request) error {
	if got, want := propertyNames(got.Schema), propertyNames(want.Schema); !reflect.DeepEqual(got, want) {
		return fmt.Errorf("the model got a schema with the properties %q, want %q", got, want)
	}
	got.Schema, want.Schema, got.ContextTokens = nil, nil, want.ContextTokens
	if !reflect.DeepEqual(got, want) {
		return fmt.Errorf("the model was asked %s, want %s", jsonOf(got), jsonOf(want))
	}
	return nil
}

func jsonOf[T llm.Request | llm.Reply](value T) []byte {
	text, _ := json.Marshal(value) // It serves only a message.
	return text
}

// propertyNames lists an object schema's properties in order.
func propertyNames(schema json.RawMessage) []string {
	var object struct{ Properties json.RawMessage }
	if json.Unmarshal(schema, &object) != nil {
		return nil
	}
	var names []string
	decoder := json.NewDecoder(bytes.NewReader(object.Properties))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		name, _ := decoder.Token()
		names = append(names, fmt.Sprint(name))
		err = decoder.Decode(new(json.RawMessage))
	}
	return names
}

func concurrentUse(ctx context.Context, s *stage) error {
	s.play(script{complete: func(_ context.Context, request llm.Request) (llm.Reply, error) {
		return reply(request.System, llm.Done), nil
	}})
	failures := make([]error, 16)
	var calls sync.WaitGroup
	for i := range failures {
		calls.Go(func() {
			asked := request()
			asked.System = "Call " + strconv.Itoa(i)
			got, err := s.provider.Complete(ctx, asked)
			if err == nil && got.Text != asked.System {
				err = fmt.Errorf("got the reply %q, want %q", got.Text, asked.System)
			}
			failures[i] = err
		})
	}
	calls.Wait()
	return cmp.Or(failures...)
}

const notEmbedder = skipped("the provider has no embeddings")

func embeddings(ctx context.Context, s *stage) error {
	embedder, ok := s.provider.(llm.Embedder)
	if !ok {
		return notEmbedder
	}
	want := llm.Embeddings{Vectors: [][]float32{{0.5, -1}, {0.25, 0}, {-0.125, 1}}, Tokens: llm.Tokens{Input: 23}}
	var intact atomic.Bool
	s.play(script{embed: func(_ context.Context, request llm.EmbedRequest) (llm.Embeddings, error) {
		intact.Store(reflect.DeepEqual(request, embedRequest()))
		return want, nil
	}})
	got, err := embedder.Embed(ctx, embedRequest())
	switch {
	case err != nil:
		return fmt.Errorf("got an error, want vectors: %w", err)
	case !intact.Load():
		return errors.New("the model was not given its name and the texts, in order")
	case !reflect.DeepEqual(got, want):
		return fmt.Errorf("got %+v, want %+v", got, want)
	}
	return s.calledOnce()
}
