package record

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// Element is what tells one element from the others. No field holds what was typed.
type Element struct {
	Tag  string `json:"tag"`
	Role string `json:"role,omitempty"`
	// Name is a control's accessible name. For anything else it is the caption: the "Total" beside "$12".
	Name string `json:"name,omitempty"`
	// Text is the start of what an element other than a control holds, with "#" for each number.
	Text   string `json:"text,omitempty"`
	TestID string `json:"testId,omitempty"`
	ID     string `json:"id,omitempty"`
	// Field is the name attribute, with the value of a button, a checkbox or a radio button: "size=small".
	Field       string `json:"field,omitempty"`
	Type        string `json:"type,omitempty"`
	Class       string `json:"class,omitempty"`
	Placeholder string `json:"placeholder,omitempty"`
	// Does is where a link leads or a button submits to, or the element's data-action.
	Does string `json:"does,omitempty"`
	// Only says of what it is the only one in its form or on its page: "submit", "password", "alert".
	Only string `json:"only,omitempty"`
	// Item names the row or the card that holds it, and Position is that one's among its like, from 1.
	Item     string `json:"item,omitempty"`
	Position int    `json:"position,omitempty"`
	// Section is the nearest form, dialog or part of the page that has a name or an id.
	Section Section `json:"section,omitzero"`
	// Form is the action of its form, and Fields are the names of that form's first fields.
	Form   string `json:"form,omitempty"`
	Fields string `json:"fields,omitempty"`
	// Before and After are the names of its neighbours.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	Hidden bool   `json:"hidden,omitempty"`
}

// Section is a part of a page.
type Section struct {
	// Kind is "form", "dialog", "card", "part", or "frame" for a header, a footer or navigation.
	Kind string `json:"kind"`
	Name string `json:"name,omitempty"`
	ID   string `json:"id,omitempty"`
}

// String gives the element for a person: `button "Remove" in "Blue mug"`.
func (e Element) String() string {
	text := cmp.Or(e.Role, e.Tag)
	switch hook := cmp.Or(e.TestID, e.ID); {
	case e.Name != "":
		text += " " + strconv.Quote(e.Name)
	case hook != "":
		text += " " + strconv.Quote("#"+hook)
	case e.Text != "":
		text += " " + strconv.Quote(e.Text)
	}
	if e.Item != "" {
		text += " in " + strconv.Quote(e.Item)
	}
	return text
}

// brief leaves out what matters only for the element that a locator found.
func (e Element) brief() Element {
	e.Form, e.Fields, e.Position = "", "", 0
	return e
}

// sameAs lets the neighbours differ, as they do while a test fills a page.
func (e Element) sameAs(other Element) bool {
	e.Before, e.After = other.Before, other.After
	return e == other
}

// kind is a family of elements, outside which an element is never looked for.
type kind int

const (
	content kind = iota
	pressable
	field
	toggle
)

func (e Element) kind() kind {
	switch e.Role {
	case "button", "link", "menuitem", "tab", "option", "treeitem":
		if e.Type == "file" {
			return field
		}
		return pressable
	case "checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio":
		return toggle
	case "textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider":
		return field
	}
	if e.Tag == "summary" || e.Tag == "a" || e.Type == scripted {
		return pressable
	}
	return content
}

var number = lazy.Regexp(`\d+(?:[.,]\d+)*`)

func withoutNumbers(text string) string { return number.ReplaceAllString(text, "#") }

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }
