package openapi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// route is an operation that is yet to be read.
type route struct {
	method, path    string
	item, operation *node
	at              parse.Position
}

func (r route) String() string { return r.method + " " + r.path }

var (
	methods      = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace", "query"}
	pathItemKeys = []string{"$ref", "summary", "description", "servers", "parameters"}
)

// routes lists the operations in source order.
func (r *reader) routes() []route {
	var routes []route
	r.linkTargets = linkTargets{map[string]string{}, map[*node]string{}}
	seen := map[string]bool{}
	paths := r.object(r.root, "paths")
	for _, entry := range paths.entries() {
		if isExtension(entry.key) {
			continue
		}
		item := r.pathItem(entry)
		template := r.template(entry.key, paths.positionOf(entry), item)
		for _, f := range item.entries() {
			switch {
			case slices.Contains(methods, strings.ToLower(f.key)):
			case !isExtension(f.key) && !slices.Contains(pathItemKeys, f.key):
				r.findings.Warn(item.positionOf(f), "invalid-operation", fmt.Sprintf("%.60q under a path is no method, and was left out", f.key), "")
				continue
			default:
				continue
			}
			found := route{strings.ToUpper(f.key), template, item, r.asObject(f.value, "an operation"), parse.Position{File: f.value.file.shown, Line: f.line}}
			if seen[found.String()] {
				r.findings.Warn(found.at, "invalid-operation", fmt.Sprintf("%.200s is described twice; the first one counts", found), "")
				continue
			}
			seen[found.String()] = true
			r.linkTargets.add(found)
			routes = append(routes, found)
		}
	}
	return routes
}

// pathItem joins what a path item refers to with what stands beside the reference.
func (r *reader) pathItem(entry field) *node {
	item := r.asObject(entry.value, "a path")
	if entry.value.get("$ref") == nil || len(entry.value.fields) == 1 {
		return item
	}
	joined := &node{kind: object, line: entry.line, file: entry.value.file}
	for _, f := range slices.Concat(item.entries(), entry.value.fields) {
		joined.set(f)
	}
	return joined
}

var (
	placeholder = lazy.Regexp(`\{([^{}]+)\}`)
	// decorated is a router's own spelling: {id:[0-9]{4}}, {name=books/*}, {+path}, {path*}, {id?}.
	decorated     = lazy.Regexp(`\{[+*]*([\w.-]+)(?:[*?]|[:=](?:[^{}]|\{[^{}]*\})*)?\}`)
	queryTemplate = lazy.Regexp(`\{[?&][^{}]*\}`)
	colonSegment  = lazy.Regexp(`/:(\w+)`)
)

// template gives a path with a leading slash, and with each parameter as {name}.
func (r *reader) template(written string, at parse.Position, item *node) string {
	template := strings.TrimSpace(written)
	if !strings.HasPrefix(template, "/") {
		template = "/" + template
	}
	if strings.ContainsAny(template, ":=+*?&") {
		template = decorated.ReplaceAllStringFunc(queryTemplate.ReplaceAllString(template, ""), func(found string) string {
			if r.declares(item, found[1:len(found)-1]) {
				return found
			}
			return decorated.ReplaceAllString(found, "{$1}")
		})
		template = colonSegment.ReplaceAllStringFunc(template, func(found string) string {
			if r.declares(item, found[2:]) {
				return "/{" + found[2:] + "}"
			}
			return found
		})
	}
	if template != written {
		r.findings.Warn(at, "invalid-path", fmt.Sprintf("the path %.200q was read as %.200q", written, template), "")
	}
	return template
}

// declares tells whether a path item, or one of its operations, has a path parameter.
func (r *reader) declares(item *node, name string) bool {
	holders := []*node{item}
	for _, method := range methods {
		holders = append(holders, r.follow(item.get(method)))
	}
	return slices.ContainsFunc(holders, func(holder *node) bool {
		return slices.ContainsFunc(r.list(holder, "parameters"), func(n *node) bool {
			n = r.follow(n)
			return n.get("name").scalar() == name && n.get("in").scalar() == "path"
		})
	})
}

// noteEvents names the calls that the API makes, which no test can make for it.
func (r *reader) noteEvents(routes []route) {
	note := func(noun string, names []string, first *node) {
		if len(names) > 0 {
			r.findings.Note(first.position(), "skipped", fmt.Sprintf("skipped %s, which the API sends and does not serve: %s",
				words.Count(len(names), noun), words.Some(names, 5)), "")
		}
	}
	var names []string
	webhooks := cmp.Or(r.object(r.root, "webhooks"), r.follow(r.root.get("x-webhooks")))
	for _, f := range webhooks.entries() {
		names = append(names, f.key)
	}
	note("webhook", names, webhooks)

	names = nil
	var first *node
	for _, route := range routes {
		callbacks := r.object(route.operation, "callbacks")
		for _, f := range callbacks.entries() {
			names, first = append(names, f.key+" of "+route.String()), cmp.Or(first, callbacks)
		}
	}
	note("callback", names, first)
}
