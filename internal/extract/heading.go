package extract

import (
	"strings"

	"github.com/qagen/qagen/internal/extract/lexicon"
)

// heading is a heading or a label, taken apart.
type heading struct {
	label
	// owns is true for "Story 2" and the like, and scenario for "Scenario: ...".
	owns, scenario bool
	class          class
}

func readHeading(text string) heading {
	var h heading
	text = strings.Map(func(r rune) rune {
		if r != ' ' && isDecoration(r) || r == '`' {
			return -1
		}
		return r
	}, text)
	if strings.HasSuffix(text, "}") {
		text = anchor.ReplaceAllString(text, "")
	}
	text = trimColon(strings.TrimLeft(text, "# "))
	if parts := sectionNumber.FindStringSubmatch(text); parts != nil && len(parts[0]) < len(text) {
		text = text[len(parts[0]):]
	}
	whole := text
	text = h.cutLabel(text)
	if found, rest := cutID(line{text: text, bold: len(text)}); found.id != "" && (h.number == "" || strings.ContainsAny(found.id, "-_")) {
		h.id, h.priority, text = found.id, found.priority, rest.text
		if text == "" {
			text = found.title
		}
	}
	text = h.cutRemarks(text)
	h.title = strings.Join(strings.Fields(strings.Trim(text, " :：-–—")), " ")
	if h.number == "" && bareNumber.MatchString(h.title) {
		h.number, h.title = strings.Trim(h.title, "#."), ""
	}
	if h.id == "" && !h.owns && !h.scenario || lexicon.Fold(whole).Has(lexicon.CriteriaIn) && !h.scenario && !h.owns {
		h.class = classify(whole)
	}
	return h
}

var headingLabels = lexicon.NewPrefixes(lexicon.OwnerLabel, lexicon.ScenarioLabel)

// cutLabel takes off "User Story 2 -", "Requirement:" or "Scenario 1:".
func (h *heading) cutLabel(text string) string {
	prefix := headingLabels.Cut(text)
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
		parts := bracketedEnd(text)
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
