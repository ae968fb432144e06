package apidesign

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
)

// resource is a kind of thing that operations make, name and remove.
type resource struct {
	// name is unique in the description. Several resources may have the same noun.
	name, noun string
	// nounKey is the noun as [apishape.Key] gives it.
	nounKey                    string
	create, read, list, remove *operation
	// key is the field that identifies one. It is nil for a thing that only its place does.
	key []string
	// attached marks a part of another resource, such as a book's cover.
	attached bool
	// children are those so far whose creation names this one.
	children []*resource
}

// binding says which field of a resource fills a path parameter.
type binding struct {
	*resource
	field []string
}

var (
	createVerbs   = apishape.Of("create add new register post insert upload place submit book make open")
	harmlessVerb  = apishape.Of("search query find lookup filter list check validate verify preview calculate estimate quote count suggest autocomplete read get retrieve expand scroll recommend")
	changingVerbs = apishape.Of("set unset pin unpin replace update modify edit change bulk batch sync import mark move merge assign rename overwrite")
	singletons    = apishape.Of("settings preferences permissions status options credentials details")
	extension     = lazy.Regexp(`\.(json|xml)$`)
	parameterIn   = lazy.Regexp(`\{[^}]*\}`)
	softDeletion  = lazy.Regexp(`(?i)\b(soft|archiv|deactivat|cancel|expir|trash|disabl|marks? )`)
)

// segmentsOf gives a path's segments, with each parameter as "{}".
func segmentsOf(path string) []string {
	return strings.FieldsFunc(extension.ReplaceAllString(parameterIn.ReplaceAllString(path, "{}"), ""), func(r rune) bool { return r == '/' })
}

func nounOf(words []string) string {
	if len(words) == 0 {
		return ""
	}
	last := len(words) - 1
	return strings.Join(append(slices.Clone(words[:last]), english.Singular(words[last])), " ")
}

func (d *designer) newResource(noun, qualifier string) *resource {
	noun = cmp.Or(noun, "item")
	name, qualified := noun, strings.TrimSpace(qualifier+" "+noun)
	for d.byName[name] != nil || aliases[name] {
		d.numbered[qualified]++
		if name = qualified; d.numbered[qualified] > 1 {
			name += " " + strconv.Itoa(d.numbered[qualified])
		}
	}
	r := &resource{name: name, noun: noun, nounKey: apishape.Key(noun)}
	d.resources, d.byName[name], d.byNoun[r.nounKey] = append(d.resources, r), r, append(d.byNoun[r.nounKey], r)
	return r
}

// aliases are the names that scenarios give to further instances.
var aliases = apishape.Of("match other first second third low middle high")

func (d *designer) inferResources() {
	byDepth := slices.SortedStableFunc(slices.Values(d.all), func(a, b *operation) int { return len(a.segments) - len(b.segments) })
	for _, o := range byDepth {
		if noun := o.createdNoun(); noun != "" {
			o.creates = d.newResource(noun, o.parentNoun())
			o.creates.create = o
		}
	}
	byPlace := map[string]binding{}
	for _, o := range byDepth {
		o.bindLinks(byPlace)
	}
	for _, o := range byDepth {
		o.bindPath(byPlace)
	}
	for _, o := range byDepth {
		o.findRole()
	}
	for _, o := range byDepth {
		o.findAttachment()
	}
	for _, r := range d.resources {
		if r.key == nil && r.create != nil && !r.attached {
			r.key = r.create.ownKey(r.noun)
		}
	}
	d.indexTargetsAndKeys()
	for _, o := range byDepth {
		o.findListed()
	}
}

func (o *operation) parentNoun() string {
	for i := len(o.segments) - 2; i >= 0; i-- {
		if !strings.Contains(o.segments[i], "{}") {
			return nounOf(apishape.Words(o.segments[i]))
		}
	}
	return ""
}

