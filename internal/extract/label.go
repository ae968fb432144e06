package extract

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/extract/lexicon"
)

const idPattern = `(?:\p{Lu}[\p{Lu}\d]*|Req|Story)(?:[-_.][\p{Lu}\d][\pL\d]*)*?[-_.]?\d+[a-z]?(?:[-_.]\p{Lu}*\d+[a-z]?)*`

var (
	leadingID = regexp.MustCompile("^([\\[(【/`]?)(" + idPattern + `|(?:AC|FR|NFR|US|RF|RNF|RN|REQ|CA|HU|UC|BR) ?#?\d+(?:\.\d+)*)` +
		"([\\])】/`]?)(\\s*\\([^()]{1,60}\\))?(\\s*[:：|]|\\.(?:\\s|$)|\\s*[—–]|\\s+-\\s|\\s|$)")
	trailingID     = regexp.MustCompile(`\s*[\[(（](` + idPattern + `)[\])）]$`)
	leadingNumber  = regexp.MustCompile(`^(\d+(?:\.\d+)+)\.?(:?)\s`)
	sectionNumber  = regexp.MustCompile(`^(?:(\d{1,3}(?:\.\d+)*)(?:[.)]?\s+|[.、．]\s*)|[IVX]+\.\s+|[A-Z][.)]\s+|[一二三四五六七八九十]+、)[-–—:]?\s*`)
	labelNumber    = regexp.MustCompile(`^\s*[#№-]?\s*(\d+[a-zA-Z]?(?:[.-]\d+[a-z]?)*)?\s*([:：.—–-]?)\s*`)
	bracketedTail  = regexp.MustCompile(`\s*[\[(（]([^()\[\]（）]{1,50})[\])）]$`)
	bracketedStart = regexp.MustCompile(`^[\[(]([^()\[\]]{1,30})[\])]\s*`)
	anchor         = regexp.MustCompile(`\s*\{#[^{}]*\}$`)
)

// notIDs are names that have the shape of an ID.
var notIDs = strings.Fields("UTF SHA ISO RFC AES RSA TLS SSL HTTP IPV MD MP IEEE IEC WCAG COVID HTML CSS ES GPT EC CO PBKDF X P Q V H")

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

// cutID takes an ID, with any remark in brackets, off the start of a line.
func cutID(l line) (label, line) {
	l = l.from(len(l.text) - len(strings.TrimLeftFunc(l.text, isDecoration)))
	head := l.text[:min(len(l.text), 160)]
	if first, _, _ := strings.Cut(head, ", "); !strings.ContainsAny(first[:min(len(first), 60)], "0123456789") {
		return label{}, l
	}
	if parts := leadingNumber.FindStringSubmatch(head); parts != nil && (parts[2] != "" || l.bold > 0 && l.bold <= len(parts[0])) {
		return label{number: parts[1]}, l.from(len(parts[0]))
	}
	parts := leadingID.FindStringSubmatch(head)
	if parts == nil || slices.Contains(notIDs, idPrefix(parts[2])) {
		return label{}, l
	}
	rest := l.from(len(parts[0]))
	marked := parts[1] != "" && parts[1] != "`" && parts[3] != "" || strings.TrimSpace(parts[5]) != "" || l.bold > 0 || rest.text == ""
	usual := slices.Contains(requirementPrefixes, idPrefix(parts[2])) || strings.ContainsAny(parts[2], "-_")
	if !marked && (!usual || unicode.IsLower(firstRune(rest.text))) {
		return label{}, l
	}
	found := label{id: strings.NewReplacer(" #", "-", " ", "-", "#", "-").Replace(parts[2])}
	if remark := strings.Trim(parts[4], " ()"); !found.takeRemark(remark) {
		found.title = remark
	}
	return found, rest
}

// takeRemark reads a priority or a withdrawal, and reports whether it was one.
func (l *label) takeRemark(remark string) bool {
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
	words := lexicon.Fold(text)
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
	return r == ' ' || r >= 0x2190 && (unicode.Is(unicode.So, r) || r == 0xfe0f || r == 0x200d || r == 0x20e3 || r >= 0x1f3fb && r <= 0x1f3ff)
}

// heading is a heading or a label, taken apart.
type heading struct {
	label
	// owns is true for "Story 2" and the like, and scenario for "Scenario: ...".
	owns, scenario bool
	class          class
}

func readHeading(text string) heading {
	var h heading
	text = anchor.ReplaceAllString(strings.Map(func(r rune) rune {
		if r != ' ' && isDecoration(r) || r == '`' {
			return -1
		}
		return r
	}, text), "")
	text = trimColon(strings.TrimLeft(text, "# "))
	if parts := sectionNumber.FindStringSubmatch(text); parts != nil && len(parts[0]) < len(text) {
		text = text[len(parts[0]):]
	}
	whole := text
	text = h.cutLabel(text)
	if found, rest := cutID(line{text: text, bold: len(text)}); found.id != "" {
		h.id, h.priority, text = found.id, found.priority, rest.text
		if text == "" {
			text = found.title
		}
	}
	text = h.cutRemarks(text)
	h.title = strings.Join(strings.Fields(strings.Trim(text, " :：-–—")), " ")
	if h.id == "" && !h.owns && !h.scenario || lexicon.Fold(whole).Has(lexicon.CriteriaIn) && !h.scenario && !h.owns {
		h.class = classify(whole)
	}
	return h
}

// cutLabel takes off "User Story 2 -", "Requirement:" or "Scenario 1:".
func (h *heading) cutLabel(text string) string {
	prefix := lexicon.CutPrefix(text, lexicon.OwnerLabel, lexicon.ScenarioLabel)
	if prefix.Length == 0 {
		return text
	}
	rest := text[prefix.Length:]
	parts := labelNumber.FindStringSubmatch(rest)
	found, _ := cutID(line{text: strings.TrimSpace(rest), bold: 1})
	separated := parts[2] != "" && len(parts[0]) < len(rest) && (parts[2] != "-" || strings.HasPrefix(rest, " "))
	if strings.EqualFold(text[:prefix.Length], "req") && !strings.HasPrefix(rest, " ") ||
		parts[1] == "" && !separated && found.id == "" && (rest != "" || prefix.List != lexicon.ScenarioLabel) {
		return text
	}
	h.number, h.owns, h.scenario = parts[1], prefix.List == lexicon.OwnerLabel, prefix.List == lexicon.ScenarioLabel
	return rest[len(parts[0]):]
}

// cutRemarks takes off the brackets that hold an ID, a priority or a template's hint.
func (h *heading) cutRemarks(text string) string {
	if parts := bracketedStart.FindStringSubmatch(text); parts != nil && h.takeRemark(parts[1]) {
		text = text[len(parts[0]):]
	}
	if head, found := strings.CutSuffix(text, " MVP"); found && strings.HasSuffix(strings.TrimSpace(head), ")") {
		text = head
	}
	for range 3 {
		text = strings.TrimSpace(text)
		parts := bracketedTail.FindStringSubmatch(text)
		if parts == nil {
			break
		}
		isHint := parts[1] == "mandatory" || strings.HasPrefix(parts[1], "include if")
		if id := trailingID.FindStringSubmatch(text); id != nil && h.id == "" && idOnly(id[1]) {
			h.id = id[1]
		} else if !isHint && !h.takeRemark(parts[1]) {
			break
		}
		text = text[:len(text)-len(parts[0])]
	}
	return text
}
