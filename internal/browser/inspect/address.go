package inspect

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"
)

// parseBase accepts only a whole http or https URL.
func parseBase(address string) (*url.URL, error) {
	base, err := url.Parse(strings.TrimSpace(address))
	const example = "as in http://localhost:3000"
	switch {
	case !strings.Contains(address, "://"):
		return nil, fmt.Errorf("%q is not a URL of a page; start it with http:// or https://, %s", address, example)
	case err != nil:
		return nil, fmt.Errorf("the page's URL is not valid: %w", withoutAddress(err))
	case base.Scheme != "http" && base.Scheme != "https":
		return nil, fmt.Errorf("%q: only http and https pages can be opened; serve the page, %s", base.Redacted(), example)
	case base.Hostname() == "":
		return nil, fmt.Errorf("%q names no host; write it %s", base.Redacted(), example)
	}
	if port, err := strconv.Atoi(base.Port()); base.Port() != "" && (err != nil || port < 1 || port > 65535) {
		return nil, fmt.Errorf("%q: a port is a number from 1 to 65535", base.Redacted())
	}
	return base, nil
}

// withoutAddress drops the URL that an error repeats, since it may hold a password.
func withoutAddress(err error) error {
	if wrapper, ok := err.(*url.Error); ok { //nolint:errorlint // url.Parse gives it unwrapped.
		return wrapper.Err
	}
	return err
}

// navigationErrors are parts of Chromium's and Playwright's messages, with what they mean to a user.
var navigationErrors = []struct{ sign, meaning string }{
	{"ERR_CONNECTION_REFUSED", "the connection was refused; start the application, or check the port"},
	{"ERR_NAME_NOT_RESOLVED", "the host was not found; check its name"},
	{"ERR_UNSAFE_PORT", "Chromium does not connect to this port; serve the application on another"},
	{"ERR_TOO_MANY_REDIRECTS", "the page redirects without end"},
	{"ERR_EMPTY_RESPONSE", "the server closed the connection without an answer"},
	{"ERR_CONNECTION_RESET", "the server closed the connection without an answer"},
	{"ERR_SSL_PROTOCOL_ERROR", "the server does not speak TLS; try http://"},
	{"ERR_CERT_", "the certificate is not trusted; to accept it, give the playwright server of mcp.config.json the argument --ignore-https-errors"},
	{"ERR_INVALID_AUTH_CREDENTIALS", "the server asks for a user and a password; write them as http://user:password@host"},
	{"Download is starting", "this is a download, not a page"},
	{"ERR_ABORTED", "the server sent no page"},
	{"Timeout ", "the page did not load in time"},
}

func explainNavigation(answer reply) string {
	if blocked := answer.Effect.Blocked; len(blocked) > 0 {
		return "this leads to " + blocked[0] + ", on another origin, which was not opened; name that URL if you mean it, " +
			"or use --storage-state if it is a sign-in"
	}
	for _, known := range navigationErrors {
		if strings.Contains(answer.Refusal, known.sign) {
			return known.meaning
		}
	}
	return answer.Refusal
}
