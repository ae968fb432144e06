package scenario

import (
	"cmp"
	"hash/crc32"
	"math/bits"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/claim"
	"github.com/qagen/qagen/parse"
)

// heart has the marks by which most cases can be ruled out at once.
type heart struct {
	// core is needed by every case, and needs by one that claims no criterion.
	core  claim.Need
	needs []claim.Need
}

func (d *demand) readHeart() heart {
	var h heart
	for _, f := range d.facts() {
		if isVerdict, _ := f.says.IsVerdict(); !f.optional && !isVerdict {
			h.core.Marks, h.needs = append(h.core.Marks, f.says.Heart()...), append(h.needs, f.says.Needs(d.scope.role())...)
		}
	}
	return h
}

// operationMark is the operation in quotes, as the Background has it, or "". The scenarios of
// two operations may have the same steps, so nothing else tells which one a case is about.
func (s *scope) operationMark() string {
	if s.Operation == nil {
		return ""
	}
	mark := `"` + s.Operation.String() + `"`
	if slices.ContainsFunc(s.background, func(step parse.Step) bool { return slices.Contains(quotations(step.Text), mark) }) {
		return mark
	}
	return ""
}

func quotations(text string) []string {
	var quoted []string
	for parts := strings.Split(text, `"`); len(parts) > 2; parts = parts[2:] {
		quoted = append(quoted, `"`+parts[1]+`"`)
	}
	return quoted
}

// isIn takes the marks of a case that claims no criterion.
func (h heart) isIn(marks map[string]bool) bool {
	return h.core.MetBy(marks) && !slices.ContainsFunc(h.needs, func(need claim.Need) bool { return !need.MetBy(marks) })
}

// indispensable lists the marks of which a case that claims no criterion must have each.
func (h heart) indispensable() []string {
	marks := slices.Clone(h.core.Marks)
	for _, need := range h.needs {
		if need.Spare == 0 {
			marks = append(marks, need.Marks...)
		}
	}
	return marks
}

// sieve spares a case that claims no criterion from being held against every obligation
// of a large plan. It files each demand under the rarest mark that such a case must have.
type sieve struct {
	byMark   map[string][]filedDemand
	unmarked []filedDemand
}

// filedDemand has what turns most cases away without a look at the demand itself.
type filedDemand struct {
	*demand
	// A case must have all of indispensable, and all but spare of needed.
	indispensable, needed signature
	spare                 int
}

// signature has a bit for each of some marks. Several marks may share a bit.
type signature [4]uint64

func (s *signature) add(marks ...string) {
	for _, mark := range marks {
		bit := uint8(crc32.ChecksumIEEE([]byte(mark)))
		s[bit/64] |= 1 << (bit % 64)
	}
}

// beyond is at most the number of marks that s has and other lacks.
func (s *signature) beyond(other *signature) (count int) {
	for i := range s {
		count += bits.OnesCount64(s[i] &^ other[i])
	}
	return count
}

// newSieve files a demand whose scope is among the operations under that mark alone.
func newSieve(demands []*demand, operations map[*scope]string) sieve {
	uses, marks := map[string]int{}, make([][]string, len(demands))
	for i, d := range demands {
		marks[i] = d.heart().indispensable()
		for _, mark := range marks[i] {
			uses[mark]++
		}
	}
	s := sieve{byMark: map[string][]filedDemand{}}
	for i, d := range demands {
		filed := filedDemand{demand: d}
		filed.indispensable.add(marks[i]...)
		for _, need := range d.heart().needs {
			filed.needed.add(need.Marks...)
			filed.spare += need.Spare
		}
		switch operation := operations[d.scope]; {
		case operation != "":
			s.byMark[operation] = append(s.byMark[operation], filed)
		case len(marks[i]) == 0:
			s.unmarked = append(s.unmarked, filed)
		default:
			rarest := slices.MinFunc(marks[i], func(a, b string) int { return cmp.Compare(uses[a], uses[b]) })
			s.byMark[rarest] = append(s.byMark[rarest], filed)
		}
	}
	return s
}

// passing gives, in order, the demands that a case with these marks may meet.
func (s sieve) passing(marks map[string]bool) []*demand {
	var has signature
	for mark := range marks {
		has.add(mark)
	}
	var passed []*demand
	try := func(filed []filedDemand) {
		for i := range filed {
			if f := &filed[i]; f.indispensable.beyond(&has) == 0 && f.needed.beyond(&has) <= f.spare && f.heart().isIn(marks) {
				passed = append(passed, f.demand)
			}
		}
	}
	try(s.unmarked)
	for mark := range marks {
		try(s.byMark[mark])
	}
	return inOrder(passed)
}

func inOrder(demands []*demand) []*demand {
	slices.SortFunc(demands, func(a, b *demand) int { return cmp.Compare(a.order, b.order) })
	return demands
}

// candidates gives the obligations to try a case on that names none: those of its place whose heart it has.
func (x *planIndex) candidates(scopes []*scope, criteria []string, read caseReading) []*demand {
	marks := map[string]bool{}
	for _, says := range slices.Concat(read.whole.setup, read.whole.checks) {
		for _, mark := range says.Marks() {
			marks[mark] = true
		}
	}
	if len(scopes) == 0 { // Any criterion that it claims is not the plan's.
		for _, step := range read.steps {
			for _, quoted := range quotations(step.Text) {
				marks[quoted] = true
			}
		}
		return x.sieve().passing(marks)
	}
	var all []*demand
	for _, s := range scopes {
		if len(criteria) == 0 && read.claims == "" {
			all = append(all, s.sieve().passing(marks)...)
		} else {
			all = append(all, slices.DeleteFunc(s.demandsUnder(criteria), func(d *demand) bool { return !d.heart().core.MetBy(marks) })...)
		}
	}
	return all
}

// demandsUnder gives a new list of those of some criteria, or of all where none is named.
func (s *scope) demandsUnder(criteria []string) []*demand {
	if len(criteria) == 0 {
		return slices.Clone(s.demands)
	}
	var demands []*demand
	for _, id := range criteria {
		demands = append(demands, s.demandsOf[id]...)
	}
	return inOrder(demands)
}
