package dom

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/selector"
)

// Find gives the elements that a locator finds, in order. The error is that of [Page.Select].
func (p *Page) Find(l locator.Locator) ([]*Node, error) {
	return p.Select(l.Selector(p.TestIDAttribute))
}

// Select gives the elements that Playwright's selector text finds, in order. An error means that
// only a browser can tell, as for XPath.
func (p *Page) Select(text string) ([]*Node, error) {
	parts, err := selector.Parse(text)
	if err != nil {
		return nil, err
	}
	return p.SelectParts(parts)
}

// SelectParts is [Page.Select] for a selector that has been parsed.
func (p *Page) SelectParts(parts []selector.Part) ([]*Node, error) { return follow(p.Root, parts) }

func follow(start *Node, parts []selector.Part) ([]*Node, error) {
	found := []*Node{start}
	for _, part := range parts {
		var err error
		if found, err = advance(start, found, part); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func advance(start *Node, found []*Node, part selector.Part) ([]*Node, error) {
	switch part.Kind {
	case selector.Nth:
		index := part.Index
		if index < 0 {
			index += len(found)
		}
		if index < 0 || index >= len(found) {
			return nil, nil
		}
		return found[index : index+1], nil
	case selector.Frame:
		if len(found) == 0 {
			return nil, nil
		}
		if found[0].Frame == nil {
			return nil, errors.New("the frame's document is not known")
		}
		return []*Node{found[0].Frame.Root}, nil
	case selector.And:
		others, err := follow(start, part.Inner)
		return keep(found, func(n *Node) bool { return slices.Contains(others, n) }), err
	case selector.Or:
		others, err := follow(start, part.Inner)
		return inOrder(slices.Concat(found, others)), err
	}
	var next []*Node
	for _, scope := range found {
		within, err := search(scope, part)
		if err != nil {
			return nil, err
		}
		next = append(next, within...)
	}
	return inOrder(next), nil
}

func inOrder(nodes []*Node) []*Node {
	slices.SortFunc(nodes, func(a, b *Node) int { return cmp.Compare(a.order, b.order) })
	return slices.Compact(nodes)
}

func keep(nodes []*Node, t test) []*Node {
	var kept []*Node
	for _, n := range nodes {
		if t(n) {
			kept = append(kept, n)
		}
	}
	return kept
}

// search gives what one part finds from one element.
func search(scope *Node, part selector.Part) ([]*Node, error) {
	self, within := []*Node{scope}, scope.Descendants()
	switch part.Kind {
	case selector.CSS:
		list, err := parseCSS(part.Name, 0)
		if err != nil {
			return nil, err
		}
		if scope.Parent == nil {
			return keep(scope.page.elements, func(n *Node) bool { return list.matches(n, nil) }), nil
		}
		return keep(list.reach(scope), func(n *Node) bool { return list.matches(n, scope) }), nil
	case selector.Role:
		return keep(within, func(n *Node) bool { return n.fitsRole(part) }), knownOptions(part)
	case selector.Label:
		return keep(within, func(n *Node) bool { return slices.ContainsFunc(n.Labels(), part.Text.Matches) }), nil
	case selector.Text:
		return keep(append(self, within...), func(n *Node) bool { return n.isSmallestWith(part.Text) }), nil
	case selector.TestID, selector.Attribute:
		return keep(within, func(n *Node) bool { return n.Has(part.Name) && part.Text.Matches(n.Attr(part.Name)) }), nil
	case selector.HasText, selector.HasNotText:
		return keep(self, func(n *Node) bool { return part.Text.Matches(n.fullText()) == (part.Kind == selector.HasText) }), nil
	case selector.Visible:
		return keep(self, func(n *Node) bool { return n.Hidden() != (part.Name == "true") }), nil
	case selector.Has, selector.HasNot:
		inner, err := follow(scope, part.Inner)
		return keep(self, func(*Node) bool { return (len(inner) > 0) == (part.Kind == selector.Has) }), err
	case selector.Chain:
		return follow(scope, part.Inner)
	}
	if part.Name == ".." && scope.Parent != nil {
		return []*Node{scope.Parent}, nil
	}
	return nil, fmt.Errorf("only a browser can evaluate the XPath %q", part.Name)
}

func (n *Node) isSmallestWith(text *selector.Pattern) bool {
	holds := func(n *Node) bool { return n.Tag != "" && !n.holdsNoText() && text.Matches(n.fullText()) }
	return holds(n) && !slices.ContainsFunc(n.Children, holds)
}

var roleOptions = map[string]func(*Node) string{
	"level":    func(n *Node) string { return strconv.Itoa(n.Level()) },
	"disabled": func(n *Node) string { return strconv.FormatBool(n.Disabled()) },
	"checked":  func(n *Node) string { return cmp.Or(n.Attr("aria-checked"), strconv.FormatBool(n.Checked)) },
	"selected": func(n *Node) string { return cmp.Or(n.Attr("aria-selected"), strconv.FormatBool(n.Checked)) },
	"pressed":  func(n *Node) string { return cmp.Or(n.Attr("aria-pressed"), "false") },
	"expanded": func(n *Node) string { return n.Attr("aria-expanded") },
}

const includeHidden = "include-hidden"

func knownOptions(part selector.Part) error {
	for option := range part.Options {
		if option != includeHidden && roleOptions[option] == nil {
			return errors.New("only a browser can evaluate the role's options")
		}
	}
	return nil
}

func (n *Node) fitsRole(part selector.Part) bool {
	if n.Role() != part.Name || n.HiddenFromRoles() && part.Options[includeHidden] != "true" {
		return false
	}
	for option, wanted := range part.Options {
		if read := roleOptions[option]; read != nil && read(n) != wanted {
			return false
		}
	}
	return part.Text == nil || part.Text.Matches(n.Name())
}
