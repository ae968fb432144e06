package coverage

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
	// Kinds keeps only obligations of these kinds. Empty keeps all.
	Kinds []Kind
	// Max caps the number of obligations, and so of scenarios. 0 means no cap.
	Max int
	// Answers correct what the engine reads.
	Answers Answers
}
