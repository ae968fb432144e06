package unit

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

var contractions = strings.NewReplacer("n't", " not", "n’t", " not", "cannot", "can not", "'s ", " ", "’s ", " ")

// split gives the small-letter words of a text or an identifier. An ideograph is a word.
func split(text string) []string {
	var spaced []rune
	runes := []rune(contractions.Replace(text))
	for i, r := range runes {
		startsWord := i > 0 && unicode.IsUpper(r) &&
			(unicode.IsLower(runes[i-1]) || unicode.IsUpper(runes[i-1]) && i+2 < len(runes) && unicode.IsLower(runes[i+1]) && unicode.IsLower(runes[i+2]))
		switch {
		case !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark):
			spaced = append(spaced, ' ')
		case unicode.Is(unicode.Han, r):
			spaced = append(spaced, ' ', r, ' ')
		case startsWord:
			spaced = append(spaced, ' ', unicode.ToLower(r))
		default:
			spaced = append(spaced, unicode.ToLower(r))
		}
	}
	return strings.Fields(string(spaced))
}

var (
	articles = strings.Fields("a an the")
	fillers  = strings.Fields("a an the is are be been was has have had do does must shall should will can of to for this that their its it system and")
	denials  = strings.Fields("not no never without neither nor nicht kein keine pas ne não sem sin не нет 不 未 没 无")
	// synonyms give one word for several that name the same thing in a rule or in code.
	synonyms = map[string]string{
		"qty": "quantity", "pwd": "password", "pw": "password", "passwd": "password", "addr": "address", "dest": "destination", "amt": "amount",
		"msg": "message", "desc": "description", "num": "count", "number": "count", "logged": "signed", "logs": "signs", "agrees": "accepts",
		"cost": "fee", "mail": "email", "status": "state", "paid": "pay", "held": "hold", "old": "age", "older": "age", "younger": "age",
	}
)

// terms are the words of a text that carry its meaning, without their endings. Numbers are left out.
type terms []string

func termsOf(text string) terms {
	var found terms
	for _, word := range split(text) {
		if slices.Contains(fillers, word) || !strings.ContainsFunc(word, unicode.IsLetter) {
			continue
		}
		if slices.Contains(denials, word) {
			word = "not"
		}
		if word = stem(word); !slices.Contains(found, word) {
			found = append(found, word)
		}
	}
	return found
}

func stem(word string) string {
	if other, found := synonyms[word]; found {
		word = other
	}
	for _, endings := range [][]string{{"ies", "ied", "ing", "ed", "s"}, {"ation", "ate", "at", "e", "y"}} {
		for _, ending := range endings {
			if rest, found := strings.CutSuffix(word, ending); found && len(rest) >= 3 && !strings.HasSuffix(word, "ss") {
				word = rest
				break
			}
		}
	}
	if n := len(word); n > 3 && word[n-1] == word[n-2] && word[n-1] < unicode.MaxASCII {
		return word[:n-1]
	}
	return word
}

func (t terms) shared(other terms) int {
	n := 0
	for _, word := range t {
		if slices.Contains(other, word) {
			n++
		}
	}
	return n
}

func (t terms) within(other terms) bool { return t.shared(other) == len(t) }

func (t terms) denies() bool { return slices.Contains(t, "not") }

// inOrderOf tells "the buyer blocks the seller" from "the seller blocks the buyer".
func (t terms) inOrderOf(other terms) bool {
	common := func(a, b terms) terms {
		return slices.DeleteFunc(slices.Clone(a), func(word string) bool { return !slices.Contains(b, word) })
	}
	return slices.Equal(common(t, other), common(other, t))
}

// agrees is true where one text says all that the other does, in its order, and neither alone is a denial.
func (t terms) agrees(other terms) bool {
	return t.denies() == other.denies() && (t.within(other) || other.within(t)) && t.inOrderOf(other)
}

// similarity is the share, from 0 to 1, of the terms that both have.
func (t terms) similarity(other terms) float64 {
	if len(t)+len(other) == 0 {
		return 1
	}
	return float64(2*t.shared(other)) / float64(len(t)+len(other))
}

// brief gives the words to make an identifier from.
func brief(text string) string {
	const most = 7
	words := slices.DeleteFunc(strings.Fields(text), func(word string) bool { return slices.Contains(articles, strings.ToLower(word)) })
	if len(words) > 1 && strings.EqualFold(words[0], "system") {
		words = words[1:]
	}
	if len(words) > most {
		words = words[:most]
		for len(words) > 1 && slices.Contains(strings.Fields("and or of to for in on with by is that"), words[len(words)-1]) {
			words = words[:len(words)-1]
		}
	}
	return strings.Join(words, " ")
}

// unknown is the error for a name that is none of the known ones.
func unknown(what, name string, known []string) error {
	typed := []rune(strings.ToLower(name))
	nearest, least := "", 2+len(typed)/4
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		edits := distance(typed, []rune(lower))
		if strings.HasSuffix(lower, "."+string(typed)) {
			edits = 1
		}
		if edits < least {
			nearest, least = candidate, edits
		}
	}
	if nearest != "" {
		return fmt.Errorf("unknown %s %q; did you mean %q? Known: %s", what, name, nearest, some(known))
	}
	return fmt.Errorf("unknown %s %q; known: %s", what, name, some(known))
}

// distance counts the insertions, deletions and replacements that turn a into b.
func distance(a, b []rune) int {
	costs := make([]int, len(b)+1)
	for j := range costs {
		costs[j] = j
	}
	for i := range a {
		diagonal := costs[0]
		costs[0]++
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, costs[j+1] = costs[j+1], min(diagonal, costs[j]+1, costs[j+1]+1)
		}
	}
	return costs[len(b)]
}