// createdNoun names what an operation adds to a collection, if it does.
func (o *operation) createdNoun() string {
	if o.IsGraphQL() {
		if verb, noun := o.verbAndNoun(); o.Method == "mutation" && createVerbs[verb] {
			return noun
		}
		return ""
	}
	if o.Method != "POST" || len(o.segments) == 0 || strings.Contains(o.segments[len(o.segments)-1], "{}") || o.isLogin() {
		return ""
	}
	last := apishape.Words(o.segments[len(o.segments)-1])
	if len(last) == 0 || apishape.HarmfulVerbs.Any(last) || o.takesBatch(last) {
		return ""
	}
	hasItems := o.collections[placeOf(o.segments)]
	tail, verbs := last[len(last)-1], firstWords(o.Summary, o.Name, o.Description)
	switch {
	case len(last) == 1 && (tail == "create" || tail == "add" || tail == "new"):
		return o.parentNoun()
	case o.declares("201"):
	case harmlessVerb.Any(verbs[:2]), apishape.HarmfulVerbs.Any(verbs[:2]), changingVerbs.Any(verbs[:2]) && !createVerbs.Any(verbs[:2]), changingVerbs.Any(last) && !hasItems:
		return ""
	case hasItems, slices.Contains(verbs, "create"), slices.Contains(verbs, "creates"):
	case english.Singular(tail) == tail || singletons[tail] || harmlessVerb[last[0]] ||
		o.fieldNamed(o.entity, "id")+o.fieldNamed(o.entity, apishape.Key(nounOf(last))+"id") == "" && !slices.Contains(verbs, "add"):
		return ""
	}
	// What is given the ID of a user does not make one: it puts one somewhere.
	if noun := nounOf(last); o.parentNoun() != "" && o.fieldNamed(o.sentEntity, apishape.Key(noun)+"id") != "" && len(apishape.PathParameters(o.Path)) > 0 {
		return o.parentNoun() + " " + noun
	}
	return nounOf(last)
}

// takesBatch tells whether the body holds a list of a collection's things, and the answer is not about one of them.
func (o *operation) takesBatch(collection []string) bool {
	body := o.set.Flat(o.bodySchema())
	things := o.set.At(body, o.fieldNamed(body, strings.Join(collection, "")))
	return things != nil && things.Kind() == "array" && o.hasFields(o.set.Flat(things.Items)) &&
		o.entity != nil && o.fieldNamed(o.entity, "id")+o.fieldNamed(o.entity, apishape.Key(nounOf(collection))+"id") == ""
}

func firstWords(texts ...string) []string {
	words := make([]string, len(texts))
	for i, text := range texts {
		words[i] = append(apishape.Words(text[:min(len(text), 40)]), "")[0]
	}
	return words
}

// verbAndNoun reads a GraphQL field such as addOwner or ownerCreate. A query's verb may be empty.
func (o *operation) verbAndNoun() (verb, noun string) {
	words := apishape.Words(o.Path)
	isVerb := func(word string) bool {
		return createVerbs[word] && word != "book" && word != "post" || apishape.HarmfulVerbs[word] || word == "update" || word == "get"
	}
	switch last := len(words) - 1; {
	case last > 0 && isVerb(words[0]):
		return words[0], nounOf(words[1:])
	case last > 0 && isVerb(words[last]):
		return words[last], nounOf(words[:last])
	}
	return "", nounOf(words)
}

// keyField finds the field of what an operation makes or lists that a parameter stands for.
// Unless it must be exact, that may be the ID under another name.
func (o *operation) keyField(parameter, noun string, exact bool) []string {
	key := apishape.Key(parameter)
	wanted := []string{key, strings.TrimPrefix(key, apishape.Key(noun))}
	if !exact {
		wanted = append(wanted, "id", apishape.Key(noun)+"id", "uuid", "sid", "key", "slug")
	}
	for _, name := range wanted {
		for _, entity := range []*apischema.Flat{o.item, o.entity, o.sentEntity} {
			if field := o.fieldNamed(entity, name); field != "" && (entity != o.sentEntity || name != "id") {
				return []string{field}
			}
		}
	}
	if exact || o.IsGraphQL() {
		return nil
	}
	return []string{"id"}
}

// ownKey finds what identifies a thing that no route names. Without a sign of an ID, it has none.
func (o *operation) ownKey(noun string) []string {
	key := o.keyField("id", noun, false)
	if key == nil || o.set.At(o.entity, key...) == nil && o.set.At(o.sentEntity, key...) == nil && !o.declares("201") {
		return nil
	}
	return key
}

// fieldNamed finds a property by its [apishape.Key], also in the options of a choice.
func (d *designer) fieldNamed(f *apischema.Flat, key string) string {
	if f == nil {
		return ""
	}
	for _, form := range append([]*apischema.Flat{f}, d.set.Branches(f)...) {
		for _, property := range form.Properties {
			if apishape.Key(property.Name) == key {
				return property.Name
			}
		}
	}
	return ""
}

// unobtainable gives the resource that only a pinned ID can stand for.
func (d *designer) unobtainable(noun string) *resource {
	if r := d.resourceCalled(noun); r != nil && r.create == nil && r.list == nil {
		return r
	}
	return d.newResource(noun, "known")
}

func (r *resource) keyPath() string { return jsonvalue.JoinPath(r.key) }

// removable tells whether one is really gone after its deletion.
func (r *resource) removable() bool {
	return r.create != nil && r.remove != nil && !r.attached && !softDeletion.MatchString(r.remove.prose()) && !r.remove.isQueued()
}
