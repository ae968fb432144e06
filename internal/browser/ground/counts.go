package ground

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/browser/ground/script"
	"github.com/qagen/qagen/internal/browser/inspect"
)

// itemsOf follows the helper of the generated tests.
func itemsOf(container *node) []*node {
	if container.Tag != "table" {
		return container.Children
	}
	return inside(container, func(n *node) bool {
		return n.Tag == "tr" && n.Parent().Tag != "tfoot" && n.Parent().Tag != "thead" && slices.ContainsFunc(n.Children, func(cell *node) bool { return cell.Tag == "td" }) &&
			!slices.ContainsFunc(n.Children, hasRole("columnheader"))
	})
}

func (t *trip) planCount(in intent.Intent, page *inspect.Outline) (deed, *stuck) {
	// A page that states the number is taken at its word.
	stated := regexp.MustCompile(`(?i)\b\d+ ` + regexp.QuoteMeta(strings.TrimSuffix(in.Name, "s")) + `s?\b`)
	if text := in.Value.Text + " " + in.Name; in.Name != "items" && slices.ContainsFunc(linesOf(page), stated.MatchString) || in.Role != "" && showsText(page, text) {
		return t.checking(script.Op{Kind: script.Text, Value: script.Value{Text: text}, Not: in.Not}, showsText(page, text), "the page states another number"), nil
	}
	lists := nodesOf(page, func(n *node) bool {
		return (hasRole("list", "table")(n) || n.TestID != "" && len(n.Children) > 1) && !inFurniture(n) && around(n, isRow) == nil
	})
	named := best(lists, func(n *node) fit { return max(partFit(in.Name, n), partFit(in.Role, n)) })
	if len(named) == 0 {
		named = those(lists, hasRole("list", "table"))
	}
	if len(named) != 1 || in.Role != "" && partFit(in.Role, named[0]) == noFit && pageFit(in.Role, page) == noFit && !wholeContent.MatchString(in.Role) && shared(wordsOf(in.Role), partWords) == 0 {
		return nil, stuckf("%s has no one list of %s", address(page), in.Name)
	}
	count := strconv.Itoa(len(itemsOf(named[0])))
	return func() error {
		t.record(script.Op{Kind: script.Rested})
		return t.expectOf(target{node: named[0]}, script.Op{Kind: script.Items, Value: script.Value{Text: in.Value.Text}, Not: in.Not}, count == in.Value.Text, "the list has "+count)
	}, nil
}
