package parse

import "strconv"

// nameSet holds names without regard to case, as some file systems do.
type nameSet struct {
	// copies counts, for each name, the suffixes that have been tried.
	copies map[string]int
	fold   func(string) string
}

func newNameSet(room int, fold func(string) string) *nameSet {
	return &nameSet{copies: make(map[string]int, room), fold: fold}
}

func (s *nameSet) has(name string) bool { return s.copies[s.fold(name)] > 0 }

func (s *nameSet) add(name string) {
	if folded := s.fold(name); s.copies[folded] == 0 {
		s.copies[folded] = 1
	}
}

// claim takes name, or the first of name-2, name-3 and so on that is free.
func (s *nameSet) claim(name string) string {
	folded, suffix := s.fold(name), ""
	for s.copies[folded+suffix] > 0 {
		s.copies[folded]++
		suffix = "-" + strconv.Itoa(s.copies[folded])
	}
	s.copies[folded+suffix] = 1
	return name + suffix
}
