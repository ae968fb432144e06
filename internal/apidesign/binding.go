package apidesign

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
)

// eachPathParameter gives each parameter's name and the place before it.
func (o *operation) eachPathParameter(visit func(name string, before []string, place string)) {
	names := apishape.PathParameters(o.Path)
	for i, segment := range o.segments {
		for n := range min(strings.Count(segment, "{}"), len(names)) {
			visit(names[0], o.segments[:i], placeOf(o.segments[:i])+"#"+strconv.Itoa(n))
			names = names[1:]
		}
	}
}

// bindLinks follows what the description says outright.
func (o *operation) bindLinks(byPlace map[string]binding) {
	for _, response := range o.Responses {
		for _, link := range response.Links {
			pointer, found := strings.CutPrefix(link.Expression, "$response.body#/")
			linked := o.byTitle[link.Operation]
			if !found || linked == nil || o.creates == nil {
				continue
			}
			field := strings.Split(pointer, "/")
			if len(o.entityAt) == 1 && len(field) > 1 && field[0] == o.entityAt[0] {
				field = field[1:]
			}
			linked.eachPathParameter(func(name string, before []string, place string) {
				// A link may also lead from a child to its parent, which has a creator of its own.
				if own := o.find("POST", before); name == link.Parameter && byPlace[place].resource == nil && (own == o || own == nil && !o.isReference(field[0])) {
					byPlace[place] = binding{o.creates, field}
				}
			})
		}
	}
}

func (o *operation) isReference(field string) bool {
	words := apishape.Words(field)
	return len(words) > 1 && o.creates != nil && nounOf(words[:len(words)-1]) != o.creates.noun
}

func (o *operation) bindPath(byPlace map[string]binding) {
	o.eachPathParameter(func(name string, before []string, place string) {
		b, known := byPlace[place]
		if !known {
			b = o.bind(name, before)
			byPlace[place] = b
		}
		if b.resource == nil {
			return
		}
		// Two routes may differ only in what their parameter holds.
		if maker := cmp.Or(b.create, b.list); known && maker != nil && !apishape.IDWords.Ends(name) {
			if field := maker.keyField(name, b.noun, true); field != nil {
				b.field = field
			}
		}
		o.bound[name] = b
		o.target = b.resource
	})
}

var keyWords = apishape.Of("id uuid guid sid uid key slug sku name username login number token hash ref code")

// bind finds the resource that a path parameter names. The zero binding is a plain value.
func (o *operation) bind(name string, before []string) binding {
	words := apishape.Words(name)
	noun := nounOf(words)
	if len(words) > 1 && keyWords[words[len(words)-1]] {
		noun = nounOf(words[:len(words)-1])
	}
	placeNoun := noun
	if last := len(before) - 1; last >= 0 && !strings.Contains(before[last], "{}") {
		placeNoun = nounOf(apishape.Words(before[last]))
	}
	parameter := apishape.ParameterOf(o.Operation, apishape.Input{"path", name})
	if parameter == nil {
		return binding{}
	}
	f := o.set.Flat(parameter.Schema)
	plain := f.Values != nil || f.Kind() == "boolean" || f.Format == "date" || f.Format == "date-time"
	if maker := o.find("POST", before); maker != nil && maker.creates != nil {
		if field := maker.keyField(name, maker.creates.noun, plain); field != nil {
			return binding{maker.creates, field}
		}
	}
	if plain {
		return binding{}
	}
	for _, candidate := range []string{placeNoun, noun, o.firstNoun()} {
		byField := candidate != placeNoun && candidate != noun
		if r := o.resourceCalled(candidate); r != nil && r.create != nil && (!byField || !apishape.IDWords.Ends(name)) && (candidate == noun || byField || o.leadsTo(r, before)) {
			if field := r.create.keyField(name, r.noun, byField); field != nil {
				return binding{r, field}
			}
		}
	}
	return o.bindUncreated(name, before, placeNoun, len(parameter.Examples)+len(f.Examples) > 0 || f.Default != nil || f.IsNumeric())
}

// leadsTo tells whether the segments before a noun are the creator's, or name other
// resources. "/config/indexer/{id}" holds a configuration, and no indexer.
func (o *operation) leadsTo(r *resource, before []string) bool {
	for i := 0; i < len(before)-1; i++ {
		if segment := before[i]; segment != "{}" && before[i+1] != "{}" && !slices.Contains(r.create.segments, segment) {
			return false
		}
	}
	return true
}

func (o *operation) firstNoun() string {
	for _, segment := range o.segments {
		if words := apishape.Words(segment); len(words) > 0 && o.resourceCalled(nounOf(words)) != nil {
			return nounOf(words)
		}
	}
	return ""
}

var upsertWords = apishape.Of("create creates upsert")

// canChooseKey tells whether the last path parameter has so many values that a random one is nobody's.
func (o *operation) canChooseKey() bool {
	const randomCharacters = 8
	names := apishape.PathParameters(o.Path)
	at := slices.IndexFunc(o.roots(), func(n node) bool { return n.input[0] == "path" && n.name == names[len(names)-1] })
	if at < 0 {
		return false
	}
	key, found := o.chosen(o.roots()[at])
	lowest, highest := placeholder.Rehearse(key, placeholder.Lowest).Text, placeholder.Rehearse(key, placeholder.Highest).Text
	random := 0
	for i := range min(len(lowest), len(highest)) {
		if lowest[i] != highest[i] {
			random++
		}
	}
	return found && random >= randomCharacters
}

// chosen gives a key under which to create something.
func (o *operation) chosen(n node) (jsonvalue.Value, bool) {
	if large := jsonvalue.Text("${number(100000000,999999999)}"); n.flat.IsNumeric() {
		return large, o.sampler.Fits(n.flat, jsonvalue.Int(100_000_000)) && o.sampler.Fits(n.flat, jsonvalue.Int(999_999_999))
	}
	return o.madeUp(n)
}

// bindUncreated is for what no POST makes: a PUT may, under a name of our choice, or a list may show one.
func (o *operation) bindUncreated(name string, before []string, noun string, guessable bool) binding {
	put, list := o.find("PUT", append(slices.Clone(before), "{}")), o.find("GET", before)
	switch {
	case put != nil && (put.declares("201") || upsertWords.In(put.Name+" "+put.Summary)) && put.canChooseKey():
		put.creates = o.newResource(noun, o.parentNoun())
		put.creates.create, put.chosenKey = put, apishape.PathParameters(put.Path)[len(apishape.PathParameters(put.Path))-1]
		return binding{put.creates, []string{put.chosenKey}}
	case list != nil && list.item != nil && len(list.item.Properties) > 0:
		r := o.newResource(noun, list.parentNoun())
		r.list = list
		return binding{r, list.keyField(name, noun, false)}
	case guessable && !apishape.IDWords.Ends(name) && apishape.IsSafe(o.Operation):
		return binding{}
	}
	return binding{o.unobtainable(noun), []string{name}}
}
