package httpsteps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/qagen/qagen/internal/apifolder"
	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/lockfile"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/scenario/results"
)

// api is one description, and what the run has learnt of its server.
type api struct {
	*apifolder.Description
	set *apischema.Set
	// operations are by "POST /books", and by operationId.
	operations map[string]*parse.Operation
	fixtures   fixtures

	located sync.Once
	// prefix stands before each path.
	prefix      string
	unreachable error

	// sharing is held while an instance for the whole run is made, and loggingIn while a token is got.
	sharing, loggingIn sync.Mutex
	shared             map[string]*instance
	tokens             map[string]token

	// accepting holds the operations that have accepted a request.
	accepting sync.Map
	mu        sync.Mutex
	// refusals holds, by operation or set-up call, the answer to a valid request that was refused.
	refusals map[string]*exchange
}

// wasGenerated tells a description file that has lost its start from somebody else's file of that name:
// it has a lock, or fixtures beside it that start as generated ones do.
func wasGenerated(dir fs.FS, folder string) bool {
	if _, err := fs.Stat(dir, lockfile.Path(path.Join(folder, apifolder.DescriptionFile))); err == nil {
		return true
	}
	fixtures, _ := bounded.Settings.ReadFS(dir, path.Join(folder, apifolder.FixturesFile)) // Without them, there is no sign.
	return strings.HasPrefix(string(fixtures), apifolder.FixturesOpening)
}

func loadAPI(dir fs.FS, folder string) (*api, error) {
	name := path.Join(folder, apifolder.DescriptionFile)
	content, err := bounded.Records.ReadFS(dir, name)
	if err != nil {
		return nil, err
	}
	description, err := apifolder.ReadDescription(content)
	if errors.Is(err, apifolder.ErrNotDescription) && wasGenerated(dir, folder) {
		err = errors.New("it is damaged, or no longer the file that qagen wrote; delete it and generate again")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	a := &api{
		Description: description, set: apischema.NewSet(&description.API, nil), operations: map[string]*parse.Operation{},
		shared: map[string]*instance{}, tokens: map[string]token{}, refusals: map[string]*exchange{},
	}
	for i := range description.Operations {
		operation := &description.Operations[i]
		a.operations[cmp.Or(operation.Name, operation.String())], a.operations[operation.String()] = operation, operation
	}
	name = path.Join(folder, apifolder.FixturesFile)
	if content, err = bounded.Settings.ReadFS(dir, name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	a.fixtures, err = readFixtures(name, content, a)
	return a, err
}

// operation also takes a method and a path that the description lacks, as a login's often is.
func (a *api) operation(name string) (*parse.Operation, error) {
	if operation := a.operations[name]; operation != nil {
		return operation, nil
	}
	method, route, _ := strings.Cut(name, " ")
	if !slices.Contains([]string{"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"}, method) || !strings.HasPrefix(route, "/") {
		return nil, unknownOperation(name, slices.Sorted(maps.Keys(a.operations)))
	}
	operation := &parse.Operation{Method: method, Path: route}
	for _, parameter := range apishape.PathParameters(route) {
		operation.Parameters = append(operation.Parameters, parse.Parameter{Name: parameter, In: "path", Required: true})
	}
	for _, scheme := range a.Schemes {
		operation.Security = append(operation.Security, []string{scheme.Name})
	}
	return operation, nil
}

// locate finds the API's place with a request that only reads. A URL without a path
// may or may not be meant to get the description's. Of routes from source, none is known to only read.
func (s *Steps) locate(ctx context.Context, a *api) error {
	a.located.Do(func() {
		method, route, described := http.MethodOptions, "/", a.BasePath
		for _, operation := range a.Operations {
			if operation.IsGraphQL() {
				method, route, described = http.MethodGet, "", "/graphql"
			} else if !a.FromSource && operation.Method == http.MethodGet && apishape.IsSafe(&operation) && !strings.Contains(operation.Path, "{") && (method != http.MethodGet || len(operation.Path) < len(route)) {
				method, route = http.MethodGet, operation.Path
			}
		}
		prefixes := []string{s.client.base.EscapedPath()}
		if strings.Trim(prefixes[0], "/") == "" && described != "" {
			prefixes = []string{described, ""}
		}
		a.prefix = prefixes[0]
		for _, prefix := range prefixes {
			status, err := s.client.knock(ctx, method, joinPath(prefix, route))
			if err != nil {
				a.unreachable = &results.Abort{Err: err}
			}
			if err != nil || status != http.StatusNotFound {
				a.prefix = prefix
				return
			}
		}
	})
	return a.unreachable
}

func joinPath(prefix, route string) string {
	if route == "" {
		return cmp.Or(prefix, "/")
	}
	return strings.TrimSuffix("/"+strings.Trim(prefix, "/"), "/") + "/" + strings.TrimPrefix(route, "/")
}

// createdBy gives the resource that an operation creates, or nil.
func (a *api) createdBy(operation *parse.Operation) *resource {
	var first *resource
	for _, r := range a.fixtures.resources {
		if r.create != nil && r.create.operation == operation && (first == nil || r.name < first.name) {
			first = r
		}
	}
	return first
}

func (a *api) refusalOf(name string) *exchange {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.refusals[name]
}

func (a *api) noteRefusal(name string, e *exchange) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.refusals[name] = e
}
