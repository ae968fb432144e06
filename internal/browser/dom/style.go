package dom

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// style is what the style sheets say of an element, and what follows from it.
type style struct {
	display, visibility string
	// removed is true within display:none, and muted within aria-hidden.
	removed, muted bool
}

// Hidden tells whether the element is surely not drawn. One that is drawn without a size is not hidden.
func (n *Node) Hidden() bool {
	if n.Tag == "" {
		return n.Parent.Hidden()
	}
	return n.style.removed || n.style.visibility == "hidden" || n.style.visibility == "collapse"
}

// HiddenFromRoles tells whether getByRole passes over the element.
func (n *Node) HiddenFromRoles() bool { return n.Hidden() || n.style.muted }

// declaration is one value of display or visibility, for the elements of one selector.
type declaration struct {
	selector        complexSelector
	property, value string
	weight          int
}

const (
	inlineWeight    = 1 << 24
	importantWeight = 1 << 25
)

func (p *Page) applyStyles(sheet func(href string) string, width int) {
	// Most rules of a large sheet are for classes that an element lacks.
	byClass := map[string][]int{}
	var all []declaration
	for _, n := range p.elements {
		switch {
		case !mediaApplies(n.Attr("media"), width):
		case n.Is("style"):
			all = append(all, readSheet(n.ownText(), width, 0)...)
		case n.Is("link") && sheet != nil && strings.EqualFold(n.Attr("rel"), "stylesheet"):
			all = append(all, readSheet(sheet(n.Attr("href")), width, 0)...)
		}
	}
	slices.SortStableFunc(all, func(a, b declaration) int { return cmp.Compare(a.weight, b.weight) })
	for i, d := range all {
		class := d.selector[len(d.selector)-1].class
		byClass[class] = append(byClass[class], i)
	}
	for _, n := range p.elements {
		var places []int
		for _, class := range append(n.Classes(), "") {
			places = append(places, byClass[class]...)
		}
		slices.Sort(places)
		var applying []declaration
		for _, i := range places {
			if all[i].selector.matches(n, nil) {
				applying = append(applying, all[i])
			}
		}
		n.setStyle(append(applying, readDeclarations(n.Attr("style"), nil, inlineWeight)...))
	}
}

func (n *Node) setStyle(declarations []declaration) {
	if n.Parent != nil {
		n.style = n.Parent.style
		n.style.display = ""
	}
	if n.Has("hidden") || n.Is("dialog") && !n.Has("open") || n.Has("popover") && !n.Has("open") || n.Is("datalist") {
		n.style.display = "none"
	}
	slices.SortStableFunc(declarations, func(a, b declaration) int { return cmp.Compare(a.weight, b.weight) })
	for _, d := range declarations {
		if d.property == "display" {
			n.style.display = d.value
		} else if d.value != "inherit" {
			n.style.visibility = d.value
		}
	}
	folded := n.Parent.Is("details") && !n.Parent.Has("open") && !n.Is("summary")
	n.style.removed = n.style.removed || n.style.display == "none" || folded || n.holdsNoText() || n.InputType() == "hidden"
	n.style.muted = n.style.muted || n.Attr("aria-hidden") == "true"
}

var (
	cssComment = lazy.Regexp(`(?s)/\*.*?\*/`)
	widthQuery = lazy.Regexp(`^\(\s*(?:(min|max)-width\s*:|width\s*([<>])=?)\s*([\d.]+)(px|r?em)\s*\)$`)
)

func readSheet(text string, width, depth int) []declaration {
	const maxNesting = 8
	var found []declaration
	for text = cssComment.ReplaceAllString(text, ""); depth < maxNesting; {
		open := strings.IndexByte(text, '{')
		if open < 0 {
			break
		}
		end := closing(text, open)
		prelude, body := text[:open], text[open+1:end]
		prelude, text = strings.TrimSpace(prelude[strings.LastIndexByte(prelude, ';')+1:]), text[min(end+1, len(text)):]
		query, isMedia := strings.CutPrefix(prelude, "@media")
		switch {
		case isMedia && mediaApplies(query, width), strings.HasPrefix(prelude, "@layer"):
			found = append(found, readSheet(body, width, depth+1)...)
		case !strings.HasPrefix(prelude, "@") && (strings.Contains(body, "display") || strings.Contains(body, "visibility")):
			own, _, _ := strings.Cut(body, "{")
			for _, one := range splitOutside(prelude, ',') {
				if list, err := parseCSS(one, 0); err == nil {
					found = append(found, readDeclarations(own, list[0], list[0].weight())...)
				}
			}
		}
	}
	return found
}

func readDeclarations(body string, of complexSelector, weight int) []declaration {
	var found []declaration
	for text := range strings.SplitSeq(strings.ToLower(body), ";") {
		property, value, _ := strings.Cut(text, ":")
		if property = strings.TrimSpace(property); property != "display" && property != "visibility" {
			continue
		}
		value, _, important := strings.Cut(value, "!")
		d := declaration{selector: of, property: property, value: strings.TrimSpace(value), weight: weight}
		if important {
			d.weight += importantWeight
		}
		found = append(found, d)
	}
	return found
}

// mediaApplies knows screens and widths. Any other condition is taken not to hold.
func mediaApplies(queries string, width int) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(queries), ","), func(query string) bool {
		for condition := range strings.SplitSeq(query, " and ") {
			condition = strings.TrimPrefix(strings.TrimSpace(condition), "only ")
			if condition != "" && condition != "screen" && condition != "all" && !widthHolds(condition, float64(width)) {
				return false
			}
		}
		return true
	})
}

func widthHolds(condition string, width float64) bool {
	parts := widthQuery.FindStringSubmatch(condition)
	if parts == nil {
		return false
	}
	limit, _ := strconv.ParseFloat(parts[3], 64)
	if parts[4] != "px" {
		limit *= 16
	}
	if parts[1] == "min" || parts[2] == ">" {
		return width >= limit
	}
	return width <= limit
}
