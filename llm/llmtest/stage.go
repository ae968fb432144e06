package llmtest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"time"

	"github.com/qagen/qagen/llm"
)

// stage is one check's provider, and the scripted model behind it.
type stage struct {
	suite    Suite
	provider llm.Provider
	// over is closed at the end of the check, which releases whatever stalls.
	over  chan struct{}
	calls atomic.Int64

	mu     sync.Mutex
	script script
}

// script is what the far side does.
type script struct {
	complete func(context.Context, llm.Request) (llm.Reply, error)
	embed    func(context.Context, llm.EmbedRequest) (llm.Embeddings, error)
	// deliver, if set, is given the vendor's response, to send it badly.
	deliver func(http.ResponseWriter, *http.Request, []byte)
}

func (s Suite) perform(ctx context.Context, c check) error {
	if s.New == nil {
		return errors.New("the suite has no New")
	}
	st := &stage{suite: s, over: make(chan struct{})}
	backend := Backend{Key: key, Model: st}
	if s.Serve != nil {
		server := httptest.NewServer(http.HandlerFunc(st.serve))
		defer server.Close()
		backend.URL = server.URL
	}
	defer close(st.over)
	st.provider = s.New(backend)

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	result := make(chan error, 1)
	go func() { result <- c.run(ctx, st) }()
	patience := cmp.Or(s.Patience, time.Minute)
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(patience):
		return fmt.Errorf("the provider did not return within %v", patience)
	}
}

func (s *stage) play(next script) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.script = next
}

func (s *stage) playing() script {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.script
}

func (s *stage) serve(w http.ResponseWriter, r *http.Request) {
	deliver := s.playing().deliver
	if deliver == nil {
		s.suite.Serve(w, r, s)
		return
	}
	recorder := httptest.NewRecorder()
	s.suite.Serve(recorder, r, s)
	_, _ = io.Copy(io.Discard, r.Body)
	w.Header().Set("Content-Type", recorder.Header().Get("Content-Type"))
	deliver(w, r, recorder.Body.Bytes())
}

var errUnscripted = &llm.Error{Kind: llm.Rejected, Status: http.StatusBadRequest, Message: "the check expects no such call"}

func (s *stage) Complete(ctx context.Context, request llm.Request) (llm.Reply, error) {
	s.calls.Add(1)
	if complete := s.playing().complete; complete != nil {
		return complete(ctx, request)
	}
	return llm.Reply{}, errUnscripted
}

func (s *stage) Embed(ctx context.Context, request llm.EmbedRequest) (llm.Embeddings, error) {
	s.calls.Add(1)
	if embed := s.playing().embed; embed != nil {
		return embed(ctx, request)
	}
	return llm.Embeddings{}, errUnscripted
}

// stall returns when the caller gives up, or the check is over.
func (s *stage) stall(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-s.over:
		return context.Canceled
	}
}

func (s *stage) calledOnce() error {
	if calls := s.calls.Load(); calls != 1 {
		return fmt.Errorf("the model was called %d times, want once", calls)
	}
	return nil
}
