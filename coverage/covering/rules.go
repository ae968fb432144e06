package covering

// rules indexes exclusions by the choices that they name.
type rules struct {
	levels     []int
	exclusions []Exclusion
	// naming lists exclusions by column and value. It is nil for a column
	// that no exclusion names.
	naming [][][]int
}

func newRules(s shape, exclusions []Exclusion) *rules {
	r := &rules{levels: s.levels, exclusions: exclusions, naming: make([][][]int, len(s.levels))}
	for i, exclusion := range exclusions {
		for _, c := range exclusion {
			if r.naming[c.Parameter] == nil {
				r.naming[c.Parameter] = make([][]int, s.levels[c.Parameter])
			}
			r.naming[c.Parameter][c.Value] = append(r.naming[c.Parameter][c.Value], i)
		}
	}
	return r
}

func (r *rules) binds(column int) bool { return r.naming[column] != nil }

// broken reports whether row holds an exclusion that names column, and how
// many choices were read to find out.
func (r *rules) broken(row []int, column int) (broken bool, steps int) {
	if !r.binds(column) {
		return false, 0
	}
next:
	for _, i := range r.naming[column][row[column]] {
		for _, c := range r.exclusions[i] {
			steps++
			if row[c.Parameter] != c.Value {
				continue next
			}
		}
		return true, steps
	}
	return false, steps
}
