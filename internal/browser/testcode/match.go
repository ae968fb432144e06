package testcode

import (
	"maps"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/dataflow"
	"github.com/qagen/qagen/internal/browser/locator"
	"github.com/qagen/qagen/internal/browser/syntax"
)

const (
	// maxHops bounds the variables that one chain is split over, and maxWays the readings of one expression.
	maxHops = 6
	maxWays = 256
)

// link is one call of a chain, with the calls that led to it.
type link struct {
	dataflow.Invocation
	context dataflow.Context
}

// nameStart is the offset of the method's name.
func (l link) nameStart() int {
	member := l.Node
	if member.Is(syntax.Call) {
		member = member.Kid(0)
	}
	return member.End - len(member.Name)
}

// step joins a step as it is written to the one that ran.
type step struct {
	written, ran dataflow.Part
	link         link
	// origin is where the text of written.Source comes from.
	origin dataflow.Value
}

func (st step) isUnknown() bool { return isHole(st.written.Value) }

func isHole(text string) bool { return text != "" && dataflow.Holes.FindString(text) == text }

// chains gives each chain of calls, from the page on, that an expression may stand for.
func (s *Suite) chains(n *syntax.Node, context dataflow.Context, hops int) [][]link {
	var chains [][]link
	for _, v := range s.flow.Values(n, context) {
		base, calls := s.flow.Links(v.Node)
		if each := s.flow.Invocation(v.Node); each.Method == "all" {
			base, calls = each.Receiver, []dataflow.Invocation{each}
		}
		if len(calls) == 0 || hops > maxHops || len(chains) > maxWays {
			continue
		}
		var own []link
		for _, call := range calls {
			own = append(own, link{call, v.Context})
		}
		for _, parent := range s.chains(base, v.Context, hops+1) {
			chains = append(chains, slices.Concat(parent, own))
		}
		chains = append(chains, own)
	}
	return chains
}

// match gives each reading of a chain that fits what ran.
func (s *Suite) match(chain []link, ran []dataflow.Part) [][]step {
	if len(chain) == 0 {
		if len(ran) > 0 {
			return nil
		}
		return [][]step{nil}
	}
	var matches [][]step
	for _, origins := range s.readings(chain[0]) {
		parts := withoutConditions(chain[0].Parts(func(n *syntax.Node) dataflow.Text { return dataflow.TextOf(origins[n].Node) }))
		if len(parts) > len(ran) || !slices.EqualFunc(parts, ran[:len(parts)], fits) || len(matches) > maxWays {
			continue
		}
		var steps []step
		for i, part := range parts {
			steps = append(steps, step{written: part, ran: ran[i], link: chain[0], origin: origins[part.Source]})
		}
		for _, rest := range s.match(chain[1:], ran[len(parts):]) {
			matches = append(matches, slices.Concat(steps, rest))
		}
	}
	return matches
}

// readings gives each choice of values for the texts of a link.
func (s *Suite) readings(l link) []map[*syntax.Node]dataflow.Value {
	readings := []map[*syntax.Node]dataflow.Value{{}}
	l.Parts(func(n *syntax.Node) dataflow.Text {
		var longer []map[*syntax.Node]dataflow.Value
		for _, v := range s.flow.Values(n, l.context) {
			for _, reading := range readings[:min(len(readings), maxWays)] {
				reading = maps.Clone(reading)
				reading[n] = v
				longer = append(longer, reading)
			}
		}
		readings = longer
		return dataflow.TextOf(n)
	})
	return readings
}

func withoutConditions(parts []dataflow.Part) []dataflow.Part {
	return slices.DeleteFunc(parts, func(p dataflow.Part) bool { return p.By == dataflow.Condition })
}

func fits(written, ran dataflow.Part) bool {
	if written.By == locator.CSS && isHole(written.Value) {
		return true
	}
	_, sameRole := dataflow.Match(written.Role, ran.Role)
	_, sameValue := dataflow.Match(written.Value, ran.Value)
	if written.Regexp {
		// Playwright adds backslashes, and each language spells the flags in its own way.
		bare := func(p dataflow.Part) string {
			return strings.ReplaceAll(p.Value[:max(0, strings.LastIndex(p.Value, "/"))], `\`, "")
		}
		_, sameValue = dataflow.Match(bare(written), bare(ran))
	}
	return written.By == ran.By && sameRole && sameValue && (!written.Exact || ran.Exact || ran.Regexp || ran.Value == "")
}
