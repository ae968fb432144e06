package openapi

import (
	"errors"
	"fmt"
	"path"
	"strings"
)

var errDangling = errors.New("nothing is there")

// maxHops bounds a chain of references, and so ends a circle of them.
const maxHops = 32

// follow gives what a node stands for, after any references. It gives nil, with a
// warning, where one of them leads nowhere.
func (r *reader) follow(n *node) *node {
	for hops, start := 0, n; n.get("$ref").is(text); hops++ {
		if hops == maxHops {
			r.warnCircle(start.get("$ref"))
			return nil
		}
		n = r.resolve(n.get("$ref"))
	}
	return n
}

func (r *reader) warnCircle(ref *node) {
	r.warn(ref, "circular-ref", fmt.Sprintf("the reference %.200q only leads back to itself, and was left out", withoutSecrets(ref.text)), "")
}

// resolve gives the target of one reference, or nil with a warning.
func (r *reader) resolve(ref *node) *node {
	target, err := r.target(ref, 0)
	if err == nil {
		return target
	}
	if meant := r.guess(ref); meant != nil && !isRemote(ref.text) {
		r.warn(ref, "misplaced-ref", fmt.Sprintf("the reference %.200q leads nowhere, and was taken for the schema of that name", ref.text), "correct its path")
		return meant
	}
	named, failure := ref.text, &refusal{"broken-ref", err.Error(), "what it stands for is not tested; correct the reference"}
	if errors.As(err, &failure) || !errors.Is(err, errDangling) {
		// All references into a file that was not read share one warning.
		named, _, _ = strings.Cut(named, "#")
	}
	r.warn(ref, failure.code, fmt.Sprintf("the reference %.200q was not followed: %s", withoutSecrets(named), failure.reason), failure.hint)
	return nil
}

func (r *reader) target(ref *node, hops int) (*node, error) {
	address, fragment, _ := strings.Cut(strings.TrimSpace(ref.text), "#")
	root := ref.file.root
	if address != "" {
		if root = ref.file.byID(address); root == nil {
			location, err := r.locate(ref.file, address)
			if err != nil {
				return nil, err
			}
			f := r.load(location)
			if f.err != nil {
				return nil, f.err
			}
			root = f.root
		}
	}
	if found := r.point(root, fragment, hops); found != nil {
		return found, nil
	}
	if found := root.file.identifiedAs("#" + fragment); found != nil {
		return found, nil
	}
	// A schema that was pasted in whole points at its own $defs as if it were the root.
	if address == "" && (strings.HasPrefix(fragment, "/$defs/") || strings.HasPrefix(fragment, "/definitions/")) {
		for around := ref.parent; around != nil; around = around.parent {
			if found := r.point(around, fragment, maxHops); found != nil {
				return found, nil
			}
		}
	}
	return nil, errDangling
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// point follows a JSON pointer, also through references on its way.
func (r *reader) point(n *node, pointer string, hops int) *node {
	if pointer = strings.TrimPrefix(pointer, "/"); pointer == "" {
		return n
	}
	for step := range strings.SplitSeq(pointer, "/") {
		if strings.Contains(step, "~") {
			step = pointerEscapes.Replace(step)
		}
		next := n.child(step)
		if next == nil {
			next = n.child(unescape(step))
		}
		// Only one detour is allowed, since each could otherwise branch into more.
		if ref := n.get("$ref"); next == nil && ref.is(text) && hops == 0 {
			if target, err := r.target(ref, 1); err == nil {
				next = target.child(unescape(step))
			}
		}
		if n = next; n == nil {
			return nil
		}
	}
	return n
}

// guess finds the named schema behind a reference that is a bare name, has the
// path of another version of OpenAPI, or did not escape the slashes in the name.
func (r *reader) guess(ref *node) *node {
	name := unescape(ref.text)
	for _, prefix := range []string{"#/definitions/", "#/components/schemas/", "#/components/schema/", "#/schemas/", "#/$defs/"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return r.named.get(name)
}

// byID finds the schema that has an address as its $id.
func (f *file) byID(address string) *node {
	if extension := path.Ext(address); !isRemote(address) && (extension == ".yaml" || extension == ".yml") {
		return nil
	}
	return f.identifiedAs(address)
}

func (f *file) identifiedAs(name string) *node {
	if f.identified == nil {
		f.identified = map[string]*node{}
		f.identify(f.root)
	}
	return f.identified[name]
}

func (f *file) identify(n *node) {
	if id := n.get("$id"); id.is(text) {
		f.identified[strings.TrimSuffix(id.text, "#")] = n
	}
	if anchor := n.get("$anchor"); anchor.is(text) {
		f.identified["#"+anchor.text] = n
	}
	for _, item := range n.items {
		f.identify(item)
	}
	for _, field := range n.fields {
		f.identify(field.value)
	}
}
