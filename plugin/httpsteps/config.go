package httpsteps

import (
	"fmt"
	"net/http"
	"time"
)

// The roles that generated features use.
const (
	// DefaultRole is who "I am authorized" speaks for.
	DefaultRole = ""
	// OtherRole is a second identity, which must not reach the first one's resources.
	OtherRole = "other"
)

// Config says where requests go, and what they may do. It needs a BaseURL or a Handler.
type Config struct {
	// BaseURL is the only place that is sent to. If it has no path, the
	// description's base path is added, unless the server answers only without it.
	BaseURL string
	// Handler answers the requests in place of a server. It counts as loopback.
	Handler http.Handler
	// Transport carries requests to BaseURL. It defaults to one that uses no proxy.
	Transport http.RoundTripper
	// Credentials outrank the login calls of a fixtures file.
	Credentials []Credential
	// Environment chooses among the pinned IDs of a fixtures file.
	Environment string
	// LookupEnv fills each "${env.NAME}" of a fixtures file. A variable that is set may be
	// empty, and one that is not is an error. It defaults to [os.LookupEnv].
	LookupEnv func(name string) (string, bool)

	// AllowWrites lets a run change a server that is not on loopback.
	AllowWrites bool
	// AllowDestructive names the operations whose @destructive scenarios run, by
	// operationId or as "DELETE /books".
	AllowDestructive []string
	// DryRun sends nothing. Each scenario is skipped, and the [Summary] counts the
	// writes that it would send if they were allowed and all went well. It leaves
	// out the reads that check a result.
	DryRun bool
	// KeepFailed leaves what a failed scenario created, so that its curl line still finds it.
	KeepFailed bool

	// Rate is the most requests in a second. 0 means no limit.
	Rate float64
	// Timeout is the longest wait for one response. It defaults to 10 seconds.
	Timeout time.Duration
}

// Credential is one secret. Package fmt prints it without that, also within a [Config].
type Credential struct {
	// Role defaults to [DefaultRole].
	Role string
	// Scheme names a security scheme of the description. If it is empty, the
	// secret serves each scheme that has none of its own.
	Scheme string
	// Secret is a token, an API key, or "user:password" for basic authentication.
	Secret string
}

// String leaves out the secret.
func (c Credential) String() string {
	return fmt.Sprintf("{Role:%q Scheme:%q Secret:[redacted]}", c.Role, c.Scheme)
}

// GoString leaves the secret out of "%#v".
func (c Credential) GoString() string { return "httpsteps.Credential" + c.String() }

// Summary is what a run did to the server.
type Summary struct {
	// Requests counts all requests, and Writes those that could change something.
	Requests, Writes int
	// Leftovers say what was created and could not be removed, one kind on each line.
	Leftovers []string
	// Warnings are findings that fail no scenario, each once.
	Warnings []string
}
