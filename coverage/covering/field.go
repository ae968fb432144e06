package covering

// field is the finite field with a prime-power number of elements. An element
// is a polynomial over the prime, written as a number in that base.
type field struct {
	order          int
	sums, products [][]uint8
	negatives      []uint8
}

// maxFieldOrder is the largest prime power whose elements fit in a byte.
const maxFieldOrder = 256

// primeOf returns the prime of which n is a power, or 0. n is at least 2.
func primeOf(n int) int {
	prime := 2
	for n%prime != 0 {
		prime++
	}
	for n%prime == 0 {
		n /= prime
	}
	if n != 1 {
		return 0
	}
	return prime
}

// primePowerFrom returns the first prime power that is at least n.
func primePowerFrom(n int) int {
	n = max(n, 2)
	for primeOf(n) == 0 {
		n++
	}
	return n
}

// newField takes a prime power up to maxFieldOrder.
func newField(order int) *field {
	prime := primeOf(order)
	f := &field{order: order, negatives: make([]uint8, order)}
	for a := range order {
		sums := make([]uint8, order)
		for b := range sums {
			for place := 1; place < order; place *= prime {
				sums[b] += uint8((a/place + b/place) % prime * place)
			}
			if sums[b] == 0 {
				f.negatives[a] = uint8(b)
			}
		}
		f.sums = append(f.sums, sums)
		f.products = append(f.products, make([]uint8, order))
	}
	powers := f.generatorPowers(prime)
	for i, a := range powers {
		for j, b := range powers {
			f.products[a][b] = powers[(i+j)%len(powers)]
		}
	}
	return f
}

// generatorPowers lists the nonzero elements as the powers of x. It tries each
// value for the first power of x that overflows, until the powers run through
// them all. Every finite field has such a value.
func (f *field) generatorPowers(prime int) []uint8 {
	top := f.order / prime
	for overflow := uint8(1); ; overflow++ {
		powers := []uint8{1}
		for len(powers) < f.order {
			last := int(powers[len(powers)-1])
			next := uint8(last % top * prime)
			for range last / top {
				next = f.add(next, overflow)
			}
			if next == 1 {
				break
			}
			powers = append(powers, next)
		}
		if len(powers) == f.order-1 {
			return powers
		}
	}
}

func (f *field) add(a, b uint8) uint8      { return f.sums[a][b] }
func (f *field) multiply(a, b uint8) uint8 { return f.products[a][b] }

// vector has as many coordinates as the strength, then zeros.
type vector [maxStrength]uint8

// vector returns the vector whose coordinates are the digits of n.
func (f *field) vector(n int) (v vector) {
	for i := range v {
		v[i], n = uint8(n%f.order), n/f.order
	}
	return v
}

func (f *field) dot(a, b vector) (sum uint8) {
	for i := range a {
		sum = f.add(sum, f.multiply(a[i], b[i]))
	}
	return sum
}

// independent reports whether n vectors of n coordinates are linearly
// independent. It overwrites them.
func (f *field) independent(vectors []vector) bool {
	for i := range vectors {
		pivot := i
		for vectors[pivot][i] == 0 {
			if pivot++; pivot == len(vectors) {
				return false
			}
		}
		vectors[i], vectors[pivot] = vectors[pivot], vectors[i]
		for j := i + 1; j < len(vectors); j++ {
			scale, cancel := f.products[vectors[i][i]], f.products[f.negatives[vectors[j][i]]]
			for c := i + 1; c < len(vectors); c++ {
				vectors[j][c] = f.add(scale[vectors[j][c]], cancel[vectors[i][c]])
			}
		}
	}
	return true
}
