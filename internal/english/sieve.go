package english

const sieveBits = 12

// sieve rules out most of the words that a set lacks, for far less than a look-up in a map costs.
type sieve [1 << sieveBits / 64]uint64

// fingerprint looks only at a word's length and three of its bytes.
func fingerprint(word string) uint32 {
	n := len(word)
	if n == 0 {
		return 0
	}
	return (uint32(word[0]) | uint32(word[n/2])<<8 | uint32(word[n-1])<<16 | uint32(n)<<24) * 0x9E3779B1 >> (32 - sieveBits)
}

func (s *sieve) add(word string) {
	bit := fingerprint(word)
	s[bit/64] |= 1 << (bit % 64)
}

func (s *sieve) mayHave(word string) bool {
	bit := fingerprint(word)
	return s[bit/64]&(1<<(bit%64)) != 0
}
