package trace

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/qagen/qagen/internal/browser/dom"
)

// node is a snapshot's own form: "text", ["TAG", {attributes}, children...], or
// [[back, index]] for a node of an earlier snapshot of the frame.
type node struct {
	tag, text   string
	attributes  map[string]string
	children    []*node
	isReference bool
	back, index int
}

// The attributes in which Playwright keeps an element's live state all begin with markPrefix.
const (
	markPrefix = "__playwright_"
	shadowMark = markPrefix + "shadow_root_"
	sheetMark  = markPrefix + "style_sheet_"
)

var errShape = errors.New("its snapshot has an unknown shape")

func (s *snapshot) parse() (err error) {
	if s.root == nil {
		s.nodes = nil
		if s.root, err = s.parseNode(json.NewDecoder(bytes.NewReader(s.HTML)), 0); err == nil {
			s.HTML = nil
		}
	}
	return err
}

func (s *snapshot) parseNode(tokens *json.Decoder, depth int) (*node, error) {
	if depth > dom.MaxDepth || len(s.nodes) > maxNodes {
		return nil, errTooLarge
	}
	token, _ := tokens.Token() // A failure gives nil, which no shape allows.
	if text, isText := token.(string); isText {
		s.nodes = append(s.nodes, &node{text: text})
		return s.nodes[len(s.nodes)-1], nil
	}
	var head json.RawMessage
	if token != json.Delim('[') || tokens.Decode(&head) != nil {
		return nil, errShape
	}
	n := &node{}
	var reference [2]int
	if head[0] == '[' && json.Unmarshal(head, &reference) == nil {
		n.isReference, n.back, n.index = true, reference[0], reference[1]
	} else if json.Unmarshal(head, &n.tag) != nil || n.tag == "" || tokens.More() && tokens.Decode(&n.attributes) != nil {
		return nil, errShape
	}
	for tokens.More() {
		child, err := s.parseNode(tokens, depth+1)
		if err != nil {
			return nil, err
		}
		n.children = append(n.children, child)
	}
	if _, err := tokens.Token(); err != nil {
		return nil, errShape
	}
	if !n.isReference {
		s.nodes = append(s.nodes, n)
	}
	return n, nil
}

// element gives the node without its children, and with Playwright's marks turned into state.
func (from *node) element(callID string) *dom.Node {
	if from.tag == "" {
		return &dom.Node{Data: from.text}
	}
	if sheet, adopted := from.attributes[sheetMark]; adopted {
		return &dom.Node{Tag: "style", Children: []*dom.Node{{Data: sheet}}}
	}
	n := &dom.Node{Tag: strings.ToLower(from.tag), Attributes: make(map[string]string, len(from.attributes))}
	for name, value := range from.attributes {
		switch mark, isMark := strings.CutPrefix(name, markPrefix); {
		case !isMark:
			n.Attributes[name] = value
		case mark == "value_":
			n.Value = value
		case mark == "checked_" || mark == "selected_":
			n.Checked = value == "true"
		case mark == "dialog_open_" || mark == "popover_open_":
			n.Attributes["open"] = ""
		case mark == "target__":
			// Before version 9 a mark stays on its element, and names its call.
			n.Target = value == "" || value == callID
		}
	}
	return n
}
