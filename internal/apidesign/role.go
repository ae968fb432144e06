package apidesign

import (
	"cmp"
	"strings"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
)

// role is what an operation does to its target.
type role int

const (
	// uses is any other role: an action on the target, or a list within it.
	uses role = iota
	reads
	// patches changes the fields that are sent, and replaces all of them.
	patches
	replaces
	removes
)

var partialWords = lazy.Regexp(`(?i)partial|only the (fields|properties)|(left|remain|stay)s? (as|unchanged)|are kept|merge`)

var replaceWords = apishape.Of("replace replaces replaced replacement")

func (o *operation) findRole() {
	if o.IsGraphQL() {
		o.findGraphQLRole()
		return
	}
	names := apishape.PathParameters(o.Path)
	if o.target == nil || len(o.segments) == 0 || o.segments[len(o.segments)-1] != "{}" {
		return
	}
	b := o.bound[names[len(names)-1]]
	if b.resource != o.target || !o.isAtHomeOf(o.target) {
		return
	}
	if b.key == nil {
		b.key = b.field
	}
	o.takeRole()
}

// isAtHomeOf tells whether a path names no more than a resource and its own parents.
// "/books/{id}/tags/{tag}" is not the home of a tag that is made under "/tags".
func (o *operation) isAtHomeOf(r *resource) bool {
	maker := cmp.Or(r.create, r.list)
	for _, b := range o.bound {
		if b.resource != r && maker != nil && !maker.names(b.resource) {
			return false
		}
	}
	return true
}

func (o *operation) names(r *resource) bool {
	for _, b := range o.bound {
		if b.resource == r {
			return true
		}
	}
	return false
}

func (o *operation) takeRole() {
	r := o.target
	switch verb, _ := o.verbAndNoun(); {
	case o.creates != nil:
	case o.Method == "GET" && o.item == nil && apishape.IsSafe(o.Operation), o.Method == "query":
		o.role, r.read = reads, cmp.Or(r.read, o)
	case o.Method == "DELETE", o.Method == "mutation" && (verb == "delete" || verb == "remove"):
		o.role, r.remove = removes, cmp.Or(r.remove, o)
	case o.sentEntity == nil || len(o.sentEntity.Properties) == 0:
	case o.Method == "PUT" && (len(o.sentEntity.Required) > 0 || replaceWords.In(o.prose())) && !partialWords.MatchString(o.prose()):
		o.role = replaces
	case o.Method == "PUT", o.Method == "PATCH", o.Method == "POST", o.Method == "mutation" && verb == "update":
		o.role = patches
	}
}

func (o *operation) findGraphQLRole() {
	_, noun := o.verbAndNoun()
	r := o.resourceCalled(strings.TrimSuffix(noun, " by id"))
	if r == nil || r == o.creates || r.create == nil || r.create.keyField("id", noun, false) == nil {
		return
	}
	for _, arguments := range []*apischema.Flat{o.set.Flat(o.bodySchema()), o.sentEntity} {
		if o.fieldNamed(arguments, "id") != "" || o.fieldNamed(arguments, apishape.Key(r.noun)+"id") != "" {
			o.target = r
			o.takeRole()
			return
		}
	}
}

// findAttachment makes a resource of what a PUT or a POST leaves at a path where
// it is then read or deleted, so that those calls find something there.
func (o *operation) findAttachment() {
	if o.Method != "GET" && o.Method != "DELETE" || o.role != uses || o.target == nil || o.item != nil {
		return
	}
	maker := cmp.Or(o.find("PUT", o.segments), o.find("POST", o.segments))
	last := apishape.Words(o.segments[len(o.segments)-1])
	if maker == nil || maker.role != uses || maker.Method == "POST" && len(last) > 0 && nounOf(last) != strings.Join(last, " ") {
		return
	}
	if maker.creates == nil {
		maker.creates = o.newResource(cmp.Or(nounOf(last), o.target.noun+" link"), o.target.noun)
		maker.creates.create = maker
	}
	if o.attachment = maker.creates; o.attachment.key == nil {
		o.attachment.attached = true
	}
	if o.Method == "GET" && o.attachment.attached {
		o.attachment.read = o
	}
}

// findListed finds the resource whose instances an operation lists.
func (o *operation) findListed() {
	if !apishape.IsSafe(o.Operation) || o.role != uses || len(o.segments) == 0 || o.Method != "GET" && o.Method != "query" {
		return
	}
	r := o.resourceCalled(nounOf(apishape.Words(o.segments[len(o.segments)-1])))
	if maker := o.find("POST", o.segments); maker != nil && maker.creates != nil {
		r = maker.creates
	}
	if r == nil || r.create == nil || r.key == nil || o.item == nil && o.entity != nil || o.IsGraphQL() && o.sentEntity != nil && len(o.sentEntity.Properties) > 0 {
		return
	}
	if o.item != nil && len(o.item.Properties) > 0 && o.set.At(o.item, r.key...) == nil && (o.set.At(o.item, "id") == nil || !apishape.IDWords.Ends(r.keyPath())) {
		return
	}
	for _, p := range o.Parameters {
		if _, bound := o.bound[p.Name]; p.Required && p.In != "header" && !bound && !o.paging.Has(apishape.ParameterOf(o.Operation, apishape.Input{p.In, p.Name})) {
			return
		}
	}
	o.scope = jsonvalue.ObjectOf()
	for _, name := range apishape.PathParameters(o.Path) {
		b, bound := o.bound[name]
		if !bound {
			return
		}
		if !r.create.names(b.resource) {
			field, found := r.create.fieldLinkedTo(b.resource)
			if !found {
				return
			}
			o.scope = merged(o.scope, field)
		}
	}
	if o.lists = r; r.list == nil && len(o.scope.Fields) == 0 {
		r.list = o
	}
}

// isDestructive tells whether a call may change something that the run did not create.
func (o *operation) isDestructive() bool {
	names := apishape.PathParameters(o.Path)
	switch {
	case apishape.IsSafe(o.Operation), o.isLogin():
		return false
	case o.creates != nil && len(names) == 0 && len(o.segments) > 1 && ownAccount.Any(o.segments[:len(o.segments)-1]):
		return o.creates.remove == nil
	case o.creates != nil && !o.creates.attached && (o.creates.key != nil || len(names) == 0):
		return false
	case o.target != nil && o.target.create != nil && (o.IsGraphQL() || len(names) > 0):
		return false
	}
	return !o.onlyAsks()
}

// onlyAsks tells whether a POST is a question, such as a search.
func (o *operation) onlyAsks() bool {
	if o.Method != "POST" || len(o.segments) == 0 {
		return false
	}
	last := apishape.Words(o.segments[len(o.segments)-1])
	return len(last) > 0 && (harmlessVerb[last[0]] || harmlessVerb[last[len(last)-1]]) && !apishape.HarmfulVerbs.In(o.Path+" "+o.Name) && !changingWords.In(o.Path+" "+o.Summary)
}

var (
	changingWords = apishape.Of("in out mark marks set update send create write verify")
	ownAccount    = apishape.Of("me my self user account profile current")
	loginWords    = apishape.Of("login signin authenticate oauth oauth2")
)

func (o *operation) isLogin() bool {
	if o.Method != "POST" && o.Method != "GET" && o.Method != "mutation" || len(o.segments) == 0 {
		return false
	}
	last := o.segments[len(o.segments)-1]
	return loginWords[apishape.Key(last)] || apishape.Key(last) == "token" && len(o.Security) == 0 && len(o.bound) == 0
}
