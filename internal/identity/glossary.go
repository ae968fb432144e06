package identity

import "slices"

// Glossary numbers words, so that texts are quick to compare with many others. The zero value is ready.
type Glossary struct{ numbers map[string]int32 }

// Wording is a text that a [Glossary] has read. It compares only with others from the same one.
type Wording struct {
	tokens []token
	// words are in order of number, each once, and without the filler words.
	words []int32
	// sketch is the same for two texts of one meaning, and seldom for others.
	sketch uint64
}

// Read takes a text apart.
func (g *Glossary) Read(text string) Wording {
	if g.numbers == nil {
		g.numbers = map[string]int32{}
	}
	w := Wording{tokens: tokens(text)}
	w.sketch = sketchOf(w.tokens)
	for _, token := range w.tokens {
		if token.isFiller() {
			continue
		}
		number, known := g.numbers[token.text]
		if !known {
			number = int32(len(g.numbers))
			g.numbers[token.text] = number
		}
		w.words = append(w.words, number)
	}
	slices.Sort(w.words)
	w.words = slices.Compact(w.words)
	return w
}

// sketchOf hashes the first letter of each token, which no typo changes. It leaves
// out those that a filler word starts with, since such a word may come and go.
func sketchOf(tokens []token) (sketch uint64) {
	for _, t := range tokens {
		if !slices.ContainsFunc(fillers, func(filler string) bool { return filler[0] == t.text[0] }) {
			sketch = sketch*257 + uint64(t.text[0])
		}
	}
	return sketch
}

// Words lists those that count for [Wording.Similarity].
func (w Wording) Words() []string {
	var words []string
	for _, token := range w.tokens {
		if !token.isFiller() {
			words = append(words, token.text)
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// Similarity is the share, from 0 to 1, of the words that both texts have.
func (w Wording) Similarity(other Wording) float64 {
	shared := 0
	for i, k := 0, 0; i < len(w.words) && k < len(other.words); {
		switch a, b := w.words[i], other.words[k]; {
		case a < b:
			i++
		case a > b:
			k++
		default:
			shared, i, k = shared+1, i+1, k+1
		}
	}
	return float64(2*shared) / float64(max(len(w.words)+len(other.words), 1))
}

// SameMeaning is what [Typos] says of the two texts.
func (w Wording) SameMeaning(other Wording) bool {
	if w.sketch != other.sketch {
		return false
	}
	_, same := align(w.tokens, other.tokens)
	return same
}
