package pdflayout

import (
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/runes"
)

type markerKind uint8

const (
	noMarker markerKind = iota
	bulletMarker
	// numberMarker is "3." or "(3)", and letterMarker "a)" or "iv.".
	numberMarker
	letterMarker
	// sectionMarker is "3.1.2".
	sectionMarker
	// idMarker is "FR-7" before a tab.
	idMarker
)

// marker is what starts a list item or a numbered heading.
type marker struct {
	kind markerKind
	text string
	// words is how many of the line's words it takes.
	words int
	// sure is false for what could also start a wrapped line, such as "2.5".
	sure bool
}

const idPattern = `[\[(/]?\p{Lu}[\pL\d]*(?:[-_.][\pL\d]+)*?[-_.]?\d+[a-z]?(?:[-_.]\d+[a-z]?)*[\])/]?[.:]?`

var (
	numberForm     = lazy.Regexp(`^(?:\d{1,3}[.)．、]|[(（]\d{1,3}[)）])$`)
	letterForm     = lazy.Regexp(`^\(?(?:[a-zA-Zа-я]|[ivx]{2,5}|[IVX]{2,5})(?:[.)]|\.\))$`)
	sectionForm    = lazy.Regexp(`^\d{1,3}(?:\.\d{1,3})+[.):]?$`)
	touchingMarker = lazy.Regexp(`^(-|\d{1,2}(?:\.\d{1,2})*[.)]|\d{1,2}(?:\.\d{1,2})+)\p{Lu}\p{Ll}(?:[^.]|$)`)
	idForm         = lazy.Regexp(`^` + idPattern + `$`)
	spacedID       = lazy.Regexp(`^(?:Req|REQ|Requirement|[A-ZА-Я]{2,4})\.? #?\d{1,4}(?:\.\d{1,3})*[:.]? \p{Lu}\p{Ll}`)
	keyForm        = lazy.Regexp(`^(?:#?\d{1,6}(?:\.\d{1,3})*\.?|[A-ZА-Я]{1,5}[- ] ?\d{1,4}(?:\.\d+)*)$`)
)

const checkboxes = "☐☑☒❏❑"

// isBulletSign includes the private characters of the Symbol and Wingdings fonts.
func isBulletSign(r rune) bool {
	return r > 0x7f && (strings.ContainsRune("•◦▪▫●○■□‣⁃∙➢➤➔►▶▸❖◆◇♦✓✔⚫⬥"+checkboxes, r) || r >= 0xf000 && r <= 0xf0ff)
}

func isBullet(w word) bool { return isBulletSign(runes.First(w.text)) && len([]rune(w.text)) == 1 }

// isKey is true for a cell that only numbers or identifies its row.
func isKey(text string) bool {
	return len(text) < 40 && (idForm.MatchString(text) || keyForm.MatchString(text))
}

// detachMarker parts a marker from text that touches it, as in "3.1.2Scope".
func detachMarker(words []word) []word {
	first := words[0]
	if len(words) > 1 && words[1].glued && unicode.IsUpper(runes.First(words[1].text)) && sectionForm.MatchString(first.text) {
		words[1].glued = false
	}
	found := touchingMarker.FindStringSubmatch(first.text)
	if found == nil {
		return words
	}
	rest := first
	rest.text, rest.glued = first.text[len(found[1]):], false
	rest.left += (first.right - first.left) * float64(len(found[1])) / float64(len(first.text))
	first.text, first.right = found[1], rest.left
	return append([]word{first, rest}, words[1:]...)
}

func readMarker(l *line) marker {
	end := l.tokenEnd(0)
	if end == len(l.words) || end > 6 {
		return marker{}
	}
	m := marker{words: end}
	for _, w := range l.words[:end] {
		m.text += w.text
	}
	if len(m.text) > 40 {
		return marker{}
	}
	gap, next := l.gapBefore(end)/l.size, l.words[end]
	tabbed := gap > 0.45 && (end+1 == len(l.words) || gap*l.size > 1.3*l.gapBefore(end+1) || gap > 1)
	m.sure = tabbed
	switch {
	case end == 1 && isBullet(l.words[0]):
		m.kind, m.sure = bulletMarker, true
	case len([]rune(m.text)) == 1 && strings.ContainsAny(m.text, "-–—−*+·・∗>→"),
		(m.text == "o" || m.text == "§") && (tabbed || l.words[0].style&blocks.Monospace > next.style&blocks.Monospace):
		m.kind = bulletMarker
	case numberForm.MatchString(m.text), len(m.text) <= 3 && strings.Trim(m.text, "0123456789") == "" && gap > 0.7 && tabbed:
		m.kind = numberMarker
	case letterForm.MatchString(m.text) && (tabbed || m.text != strings.ToUpper(m.text) || strings.ContainsAny(m.text, ")ABCDIV")):
		m.kind = letterMarker
	case sectionForm.MatchString(m.text) && (tabbed || !unicode.IsLower(runes.First(next.text))):
		m.kind = sectionMarker
	case tabbed && gap > 0.7 && idForm.MatchString(m.text):
		m.kind = idMarker
	default:
		return marker{}
	}
	return m
}

// startsWithID is true for "FR-7: The" and "FR-7 The", and not for "FR-7 and".
func startsWithID(l *line) bool {
	if spacedID.MatchString(l.text) {
		return true
	}
	id, rest, _ := strings.Cut(l.text, " ")
	return len(id) < 40 && idForm.MatchString(id) && !unicode.IsLower(runes.First(rest)) && (rest != "" || !runes.EndsSentence(id))
}
