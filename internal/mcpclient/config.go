package mcpclient

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/bounded"
	"github.com/qagen/qagen/internal/textenc"
	"github.com/qagen/qagen/internal/words"
)

// DefaultConfigFile is read where no other is named.
const DefaultConfigFile = "mcp.config.json"

// ErrNoServer means that the file has no server of a name, or has it disabled.
var ErrNoServer = errors.New("no such MCP server")

// Config is a file of servers. The zero value has none.
type Config struct {
	// File is empty if no file was read.
	File    string
	servers []member
}

// ReadConfig reads {"mcpServers": {NAME: SERVER}}. With no name it reads [DefaultConfigFile], which need
// not exist. A server's own fields are checked by [Config.Server], so that one server's mistake or
// missing secret does not stop the use of another.
func ReadConfig(file string) (Config, error) {
	name := cmp.Or(file, DefaultConfigFile)
	content, err := bounded.Settings.ReadFile(name)
	switch {
	case errors.Is(err, fs.ErrNotExist) && file == "":
		return Config{}, nil
	case errors.Is(err, fs.ErrNotExist):
		return Config{}, fmt.Errorf("%s: there is no such file of MCP servers", name)
	case err != nil:
		return Config{}, fmt.Errorf("read the MCP servers: %w", err)
	}
	decoded, isText := textenc.Decode(content)
	if !isText {
		return Config{}, fmt.Errorf("%s: this is not text; write it as JSON", name)
	}
	root, err := parseJSON(name, decoded.Text)
	if err != nil {
		return Config{}, err
	}
	servers, err := serversOf(root)
	return Config{File: name, servers: servers}, err
}

// serversOf passes over other keys, since other programs keep their settings in the same file.
func serversOf(root member) ([]member, error) {
	keys, err := root.members()
	if err != nil {
		return nil, err
	}
	if version, ok := find(keys, "version"); ok && !slices.Contains([]string{"1", "1.0"}, strings.Trim(string(version.raw), `"`)) {
		return nil, version.errorf("is not supported; write \"version\": 1, or upgrade qagen")
	}
	servers, ok := find(keys, "mcpServers")
	if ok {
		return servers.members()
	}
	for _, key := range keys {
		if key.key == "servers" || words.Nearest(key.key, []string{"mcpServers"}) != "" {
			return nil, key.errorf("is not known; did you mean \"mcpServers\"?")
		}
	}
	return nil, root.errorf(`has no "mcpServers"; write {"mcpServers": {"NAME": {"command": "..."}}}`)
}

// Names gives the names of the servers, in the file's order.
func (c Config) Names() []string {
	var names []string
	for _, server := range c.servers {
		names = append(names, server.key)
	}
	return names
}

// Server gives one server, with its variables replaced, or an error that wraps [ErrNoServer].
func (c Config) Server(name string) (Server, error) {
	entry, ok := find(c.servers, name)
	if !ok && len(c.servers) == 0 {
		return Server{}, fmt.Errorf("%w: add %q to %s", ErrNoServer, name, cmp.Or(c.File, DefaultConfigFile))
	} else if !ok {
		return Server{}, fmt.Errorf("%w: %s: %w", ErrNoServer, c.File, words.Unknown("server", name, c.Names()))
	}
	dir, err := filepath.Abs(filepath.Dir(c.File))
	if err != nil {
		return Server{}, err
	}
	return readServer(entry, dir)
}

func find(members []member, key string) (member, bool) {
	if at := slices.IndexFunc(members, func(m member) bool { return m.key == key }); at >= 0 {
		return members[at], true
	}
	return member{}, false
}
