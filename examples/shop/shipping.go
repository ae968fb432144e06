package shop

import "fmt"

const maxParcelWeight = 30 * Kilogram

// ErrTooHeavy refuses a parcel that the carrier does not take.
var ErrTooHeavy = fmt.Errorf("a parcel must not weigh more than %d kg", maxParcelWeight/Kilogram)

// Destination is a zone of the carrier's tariff.
type Destination int

// The destinations.
const (
	Domestic Destination = iota
	Abroad
)

// Quote returns the shipping fee for a parcel.
func Quote(destination Destination, weight Grams) (Cents, error) {
	if weight > maxParcelWeight {
		return 0, ErrTooHeavy
	}
	if destination == Abroad {
		return feeAbroad(weight), nil
	}
	return domesticFee(weight), nil
}

func domesticFee(weight Grams) Cents {
	switch {
	case weight <= 2*Kilogram:
		return 4 * Euro
	case weight <= 10*Kilogram:
		return 7 * Euro
	default:
		return 12 * Euro
	}
}

func feeAbroad(weight Grams) Cents {
	if weight <= 2*Kilogram {
		return 9 * Euro
	}
	return 15 * Euro
}
