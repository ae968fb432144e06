// Package remote asks other teams' gRPC services for domain knowledge and test data.
// docs/proto describes what they implement.
//
// Their replies are data: a reply is limited in size and checked, and the text of
// an error is shortened before anybody sees it.
package remote

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"
	"unicode"

	"connectrpc.com/connect"
	"connectrpc.com/grpchealth"

	"github.com/qagen/qagen/internal/outside"
	"github.com/qagen/qagen/internal/words"
)

const (
	// DefaultTimeout is the time that a service has for all that one run asks of it.
	DefaultTimeout = 10 * time.Second
	// maxReplyBytes holds after decompression too.
	maxReplyBytes = 16 << 20
	// errorLength is the most characters shown of a service's own error.
	errorLength = 300
)

// Config says how to reach a service.
type Config struct {
	// Address is "https://host:port" for TLS, or "http://host:port" for none. Without
	// a scheme, only a loopback address goes without TLS.
	Address string
	// Token, if there is one, is sent as a bearer token.
	Token string
	// Timeout defaults to [DefaultTimeout], and is at most [outside.Patience].
	Timeout time.Duration
	// TLS defaults to trusting the system's authorities.
	TLS *tls.Config
}

// client has what the clients of both services share.
type client struct {
	// label names the service in errors, and service is its full name in gRPC.
	label, service string
	url, token     string
	timeout        time.Duration
	transport      *http.Transport
}

// newClient does not connect, since a service that is down is no wrong setting.
func newClient(label, service string, config Config) (*client, error) {
	address, err := baseURL(config.Address)
	if err != nil {
		return nil, err
	}
	if strings.ContainsFunc(config.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("the token may hold only printable ASCII characters, and no space or line break")
	}
	if config.Timeout < 0 || config.Timeout > outside.Patience {
		return nil, fmt.Errorf("the time-out must be above 0, and at most %s", outside.Patience)
	}
	var protocols http.Protocols
	protocols.SetHTTP2(true)
	protocols.SetUnencryptedHTTP2(true)
	return &client{
		label: "the " + label + " at " + address.Host, service: service,
		url: address.String(), token: config.Token, timeout: cmp.Or(config.Timeout, DefaultTimeout),
		transport: &http.Transport{
			Protocols: &protocols, TLSClientConfig: config.TLS.Clone(), IdleConnTimeout: time.Minute,
			DialContext: (&net.Dialer{Timeout: outside.Patience}).DialContext, TLSHandshakeTimeout: outside.Patience,
			// All calls share one connection, so one that has died in silence must be found out.
			HTTP2: &http.HTTP2Config{SendPingTimeout: outside.Patience},
		},
	}, nil
}

// baseURL never repeats the address in an error, since it may hold a password.
func baseURL(address string) (*url.URL, error) {
	bare := !strings.Contains(address, "://")
	if bare {
		address = "https://" + address
	}
	parsed, err := url.Parse(address)
	switch {
	case err != nil || parsed.Hostname() == "" || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.RawQuery+parsed.Fragment != "":
		return nil, errors.New("the address must be https://HOST:PORT, or http://HOST:PORT for gRPC without TLS")
	case parsed.User != nil:
		return nil, errors.New("the address cannot hold a user or a password; give a token instead")
	}
	if ip, _ := netip.ParseAddr(parsed.Hostname()); bare && (ip.IsLoopback() || parsed.Hostname() == "localhost") {
		parsed.Scheme = "http"
	}
	return parsed, nil
}

// Do makes the client a [connect.HTTPClient]. It follows no redirect, so a reply
// cannot send the token or the requirements to another host.
func (c *client) Do(request *http.Request) (*http.Response, error) {
	if c.token != "" {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	return c.transport.RoundTrip(request)
}

func protocol() connect.ClientOption {
	return connect.WithClientOptions(connect.WithGRPC(), connect.WithReadMaxBytes(maxReplyBytes))
}

// Ping asks the standard health service about this service, or else about its whole
// server. A server without health checks counts as up, since it has answered.
func (c *client) Ping(ctx context.Context) error {
	return c.call(ctx, func(ctx context.Context) error {
		health := grpchealth.NewClient(c, c.url, protocol())
		reply, err := health.Check(ctx, &grpchealth.CheckRequest{Service: c.service})
		if answered(err, connect.CodeNotFound) {
			reply, err = health.Check(ctx, &grpchealth.CheckRequest{})
		}
		switch {
		case answered(err, connect.CodeUnimplemented):
			return nil
		case err == nil && reply.Status != grpchealth.StatusServing:
			return errors.New("it says that it is not serving")
		}
		return err
	})
}

// answered is false for a code that was only inferred, as from a web server's 404.
func answered(err error, code connect.Code) bool {
	return connect.IsWireError(err) && connect.CodeOf(err) == code
}

// call runs some calls under one deadline, and words their failure.
func (c *client) call(ctx context.Context, calls func(context.Context) error) error {
	limited, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	err := calls(limited)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("%s: %w", c.label, ctx.Err())
	case limited.Err() != nil, connect.CodeOf(err) == connect.CodeDeadlineExceeded:
		return fmt.Errorf("%s gave no answer in %s", c.label, c.timeout)
	case connect.CodeOf(err) == connect.CodeResourceExhausted && !connect.IsWireError(err):
		return fmt.Errorf("%s gave a reply of over %d MiB", c.label, maxReplyBytes>>20)
	}
	return fmt.Errorf("%s: %s", c.label, c.shown(err))
}

// shown makes one short line of an error, without the token, which a service may repeat.
func (c *client) shown(err error) string {
	text := err.Error()
	if c.token != "" {
		text = strings.ReplaceAll(text, c.token, "[token]")
	}
	line := []rune(plain(text))
	if len(line) > errorLength {
		return string(line[:errorLength]) + "…"
	}
	return string(line)
}

// plain gives one line with no control character.
func plain(text string) string {
	return words.OneLine(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text))
}

// valid replaces the bytes that are not UTF-8, which no message can carry.
func valid(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }
