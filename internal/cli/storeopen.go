package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/qagen/qagen/internal/storefeed"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/llm"
	"github.com/qagen/qagen/plugin/builtin"
	"github.com/qagen/qagen/scenario"
	"github.com/qagen/qagen/store"
	"github.com/qagen/qagen/store/postgres"
	"github.com/qagen/qagen/store/sqlite"
)

const (
	storeFlag        = "store"
	defaultStoreFile = ".qagen/store.db"
	defaultProject   = "default"
)

// storeSettings are the targets of the flags that name a store.
type storeSettings struct {
	place, project, embedModel string
	similarity                 float64
	// typed is true where the place is from the command line.
	typed bool
}

func (s *storeSettings) addFlags(command *cobra.Command, usage string) {
	flags := command.Flags()
	flags.StringVar(&s.place, storeFlag, "", usage+"; QAGEN_STORE keeps a password out of the process list")
	flags.StringVar(&s.project, "project", "", "the `name` that sets this project's cases apart in a shared store")
	flags.StringVar(&s.embedModel, "embed-model", "", "also compare by meaning, with the embedding model of this `PROVIDER:NAME`")
	// The settings file would make a path of a URL, if this were marked as a file.
	command.PreRun = func(*cobra.Command, []string) { s.typed = flags.Changed(storeFlag) }
}

// addStoreFlags lets a command that generates use a store. It sets the command's PreRun.
func (a *app) addStoreFlags(command *cobra.Command) *storeSettings {
	s := &storeSettings{}
	s.addFlags(command, "learn from the store at this SQLite `path` or postgres:// URL, and record the output in it")
	command.Flags().Var(&checked{kind: "float", text: fmt.Sprint(store.DefaultSimilarity), set: func(text string) (err error) {
		if s.similarity, err = strconv.ParseFloat(text, 64); err != nil || !(s.similarity > 0 && s.similarity <= 1) {
			return fmt.Errorf("similarity must be a number above 0 and up to 1, not %q", text)
		}
		return nil
	}}, "similarity", "report a stored case as a duplicate from this similarity")
	return s
}

// projectStore is an open store, and the project that the command works for. The
// methods of a nil one do nothing.
type projectStore struct{ feed storefeed.Feed }

// openNamedStore gives nil where no store is named. A dry run creates none. The
// settings' layers must have been applied.
func (a *app) openNamedStore(ctx context.Context, s *storeSettings) (*projectStore, error) {
	if s.place == "" {
		return nil, nil
	}
	opened, err := a.openStore(ctx, s, !a.settings.dryRun)
	if errors.Is(err, errNoStore) {
		return nil, nil
	}
	return opened, err
}

func (p *projectStore) memory() scenario.Memory {
	if p == nil {
		return nil
	}
	return p.feed.Store.Memory(p.feed.Project)
}

// recordFolder saves the cases of an output folder. What is wrong with its files is
// the writer's to report.
func (p *projectStore) recordFolder(ctx context.Context, dir string) error {
	if _, err := os.Stat(dir); p == nil || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := p.feed.Folder(ctx, dir); err != nil {
		return fmt.Errorf("record %s in the store: %w", dir, err)
	}
	return nil
}

func (p *projectStore) close() {
	if p != nil {
		_ = p.feed.Store.Close() // Each write has been committed.
	}
}

var errNoStore = errors.New("there is no store")

func (a *app) openStore(ctx context.Context, s *storeSettings, create bool) (*projectStore, error) {
	config, err := a.storeConfig(s)
	if err != nil {
		return nil, err
	}
	root := a.settings.projectDir()
	backend, err := s.backend(ctx, root, create)
	if err != nil {
		return nil, err
	}
	opened, err := store.New(backend, config)
	if err != nil {
		return nil, errors.Join(err, backend.Close())
	}
	return &projectStore{storefeed.Feed{Store: opened, Project: cmp.Or(s.project, defaultProject), Root: root}}, nil
}

func (s *storeSettings) backend(ctx context.Context, root string, create bool) (store.Backend, error) {
	path := cmp.Or(s.place, defaultStoreFile)
	fromFile := !s.typed && os.Getenv(variableOf(storeFlag)) == ""
	switch {
	case strings.HasPrefix(path, "postgres://"), strings.HasPrefix(path, "postgresql://"):
		return postgres.Open(ctx, path)
	case strings.Contains(path, ":/") && filepath.VolumeName(path) == "", strings.Contains(path, "password="): // It is not repeated, for the password.
		return nil, errors.New("the store must be the path of a SQLite file, or a URL that starts with postgres://")
	case (fromFile || s.place == "") && !filepath.IsAbs(path):
		path = filepath.Join(root, path)
	}
	if _, err := os.Stat(path); !create && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf(`%w at %s; "qagen store import" makes one`, errNoStore, path)
	}
	return sqlite.Open(ctx, path)
}

func (a *app) storeConfig(s *storeSettings) (store.Config, error) {
	config := store.Config{Similarity: s.similarity}
	if s.embedModel == "" || s.embedModel == noProvider || a.settings.models.provider == noProvider {
		return config, nil
	}
	providers := map[string]llm.Provider{}
	var names []string
	for _, provider := range builtin.Registry(a.settings.plugins).Providers {
		if _, embeds := provider.Provider.(llm.Embedder); embeds {
			providers[provider.Name], names = provider.Provider, append(names, provider.Name)
		}
	}
	provider, name, _ := strings.Cut(s.embedModel, ":")
	if name == "" {
		return config, fmt.Errorf("--embed-model: write %q as PROVIDER:NAME", s.embedModel)
	}
	if err := words.OneOf("embedding provider", provider, names...); err != nil {
		return config, fmt.Errorf("--embed-model: %w", err)
	}
	client, err := llm.New(llm.Config{Providers: providers, Routes: map[llm.Task]llm.Route{llm.Embed: {Models: []llm.Model{{Provider: provider, Name: name}}}}})
	if err != nil {
		return config, fmt.Errorf("--embed-model: %w", err)
	}
	config.Embedder, config.Model = flaggedEmbedder{client}, s.embedModel
	return config, nil
}

// flaggedEmbedder keeps an unknown embedding model from being blamed on --model.
type flaggedEmbedder struct{ client *llm.Client }

func (e flaggedEmbedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors, err := e.client.Embed(ctx, texts)
	if failure, found := errors.AsType[*llm.Error](err); found && failure.Kind == llm.UnknownModel {
		err = &llm.Error{Kind: llm.BadSetting, Status: failure.Status, Message: failure.Message + "; name another with --embed-model"}
	}
	return vectors, err
}
