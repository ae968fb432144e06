package spring

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lexer"
)

// node is a token, or an opening bracket with what stands inside it.
type node struct {
	lexer.Token
	inside nodes
	// lastLine is that of the closing bracket.
	lastLine int
}

type nodes []node

// deepestNesting keeps recursion over the nodes within bounds. Deeper brackets stay tokens.
const deepestNesting = 200

// nest drops comments, and puts what stands in brackets inside them.
func nest(tokens []lexer.Token) nodes {
	open := []node{{}}
	closeOne := func(line int) {
		done := open[len(open)-1]
		done.lastLine, open = line, open[:len(open)-1]
		open[len(open)-1].inside = append(open[len(open)-1].inside, done)
	}
	for _, t := range tokens {
		switch top := &open[len(open)-1]; {
		case t.Kind == lexer.Comment:
		case t.Is("(", "[", "{") && len(open) < deepestNesting:
			open = append(open, node{Token: t})
		case t.Is(")", "]", "}") && len(open) > 1:
			closeOne(t.Line)
		default:
			top.inside = append(top.inside, node{Token: t, lastLine: t.Line + strings.Count(t.Text, "\n")})
		}
	}
	for len(open) > 1 {
		closeOne(0)
	}
	return open[0].inside
}

// at gives the zero node past either end.
func (ns nodes) at(i int) node {
	if i < 0 || i >= len(ns) {
		return node{}
	}
	return ns[i]
}

func (ns nodes) from(i int) nodes { return ns[min(i, len(ns)):] }

func (ns nodes) index(texts ...string) int {
	return slices.IndexFunc(ns, func(n node) bool { return n.Is(texts...) })
}

// split leaves out an empty last part, as after a trailing comma.
func (ns nodes) split(separator string) []nodes {
	var parts []nodes
	for len(ns) > 0 {
		end := ns.index(separator)
		if end < 0 {
			end = len(ns)
		}
		parts, ns = append(parts, ns[:end]), ns.from(end+1)
	}
	return parts
}

// dotted gives the name that the nodes start with, such as "a.b.C", and how many it takes.
func (ns nodes) dotted() (names []string, length int) {
	for ns.at(length).Kind == lexer.Name {
		names = append(names, ns[length].Value)
		if length++; !ns.at(length).Is(".") || ns.at(length+1).Kind != lexer.Name {
			break
		}
		length++
	}
	return names, length
}

// withoutTypeArguments drops all between angle brackets.
func (ns nodes) withoutTypeArguments() nodes {
	var kept nodes
	depth := 0
	for _, n := range ns {
		switch {
		case n.Is("<"):
			depth++
		case n.Is(">") && depth > 0:
			depth--
		case depth == 0:
			kept = append(kept, n)
		}
	}
	return kept
}

// String gives the nodes about as they are written, for a message.
func (ns nodes) String() string {
	var text strings.Builder
	for _, n := range ns {
		if text.WriteString(n.Text); n.Is("(", "[", "{") {
			text.WriteString(n.inside.String() + map[string]string{"(": ")", "[": "]", "{": "}"}[n.Text])
		}
	}
	return text.String()
}

func last(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return names[len(names)-1]
}

func literal(text string) nodes { return nodes{{Token: lexer.Token{Kind: lexer.String, Value: text}}} }
