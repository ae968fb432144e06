package store

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Databases hold the terms that this file makes. A change to them leaves the items
// that were saved before harder to find, until they are saved again.
const (
	// endOfTitle stands between the words of a title and the other words. Labels come last.
	endOfTitle = "_end"
	// mostWords and longestWord keep a record within the limits of PostgreSQL's tsvector.
	mostWords   = 2000
	longestWord = 32
	// The bytes that an embedder gets, which fit the context of the smallest models.
	longestTitle = 150
	longestProse = 600
)

var stopWords = strings.Fields(`a able also an and are as at be been by can do does for from given has have i if in is it its may must my
	of on or shall should so that the their then there they this to too was were when which who will with`)

// label makes a term of a field's value. No word starts with "_".
func label(name, value string) string { return "_" + digest(name, value)[:16] }

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\xff"))) // No UTF-8 has that byte.
	return hex.EncodeToString(sum[:16])
}

func withBody[T Item](e entry, item T) (entry, error) {
	body, err := json.Marshal(item)
	e.body = strings.ToValidUTF8(string(body), "\uFFFD")
	return e, err
}

func (e entry) terms() []string {
	title := wordsOf(e.title, true)
	rest := wordsOf(strings.Join(slices.Concat(e.prose, e.details), "\n"), true)
	rest = slices.DeleteFunc(rest, func(word string) bool { return slices.Contains(title, word) })
	return slices.Concat(title, []string{endOfTitle}, rest, e.labels)
}

// text keeps the end of long prose, since the opening steps are those that cases share.
func (e entry) text() string {
	prose := strings.Join(e.prose, ". ")
	text := e.title[:min(len(e.title), longestTitle)] + "\n" + prose[max(0, len(prose)-longestProse):]
	return strings.TrimSpace(strings.ReplaceAll(strings.ToValidUTF8(text, ""), "\x00", " "))
}

// wordsOf gives the distinct words of a text as terms, in order. A script with no
// spaces gives each pair of neighbours; stored text also gives each character, so
// that a query of one finds it.
func wordsOf(text string, stored bool) []string {
	var found []string
	seen := map[string]bool{}
	add := func(word string) {
		if !seen[word] && len(found) < mostWords {
			found, seen[word] = append(found, word), true
		}
	}
	for letters := folded(text); len(letters) > 0; {
		end := 1
		for end < len(letters) && scriptOf(letters[end]) == scriptOf(letters[0]) {
			end++
		}
		switch run := letters[:end]; scriptOf(run[0]) {
		case spaced:
			if word := string(run[:min(end, longestWord)]); !slices.Contains(stopWords, word) {
				add(stem(word))
			}
		case unspaced:
			for i := range run {
				if stored || end == 1 {
					add(string(run[i]))
				}
				if i > 0 {
					add(string(run[i-1 : i+1]))
				}
			}
		}
		letters = letters[end:]
	}
	return found
}

// folded drops case, width and accents.
func folded(text string) []rune {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return []rune(strings.ToLower(text))
	}
	letters := slices.DeleteFunc([]rune(norm.NFKD.String(text)), func(r rune) bool { return r >= 0x300 && r <= 0x36f })
	return []rune(strings.ToLower(norm.NFC.String(string(letters))))
}

type script int

const (
	noScript script = iota
	spaced
	unspaced
)

func scriptOf(r rune) script {
	switch {
	case r >= 0xe00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer)):
		return unspaced
	case unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
		return spaced
	}
	return noScript
}

// stem joins the regular forms of an English word: "ships", "shipped" and "shipping".
// It uses no word list, so that it stays the same from version to version.
func stem(word string) string {
	if strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	cut := func(ending string) bool {
		rest, found := strings.CutSuffix(word, ending)
		if found = found && len(rest) >= 3; found {
			word = rest
		}
		return found
	}
	if !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "us") {
		cut("s")
	}
	_ = cut("ing") || cut("ed")
	cut("e")
	switch last := len(word) - 1; {
	case last >= 2 && word[last] == 'y':
		return word[:last] + "i"
	case last >= 3 && word[last] == word[last-1]:
		return word[:last]
	}
	return word
}
