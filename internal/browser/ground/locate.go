package ground

import (
	"errors"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/inspect"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/lazy"
)

// locate gives a locator that matches this element of the present page and no other.
func (t *trip) locate(c target) (locator.Locator, error) {
	if c.row != nil && c.row != c.node && c.Role != "" {
		own := locator.Step{By: locator.Role, Role: c.Role, Value: c.Name, Exact: true}
		for _, row := range rowLocators(c.row, c.within) {
			if found, err := t.confirmed(c.node, append(row, own)); found != nil || err != nil {
				return found, err
			}
		}
	}
	found, err := t.browser.Locate(t.ctx, c.node)
	if errors.Is(err, inspect.ErrNoLocator) {
		return nil, ambiguousf("nothing but its position tells %q from the elements like it; give it a label or a test ID", nameOf(c.node))
	}
	return found, err
}

var plainClass = lazy.Regexp(`^[a-zA-Z][a-zA-Z_-]*$`)

func rowLocators(row *node, text string) []locator.Locator {
	holding := locator.Step{By: locator.HasText, Value: text}
	if own := around(row, isRow); !isRow(row) && own != nil {
		row = own
	}
	var found []locator.Locator
	if row.Role != "" && row.Role != "main" {
		found = append(found, locator.Locator{{By: locator.Role, Role: row.Role}, holding})
	}
	if row.TestID != "" && !strings.ContainsAny(row.TestID, "0123456789") {
		found = append(found, locator.Locator{{By: locator.TestID, Value: row.TestID}, holding})
	}
	if len(row.Classes) > 0 && plainClass.MatchString(row.Classes[0]) {
		found = append(found, locator.Locator{{By: locator.CSS, Value: "." + row.Classes[0]}, holding})
	}
	return found
}

// confirmed gives the first of some locators that matches a node alone, or nil.
func (t *trip) confirmed(n *node, candidates ...locator.Locator) (locator.Locator, error) {
	for _, candidate := range candidates {
		refs, err := t.browser.Refs(t.ctx, candidate)
		if err != nil && asStuck(err) == nil {
			return nil, err
		}
		if slices.Equal(refs, []int{n.Ref}) {
			return candidate, nil
		}
	}
	return nil, nil
}
