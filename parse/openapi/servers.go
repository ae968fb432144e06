package openapi

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// basePath gives the path of the first server, and names the operations that have another.
func (r *reader) basePath(routes []route) string {
	base, stated := r.serverPath(r.root)
	if written := r.root.get("basePath"); !stated && written.isScalar() {
		base, stated = cleanBase(written.text), true
	}
	var elsewhere []string
	var first parse.Position
	for i, route := range routes {
		own, overrides := r.serverPath(route.operation)
		if !overrides {
			own, overrides = r.serverPath(route.item)
		}
		switch {
		case overrides && !stated && i == 0:
			base = own
		case overrides && own != base:
			elsewhere, first = append(elsewhere, route.String()), cmp.Or(first, route.at)
		}
	}
	if len(elsewhere) > 0 {
		r.findings.Warn(first, "other-server", fmt.Sprintf("these have a server with another path than %q, which is not used: %s",
			cmp.Or(base, "/"), words.Some(elsewhere, 3)), "test them on their own, with that server as the base URL")
	}
	return base
}

var (
	variableShape = shape{"default": aText}
	origin        = lazy.Regexp(`^(?:[^/]*//[^/]*|[^/]*[.:{][^/]*|localhost)`)
)

func (r *reader) serverPath(holder *node) (string, bool) {
	servers := r.list(holder, "servers")
	if len(servers) == 0 {
		return "", false
	}
	server := r.follow(servers[0])
	address := cmp.Or(server.get("url").scalar(), server.scalar())
	for _, f := range r.object(server, "variables").entries() {
		var variable openapi3.ServerVariable
		r.decode(f.value, variableShape, &variable)
		address = strings.ReplaceAll(address, "{"+f.key+"}", variable.Default)
		address = address[:min(len(address), 2048)]
	}
	address, _, _ = strings.Cut(strings.TrimSpace(address), "?")
	return cleanBase(origin.ReplaceAllString(address, "")), true
}

func cleanBase(base string) string {
	return strings.TrimSuffix("/"+strings.Trim(base, "/ "), "/")
}
