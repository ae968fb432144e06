// Package fieldtext reads the text of one cell or field, in whichever markup the
// tool that exported it uses: none, Jira's, Markdown or HTML.
package fieldtext

import (
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/htmlblocks"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/mdblocks"
	"github.com/qagen/qagen/internal/wiki"
)

// Field is a text with "\n" line ends, and its place.
type Field struct {
	Text string
	At   blocks.Position
	// SpansLines is true where each line of Text is a line of the file.
	SpansLines bool
	// Jira is true where the text is known to come from Jira.
	Jira bool
}

var (
	htmlMarkup     = lazy.Regexp(`(?i)</(?:div|p|li|h[1-6]|td)>|</(?:a|b|i|u|em|span|strong)>\s*$`)
	htmlBreak      = lazy.Regexp(`(?i)<br ?/?>`)
	markdownMarkup = lazy.Regexp("(?m)(?:^|[^*])\\*\\*[^*\\s][^*\\n]*\\*\\*|^```|\\A#{2,6} |\\n\\n#{2,6} ")
)

// Blocks fails only past a limit.
func (f Field) Blocks() (content []blocks.Block, err error) {
	text := f.Text
	switch {
	case strings.TrimSpace(text) == "":
		return nil, nil
	case strings.HasPrefix(strings.TrimSpace(text), "<") && htmlMarkup.MatchString(text):
		var page htmlblocks.Page
		page, err = htmlblocks.Read(text)
		content = page.Blocks
	case wiki.Recognise(text):
		content = wiki.Read(text)
	case strings.ContainsAny(text, "*#`") && markdownMarkup.MatchString(text):
		var tree blocks.Document
		tree, err = mdblocks.Read(text)
		content = tree.Blocks
		compose.Walk(content, keepLineEnds)
	case f.Jira:
		content = wiki.Read(text)
	default:
		content = plain(text)
	}
	compose.Walk(content, f.place)
	return content, err
}

// keepLineEnds is for a field, in which nobody wraps lines by hand.
func keepLineEnds(block *blocks.Block) {
	for i := range block.Lines {
		block.Lines[i].Break = true
	}
}

// place turns the positions within the field into those of the file.
func (f Field) place(block *blocks.Block) {
	move := func(at *blocks.Position) {
		line := at.Line
		if *at = f.At; f.SpansLines {
			at.Line += max(0, line-1)
		}
	}
	move(&block.Position)
	for i := range block.Lines {
		move(&block.Lines[i].Position)
	}
	for i := range block.Items {
		move(&block.Items[i].Position)
	}
	for i := range block.Rows {
		move(&block.Rows[i].Position)
	}
}

func plain(source string) []blocks.Block {
	var content []blocks.Block
	var text compose.Text
	endParagraph := func() {
		if lines := text.Take(); len(lines) > 0 {
			content = append(content, compose.Paragraph(lines))
		}
	}
	for line := range strings.SplitSeq(source, "\n") {
		if text.At.Line++; strings.TrimSpace(line) == "" {
			endParagraph()
		}
		parts := []string{line}
		if strings.Contains(line, "<") {
			parts = htmlBreak.Split(line, -1)
		}
		for _, part := range parts {
			for _, item := range splitRunOn(strings.TrimSpace(part)) {
				if text.Add(item+" ", 0); !bareMarker.MatchString(item) {
					text.Break()
				}
			}
		}
	}
	endParagraph()
	return content
}

// bareMarker is a list marker whose text is on the next line.
var bareMarker = lazy.Regexp(`^\d{1,3}[-.)]$`)

// firstNumber is the marker of a first item, in two parts around its number.
var firstNumber = lazy.Regexp(`^(\(?|AC[- ]?)1([.):]) `)

// splitRunOn takes apart a list that was typed on one line.
func splitRunOn(line string) []string {
	if strings.HasPrefix(line, "•") {
		return strings.Split(strings.ReplaceAll(line, " •", "\n•"), "\n")
	}
	parts := firstNumber.FindStringSubmatch(line)
	if parts == nil {
		return []string{line}
	}
	var items []string
	for {
		next := strings.Index(line, " "+parts[1]+strconv.Itoa(len(items)+2)+parts[2]+" ")
		// In "1. The limit is 2. It is fixed", the number ends a sentence.
		if next <= 0 || parts[1]+parts[2] == "." && !strings.ContainsAny(line[next-1:next], ".;,!?") && !strings.Contains(line[next:], " 3. ") && len(items) == 0 {
			return append(items, line)
		}
		items, line = append(items, line[:next]), line[next+1:]
	}
}
