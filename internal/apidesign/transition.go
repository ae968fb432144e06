package apidesign

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/english"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/lazy"
)

// transition is what an action does to the state of its target, as far as its words tell.
type transition struct {
	field string
	// from lists the only states that it starts in. It is nil where none are named.
	from []string
	// to is null where the new state is not named.
	to jsonvalue.Value
}

var (
	// startsIn finds "Only reserved orders", "unless it is paid or packed" and "Completes an active rental".
	startsIn = lazy.Regexp(`(?i)(?:\bonly|\bunless (?:the \w+|it) is|\bmust be|\bfrom|(?:^|\. )\w+s an?) (?:an? )?([\w-]+)(?: or ([\w-]+))?`)
	endsIn   = lazy.Regexp(`(?i)\b(?:to|as) ([\w-]+)`)
)

func (o *operation) transition() transition {
	if o.target == nil || o.target.read == nil || o.target.read.entity == nil || len(o.segments) == 0 {
		return transition{}
	}
	prose := strings.NewReplacer("`", "", `"`, "").Replace(o.Description + ". " + o.says("409"))
	verbs := []string{apishape.Key(o.segments[len(o.segments)-1]), english.Lemma(firstWords(o.Description)[0])}
	for _, property := range o.target.read.entity.Properties {
		move := transition{field: jsonvalue.JoinPath([]string{property.Name})}
		for _, value := range o.set.Flat(property.Schema).Values {
			named := func(match []string) bool {
				return slices.ContainsFunc(match[1:], func(word string) bool { return word != "" && strings.EqualFold(word, value.Text) })
			}
			switch key := apishape.Key(value.Text); {
			case english.IsParticiple(key) && english.Lemma(key) != key && slices.Contains(verbs, english.Lemma(key)), slices.ContainsFunc(endsIn.FindAllStringSubmatch(o.Description, -1), named):
				if move.to.Text != "" { // Several outcomes: the request chooses.
					return transition{}
				}
				move.to = value
			case slices.ContainsFunc(startsIn.FindAllStringSubmatch(prose, -1), named):
				move.from = append(move.from, value.Text)
			}
		}
		if move.to.Text != "" || move.from != nil {
			return move
		}
	}
	return transition{}
}

// leavesItsStart tells whether the action ends in a state that it cannot start in.
func (o *operation) leavesItsStart() bool {
	move := o.transition()
	return move.from != nil && move.to.Text != ""
}

// siblingActions lists the other actions on the same target that need no body.
func (o *operation) siblingActions() []*operation {
	return slices.DeleteFunc(slices.Clone(o.byTarget[o.target]), func(other *operation) bool {
		return other == o || !other.isAction() || !other.prepare() || other.BodyRequired
	})
}

func (o *operation) isAction() bool {
	return o.Method == "POST" && o.target != nil && o.target.create != nil && o.role == uses && o.creates == nil
}

// prerequisite finds the action that must come first, where each state that this
// one starts in is one that another action leads to.
func (o *operation) prerequisite() *operation {
	if !o.isAction() || !o.declares("409") {
		return nil
	}
	var first *operation
	siblings := o.siblingActions()
	for _, state := range o.transition().from {
		at := slices.IndexFunc(siblings, func(other *operation) bool { return other.transition().to.Text == state })
		// What undoes this action, as "restore" does "archive", leads back to the state of a new one.
		if at < 0 || slices.Contains(siblings[at].transition().from, o.transition().to.Text) || siblings[at].transition().from == nil && undoWords.In(siblings[at].Path) {
			return nil
		}
		first = cmp.Or(first, siblings[at])
	}
	return first
}

var undoWords = apishape.Of("reopen restore reactivate activate resume unarchive unpublish enable")
