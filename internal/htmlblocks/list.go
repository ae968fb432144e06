package htmlblocks

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/lazy"
)

var (
	// Google Docs writes each level of a list as a list of its own, one after the
	// other, with the level in a class and the form of the number in a CSS rule.
	googleList    = lazy.Regexp(`\blst-(kix_\w+)-(\d)\b`)
	googleContent = lazy.Regexp(`"([^"]*)"|counter\(lst-ctn-([\w-]+),\s*([\w-]+)\)`)
	cssEscape     = lazy.Regexp(`\\[0-9a-fA-F]{1,6} ?`)
	// Word writes each item as a paragraph, with the level in its style.
	wordList = lazy.Regexp(`mso-list:\s*l\d+\s+level(\d)`)

	numerals = map[string]compose.Numeral{
		"a": compose.Letter, "i": compose.Roman, "decimal-leading-zero": compose.TwoDigits,
		"lower-latin": compose.Letter, "upper-latin": compose.Letter, "lower-roman": compose.Roman, "upper-roman": compose.Roman,
	}
)

func (r *reader) list(c *container, list *html.Node, outer look, depth int) {
	google := googleList.FindStringSubmatch(attr(list, "class"))
	if google != nil {
		depth = int(google[2][0] - '0')
	}
	next := number(list, "start", 1)
	for n := range list.ChildNodes() {
		inner, shown := r.enter(n, outer)
		switch {
		case shown && (n.Data == "ul" || n.Data == "ol"):
			c.endParagraph()
			r.list(c, n, inner, depth+1)
		case shown && n.Data == "li":
			c.endParagraph()
			next = number(n, "value", next)
			item := blocks.Item{Position: r.at}
			if list.Data == "ol" {
				item.Marker = numerals[strings.ToLower(attr(list, "type"))].Write(next) + "."
				if google != nil {
					item.Marker = cmp.Or(r.googleMarker(google[1]+"-"+google[2], next), item.Marker)
				}
			}
			next++
			content := r.gather(n, inner)
			item.Blocks, item.Checkbox = content.flow.Blocks(), content.checkbox || hasClass(list, "inline-task-list")
			c.item(depth, item)
		default:
			r.node(c, n, outer)
		}
	}
	c.endParagraph()
}

// item takes a numbered heading out of the list that numbers it.
func (c *container) item(depth int, item blocks.Item) {
	if len(item.Blocks) == 0 {
		return
	}
	if first := &item.Blocks[0]; first.Kind == blocks.Heading {
		if item.Marker != "" {
			first.Lines[0].Spans = slices.Insert(first.Lines[0].Spans, 0, blocks.Span{Text: item.Marker + " "})
		}
		c.flow.Add(item.Blocks...)
		return
	}
	c.flow.Item(depth, item)
}

func (r *reader) googleMarker(counter string, value int) string {
	r.counters[counter] = value
	var marker strings.Builder
	for _, parts := range googleContent.FindAllStringSubmatch(r.sheet[".lst-"+counter+" > li:before"]["content"], -1) {
		if parts[2] == "" {
			marker.WriteString(cssEscape.ReplaceAllString(parts[1], ""))
		} else {
			marker.WriteString(numerals[parts[3]].Write(max(1, r.counters[parts[2]])))
		}
	}
	return strings.TrimSpace(marker.String())
}

// wordListLevel gives 0 for an element that is no item of Word's.
func wordListLevel(n *html.Node) int {
	if parts := wordList.FindStringSubmatch(attr(n, "style")); parts != nil && n.Data == "p" {
		return int(parts[1][0] - '0')
	}
	return 0
}

func (r *reader) wordItem(c *container, paragraph *html.Node, inner look) {
	item := blocks.Item{Position: r.at}
	for n := range paragraph.Descendants() {
		if strings.Contains(strings.ReplaceAll(attr(n, "style"), " ", ""), "mso-list:Ignore") {
			// A bullet is one sign in a symbol font, which may well be a letter.
			if marker := strings.TrimSpace(textOf(n)); strings.ContainsFunc(marker, unicode.IsDigit) || strings.ContainsAny(marker, ".)") {
				item.Marker = marker
			}
			n.Parent.RemoveChild(n)
			break
		}
	}
	item.Blocks = r.content(paragraph, inner)
	c.item(wordListLevel(paragraph), item)
}

func number(n *html.Node, name string, fallback int) int {
	if value, err := strconv.ParseInt(strings.TrimSpace(attr(n, name)), 10, 32); err == nil {
		return int(value)
	}
	return fallback
}
