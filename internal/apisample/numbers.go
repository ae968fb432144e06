package apisample

import (
	"fmt"
	"math"
	"math/big"

	"github.com/qagen/qagen/internal/apischema"
	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/parse"
)

// LargestExact is the size beyond which a bound, read as a float, has lost digits.
const LargestExact = 1 << 53

var usualNumbers = map[string]float64{
	"price": 19.5, "amount": 25, "cost": 12.5, "total": 40, "fee": 5, "salary": 50000, "budget": 5000, "cents": 1950,
	"age": 34, "year": 2020, "month": 6, "day": 15, "hour": 9, "minutes": 30, "seconds": 30, "duration": 30, "timeout": 30,
	"quantity": 2, "qty": 2, "count": 3, "stock": 500, "inventory": 500, "hand": 500, "capacity": 50, "seats": 4, "copies": 20, "pages": 120,
	"rating": 4, "stars": 4, "score": 7, "priority": 2, "percent": 10, "percentage": 10, "discount": 10,
	"latitude": 52.52, "lat": 52.52, "longitude": 13.4, "lon": 13.4, "lng": 13.4, "port": 8080,
	"width": 640, "height": 480, "weight": 1.5, "limit": 10, "size": 10, "first": 10, "page": 1, "offset": 0, "skip": 0,
}

var (
	// Lower marks the name of the lower one of two fields that bound a range.
	Lower = apishape.Of("min minimum from start starts begin begins since after gte gt low lower earliest opens checkin departure")
	// Upper marks the name of the upper one.
	Upper = apishape.Of("max maximum to end ends until till before lte lt high upper latest closes checkout out due deadline expires expiry expiration arrival return finish")
)

// Step gives the distance between neighbouring valid numbers near a bound. Where
// any number is valid, that is a hundredth, or the bound's own last digit.
func Step(f *apischema.Flat, bound float64) *big.Rat {
	switch {
	case f.MultipleOf > 0 && f.Kind() == "integer":
		return new(big.Rat).SetInt(apischema.Exact(f.MultipleOf).Num())
	case f.MultipleOf > 0:
		return apischema.Exact(f.MultipleOf)
	case f.Kind() == "integer" || math.Abs(bound) > 1e12 || f.Format == "float" && math.Abs(bound) > 1e4:
		return big.NewRat(1, 1)
	}
	places, _ := apischema.Exact(bound).FloatPrec()
	return new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(places, 2))), nil))
}

// Edge gives the last valid number at a bound, and the step that leads out of the range.
func Edge(f *apischema.Flat, bound *parse.Bound, upper bool) (inside, outward *big.Rat) {
	outward = Step(f, bound.Value)
	if !upper {
		outward.Neg(outward)
	}
	exact := apischema.Exact(bound.Value)
	inside = floorTo(exact, outward)
	if bound.Exclusive && inside.Cmp(exact) == 0 {
		inside.Sub(inside, outward)
	}
	return inside, outward
}

// floorTo gives the multiple of a step that is nearest a number without passing it.
func floorTo(number, step *big.Rat) *big.Rat {
	steps := new(big.Rat).Quo(number, step)
	steps.SetInt(new(big.Int).Div(steps.Num(), steps.Denom()))
	return steps.Mul(steps, step)
}

func numbers(f *apischema.Flat, wish Wish) []jsonvalue.Value {
	if !f.IsNumeric() || f.Values != nil {
		return nil
	}
	low, high := math.Inf(-1), math.Inf(1)
	if f.Minimum != nil {
		low = f.Minimum.Value
	}
	if f.Maximum != nil {
		high = f.Maximum.Value
	}
	var values []jsonvalue.Value
	if from, to := max(math.Floor(low)+1, 1), min(math.Ceil(high)-1, 999_999_999); wish.unique && f.MultipleOf == 0 && from < to {
		values = append(values, jsonvalue.Text(fmt.Sprintf("${number(%d,%d)}", int(from), int(to))))
	}
	usual, stride := usualNumber(wish.Name, low, high), max(1, f.MultipleOf)
	if high-low < 5 && f.Kind() == "number" {
		stride = max((high-low)/10, f.MultipleOf)
	}
	if Lower.In(wish.Name) {
		stride = -stride
	}
	var usualDefault []jsonvalue.Value
	for _, strides := range []float64{0, 1, 2, 3, -1, -2, -3} {
		number := math.Round((usual+strides*stride)*1e6) / 1e6
		value := jsonvalue.Decimal(floorTo(apischema.Exact(number), Step(f, number)))
		if f.Default != nil && value.Equal(jsonvalue.From(*f.Default)) && usual > 1 {
			usualDefault = []jsonvalue.Value{value}
		} else {
			values = append(values, value)
		}
	}
	values = append(values, usualDefault...)
	for upper, bound := range []*parse.Bound{f.Minimum, f.Maximum} {
		if bound != nil {
			inside, _ := Edge(f, bound, upper == 1)
			values = append(values, jsonvalue.Decimal(inside))
		}
	}
	return values
}

func usualNumber(name string, low, high float64) float64 {
	usual := 5.0
	for _, word := range apishape.Words(name) {
		if number, found := usualNumbers[word]; found {
			usual = number
		}
	}
	if Upper.In(name) {
		usual *= 2
	}
	switch middle := low/2 + high/2; {
	case usual >= low && usual < high && (usual > low || usual <= 1):
		return usual
	case high-low < 5:
		return middle
	case high-low <= 10000:
		return math.Round(middle)
	case usual <= low:
		return low + 5
	}
	return high - 5
}
