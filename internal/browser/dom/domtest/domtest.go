// Package domtest makes pages from HTML text, for tests. A real page comes from a trace.
package domtest

import (
	"fmt"
	"strings"

	"golang.org/x/net/html"

	"github.com/qagen/qagen/internal/browser/dom"
)

// Parse makes a page of HTML text. A template with shadowrootmode is a shadow root, and an
// iframe's srcdoc is its document.
func Parse(url, text string) (*dom.Page, error) {
	// The parser refuses deeper nesting than dom.MaxDepth.
	document, err := html.Parse(strings.NewReader(text))
	if err != nil {
		return nil, fmt.Errorf("reading the page's HTML: %w", err)
	}
	return dom.New(dom.Source{URL: url, Root: convertChildren(document, url)[0]}), nil
}

func convertChildren(parent *html.Node, url string) []*dom.Node {
	var nodes []*dom.Node
	for child := range parent.ChildNodes() {
		switch child.Type {
		case html.TextNode:
			nodes = append(nodes, &dom.Node{Data: child.Data})
		case html.ElementNode:
			nodes = append(nodes, convert(child, url)...)
		}
	}
	return nodes
}

func convert(element *html.Node, url string) []*dom.Node {
	n := &dom.Node{Tag: strings.ToLower(element.Data), Attributes: map[string]string{}, Children: convertChildren(element, url)}
	for _, attribute := range element.Attr {
		n.Attributes[attribute.Key] = attribute.Val
	}
	n.Value, n.Checked = n.Attr("value"), n.Has("checked") || n.Has("selected")
	switch {
	case n.Is("template") && n.Has("shadowrootmode"):
		for _, child := range n.Children {
			child.InShadow = true
		}
		return n.Children
	case n.Is("template"):
		n.Children = nil
	case n.Is("iframe") && n.Has("srcdoc"):
		n.Frame, _ = Parse(url, n.Attr("srcdoc")) // A frame that cannot be read is unknown.
	}
	return []*dom.Node{n}
}
