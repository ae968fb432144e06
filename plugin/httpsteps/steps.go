package httpsteps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/qagen/qagen/internal/apifolder"
	"github.com/qagen/qagen/internal/words"
)

// Steps is one run against one server. It is safe for concurrent scenarios.
type Steps struct {
	config Config
	client *client
	// apis holds each description by its folder.
	apis map[string]*api
	// turn is held alone by a scenario that others' writes would disturb.
	turn sync.RWMutex
	// matched holds, by a step's text, the index of its definition or -1.
	matched sync.Map

	mu sync.Mutex
	// lasting are the instances that serve the whole run, in the order of their creation.
	lasting   []*instance
	spares    []spare
	leftovers map[string]int
	warnings  []string
	// secrets are those that a login or a variable gave.
	secrets []string
	// undeclared lists, by status, the operations that gave it without declaring it.
	undeclared map[int][]string
}

// New checks the configuration, and reads each description and its fixtures under dir. It sends nothing.
func New(ctx context.Context, dir fs.FS, config Config) (*Steps, error) {
	config.Timeout = cmp.Or(config.Timeout, 10*time.Second)
	config.Credentials, config.AllowDestructive = slices.Clone(config.Credentials), slices.Clone(config.AllowDestructive)
	s := &Steps{config: config, apis: map[string]*api{}, leftovers: map[string]int{}, undeclared: map[int][]string{}}
	err := fs.WalkDir(dir, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() != apifolder.DescriptionFile {
			return errors.Join(err, ctx.Err())
		}
		loaded, err := loadAPI(dir, path.Dir(name))
		if err == nil {
			s.apis[path.Dir(name)] = loaded
		} else if !errors.Is(err, apifolder.ErrNotDescription) {
			return err
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if err := s.checkNames(); err != nil {
		return nil, err
	}
	if s.client, err = newClient(config); err != nil {
		return nil, err
	}
	return s, nil
}

// checkNames refuses a mistyped name, which would otherwise change the run in silence.
func (s *Steps) checkNames() error {
	var operations, schemes, environments []string
	for _, folder := range slices.Sorted(maps.Keys(s.apis)) {
		a := s.apis[folder]
		operations, environments = slices.AppendSeq(operations, maps.Keys(a.operations)), slices.AppendSeq(environments, maps.Keys(a.fixtures.pinned))
		for _, scheme := range a.Schemes {
			schemes = append(schemes, scheme.Name)
		}
	}
	slices.Sort(operations)
	slices.Sort(environments)
	for _, name := range s.config.AllowDestructive {
		if !slices.Contains(operations, name) {
			return unknownOperation(name, operations)
		}
	}
	for _, credential := range s.config.Credentials {
		if credential.Scheme != "" && !slices.Contains(schemes, credential.Scheme) {
			// What stands there may be a piece of a secret, so it is not shown.
			return fmt.Errorf("a credential names a security scheme that no description has; known: %s", cmp.Or(words.Some(schemes, 10), "none"))
		}
	}
	// The name is often that of a profile, which need not pin anything.
	if name := s.config.Environment; name != "" && len(environments) > 0 && !slices.Contains(environments, name) {
		s.warnings = append(s.warnings, "nothing is pinned for an "+words.Unknown("environment", name, environments).Error())
	}
	return nil
}

func unknownOperation(name string, known []string) error {
	if nearest := words.Nearest(name, known); nearest != "" {
		return fmt.Errorf("the description has no operation %q; did you mean %q?", name, nearest)
	}
	return fmt.Errorf("the description has no operation %q; name one by its operationId, or like %q", name, "DELETE /books")
}

// Connect makes sure that the server answers, and settles where each API is on it.
// Without it, the first scenario does both.
func (s *Steps) Connect(ctx context.Context) error {
	for _, folder := range slices.Sorted(maps.Keys(s.apis)) {
		if err := s.locate(ctx, s.apis[folder]); err != nil {
			return err
		}
	}
	return nil
}

// Covers tells whether a feature has a description in its folder or in one above.
// The path is within the folder that [New] was given.
func (s *Steps) Covers(featurePath string) bool { return s.apiAbove(featurePath) != nil }

func (s *Steps) apiAbove(featurePath string) *api {
	for dir := path.Dir(featurePath); ; dir = path.Dir(dir) {
		if a := s.apis[dir]; a != nil || dir == path.Dir(dir) {
			return a
		}
	}
}

// apiOf also serves a host whose godog names features from further up.
func (s *Steps) apiOf(uri string) *api {
	uri = filepath.ToSlash(uri)
	for i := range len(uri) {
		if i == 0 || uri[i-1] == '/' {
			if a := s.apiAbove(uri[i:]); a != nil {
				return a
			}
		}
	}
	return nil
}

// Close removes what the run still holds on the server, even if the context has
// ended, and tells what the run did. Call it once, after the last scenario.
func (s *Steps) Close(ctx context.Context) Summary {
	for _, left := range s.spares {
		s.lasting = append(s.lasting, left.instances...)
	}
	s.cleanUp(context.WithoutCancel(ctx), s.lasting)
	s.client.close()
	summary := Summary{Requests: int(s.client.requests.Load()), Writes: int(s.client.writes.Load()), Warnings: s.warnings}
	for _, kind := range slices.Sorted(maps.Keys(s.leftovers)) {
		summary.Leftovers = append(summary.Leftovers, fmt.Sprintf("%d of %s", s.leftovers[kind], kind))
	}
	for _, status := range slices.Sorted(maps.Keys(s.undeclared)) {
		slices.Sort(s.undeclared[status])
		summary.Warnings = append(summary.Warnings, fmt.Sprintf("the description does not declare the status %d of %s", status, words.Some(s.undeclared[status], 5)))
	}
	return summary
}

func (s *Steps) noteUndeclared(status int, operation string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.undeclared[status], operation) {
		s.undeclared[status] = append(s.undeclared[status], operation)
	}
}
