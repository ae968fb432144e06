package service

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"sync/atomic"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/internal/service/jobs"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/plugin/builtin"
	"github.com/qagen/qagen/store"
)

const (
	defaultProject    = "default"
	defaultMaxBytes   = 50 << 20
	defaultMaxWaiting = 256
	// modelSlots is more than there are processors, since such a request mostly waits.
	modelSlots = 16
)

// Config describes a [Service].
type Config struct {
	Base Base
	// Store holds the cases, which all callers share. Nil holds none, and takes none.
	Store *store.Store
	// Project is that of a request which names none. It defaults to "default".
	Project string
	// Jobs may be nil, and then nothing can be submitted. The service registers its
	// own kind of job; the caller starts and stops the queue.
	Jobs *jobs.Queue
	// Root is the folder whose files callers may name. Empty allows none.
	Root string
	// Hosts may be fetched from, cloned from and tested. The zero value allows none.
	Hosts Hosts
	// MaxBytes limits the documents of one request, together. It defaults to 50 MiB.
	MaxBytes int64
	// MaxWaiting is how many requests may wait for their turn. It defaults to 256.
	MaxWaiting int
	// Logger may be nil.
	Logger *slog.Logger
}

// Base holds the operator's settings, from which each request starts.
type Base struct {
	// Pipeline gives the models, the defaults of coverage, the domain, the steps and the
	// source of test data. Its Plugins, Out, Existing and Emitter are not used.
	Pipeline qagen.Config
	// Plugins configures the built-in plug-ins. References never leave a request's own
	// documents, whatever it says.
	Plugins builtin.Options
}

// connected is a [Base] with the one client that all requests share, so that its limits hold across them.
type connected struct {
	Base
	models *llm.Client
}

// Service is safe for concurrent use. Build it with [New].
type Service struct {
	config       Config
	base         atomic.Pointer[connected]
	rules, model *gate
}

// New checks a configuration. It calls no model.
func New(config Config) (*Service, error) {
	if config.MaxBytes < 0 || config.MaxWaiting < 0 {
		return nil, errors.New("MaxBytes and MaxWaiting must be positive, or 0 for the default")
	}
	config.Project, config.MaxBytes = cmp.Or(config.Project, defaultProject), cmp.Or(config.MaxBytes, defaultMaxBytes)
	config.Logger = cmp.Or(config.Logger, slog.New(slog.DiscardHandler))
	waiting := cmp.Or(config.MaxWaiting, defaultMaxWaiting)
	s := &Service{config: config, rules: newGate(runtime.GOMAXPROCS(0), waiting), model: newGate(modelSlots, waiting)}
	if err := s.Reload(config.Base); err != nil {
		return nil, err
	}
	s.Handle(GenerateJob, s.generateJob)
	return s, nil
}

// Reload gives new requests other settings. After an error, the old ones hold.
func (s *Service) Reload(base Base) error {
	models := base.Pipeline.Models
	models.Logger = cmp.Or(models.Logger, s.config.Logger)
	client, err := builtin.Registry(base.Plugins).NewClient(models)
	if err != nil {
		return err
	}
	next := &connected{Base: base, models: client}
	config, err := s.configure(next, Settings{})
	if err == nil {
		_, err = qagen.New(config)
	}
	if err != nil {
		return fmt.Errorf("check the settings: %w", err)
	}
	s.base.Store(next)
	return nil
}

// Base gives the settings in force, which the caller leaves unchanged.
func (s *Service) Base() Base { return s.base.Load().Base }

// Models gives the client in force. A task has a model where its Route has any.
func (s *Service) Models() *llm.Client { return s.base.Load().models }

// Root is empty where callers may name no file.
func (s *Service) Root() string { return s.config.Root }

// Hosts gives those that the operator allows.
func (s *Service) Hosts() Hosts { return s.config.Hosts }

// MaxBytes limits the documents of one request.
func (s *Service) MaxBytes() int64 { return s.config.MaxBytes }

// Logger is never nil.
func (s *Service) Logger() *slog.Logger { return s.config.Logger }
