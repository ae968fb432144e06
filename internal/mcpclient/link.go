package mcpclient

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// link is one connection. It has either a process or a carrier.
type link struct {
	transport mcp.Transport
	process   *process
	carrier   *carrier
	session   *mcp.ClientSession
	ended     chan struct{}
}

var errSilent = errors.New("it did not answer")

func newLink(server Server) (*link, error) {
	l := &link{ended: make(chan struct{})}
	if server.URL == "" {
		var err error
		if l.process, err = start(server); err != nil {
			return nil, err
		}
		const longestMessage = 64 << 20
		l.transport = &mcp.IOTransport{Reader: l.process.stdout, Writer: l.process.stdin, MaxLineLength: longestMessage}
		return l, nil
	}
	endpoint, err := url.Parse(server.URL)
	if err != nil {
		return nil, errors.New("its URL is not valid")
	}
	l.carrier = &carrier{endpoint: endpoint, headers: server.Headers}
	l.transport = &mcp.StreamableClientTransport{Endpoint: server.URL, HTTPClient: &http.Client{Transport: l.carrier}}
	return l, nil
}

func (l *link) open(ctx context.Context, timeout time.Duration) error {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer l.unblockAt(limited)()
	// With no capabilities, a server can ask for no folders, model calls or input.
	client := mcp.NewClient(&mcp.Implementation{Name: "qagen", Version: "1"}, &mcp.ClientOptions{Capabilities: &mcp.ClientCapabilities{}})
	session, err := client.Connect(limited, l.transport, nil)
	if err != nil && limited.Err() != nil {
		return fmt.Errorf("%w within %s", errSilent, timeout)
	} else if err != nil {
		return err
	}
	l.session = session
	go func() {
		_ = session.Wait() // The next call reports the loss.
		close(l.ended)
	}()
	return nil
}

// unblockAt makes the end of a context also end a write to a server that has stopped reading.
func (l *link) unblockAt(ctx context.Context) (stop func() bool) {
	return context.AfterFunc(ctx, func() {
		if l.process != nil && l.process.stdin.writing.Load() {
			_ = l.process.stdin.Close()
		}
	})
}

func (l *link) hasEnded() bool {
	return isClosed(l.ended) || l.process != nil && isClosed(l.process.exited)
}

func isClosed(channel <-chan struct{}) bool {
	select {
	case <-channel:
		return true
	default:
		return false
	}
}

func (l *link) close() {
	if l.process != nil {
		l.process.stop()
	}
	if l.session != nil {
		_ = l.session.Close() // Nothing more is wanted of this server.
	}
}

func (l *link) wasTurnedAway() bool {
	if l.carrier == nil {
		return false
	}
	status := l.carrier.lastStatus.Load()
	return status >= 400 && status < 500 && status != http.StatusRequestTimeout && status != http.StatusTooManyRequests
}

// explain is for a link that has been closed.
func (l *link) explain(cause error) string {
	if l.process != nil {
		return l.process.explain(cause)
	}
	if status := int(l.carrier.lastStatus.Load()); status == http.StatusUnauthorized || status == http.StatusForbidden {
		return fmt.Sprintf(`it answered %d %s; check its "headers"`, status, http.StatusText(status))
	}
	if failed, ok := errors.AsType[*url.Error](cause); ok { // Its URL may hold a key.
		return failed.Err.Error()
	}
	return cause.Error()
}

// carrier adds the user's headers, and keeps them and the calls from any other origin.
type carrier struct {
	endpoint   *url.URL
	headers    map[string]string
	lastStatus atomic.Int32
}

func (c *carrier) RoundTrip(request *http.Request) (*http.Response, error) {
	if to := request.URL; to.Scheme != c.endpoint.Scheme || !strings.EqualFold(to.Host, c.endpoint.Host) {
		return nil, fmt.Errorf("it redirects to %s://%s, which was not followed; name that URL if you mean it", to.Scheme, to.Host)
	}
	request = request.Clone(request.Context())
	for name, value := range c.headers {
		request.Header.Set(name, value)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err == nil && request.Method == http.MethodPost {
		c.lastStatus.Store(int32(response.StatusCode))
	}
	return response, err
}
