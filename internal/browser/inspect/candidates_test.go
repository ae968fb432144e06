package inspect_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/inspect"
)

type node = inspect.Node

func element(role, text string) *node {
	made := &node{Role: role, Text: text, OwnText: true}
	if role != "" && role != "status" {
		made.Name = text
	}
	return made
}

func around(role, name string, children ...*node) *node {
	made := &node{Role: role, Name: name, Children: children}
	for _, child := range children {
		made.Text += child.Text + " "
	}
	return made
}

func TestTheFirstCandidate(t *testing.T) {
	input := func(id, name string) *node {
		return &node{Role: "textbox", Tag: "input", ID: id, Field: &inspect.Field{Type: "text", Name: name}}
	}
	remove := func() *node { return element("button", "Remove") }
	const removeButton = ".getByRole('button', { name: 'Remove', exact: true })"
	for name, c := range map[string]struct {
		target *node
		page   func(target *node) []*node
		want   string
	}{
		"a message is found without its text": {target: element("status", "Saved"), want: "getByRole('status')"},
		"so is a value":                       {target: &node{ID: "total", Text: "5", OwnText: true}, want: "locator('#total')"},
		"a test ID beats a counter":           {target: &node{Role: "link", Name: "Cart (3 items)", TestID: "cart"}, want: "getByTestId('cart')"},
		"an ID is quoted":                     {target: input(`user["a"]`, ""), want: `locator('[id="user[\\"a\\"]"]')`},
		"React's IDs are passed over":         {target: input(":r1:", "city"), want: `locator('input[name="city"]')`},
		"so are numbered ones":                {target: input("mat-input-3", "city"), want: `locator('input[name="city"]')`},
		"a person's number is kept":           {target: input("address2", "city"), want: "locator('#address2')"},
		"a named form is a scope": {remove(), func(target *node) []*node {
			return []*node{around("form", "Billing", remove()), around("form", "Delivery", target)}
		}, "getByRole('form', { name: 'Delivery', exact: true })" + removeButton},
		"a heading tells items apart better than a price": {remove(), func(target *node) []*node {
			return []*node{around("listitem", "", element("", "3.00"), element("heading", "Tea"), target), around("listitem", "", remove())}
		}, "getByRole('listitem').filter({ hasText: 'Tea' })" + removeButton},
		"an item's own text serves": {remove(), func(target *node) []*node {
			return []*node{{Role: "listitem", Text: "Milk Remove", OwnText: true, Children: []*node{target}}, around("listitem", "", remove())}
		}, "getByRole('listitem').filter({ hasText: 'Milk' })" + removeButton},
		"a text that a neighbour holds too does not": {remove(), func(target *node) []*node {
			return []*node{
				around("row", "", element("cell", "Tea"), element("cell", "A-1"), target),
				around("row", "", element("cell", "Green tea"), element("cell", "A-2"), remove()),
			}
		}, "getByRole('row').filter({ hasText: 'A-1' })" + removeButton},
		"an item in two lists gets both scopes": {remove(), func(target *node) []*node {
			return []*node{
				around("list", "Wishes", around("listitem", "", element("", "Tea"), remove())),
				around("list", "Cart", around("listitem", "", element("", "Tea"), target), around("listitem", "", element("", "Milk"), remove())),
			}
		}, "getByRole('list', { name: 'Cart', exact: true }).getByRole('listitem').filter({ hasText: 'Tea' })" + removeButton},
		"twins get none": {remove(), func(target *node) []*node {
			return []*node{around("row", "", element("cell", "Tea"), target), around("row", "", element("cell", "Tea"), remove())}
		}, ""},
	} {
		outline := inspect.Outline{Nodes: []*node{c.target}}
		if c.page != nil {
			outline.Nodes = c.page(c.target)
		}
		outline.Link()
		got := ""
		if candidates := inspect.Candidates(c.target); len(candidates) > 0 {
			got = candidates[0].String()
		}
		assert.Equal(t, c.want, got, name)
	}
}

func TestBadInputIsRefusedBeforeAnythingStarts(t *testing.T) {
	t.Setenv("PATH", "")
	for address, want := range map[string]string{
		"":                       "start it with http://",
		"localhost:3000":         "start it with http://",
		"file:///tmp/index.html": "only http and https",
		"http://":                "names no host",
		"http://localhost:99999": "a port is a number",
		"http://u:s3cret@a b/":   "is not valid",
		"http://localhost":       "Node.js was not found; install it with",
	} {
		_, err := inspect.Open(t.Context(), inspect.Options{BaseURL: address})
		require.ErrorContains(t, err, want, address)
		assert.NotContains(t, err.Error(), "s3cret")
	}
	state := filepath.Join(t.TempDir(), "auth.json")
	require.NoError(t, os.WriteFile(state, []byte(`[{"name": "session"}]`), 0o644))
	_, err := inspect.Open(t.Context(), inspect.Options{BaseURL: "http://localhost", StorageState: state})
	require.ErrorContains(t, err, "auth.json: this is no storage state")
}
