package coverage

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/qagen/qagen/internal/words"
)

// Level says how deep a plan goes.
type Level string

// The levels.
const (
	// Quick checks each criterion once.
	Quick Level = "quick"
	// Standard adds both sides of each edge, one value for each class, MC/DC rows,
	// each transition, and pairs.
	Standard Level = "standard"
	// Exhaustive adds three-value boundaries, full decision tables, forbidden
	// transitions and edge cases.
	Exhaustive Level = "exhaustive"
)

// Options configure the [Engine]. The zero value is ready to use.
type Options struct {
	// Level defaults to [Standard].
	Level Level
	// Strength is how many options each combination covers, 2 to 4. It defaults to 2.
	Strength int
	// Kinds keeps only obligations of these kinds. Empty keeps all. [Negative] keeps
	// every refusal, and [EdgeCase] brings edge cases in at any level.
	Kinds []Kind
	// Max caps the number of obligations, and so of scenarios. 0 means no cap.
	Max int
	// Answers correct what the engine reads.
	Answers Answers
	// Domain adds obligations of the technique [ByDomain]. Nil adds none.
	Domain DomainSource
}

// settled returns a checked copy with the defaults filled in.
func (o Options) settled() (Options, error) {
	o.Level, o.Strength, o.Kinds = cmp.Or(o.Level, Standard), cmp.Or(o.Strength, 2), slices.Clone(o.Kinds)
	if err := words.OneOf("level", o.Level, Quick, Standard, Exhaustive); err != nil {
		return o, err
	}
	for _, kind := range o.Kinds {
		if err := words.OneOf("kind", kind, Functional, Negative, Boundary, EdgeCase); err != nil {
			return o, err
		}
	}
	switch {
	case o.Strength < 2 || o.Strength > 4:
		return o, fmt.Errorf("the strength must be 2, 3 or 4, not %d", o.Strength)
	case o.Max < 0:
		return o, fmt.Errorf("the cap must be 0 (none) or more, not %d", o.Max)
	}
	o.Answers = o.Answers.clone()
	return o, o.Answers.validate()
}

// due tells whether the options ask for checks of such a depth and kind.
func (o *Options) due(deep bool, kind Kind) bool {
	return !deep || o.Level == Exhaustive || kind == EdgeCase && slices.Contains(o.Kinds, EdgeCase)
}
