package guard

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/lazy"
)

// kind is a class of things that a locator demands of an element.
type kind int

const (
	// content is text that the element shows, and datum such text that picks one item of many.
	content kind = iota
	datum
	// controlName is what a button, a link or a field is called, and areaName what a form or a region is.
	controlName
	areaName
	// handle is an ID, a test ID or a field's name.
	handle
	role
	tag
	class
	attribute
	state
	position
	// structure is a frame, an alternative, or another filter.
	structure
)

// fact is one demand of a locator.
type fact struct {
	kind  kind
	value string
	// way and role say how a text is looked for.
	way           locator.By
	role          string
	exact, regexp bool
	// level counts the elements that the locator passes through before the one of this fact.
	level int
}

func (f fact) isText() bool { return f.kind <= areaName }

func (f fact) same(other fact) bool {
	return f.value == other.value && (f.kind == other.kind || f.isText() && other.isText() && f.regexp == other.regexp)
}

type facts []fact

func (all facts) has(f fact) bool { return slices.ContainsFunc(all, f.same) }

func (all facts) where(keep func(fact) bool) facts {
	return slices.DeleteFunc(slices.Clone(all), func(f fact) bool { return !keep(f) })
}

func (all facts) of(kinds ...kind) facts {
	return all.where(func(f fact) bool { return slices.Contains(kinds, f.kind) })
}

// without takes away one fact for each of the others.
func (all facts) without(others facts) facts {
	all = slices.Clone(all)
	for _, other := range others {
		if i := slices.IndexFunc(all, other.same); i >= 0 {
			all = slices.Delete(all, i, i+1)
		}
	}
	return all
}

func (all facts) depth() int {
	if len(all) == 0 {
		return 0
	}
	return all[len(all)-1].level
}

// target gives the facts of the element that is found in the end.
func (all facts) target() facts {
	return all.where(func(f fact) bool { return f.level == all.depth() })
}

func oneOf(alternatives string) *lazy.Pattern {
	return lazy.Regexp(`^(?i:` + strings.Join(strings.Fields(alternatives), "|") + `)$`)
}

var (
	controls = oneOf(`a button input select textarea label summary link textbox searchbox checkbox radio combobox listbox spinbutton
		slider switch tab menuitem\w*`)
	items     = oneOf(`row listitem option article treeitem cell gridcell rowheader`)
	ownText   = oneOf(`heading columnheader tooltip img image paragraph caption term alert status`)
	stateWord = lazy.Regexp(`(?i)(?:^|[-_])(active|selected|checked|disabled|enabled|open|closed|expanded|collapsed|hidden|visible|shown?|` +
		`error|danger|success|warning|invalid|valid|completed?|done|current|failed|passed|pending|loading|loaded|empty)(?:$|[-_])`)
)

func factsOf(parts []dataflow.Part) facts {
	var all facts
	for _, part := range parts {
		level := all.depth() + 1
		text := fact{value: part.Value, way: part.By, role: part.Role, exact: part.Exact, regexp: part.Regexp, level: level}
		switch part.By {
		case locator.CSS:
			all = append(all, selectorFacts(part.Value, level)...)
			continue
		case locator.Role:
			all = append(all, fact{kind: role, value: part.Role, level: level})
			for _, s := range part.States {
				all = append(all, fact{kind: state, value: s, way: locator.Role, level: level})
			}
			if text.kind = nameKind(part.Role); part.Value == "" {
				continue
			}
		case locator.TestID:
			text.kind = handle
		case locator.Label, locator.Placeholder, locator.Title:
			text.kind = controlName
		case locator.Text, locator.AltText:
			text.kind = content
		case locator.HasText:
			text.kind, text.level = filterKind(all.target()), level-1
		case locator.Nth:
			text.kind, text.level = position, level-1
		default:
			text.kind, text.value, text.level = structure, strings.TrimSpace(string(part.By)+" "+part.Value+" "+part.Spelled), level-1
		}
		all = append(all, text)
	}
	return all
}

func nameKind(role string) kind {
	switch {
	case controls.MatchString(role):
		return controlName
	case items.MatchString(role):
		return datum
	case ownText.MatchString(role), dataflow.Holes.MatchString(role):
		return content
	}
	return areaName
}

// filterKind classes the text by which some elements are filtered.
func filterKind(element facts) kind {
	if slices.ContainsFunc(element.of(role, tag), func(f fact) bool { return controls.MatchString(f.value) }) {
		return controlName
	}
	return datum
}
