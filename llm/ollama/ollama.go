// Package ollama calls the models of an Ollama server through its native API.
//
// [FromEnv] gives a [Provider] from the vendor's usual variables. Put it in an [llm.Config],
// whose client does the retrying, counting and caching.
// There is no default model; [Provider.Models] lists those that the server has.
//
// Each call sets the size of the context, and turns Ollama's truncation off: a prompt that does
// not fit is an error, and is never shortened. A <think> block that opens a reply is dropped.
package ollama

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"strings"

	"github.com/qagen/qagen/llm/internal/wire"
)

const (
	hostVariable = "OLLAMA_HOST"
	keyVariable  = "OLLAMA_API_KEY"
)

// Provider is an [llm.Provider], an [llm.Embedder] and an [llm.Locator]. The zero value
// calls the server on this machine.
type Provider struct {
	_ [0]func() // Not comparable, so that a field of any type can be added.

	// BaseURL takes the forms of OLLAMA_HOST: a host, a port after a colon, both, or
	// a whole address. Empty means http://127.0.0.1:11434.
	BaseURL string
	// APIKey is for Ollama's cloud, or a proxy that wants a bearer token. It may be empty.
	APIKey string
	// HTTPClient is nil for the default one. Its redirects are never followed.
	HTTPClient *http.Client
}

// FromEnv reads OLLAMA_HOST and OLLAMA_API_KEY. [Provider.Locate] tells whether they will do.
func FromEnv(getenv func(string) string) Provider {
	return Provider{BaseURL: getenv(hostVariable), APIKey: getenv(keyVariable)}
}

// Locate checks the settings without a call, and gives the server's address.
func (p Provider) Locate() (string, error) { return p.server().Locate() }

func (p Provider) server() wire.Server {
	return wire.Server{
		URL:         wire.Setting{Name: hostVariable, Value: fullAddress(p.BaseURL)},
		Key:         wire.Setting{Name: keyVariable, Value: p.APIKey},
		KeyOptional: true,
		ModelAdvice: `, or fetch it with "ollama pull"`,
		Client:      p.HTTPClient,
	}
}

// fullAddress supplies what OLLAMA_HOST may leave out. Ollama's port is the default
// only where no scheme is given.
func fullAddress(setting string) string {
	setting = strings.Trim(setting, " \t\r\n\"'")
	if setting == "ollama.com" {
		return "https://ollama.com"
	}
	scheme, rest, hasScheme := strings.Cut(setting, "://")
	defaultPort := ""
	if !hasScheme {
		scheme, rest, defaultPort = "http", setting, "11434"
	}
	authority, path, _ := strings.Cut(rest, "/")
	hostStart := strings.LastIndex(authority, "@") + 1
	user, hostAndPort := authority[:hostStart], authority[hostStart:]
	host, port, err := net.SplitHostPort(hostAndPort)
	if err != nil {
		host = strings.Trim(hostAndPort, "[]")
	}
	// The server reads the same variable, and to it these mean every interface.
	switch host {
	case "", "0.0.0.0":
		host = "127.0.0.1"
	case "::":
		host = "::1"
	}
	hostAndPort = strings.TrimSuffix(net.JoinHostPort(host, cmp.Or(port, defaultPort)), ":")
	return scheme + "://" + user + hostAndPort + "/" + path
}

// Format prints the address alone, whatever the verb, so that no key is shown.
func (p Provider) Format(state fmt.State, _ rune) { fmt.Fprint(state, p.server().Describe("ollama")) }

// MarshalText does the same for structured logs and JSON.
func (p Provider) MarshalText() ([]byte, error) { return fmt.Append(nil, p), nil }
