package htmlblocks

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/qagen/qagen/internal/lazy"
)

var (
	furnitureTags    = set("head script style template noscript nav footer svg iframe object select textarea title rt rp")
	furnitureIDs     = set("breadcrumb-section breadcrumbs footer TOC toc likes-and-labels-container comments-section")
	furnitureClasses = set("page-metadata toc-macro toc plugin_pagetree aui-icon expand-control-icon headerlink footnote-ref sr-only")
	// noteLink is how Google Docs and Word link to a comment or a footnote.
	noteLink = lazy.Regexp(`^#(?:cmnt|ftnt|_ftn|_msocom_)\d+$`)
)

// isFurniture is true for what surrounds a document: navigation, a table of
// contents, attachments and comments.
func isFurniture(n *html.Node) bool {
	if furnitureTags[n.Data] || furnitureIDs[attr(n, "id")] && n.Data == "div" || attr(n, "role") == "navigation" {
		return true
	}
	for class := range strings.FieldsSeq(attr(n, "class")) {
		if furnitureClasses[class] || strings.HasPrefix(class, "MsoToc") {
			return true
		}
	}
	switch n.Data {
	case "a":
		return noteLink.MatchString(attr(n, "href"))
	case "div":
		// Confluence heads the comments and the attachments of a page this way.
		heading := firstElement(firstElement(n))
		return heading != nil && (hasClass(heading, "pageSectionTitle") || strings.HasPrefix(attr(heading, "href"), "#cmnt_ref"))
	case "p":
		return isContentsLine(n)
	}
	return false
}

func firstElement(parent *html.Node) *html.Node {
	if parent != nil {
		for n := range parent.ChildNodes() {
			if n.Type == html.ElementNode {
				return n
			}
		}
	}
	return nil
}

// isContentsLine is true for a paragraph whose words all link to a heading, as
// in the table of contents of Google Docs and LibreOffice.
func isContentsLine(paragraph *html.Node) bool {
	linked := false
	var onlyLinks func(*html.Node) bool
	onlyLinks = func(parent *html.Node) bool {
		for n := range parent.ChildNodes() {
			target := attr(n, "href")
			switch {
			case strings.HasPrefix(target, "#h.") || strings.HasPrefix(target, "#_Toc") || strings.HasPrefix(target, "#__RefHeading"):
				linked = true
			case n.Type == html.TextNode && strings.Trim(n.Data, "0123456789. \t\n\u00a0") != "", !onlyLinks(n):
				return false
			}
		}
		return true
	}
	return onlyLinks(paragraph) && linked
}
