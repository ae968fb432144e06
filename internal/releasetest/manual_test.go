package releasetest_test

import (
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// page is what a Markdown file of the manual refers to, and offers.
type page struct {
	links, anchors, spans []string
	// blocks has the lines of the fenced blocks, by language. A continued line is one.
	blocks map[string][]string
}

var notInAnchor = regexp.MustCompile(`[^\p{L}\p{N}_ -]`)

func readPage(t *testing.T, name string) page {
	t.Helper()
	source := []byte(readFile(t, checkout, name))
	p, headings := page{blocks: map[string][]string{}}, map[string]int{}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	require.NoError(t, ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			p.links = append(p.links, string(node.Destination))
		case *ast.Image:
			p.links = append(p.links, string(node.Destination))
		case *ast.CodeSpan:
			p.spans = append(p.spans, textOf(node, source))
		case *ast.FencedCodeBlock:
			language, content := string(node.Language(source)), strings.ReplaceAll(string(node.Lines().Value(source)), "\\\n", " ")
			p.blocks[language] = append(p.blocks[language], strings.Split(strings.TrimSpace(content), "\n")...)
		case *ast.Heading: // GitHub numbers a repeated anchor from 1.
			anchor := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(textOf(node, source)), ""), " ", "-")
			if headings[anchor]++; headings[anchor] > 1 {
				anchor += "-" + strconv.Itoa(headings[anchor]-1)
			}
			p.anchors = append(p.anchors, anchor)
		}
		return ast.WalkContinue, nil
	}))
	return p
}

func textOf(node ast.Node, source []byte) (whole string) {
	if leaf, isText := node.(*ast.Text); isText {
		return string(leaf.Value(source))
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		whole += textOf(child, source)
	}
	return whole
}

func manual(t *testing.T) map[string]page {
	t.Helper()
	pages := map[string]page{}
	for _, name := range checkoutFiles(t) {
		if path.Ext(name) == ".md" && (path.Dir(name) == "." || path.Dir(name) == "docs") {
			pages[name] = readPage(t, name)
		}
	}
	require.NotEmpty(t, pages["README.md"].links)
	return pages
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	for name, p := range pages {
		for _, link := range p.links {
			target, err := url.Parse(link)
			require.NoError(t, err, name)
			if target.IsAbs() {
				continue
			}
			file := name
			if target.Path != "" {
				file = path.Join(path.Dir(name), target.Path)
			}
			if _, err := os.Stat(filepath.Join(checkout, file)); err != nil {
				t.Errorf("%s: the link %s leads to no file", name, link)
			} else if target.Fragment != "" && !slices.Contains(readPage(t, file).anchors, target.Fragment) {
				t.Errorf("%s: the link %s leads to no heading", name, link)
			}
		}
	}
}

// invocation matches qagen's part of a line of shell.
var invocation = regexp.MustCompile(`(?:^\s*|^\$ |[|;&(] ?|run: |go run \./cmd/|^(?:\w+=\S+ )+)(qagen [^|;&#)]*)`)

// foreignFlags are those of other programs, which the manual names on their own.
var foreignFlags = []string{"--deselect"}

func TestTheManualNamesOnlyCommandsAndFlagsThatExist(t *testing.T) {
	t.Parallel()
	tree, checked := commands(t), 0
	require.Equal(t, []string{"--colour"}, tree.unknown([]string{"qagen", "store", "list", "--json", "--colour=no"}))
	require.Equal(t, []string{"lisp"}, tree.unknown([]string{"qagen", "store", "lisp"}))
	for name, p := range manual(t) {
		for _, code := range slices.Concat(p.spans, p.blocks["sh"], p.blocks["console"], p.blocks["yaml"]) {
			for _, match := range invocation.FindAllStringSubmatch(code, -1) {
				checked++
				assert.Empty(t, tree.unknown(strings.Fields(strings.NewReplacer("[", "", "]", "").Replace(match[1]))), "%s: %s", name, code)
			}
			if flag := flagName.FindString(code); flag != "" && !tree.hasFlag(flag) && !slices.Contains(foreignFlags, flag) {
				t.Errorf("%s: no command has the flag %s", name, flag)
			}
		}
	}
	assert.Greater(t, checked, 50)
}
