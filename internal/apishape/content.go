package apishape

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/parse"
)

// Encoding is the way in which a body is written, the most telling first.
type Encoding int

// The encodings.
const (
	JSON Encoding = iota
	Form
	Multipart
	// Raw is a text or a file, sent as it stands.
	Raw
	// Unsupported is a structure that qagen cannot write, such as XML.
	Unsupported
)

// Essence gives a media type in lower case, without its parameters.
func Essence(mediaType string) string {
	essence, _, _ := strings.Cut(mediaType, ";")
	return strings.ToLower(strings.TrimSpace(essence))
}

// IsJSON tells whether a media type is JSON or a kind of it.
func IsJSON(mediaType string) bool {
	essence := Essence(mediaType)
	return strings.HasSuffix(essence, "/json") || strings.HasSuffix(essence, "+json")
}

// EncodingOf tells how a body is written.
func EncodingOf(set *apischema.Set, body parse.Body) Encoding {
	kind := set.Flat(body.Schema).Kind()
	switch essence := Essence(body.MediaType); {
	case IsJSON(essence), essence == "*/*" && kind != "string":
		return JSON
	case essence == "application/x-www-form-urlencoded":
		return Form
	case essence == "multipart/form-data":
		return Multipart
	case kind == "string" || kind == "":
		return Raw
	}
	return Unsupported
}

// MainBody chooses the media type that an operation is tested with. It is nil
// where the operation takes no body.
func MainBody(set *apischema.Set, operation *parse.Operation) *parse.Body {
	if len(operation.Bodies) == 0 {
		return nil
	}
	rank := func(body parse.Body) int {
		rank := 2 * int(EncodingOf(set, body))
		if essence := Essence(body.MediaType); strings.Contains(essence, "*") || strings.Contains(essence, "json-patch") {
			rank++
		}
		return rank
	}
	best := slices.MinFunc(operation.Bodies, func(a, b parse.Body) int { return cmp.Compare(rank(a), rank(b)) })
	return &best
}

// Answer gives the schema of an operation's first successful response in JSON, or nil.
func Answer(set *apischema.Set, operation *parse.Operation) *apischema.Flat {
	for _, response := range operation.Responses {
		for _, body := range response.Bodies {
			if strings.HasPrefix(response.Status, "2") && body.Schema != nil && EncodingOf(set, body) == JSON {
				return set.Flat(body.Schema)
			}
		}
	}
	return nil
}

// HarmfulVerbs name what takes something away.
var HarmfulVerbs = Of("delete remove reset purge clear flush revoke destroy wipe truncate drop restart shutdown logout signout recover restore uninstall unsubscribe")

// IsSafe tells whether an operation only reads: by the rules of HTTP or GraphQL,
// and unless its path says otherwise, as "GET /auth.revoke" does.
func IsSafe(operation *parse.Operation) bool {
	if !slices.Contains([]string{"GET", "HEAD", "OPTIONS", "TRACE"}, operation.Method) {
		return operation.Method == "query" || operation.Method == "subscription"
	}
	route := operation.Path
	for strings.HasSuffix(route, "}") || strings.HasSuffix(route, "/") {
		route = route[:max(strings.LastIndexByte(route, '/'), 0)]
	}
	words := Words(route[strings.LastIndexByte(route, '/')+1:])
	last := len(words) - 1
	// A plural makes the verb a noun's attribute: "restore-points".
	return last < 0 || !HarmfulVerbs[words[last]] && (!HarmfulVerbs[words[0]] || strings.HasSuffix(words[last], "s"))
}

var (
	wrappers   = Of("data result item payload resource record entity")
	wrapping   = Of("meta links included status ok success message code errors error usererrors time usage clientmutationid requestid warnings typename")
	listFields = Of("data items results result content records rows list entries values value elements nodes")
)

// Entity finds the thing that a body is about, inside any envelope such as {"data": ...}.
func Entity(set *apischema.Set, f *apischema.Flat) (path []string, entity *apischema.Flat) {
	if f == nil {
		return nil, nil
	}
	var others []parse.Property
	for _, property := range f.Properties {
		if inner := set.Flat(property.Schema); property.Name == "input" && len(inner.Properties) > 0 { // GraphQL's custom.
			return []string{property.Name}, inner
		}
		if !wrapping[Key(property.Name)] {
			others = append(others, property)
		}
	}
	if len(others) != 1 {
		return nil, f
	}
	inner := set.Flat(others[0].Schema)
	if isObject := inner.Kind() == "object" || inner.Kind() == "" && len(set.Branches(inner)) > 0; isObject && (wrappers[Key(others[0].Name)] || len(inner.Properties) > 0) {
		return []string{others[0].Name}, inner
	}
	return nil, f
}

// List finds the list of objects in a response. Its item is nil where there is none.
func List(set *apischema.Set, f *apischema.Flat) (path []string, item *apischema.Flat) {
	return listWithin(set, f, 2)
}

func listWithin(set *apischema.Set, f *apischema.Flat, depth int) (path []string, item *apischema.Flat) {
	if f == nil {
		return nil, nil
	}
	if f.Kind() == "array" {
		if item = set.Flat(f.Items); item.Kind() == "object" || item.Kind() == "" {
			return nil, item
		}
		return nil, nil
	}
	// An object with an ID of its own is one thing that happens to hold a list.
	if depth == 0 || set.At(f, "id") != nil {
		return nil, nil
	}
	for _, property := range f.Properties {
		key := Key(property.Name)
		if inner, found := listWithin(set, set.Flat(property.Schema), depth-1); found != nil && !wrapping[key] && (item == nil || listFields[key]) {
			path, item = append([]string{property.Name}, inner...), found
		}
	}
	return path, item
}
