package parse

import (
	"path"
	"slices"
	"strings"
)

// OperationFilter chooses operations of an API description. An operation must
// match one value of each list that has any. The zero value chooses all.
type OperationFilter struct {
	// Paths are prefixes of whole segments, so "/books" takes "/books/{id}" and not
	// "/bookshops", or patterns of [path.Match] for the whole path. The path of a
	// GraphQL operation is its field.
	Paths []string
	// Tags are compared without regard to case. A GraphQL operation has one:
	// query, mutation or subscription.
	Tags []string
	// Operations are operationIds, or methods with their paths: "POST /books".
	Operations []string
}

// Matches tells whether the filter chooses an operation.
func (f OperationFilter) Matches(operation *Operation) bool {
	return anyValue(f.Paths, operation.isUnder) && anyValue(f.Tags, operation.hasTag) && anyValue(f.Operations, operation.isCalled)
}

func anyValue(values []string, matches func(string) bool) bool {
	return len(values) == 0 || slices.ContainsFunc(values, matches)
}

func (o *Operation) isUnder(pattern string) bool {
	own, pattern := strings.Trim(o.Path, "/"), strings.Trim(pattern, "/")
	matched, _ := path.Match(pattern, own) // A malformed pattern may still be a prefix.
	return matched || pattern == "" || strings.HasPrefix(own+"/", pattern+"/")
}

func (o *Operation) hasTag(tag string) bool {
	return o.IsGraphQL() && strings.EqualFold(o.Method, tag) ||
		slices.ContainsFunc(o.Tags, func(own string) bool { return strings.EqualFold(own, tag) })
}

func (o *Operation) isCalled(name string) bool {
	method, route, _ := strings.Cut(strings.TrimSpace(name), " ")
	return name != "" && name == o.Name || strings.EqualFold(method, o.Method) && strings.TrimSpace(route) == o.Path
}
