package mcpclient

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/words"
)

// Server says how to reach a server: by Command, over its standard streams, or by URL, over streamable HTTP.
type Server struct {
	Name    string
	Command string
	Args    []string
	// Env is added to the few variables that a server inherits, such as PATH and HOME.
	Env map[string]string
	// Dir is the command's working folder. For a server from a file, the default is that file's folder.
	Dir     string
	URL     string
	Headers map[string]string
	// Tools, unless nil, are the only tools that the user lets qagen call.
	Tools []string

	// secrets are kept out of errors.
	secrets []string
}

var (
	commandFields = []string{"command", "args", "env", "cwd"}
	urlFields     = []string{"url", "headers"}
	serverFields  = slices.Concat(commandFields, urlFields, []string{"type", "tools", "disabled"})
	// foreignFields mean something to other clients that may share the file, and nothing to qagen.
	foreignFields = []string{"description", "timeout", "autoApprove", "alwaysAllow", "trust"}
)

func readServer(entry member, dir string) (Server, error) {
	fields, err := entry.members()
	if err != nil {
		return Server{}, err
	}
	if disabled, ok := find(fields, "disabled"); ok && string(disabled.raw) == "true" {
		return Server{}, fmt.Errorf("%w: %w", ErrNoServer, entry.errorf("is disabled"))
	}
	_, byURL := find(fields, "url")
	s := Server{Name: entry.key}
	for _, field := range fields {
		if byURL && slices.Contains(commandFields, field.key) {
			return Server{}, field.errorf(`does not go with "url"; a server has either a command or a URL`)
		} else if !byURL && slices.Contains(urlFields, field.key) {
			return Server{}, field.errorf(`needs a "url"; a command takes its secrets in "env"`)
		}
		if err := s.read(field, byURL); err != nil {
			return Server{}, err
		}
	}
	if !byURL && strings.TrimSpace(s.Command) == "" {
		return Server{}, entry.errorf(`needs a "command" or a "url"`)
	}
	if !filepath.IsAbs(s.Dir) {
		s.Dir = filepath.Join(dir, s.Dir)
	}
	return s, nil
}

func (s *Server) read(field member, byURL bool) (err error) {
	switch field.key {
	case "command":
		s.Command, err = s.expanded(field)
	case "cwd":
		s.Dir, err = s.expanded(field)
	case "args":
		s.Args, err = s.list(field)
	case "tools":
		if s.Tools, err = s.list(field); slices.Contains(s.Tools, "*") {
			s.Tools = nil
		}
	case "env":
		s.Env, err = s.table(field, func(name, _ string) bool { return name != "" && !strings.ContainsAny(name, "=\x00") })
	case "headers":
		s.Headers, err = s.table(field, func(name, value string) bool {
			return httpguts.ValidHeaderFieldName(name) && httpguts.ValidHeaderFieldValue(value)
		})
	case "url":
		if s.URL, err = s.expanded(field); err == nil && !isWebAddress(s.URL) {
			err = field.errorf("must be an http or https URL")
		}
	case "type":
		err = checkType(field, byURL)
	case "disabled":
		if string(field.raw) != "false" {
			err = field.errorf("must be true or false")
		}
	default:
		if !slices.Contains(foreignFields, field.key) {
			err = field.errorf("is wrong: %w", words.Unknown("field", field.key, serverFields))
		}
	}
	return err
}

func isWebAddress(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Hostname() != ""
}

func checkType(field member, byURL bool) error {
	kind, err := field.text()
	switch {
	case err != nil:
		return err
	case byURL && !slices.Contains([]string{"http", "streamable-http", "streamableHttp"}, kind):
		return field.errorf(`must be "http" for a URL; qagen speaks streamable HTTP, and not the older SSE`)
	case !byURL && kind != "stdio" && kind != "local":
		return field.errorf(`must be "stdio", unless the server has a "url"`)
	}
	return nil
}

func (s *Server) list(field member) ([]string, error) {
	items, err := field.items()
	if err != nil {
		return nil, err
	}
	texts := make([]string, len(items))
	for i, item := range items {
		if texts[i], err = s.expanded(item); err != nil {
			return nil, err
		}
	}
	return texts, nil
}

func (s *Server) table(field member, valid func(name, value string) bool) (map[string]string, error) {
	entries, err := field.members()
	if err != nil {
		return nil, err
	}
	table := map[string]string{}
	for _, entry := range entries {
		value, err := s.expanded(entry)
		if err != nil {
			return nil, err
		}
		if !valid(entry.key, value) {
			return nil, entry.errorf("has a character that is not allowed there, in its name or its value")
		}
		if secretName.MatchString(entry.key) {
			s.secrets = append(s.secrets, value, strings.TrimPrefix(value, "Bearer "))
		}
		table[entry.key] = value
	}
	return table, nil
}

var (
	reference  = lazy.Regexp(`\$\$\{|\$\{(?:env:)?([A-Za-z_]\w*)(:-[^}]*)?\}|\$\{`)
	secretName = lazy.Regexp(`(?i)token|secret|password|key|auth|cookie|credential`)
	// placeName is a variable that holds a folder, which an error should still show.
	placeName = lazy.Regexp(`(?:^|_)(?:HOME|PWD|PATH|DIR|ROOT)$`)
)

// expanded replaces ${NAME} and ${NAME:-default}; $${ stands for ${ itself.
func (s *Server) expanded(field member) (string, error) {
	text, err := field.text()
	text = reference.ReplaceAllStringFunc(text, func(found string) string {
		parts := reference.FindStringSubmatch(found)
		name, fallback := parts[1], parts[2]
		value := os.Getenv(name)
		switch {
		case found == "$${":
			return "${"
		case name == "":
			err = field.errorf("has a reference that is not ${NAME} or ${NAME:-default}; write $${ for the characters themselves")
		case value == "" && fallback != "":
			return strings.TrimPrefix(fallback, ":-")
		case value == "":
			err = field.errorf("needs the variable %s, which is not set", name)
		case !placeName.MatchString(name):
			s.secrets = append(s.secrets, value)
		}
		return value
	})
	return text, err
}

// redact hides the secrets in a server's words. Short values are left, since hiding each "1" would garble them.
func (s *Server) redact(text string) string {
	secrets := slices.SortedFunc(slices.Values(s.secrets), func(a, b string) int { return len(b) - len(a) })
	for _, secret := range secrets {
		if len(secret) >= 6 {
			text = strings.ReplaceAll(text, secret, "[hidden]")
		}
	}
	return text
}
