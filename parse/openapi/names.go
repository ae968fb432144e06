package openapi

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/parse"
)

// names gives each schema that a reference reaches its key in API.Schemas.
type names struct {
	keys  map[*node]string
	taken map[string]int
	// reached holds the node of each key in use, and pending those not yet read.
	reached map[string]*node
	pending []string
}

// reserveNames keeps the description's own names from those of other files. A name
// that only stands for another file becomes that file's key.
func (r *reader) reserveNames() {
	for _, f := range r.named.entries() {
		r.names.taken[f.key] = 1
		n := f.value
		if ref := n.get("$ref"); ref.is(text) && len(n.fields) == 1 && !strings.HasPrefix(ref.text, "#") && !isRemote(ref.text) {
			if target, err := r.target(ref, 0); err == nil && r.names.keys[target] == "" && target.file != r.root.file {
				r.names.keys[target], r.standIns[n] = f.key, target
				continue
			}
		}
		if r.names.keys[n] == "" {
			r.names.keys[n] = f.key
		}
	}
}

// keyOf gives the key of the schema that a reference leads to, and has it read.
func (r *reader) keyOf(target *node, ref string) string {
	target = cmp.Or(r.standIns[target], target)
	key := r.names.keys[target]
	if key == "" {
		key = r.names.claim(nameFor(ref, target.file))
		r.names.keys[target] = key
	}
	if r.names.reached[key] == nil {
		r.names.reached[key] = target
		r.names.pending = append(r.names.pending, key)
	}
	return key
}

// structural steps of a pointer say nothing about what it leads to.
var structural = []string{"", "components", "schemas", "definitions", "$defs", "properties", "paths", "content", "schema"}

// nameFor gives "Pet.tags" for "#/components/schemas/Pet/properties/tags", and
// "pet" for "./pet.yaml". The second name tells it from one in another file.
func nameFor(ref string, in *file) (name, longer string) {
	_, pointer, _ := strings.Cut(ref, "#")
	var steps []string
	for step := range strings.SplitSeq(pointer, "/") {
		if !slices.Contains(structural, step) {
			steps = append(steps, strings.Trim(pointerEscapes.Replace(unescape(step)), "/"))
		}
	}
	base := path.Base(in.shown)
	stem := cmp.Or(strings.TrimSuffix(base, path.Ext(base)), "schema")
	if len(steps) == 0 {
		return stem, strings.TrimLeft(path.Base(path.Dir(withoutSecrets(in.location)))+"."+stem, ".")
	}
	name = cmp.Or(strings.Join(steps, "."), stem)
	return name, stem + "." + name
}

func (n *names) claim(name, longer string) string {
	if n.taken[name] > 0 {
		name = longer
	}
	free := name
	for n.taken[free] > 0 {
		n.taken[name]++
		free = name + "-" + strconv.Itoa(n.taken[name])
	}
	n.taken[free] = 1
	return free
}

// namedSchemas reads every schema that was reached, and those that they reach.
func (r *reader) namedSchemas() map[string]*parse.Schema {
	if len(r.names.pending) == 0 {
		return nil
	}
	schemas := map[string]*parse.Schema{}
	for i := 0; i < len(r.names.pending) && r.ctx.Err() == nil; i++ {
		key := r.names.pending[i]
		schemas[key] = r.schema(r.names.reached[key])
	}
	states := map[*parse.Schema]visit{}
	for _, key := range slices.Sorted(maps.Keys(schemas)) {
		r.breakCircles(schemas[key], schemas, states)
	}
	return schemas
}

type visit uint8

const (
	begun visit = iota + 1
	finished
)

// breakCircles cuts each reference by which a schema is, or extends, itself. Such
// a schema has no meaning, and nobody who merges its parts would come to an end.
func (r *reader) breakCircles(s *parse.Schema, schemas map[string]*parse.Schema, states map[*parse.Schema]visit) {
	if s == nil || states[s] != 0 {
		return
	}
	states[s] = begun
	if target := schemas[s.Ref]; states[target] == begun {
		r.warn(r.names.reached[s.Ref], "circular-ref", "the schema "+strconv.Quote(s.Ref)+" is defined as itself; that reference was left out", "")
		s.Ref, s.Unread = "", append(slices.Clip(s.Unread), "circular $ref "+s.Ref)
	} else {
		r.breakCircles(target, schemas, states)
	}
	for _, part := range s.AllOf {
		r.breakCircles(part, schemas, states)
	}
	states[s] = finished
}
