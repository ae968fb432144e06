package service

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/gitclone"
	"github.com/qagen/qagen/internal/service/fault"
)

const (
	fetchTimeout = time.Minute
	cloneTimeout = 5 * time.Minute
	maxRedirects = 5
)

// fetch follows redirects only among the allowed hosts.
func (s *Service) fetch(ctx context.Context, address string) ([]byte, error) {
	client := http.Client{Timeout: fetchTimeout, CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
		if len(earlier) > maxRedirects {
			return fault.In("url", fault.Unusable, "it redirects more than %d times", maxRedirects)
		}
		return s.config.Hosts.CheckURL("url", next.URL.String())
	}}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, unreachable(ctx, err)
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, unreachable(ctx, err)
	}
	defer response.Body.Close() //nolint:errcheck // Nothing was written.
	switch status := response.StatusCode; {
	case status >= http.StatusInternalServerError, status == http.StatusTooManyRequests:
		return nil, fault.In("url", fault.Unavailable, "its server answered with the status %d", status)
	case status != http.StatusOK:
		return nil, fault.In("url", fault.Unusable, "its server answered with the status %d", status)
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, s.config.MaxBytes+1))
	switch {
	case err != nil:
		return nil, unreachable(ctx, err)
	case int64(len(content)) > s.config.MaxBytes:
		return nil, s.tooLarge("url")
	}
	return content, nil
}

// clone lends a caller none of the operator's access to the host.
func clone(ctx context.Context, address string) (gitclone.Repository, error) {
	limited, cancel := context.WithTimeout(ctx, cloneTimeout)
	defer cancel()
	repository, err := gitclone.AsGuest(limited, address)
	switch {
	case err == nil:
		return repository, nil
	case limited.Err() != nil && ctx.Err() == nil:
		return repository, fault.In("repository", fault.Unavailable, "it was not cloned within %s", cloneTimeout)
	}
	return repository, unusable(ctx, "repository", err)
}

// unreachable leaves out the URL, whose query may hold a token.
func unreachable(ctx context.Context, err error) error {
	if refusal, found := errors.AsType[*fault.Error](err); found {
		return refusal
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if wrapper, found := errors.AsType[*url.Error](err); found {
		err = wrapper.Err
	}
	return fault.In("url", fault.Unavailable, "it could not be fetched: %s", err)
}

// lastSegment gives a URL's file name, or nothing where that is no usable name.
func lastSegment(address string) string {
	if parsed, err := url.Parse(address); err == nil {
		address = parsed.Path
	} else if strings.Contains(address, "://") {
		return ""
	}
	if name := path.Base(address); checkName("", name) == nil {
		return name
	}
	return ""
}
