package openapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/qagen/qagen/parse"
)

var schemeShape = shape{"type": aText, "scheme": aText, "in": aText, "name": aText}

func (r *reader) schemes(all *node) []parse.SecurityScheme {
	var schemes []parse.SecurityScheme
	for _, f := range all.entries() {
		n := r.asObject(f.value, "a security scheme")
		if n == nil || isExtension(f.key) && n.get("type") == nil {
			continue
		}
		var plain openapi3.SecurityScheme
		r.decode(n, schemeShape, &plain)
		scheme := parse.SecurityScheme{Name: f.key, Kind: plain.Type}
		switch kind := strings.ToLower(plain.Type); {
		case kind == "http" && plain.Scheme != "":
			scheme.Kind = strings.ToLower(plain.Scheme)
		case kind == "basic":
			scheme.Kind = kind
		case kind == "oauth2", kind == "openidconnect", kind == "bearer":
			scheme.Kind = "bearer"
		case kind == "apikey" && plain.Name != "":
			scheme.Kind, scheme.In, scheme.Parameter = "apiKey", cmp.Or(strings.ToLower(plain.In), "header"), plain.Name
		case kind == "", kind == "http", kind == "apikey":
			scheme.Kind = "bearer"
			r.warnScheme(n, f.key, "does not say how credentials are sent")
		}
		schemes = append(schemes, scheme)
	}
	return schemes
}

func (r *reader) warnScheme(at *node, name, flaw string) {
	r.warn(at, "invalid-security", fmt.Sprintf("the security scheme %.60q %s, and was taken for a bearer token", name, flaw), "")
}

func (r *reader) security(holder *node) [][]string {
	var ways [][]string
	for _, way := range r.list(holder, "security") {
		names := []string{}
		if way.is(text) {
			names = append(names, way.text)
		}
		for _, f := range way.fields {
			names = append(names, f.key)
		}
		for _, name := range names {
			if !slices.ContainsFunc(r.api.Schemes, func(s parse.SecurityScheme) bool { return s.Name == name }) {
				r.warnScheme(way, name, "is not defined")
				r.api.Schemes = append(r.api.Schemes, parse.SecurityScheme{Name: name, Kind: "bearer"})
			}
		}
		// Ways that differ only in their scopes are sent alike.
		if !slices.ContainsFunc(ways, func(other []string) bool { return slices.Equal(other, names) }) {
			ways = append(ways, names)
		}
	}
	return ways
}
