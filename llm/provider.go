package llm

import (
	"context"
	"encoding/json"
)

// Provider makes one call to a model. It never retries, waits or caches: the
// [Client] does. It returns when its context ends, and is safe for concurrent use.
//
// A reply that the model refused, cut off or left empty is still a [Reply], since
// it was paid for. A failed call is an [*Error]; any other error counts as one of
// kind [Unavailable]. No error may hold a key or any part of a prompt.
type Provider interface {
	Complete(ctx context.Context, request Request) (Reply, error)
}

// ProviderFunc makes a [Provider] of a function.
type ProviderFunc func(ctx context.Context, request Request) (Reply, error)

// Complete calls the function.
func (f ProviderFunc) Complete(ctx context.Context, request Request) (Reply, error) {
	return f(ctx, request)
}

// Embedder is a [Provider] that also turns texts into vectors, under the same rules.
type Embedder interface {
	Embed(ctx context.Context, request EmbedRequest) (Embeddings, error)
}

// Locator is a [Provider] with settings that can be wrong.
type Locator interface {
	// Locate makes no call. It gives the server's address, with no credentials, so
	// that the cache keeps two servers' replies apart. A missing key or a malformed
	// address is an [*Error] of kind [BadSetting].
	Locate() (string, error)
}

// Request is one question to one model.
type Request struct {
	Model string `json:"model"`
	// System holds the instructions. It may be empty.
	System string `json:"system,omitempty"`
	// Messages take turns, and start and end with the user's.
	Messages []Message `json:"messages"`
	// Schema is the JSON Schema of the reply: an object, with no references. A
	// provider leaves out the keywords that its vendor does not take, and keeps
	// the order of properties. Nil asks for plain text.
	Schema json.RawMessage `json:"schema,omitempty"`
	// Temperature is nil for the model's own.
	Temperature *float64 `json:"temperature,omitempty"`
	// MaxTokens limits the reply, with any reasoning. It is positive.
	MaxTokens int `json:"maxTokens"`
	// ContextTokens is the room that prompt and reply need, for a server that lets
	// each call choose it. It is 0 where that is unknown.
	ContextTokens int `json:"contextTokens,omitempty"`
}

// Message is one turn of a conversation.
type Message struct {
	_ [0]func() // Not comparable, so that a field of any type can be added.

	Role Role   `json:"role"`
	Text string `json:"text"`
}

// Role says whose turn a [Message] is.
type Role string

// The roles.
const (
	User      Role = "user"
	Assistant Role = "assistant"
)

// Reply is what a model said.
type Reply struct {
	_ [0]func() // Not comparable, so that a field of any type can be added.

	// Text leaves out the model's reasoning.
	Text   string `json:"text"`
	Stop   Stop   `json:"stop"`
	Tokens Tokens `json:"tokens"`
}

// Stop says why a reply ended.
type Stop string

// The reasons for a reply to end.
const (
	// Done is also what an empty Stop means.
	Done Stop = "done"
	// CutOff means that the reply reached MaxTokens or the end of the context.
	CutOff Stop = "cut-off"
	// Refused means that the model or the vendor's filter declined.
	Refused Stop = "refused"
)

// Tokens counts what a call used. Input includes what the vendor had cached, and
// Output includes reasoning.
type Tokens struct {
	Input  int `json:"input"`
	Output int `json:"output"`
}

// EmbedRequest asks for one vector for each text.
type EmbedRequest struct {
	Model string   `json:"model"`
	Texts []string `json:"texts"`
}

// Embeddings are in the order of their texts.
type Embeddings struct {
	Vectors [][]float32 `json:"vectors"`
	Tokens  Tokens      `json:"tokens"`
}
