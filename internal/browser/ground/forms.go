package ground

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/lazy"
)

// form is a form element, or the fields around a button that acts as one's.
type form struct {
	root   *node
	fields []*node
	// button is nil where no one button sends it.
	button *node
}

var (
	backsOut = lazy.Regexp(`(?i)^\W*(?:cancel|close|back|previous|reset|clear|no|keep|dismiss|show|hide|×|x)?\W*$|^(?:cancel|back|keep|show|hide) `)
	sending  = lazy.Regexp(`(?i)^\W*(?:submit|save|send|add|create|search|find|go|apply|sign|log|register|subscribe|book|place|post|update|continue|next|calculate|convert)`)
)

// formOf gives the form of a field or a button. It has no fields where there is none.
func formOf(n *node, page *inspect.Outline) form {
	if isRadioGroup(n) {
		n = inside(n, isRadio)[0]
	}
	var f form
	var buttons []*node
	if n.Form != 0 {
		members := nodesOf(page, func(other *node) bool { return other.Form == n.Form })
		f = form{root: page.ByRef(n.Form), fields: those(members, isField)}
		buttons = preferring(those(members, maySend), func(b *node) bool { return b.Submits })
	} else if f, buttons = looseForm(n, page); len(buttons) == 0 {
		return form{fields: those([]*node{n}, isField)}
	}
	if buttons = preferring(buttons, func(b *node) bool { return sending.MatchString(b.Name) }); slices.Contains(buttons, n) {
		f.button = n
	} else if len(buttons) == 1 || len(buttons) > 1 && n.Form != 0 {
		f.button = buttons[len(buttons)-1]
		if buttons[0].Submits {
			f.button = buttons[0] // That is the one which the Enter key presses.
		}
	}
	return f
}

func maySend(n *node) bool {
	return isButton(n) && !backsOut.MatchString(n.Name) && !destructive.MatchString(n.Name)
}

// looseForm finds the nearest fields and buttons that belong to no form element. A button counts if it
// is named as one that sends, or if it follows a text field.
func looseForm(n *node, page *inspect.Outline) (form, []*node) {
	for root := n.Parent(); ; root = root.Parent() {
		near := page.All()
		if root != nil {
			near = root.Descendants()
		}
		var f form
		var buttons []*node
		followsField := false
		for other := range near {
			switch {
			case other.Form != 0 || around(other, isRow) != around(n, isRow):
			case isField(other):
				f.fields = append(f.fields, other)
			case len(f.fields) > 0 && maySend(other) && (followsField || sending.MatchString(other.Name) && !acting.MatchString(other.Name)):
				buttons = append(buttons, other)
			}
			followsField = isTyped(other) && other.Form == 0
		}
		if f.root = root; len(buttons) > 0 || root == nil || hasRole("main", "dialog", "banner", "navigation")(root) {
			return f, buttons
		}
	}
}

func formsOf(page *inspect.Outline) []form {
	var forms []form
	for _, field := range nodesOf(page, isField) {
		if !slices.ContainsFunc(forms, func(f form) bool { return slices.Contains(f.fields, field) }) {
			forms = append(forms, formOf(field, page))
		}
	}
	return forms
}

func (f form) isSentBy(n *node) bool {
	return len(f.fields) > 0 && (f.button == n || n.Submits && !backsOut.MatchString(n.Name))
}

func fieldKey(n *node) string {
	if isRadio(n) && n.Field != nil && n.Field.Name != "" {
		return "radio " + n.Field.Name
	}
	return nameOf(n)
}

// key is the same for a form in each load of its page.
func (f form) key() string {
	key := ""
	if len(f.fields) > 0 {
		key = fieldKey(f.fields[0]) + "|" + fieldKey(f.fields[len(f.fields)-1])
		if row := around(f.fields[0], isRow); row != nil && len(row.Children) > 0 {
			key += "|" + row.Children[0].Text
		}
	}
	if f.root != nil {
		key += "|" + f.root.ID
	}
	return key
}

// name gives the words that say what a form is for.
func (f form) name() string {
	var names []string
	if f.button != nil {
		names = append(names, f.button.Name)
	}
	if f.root != nil {
		names = append(names, f.root.Name, f.root.ID, f.root.TestID, f.root.Href)
		for _, heading := range inside(f.root, hasRole("heading")) {
			names = append(names, heading.Text)
		}
	}
	return strings.Join(names, " ")
}

func (f form) isSearch() bool {
	return f.root != nil && f.root.Role == "search" || slices.ContainsFunc(f.fields, isSearchField) && len(those(f.fields, isTyped)) == 1
}

func isSearchField(n *node) bool { return isTyped(n) && fieldFit("search", n) > noFit }

func (f form) hasPassword() bool { return slices.ContainsFunc(f.fields, isPassword) }

func (f form) signsIn() bool {
	return f.hasPassword() && len(those(f.fields, isTyped)) <= 2 && (f.button == nil || !slices.Contains(wordsOf(f.button.Name), "signup")) &&
		slices.ContainsFunc(wordsOf(f.name()), func(word string) bool { return word == "signin" || word == "session" })
}
