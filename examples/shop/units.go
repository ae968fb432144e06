package shop

// Cents is an amount of money.
type Cents int

// Grams is a weight.
type Grams int

// The units in which the requirements are written.
const (
	Euro     Cents = 100
	Kilogram Grams = 1000
)
