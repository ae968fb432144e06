package parse

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qagen/qagen/internal/extract"
)

const (
	slugWords  = 4
	slugLength = 32
	// maxIDLength keeps an ID, in any script, well inside a file name's 255 bytes.
	maxIDLength = 60
)

// genericNames say nothing about a file or folder, so a key looks past them.
var genericNames = []string{"requirements", "requirement", "spec", "specs", "readme", "index", "docs", "doc", "stdin"}

var fillerWords = strings.Fields(`a an the of to for and or in on with my be is
	der die das ein eine einen und el la los las un una de del y o os um uma do da e le les des du une et au aux d l s`)

// documentKey names a document after its file, or after its folder where the
// file is one of many that are called requirements.md or spec.md.
func documentKey(name, title string) string {
	file := path.Base(name)
	stem := slug(strings.TrimSuffix(file, path.Ext(file)))
	for _, key := range []string{stem, slug(path.Base(path.Dir(name)))} {
		if key != "" && !slices.Contains(genericNames, key) {
			return key
		}
	}
	return cmp.Or(stem, slug(title), "document")
}

// slug gives the first words of text that carry meaning, in lower case.
func slug(text string) string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !isWordRune(r) })
	if kept := slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return slices.Contains(fillerWords, word)
	}); len(kept) > 1 {
		words = kept
	}
	words = words[:min(len(words), slugWords)]
	for len(words) > 1 && utf8.RuneCountInString(strings.Join(words, "-")) > slugLength {
		words = words[:len(words)-1]
	}
	return truncate(strings.Join(words, "-"), slugLength)
}

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func truncate(text string, length int) string {
	if len(text) <= length {
		return text
	}
	if runes := []rune(text); len(runes) > length {
		return string(runes[:length])
	}
	return text
}

// safeID keeps the characters that a tag and a file name can both hold.
func safeID(id string) string {
	isGap := func(r rune) bool { return !isWordRune(r) && r != '.' && r != '_' }
	if strings.Contains(id, "--") || strings.ContainsFunc(id, func(r rune) bool { return r != '-' && isGap(r) }) {
		id = strings.Join(strings.FieldsFunc(id, isGap), "-")
	}
	return strings.Trim(id, ".-")
}

func isBareNumber(id string) bool {
	return id != "" && !strings.ContainsFunc(id, unicode.IsLetter)
}

// labeller gives one document's requirements and criteria their IDs. An ID that
// it makes up never takes one that the author uses.
type labeller struct {
	key   string
	taken *nameSet
}

func newLabeller(key string, requirements []*extract.Requirement) labeller {
	count := len(requirements)
	for _, requirement := range requirements {
		count += len(requirement.Criteria)
	}
	l := labeller{key: key, taken: newNameSet(count, strings.ToLower)}
	for _, requirement := range requirements {
		l.taken.add(ownID(requirement.Label))
		for _, criterion := range requirement.Criteria {
			l.taken.add(ownID(criterion.Label))
		}
	}
	return l
}

// ownID gives the label where it is an ID by itself, and "" for a bare number.
func ownID(label string) string {
	if id := truncate(safeID(label), maxIDLength); !isBareNumber(id) {
		return id
	}
	return ""
}

func (l labeller) label(requirement *Requirement, found *extract.Requirement) {
	number := truncate(safeID(found.Label), slugLength)
	requirement.ID = ownID(found.Label)
	if requirement.ID == "" {
		requirement.ID = l.taken.claim(l.madeUpID(number, found.Title))
	}
	numbers := itemNumbers(found.Criteria)
	for i, criterion := range found.Criteria {
		id := ownID(criterion.Label)
		switch {
		case id != "" && id != requirement.ID:
		case criterion.Nested:
			id = l.taken.claim(requirement.ID + "." + numbers[i])
		case strings.Contains(numbers[i], ".") && number != "" && strings.HasPrefix(numbers[i], number+"."):
			id = l.taken.claim(requirement.ID + strings.TrimPrefix(numbers[i], number))
		case strings.Contains(numbers[i], "."):
			id = l.taken.claim(l.key + "-" + numbers[i])
		default:
			id = l.taken.claim(requirement.ID + "." + numbers[i])
		}
		requirement.Criteria[i].ID = id
	}
}

func (l labeller) madeUpID(number, title string) string {
	if number != "" {
		return l.key + "-" + number
	}
	derived := slug(title)
	if isBareNumber(derived) {
		return l.key + "-" + derived
	}
	return cmp.Or(derived, l.key)
}

// itemNumbers keeps the author's numbers where they do not repeat, and gives the
// other criteria the free ones.
func itemNumbers(criteria []extract.Criterion) []string {
	numbers := make([]string, len(criteria))
	used := map[string]bool{}
	for i, criterion := range criteria {
		if number := truncate(safeID(criterion.Number), slugLength); number != "" && !used[number] {
			numbers[i], used[number] = number, true
		}
	}
	for _, criterion := range criteria {
		// An item that only leads in to its sub-items still owns its number.
		if parent, _, nested := strings.Cut(criterion.Number, "."); nested && criterion.Nested {
			used[parent] = true
		}
	}
	next := 1
	for i := range numbers {
		for ; numbers[i] == ""; next++ {
			if number := strconv.Itoa(next); !used[number] {
				numbers[i] = number
			}
		}
	}
	return numbers
}
