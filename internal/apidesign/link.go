package apidesign

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apisample"
	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/placeholder"
)

// fieldLinkedTo gives the change that makes a request name the scenario's instance of a resource.
func (o *operation) fieldLinkedTo(r *resource) (jsonvalue.Value, bool) {
	for _, field := range o.fields() {
		if value, link := o.link(field.name, field.flat); link == apisample.Linked && slices.Contains(placeholder.Resources(value), r.name) {
			return changes(field.label, value), true
		}
	}
	return jsonvalue.Value{}, false
}

var (
	foreignWords = apishape.Of("external client request correlation trace tax national vat reference idempotency tracking device vendor legacy custom")
	personWords  = apishape.Of("assignee owner author manager creator reporter reviewer organizer host lead sender recipient")
)

// link tells whether a field names another resource, by the field's name or its description.
func (o *operation) link(name string, f *apischema.Flat) (jsonvalue.Value, apisample.Link) {
	if kind := f.Kind(); kind != "string" && kind != "integer" && kind != "number" || f.Values != nil || name == "" {
		return jsonvalue.Value{}, apisample.Free
	}
	key := apishape.Key(name)
	if t := o.target; t != nil && o.role != uses && t.key != nil && (key == apishape.Key(t.key[0]) || key == apishape.Key(t.noun+t.key[0])) {
		return placeholder.Reference(t.name, t.key...), apisample.Linked
	}
	words := apishape.Words(name)
	if len(words) == 0 {
		return jsonvalue.Value{}, apisample.Free
	}
	if needsAllowedAddress(f) {
		return placeholder.Reference(o.unobtainable("allowed "+nounOf(words)).name, "url"), apisample.Linked
	}
	isID := apishape.IDWords[words[len(words)-1]] || f.Format == "graphql-id"
	b := o.referenced(words, f, isID)
	switch {
	case b.resource != nil && b.resource != o.creates && (b.create == nil && b.list != nil || b.create != nil && b.create.prepare()):
		return placeholder.Reference(b.name, b.field...), apisample.Linked
	case key == "id":
	case !isID || foreignWords.Any(words) || f.Length.Max != nil && f.Length.Min != *f.Length.Max && len(f.Patterns) == 0 && f.Format == "" && b.resource == nil:
		return jsonvalue.Value{}, apisample.Free
	}
	return jsonvalue.Value{}, apisample.Dangling
}

// isSentWhole tells whether an ID stands among the fields of the thing that it identifies, which then need not exist.
func (o *operation) isSentWhole(n node, reference jsonvalue.Value) bool {
	last := len(n.input) - 1
	thing, _ := n.request.Get(n.input[:last]...)
	others := slices.DeleteFunc(slices.Clone(thing.Fields), func(field jsonvalue.Field) bool { return field.Name == n.input[last] })
	return apishape.Key(n.input[last]) == "id" && len(others) > 0 && slices.ContainsFunc(placeholder.Resources(reference), func(name string) bool {
		r := o.byName[name]
		return r != nil && r.read != nil &&
			!slices.ContainsFunc(others, func(field jsonvalue.Field) bool { return o.set.At(r.read.entity, field.Name) == nil })
	})
}

var allowedAddress = lazy.Regexp(`(?i)\b(allow|white)[- ]?list|\b(allowed|registered|trusted) (host|domain|origin|url|uri)`)

// needsAllowedAddress tells whether a server takes only URLs that its operator has listed, so that none can be made up.
func needsAllowedAddress(f *apischema.Flat) bool {
	return (f.Format == "uri" || f.Format == "url") && allowedAddress.MatchString(f.Description)
}

func (o *operation) referenced(words []string, f *apischema.Flat, isID bool) binding {
	last := english.Singular(words[len(words)-1])
	stem := words
	if apishape.IDWords[last] || keyWords[last] && len(words) > 1 {
		stem = words[:len(words)-1]
	}
	var candidates []*resource
	for start := range stem {
		candidates = append(candidates, o.nearest(nounOf(stem[start:])))
	}
	if isID && len(stem) > 0 && !foreignWords.Any(words) {
		candidates = append(candidates, o.mentioned(f.Description))
		if personWords.Any(stem) {
			candidates = append(candidates, o.nearest("user"), o.nearest("member"))
		}
	}
	for _, r := range candidates {
		switch {
		case r == nil || r.key == nil:
		case isID, len(stem) < len(words) && apishape.Key(r.key[0]) == last:
			return binding{r, r.key}
		case len(stem) == len(words) && (f.Format == "uuid" || apishape.IDWords.In(f.Description)):
			return binding{r, r.key}
		}
	}
	// A key with a name of its own, such as "sku", says by itself what it refers to.
	if last = strings.Join(append(slices.Clone(words[:len(words)-1]), last), ""); commonKeys[last] {
		return binding{}
	}
	for _, r := range o.byKey[last] {
		if len(r.key[0]) >= len(last) && r != o.creates {
			return binding{r, r.key}
		}
	}
	return binding{}
}

var commonKeys = apishape.Of("id uuid guid sid uid key name slug code number email token title username path url")

// nearest prefers the resource that the path already names.
func (o *operation) nearest(noun string) *resource {
	for _, name := range apishape.PathParameters(o.Path) {
		if b := o.bound[name]; b.resource != nil && b.noun == noun {
			return b.resource
		}
	}
	return o.resourceCalled(noun)
}

// mentioned finds the resource in a phrase such as "the ID of a user".
func (o *operation) mentioned(text string) *resource {
	words := apishape.Words(text[:min(len(text), 80)])
	for i, word := range words {
		if i > 0 && (word == "id" || word == "identifier") {
			if r := o.resourceCalled(words[i-1]); r != nil {
				return r
			}
		}
		if word == "of" && i > 0 && (words[i-1] == "id" || words[i-1] == "identifier") {
			for _, later := range words[i+1 : min(i+4, len(words))] {
				if r := o.resourceCalled(later); r != nil {
					return r
				}
			}
		}
	}
	return nil
}

func mentions(text, name string) bool {
	wanted, words := apishape.Words(name), apishape.Words(text)
	for i := 0; len(wanted) > 0 && i+len(wanted) <= len(words); i++ {
		if nounOf(words[i:i+len(wanted)]) == nounOf(wanted) {
			return true
		}
	}
	return false
}
