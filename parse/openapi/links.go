package openapi

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/qagen/qagen/parse"
)

// linkTargets give an operation's method and path.
type linkTargets struct {
	byID   map[string]string
	byNode map[*node]string
}

func (t linkTargets) add(route route) {
	if id := route.operation.get("operationId").scalar(); id != "" && t.byID[id] == "" {
		t.byID[id] = route.String()
	}
	if route.operation != nil {
		t.byNode[route.operation] = route.String()
	}
}

func (r *reader) links(response *node) []parse.Link {
	var links []parse.Link
	for _, f := range cmp.Or(r.object(response, "links"), r.object(response, "x-links")).entries() {
		link := r.asObject(f.value, "a link")
		if link == nil {
			continue
		}
		operation := r.linkTargets.byID[link.get("operationId").scalar()]
		if ref := link.get("operationRef"); operation == "" && ref.is(text) && !isRemote(ref.text) {
			target, _ := r.target(ref, 0) // The warning below covers a failure.
			operation = r.linkTargets.byNode[r.follow(target)]
		}
		if operation == "" {
			r.warn(link, "broken-link", fmt.Sprintf("the link %.60q names no operation of this description, and was left out", f.key), "")
			continue
		}
		for _, parameter := range r.object(link, "parameters").entries() {
			name := parameter.key
			if in, rest, qualified := strings.Cut(name, "."); qualified && styles[in] != nil {
				name = rest
			}
			links = append(links, parse.Link{Operation: operation, Parameter: name, Expression: parameter.value.value().String()})
		}
	}
	return links
}
