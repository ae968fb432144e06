package htmlblocks

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

const (
	maxTags = 1_000_000
	// maxReopened bounds the elements that unclosed tags add to a page.
	maxReopened = 3 * maxTags
	// lineAttribute carries positions through the parser, which keeps none.
	lineAttribute = "data-qagen-line"
)

// markLines gives each start tag the line on which it ends, and checks the limits
// before the parser builds anything.
func markLines(source string) (string, error) {
	var marked strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(source))
	open := unclosed{}
	line, tags, reopened := 1, 0, 0
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		raw := string(tokens.Raw())
		line += strings.Count(raw, "\n")
		switch name, _ := tokens.TagName(); {
		case kind == html.EndTagToken:
			open.close(string(name))
		case kind != html.StartTagToken && kind != html.SelfClosingTagToken:
		case formattingTags[string(name)]:
			// With a line each, no two would be alike, and the parser would reopen them all.
			open.add(string(name), raw)
			tags++
		default:
			end := strings.IndexAny(raw, " \t\n\r\f/>")
			raw = raw[:end] + " " + lineAttribute + `="` + strconv.Itoa(line) + `"` + raw[end:]
			tags, reopened = tags+1, reopened+open.count()
		}
		if tags > maxTags || reopened > maxReopened {
			return "", fmt.Errorf("it has more than %d tags, or leaves very many unclosed; split it, or export it again", maxTags)
		}
		marked.WriteString(raw)
	}
	return marked.String(), nil
}

// unclosed holds the open formatting tags by name. An HTML parser opens them again
// in each new paragraph, at most three of each spelling.
type unclosed map[string]*openTags

type openTags struct {
	count     int
	spellings map[string]bool
}

func (u unclosed) add(name, raw string) {
	if name == "a" {
		return // One link closes the one before it.
	}
	if u[name] == nil {
		u[name] = &openTags{spellings: map[string]bool{}}
	}
	u[name].count++
	u[name].spellings[raw] = true
}

func (u unclosed) close(name string) {
	if open := u[name]; open != nil {
		if open.count--; open.count == 0 {
			delete(u, name)
		}
	}
}

func (u unclosed) count() int {
	total := 0
	for _, open := range u {
		total += min(open.count, 3*len(open.spellings))
	}
	return total
}
