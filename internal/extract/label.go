package extract

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/runes"
)

const idPattern = `(?:\p{Lu}[\p{Lu}\d]*|Req|Story)(?:[-_.][\p{Lu}\d][\pL\d]*)*?[-_.]?\d+[a-z]?(?:[-_.]\p{Lu}*\d+[a-z]?)*`

var (
	leadingID = lazy.Regexp("^([\\[(【/`]?)(" + idPattern + `|(?:AC|FR|NFR|US|RF|RNF|RN|REQ|CA|HU|UC|BR) ?#?\d+(?:\.\d+)*)` +
		"([\\])】/`]?)(\\s*\\([^()]{1,60}\\))?(\\s*[:：|]|\\.(?:\\s|$)|\\s*[—–]|\\s+-\\s|\\s|$)")
	trailingID     = lazy.Regexp(`\s*[\[(（](` + idPattern + `)[\])）]$`)
	leadingNumber  = lazy.Regexp(`^(\d+(?:\.\d+)+)\.?(:?)\s`)
	sectionNumber  = lazy.Regexp(`^(?:(\d{1,3}(?:\.\d+)*)(?:[.)]?\s+|[.、．]\s*)|[IVX]+\.\s+|[A-Z][.)]\s+|[一二三四五六七八九十]+、)[-–—:]?\s*`)
	labelNumber    = lazy.Regexp(`^\s*[#№-]?\s*(\d+[a-zA-Z]?(?:[.-]\d+[a-z]?)*)?\s*([:：.—–-]?)\s*`)
	bracketedTail  = lazy.Regexp(`\s*[\[(（]([^()\[\]（）]{1,50})[\])）]$`)
	bracketedStart = lazy.Regexp(`^[\[(]([^()\[\]]{1,30})[\])]\s*`)
	bareNumber     = lazy.Regexp(`^#?\d{1,3}(?:\.\d+)*\.?$`)
	captionNumber  = lazy.Regexp(`^\.? ?\d+(?:[.-]\d+)*[ .:：–—-]*(.?)`)
	anchor         = lazy.Regexp(`\s*\{#[^{}]*\}$`)
)

// notID matches names that have the shape of an ID: UTF-8, P1, K8s.
var notID = lazy.Regexp(`^(?:(?:UTF|SHA|ISO|RFC|AES|RSA|TLS|SSL|HTTP|IPV|MD|MP|IEEE|IEC|WCAG|COVID|HTML|CSS|GPT|PBKDF)[-_.]?\d|` +
	`(?:CHAPTER|SECTION|PART|FIGURE|TABLE|APPENDIX)[-_.]?\d|(?:EC|CO|[HPQVX])\d|.\d+[a-z]$)`)

// requirementPrefixes need no punctuation to mark them as an ID.
var requirementPrefixes = strings.Fields("AC FR NFR US RF RNF RN REQ CA HU UC BR SC SR SRS NF FA NFA EF ENF RG FUN ФТ НФТ")

func idPrefix(id string) string {
	return id[:len(id)-len(strings.TrimLeftFunc(id, unicode.IsLetter))]
}

func idOnly(text string) bool {
	found, rest := cutID(line{text: strings.TrimSpace(text)})
	return found.id != "" && rest.text == ""
}

// label is what an author writes before a statement or in a heading.
type label struct {
	id, number, title, priority string
	withdrawn                   bool
}

var idSeparators = strings.NewReplacer(" #", "-", " ", "-", "#", "-")

// cutID takes an ID, with any remark in brackets, off the start of a line.
func cutID(l line) (label, line) {
	l = l.from(len(l.text) - len(strings.TrimLeftFunc(l.text, isDecoration)))
	head := l.text[:min(len(l.text), 160)]
	if !startsLikeID(head) {
		return label{}, l
	}
	if first, _, _ := strings.Cut(head, ", "); !strings.ContainsAny(first[:min(len(first), 60)], "0123456789") {
		return label{}, l
	}
	if parts := leadingNumber.FindStringSubmatch(head); parts != nil && (parts[2] != "" || l.bold > 0 && l.bold <= len(parts[0])) {
		return label{number: parts[1]}, l.from(len(parts[0]))
	}
	parts := leadingID.FindStringSubmatch(head)
	if parts == nil || notID.MatchString(parts[2]) {
		return label{}, l
	}
	rest := l.from(len(parts[0]))
	marked := parts[1] != "" && parts[1] != "`" && parts[3] != "" || strings.TrimSpace(parts[5]) != "" || l.bold > 0 || rest.text == ""
	usual := slices.Contains(requirementPrefixes, idPrefix(parts[2])) || strings.ContainsAny(parts[2], "-_")
	if lower := unicode.IsLower(runes.First(rest.text)); !marked && (!usual || lower) || lower && !usual && l.bold == 0 {
		return label{}, l
	}
	found := label{id: idSeparators.Replace(parts[2])}
	if remark := strings.Trim(parts[4], " ()"); !found.takeRemark(remark) {
		found.title = remark
	}
	return found, rest
}

// startsLikeID is true where the first word has a digit, or is short and stands before a number: "FR 12".
func startsLikeID(text string) bool {
	const longestPrefix = len("【NFR")
	for i := range len(text) {
		switch c := text[i]; {
		case '0' <= c && c <= '9':
			return true
		case c == ' ':
			return i <= longestPrefix && i+1 < len(text) && (text[i+1] == '#' || '0' <= text[i+1] && text[i+1] <= '9')
		}
	}
	return false
}

// bracketedEnd matches bracketedTail, which is slow to fail.
func bracketedEnd(text string) []string {
	if !strings.ContainsRune("])）", runes.Last(text)) {
		return nil
	}
	return bracketedTail.FindStringSubmatch(text)
}

// takeRemark reads a priority or a withdrawal, and reports whether it was one.
func (l *label) takeRemark(remark string) bool {
	if remark == "" {
		return false
	}
	words := lexicon.Fold(remark)
	if priority := priorityOf(remark); priority != "" && len(remark) > 1 && (words.Has(lexicon.Priority) || words.PriorityLevel() != "") {
		l.priority = priority
		return true
	}
	l.withdrawn = l.withdrawn || words.Is(lexicon.Withdrawn)
	return words.Is(lexicon.Withdrawn)
}

// priorityOf reads values such as "High", "Priority: P1" and "2 - Should have".
func priorityOf(text string) string {
	words := lexicon.Fold(norm.NFKC.String(text))
	if level := words.PriorityLevel(); level != "" || words.Count() > 8 {
		return level
	}
	for word := range strings.FieldsSeq(string(words)) {
		if level := lexicon.Words(word).PriorityLevel(); level != "" && len(word) > 1 {
			return level
		}
	}
	return ""
}

// isDecoration is true for emoji and the characters that modify them.
func isDecoration(r rune) bool {
	return r == ' ' || r == 0xfe0f || r == 0x200d || r == 0x20e3 || r == 'ℹ' || r >= 0x1f000 && r <= 0x1faff ||
		r >= 0x2190 && r <= 0x2bff && unicode.Is(unicode.So, r)
}
