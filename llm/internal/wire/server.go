// Package wire is the HTTP that the providers share: it checks settings, makes one
// call, and turns a failure into an [llm.Error] that holds no key and no prompt.
package wire

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/llm"
)

// Server is a provider's settings, as yet unchecked.
type Server struct {
	URL Setting
	Key Setting
	// KeyHeader carries the key. Empty means a bearer token.
	KeyHeader   string
	KeyOptional bool
	// Headers are sent where they have a value.
	Headers map[string]Setting
	// ModelAdvice ends the message about an unknown model.
	ModelAdvice string
	// Client is nil for the default one.
	Client *http.Client
}

// Setting is a value, with the name by which errors call it.
type Setting struct{ Name, Value string }

func (s Setting) trimmed() string { return strings.TrimSpace(s.Value) }

// Locate implements [llm.Locator].
func (s Server) Locate() (string, error) {
	base, _, err := s.check()
	if err != nil {
		return "", err
	}
	return withoutCredentials(base), nil
}

// Describe is all that printing a provider shows.
func (s Server) Describe(provider string) string {
	base, ok := ParseAddress(s.URL.Value)
	if !ok {
		return provider + " with no valid address"
	}
	return provider + " at " + withoutCredentials(base)
}

// ParseAddress reads an HTTP address, and drops the slashes at the end of its path.
func ParseAddress(address string) (*url.URL, bool) {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" {
		return nil, false
	}
	if port := parsed.Port(); port != "" {
		if _, err := strconv.ParseUint(port, 10, 16); err != nil {
			return nil, false
		}
	}
	parsed.Path = strings.TrimRight(parsed.Path, "/")
	parsed.RawPath = strings.TrimRight(parsed.RawPath, "/")
	return parsed, true
}

// Segment escapes a name so that it stays one segment of a path.
func Segment(name string) string {
	if strings.Trim(name, ".") == "" {
		return strings.ReplaceAll(name, ".", "%2E")
	}
	return url.PathEscape(name)
}

// check never quotes a value: a key may have been put in the wrong variable.
func (s Server) check() (*url.URL, http.Header, error) {
	if s.URL.trimmed() == "" {
		return nil, nil, badSetting("there is no address; set %s", s.URL.Name)
	}
	base, ok := ParseAddress(s.URL.Value)
	if !ok {
		return nil, nil, badSetting("%s is not an address such as https://host:port/path", s.URL.Name)
	}
	header := http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json"}, "User-Agent": {"qagen"}}
	switch key := s.Key.trimmed(); {
	case key == "" && s.KeyOptional:
	case key == "":
		return nil, nil, badSetting("there is no key; set %s", s.Key.Name)
	case !fitsHeader(key):
		return nil, nil, unsendable(s.Key)
	case s.KeyHeader == "":
		header.Set("Authorization", "Bearer "+key)
	default:
		header.Set(s.KeyHeader, key)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Headers)) {
		setting := s.Headers[name]
		if value := setting.trimmed(); !fitsHeader(value) {
			return nil, nil, unsendable(setting)
		} else if value != "" {
			header.Set(name, value)
		}
	}
	return base, header, nil
}

func fitsHeader(value string) bool {
	return !strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r > '~' })
}

func unsendable(setting Setting) error {
	return badSetting("%s holds a line break or another character that cannot be sent", setting.Name)
}

func badSetting(format string, name string) error {
	return &llm.Error{Kind: llm.BadSetting, Message: fmt.Sprintf(format, name)}
}

// withoutCredentials drops the query too, since some gateways take their key there.
func withoutCredentials(address *url.URL) string {
	return address.Scheme + "://" + address.Host + address.EscapedPath()
}
