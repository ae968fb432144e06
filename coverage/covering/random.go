package covering

// random is a SplitMix64 stream. It is kept here, in integers only, so that
// neither the platform nor a Go release can change an array.
type random uint64

// below returns a number from 0 to n-1, for n below 2^32.
func (r *random) below(n int) int {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return int((z >> 32) * uint64(n) >> 32)
}

func (r *random) shuffle(numbers []int) {
	for i := range numbers {
		j := r.below(i + 1)
		numbers[i], numbers[j] = numbers[j], numbers[i]
	}
}

func (r *random) row(levels []int) []int {
	row := make([]int, len(levels))
	for column, level := range levels {
		row[column] = r.below(level)
	}
	return row
}
