package extract

import (
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/extract/lexicon"
	"github.com/qagen/qagen/internal/runes"
)

// weigh judges one statement by its wording and its place.
func (w *walker) weigh(n *node, text, id string, s scope) evidence {
	isItem := n.kind == itemNode
	switch {
	case s.mode == closedClass || s.mode != criteriaClass && listsIDs(text):
		return none
	case s.mode == criteriaClass && (isItem || id != ""):
		return explicit
	}
	words := lexicon.Fold(text)
	strength := forceIn(text, words)
	known := id != "" && slices.Contains(requirementPrefixes, idPrefix(id))
	inFeature := s.mode == requirementsClass && s.caption != "" && s.caption == s.topic
	switch {
	case id != "" && (strength == binding || s.mode != asideClass && (strength == modal || known && isStatement(text)) ||
		!s.excluded() && (known || s.mode == requirementsClass)):
		return explicit
	case words == "" || isQuestion(text) || words.Has(lexicon.Boilerplate) || s.mode != criteriaClass && strength < binding && opening(text).Has(lexicon.AboutDocument) || looksLikeCode(text):
		return none
	case strength < binding && !isItem && isCaption(n.lines[0].text), announcesNothing(n, text, strength) && !s.identified:
		return none
	case s.excluded():
		if s.underRequirements && !w.current.firm && (strength == binding || strength == modal && s.mode == backgroundClass) {
			return worded
		}
		if s.constraints && isItem && (words.Starts(lexicon.Condition) || strength >= modal && strings.ContainsAny(text, "0123456789")) {
			return worded
		}
		return none
	case !isItem && strength < modal && s.mode != criteriaClass && s.underTitle && w.current.Story == nil && words.Has(lexicon.Narration):
		return none
	case s.preamble && !isItem && strength < binding && !s.identified && w.current.Story == nil && (!inFeature || strength == plain && !words.Has(lexicon.Verb)):
		if strength == modal {
			return hinted
		}
		return none
	case s.identified && (words.Count() > 1 || len(n.children) > 0), s.mode == criteriaClass && (isStatement(text) || len(n.children) > 0):
		return explicit
	case s.mode == requirementsClass && !w.current.firm && (isItem || strength >= modal || inFeature && len(n.children) > 0), s.mode == requirementsClass && isItem && s.caption != w.current.Title:
		return placed
	case strength == modal && !isItem && !w.current.firm && len(n.children) == 0:
		return hinted
	case strength >= modal && (!n.checkbox || s.mode == requirementsClass):
		return worded
	case (w.current.Story != nil || w.current.firm && isItem) && (isStatement(text) || isItem && words.Count() > 1):
		return worded
	case s.mode == requirementsClass && isStatement(text) && (strength == weak || s.onlyProse || s.caption != "" && classify(s.caption) == unknown):
		if w.current.firm {
			return worded
		}
		return placed
	case n.checkbox && strength == plain:
		return none
	case isItem && isStatement(text) && (strength == weak || !words.Has(lexicon.Narration)), strength == weak && words.Count() > 3 && !words.Has(lexicon.Narration):
		return loose
	}
	return none
}

var captionWords = lexicon.NewPrefixes(lexicon.Caption)

// isCaption is true for "Figure 3: The gate", and not for "Table 3 must be free".
func isCaption(text string) bool {
	prefix := captionWords.Cut(text)
	if prefix.Length == 0 {
		return false
	}
	parts := captionNumber.FindStringSubmatch(text[prefix.Length:])
	return parts != nil && !unicode.IsLower(runes.First(parts[1]))
}

// announcesNothing is true for "The details are below:" with nothing under it.
func announcesNothing(n *node, text string, strength force) bool {
	return strength == plain && len(n.children) == 0 && runes.EndsWithColon(text)
}

// listsIDs is true for a line that only refers to requirements: "FR1, FR2".
func listsIDs(text string) bool {
	for word := range strings.FieldsSeq(text) {
		if !idOnly(strings.Trim(word, ",;")) {
			return false
		}
	}
	return true
}

func looksLikeCode(text string) bool {
	return strings.HasSuffix(text, ");") || strings.HasSuffix(text, "{") || strings.HasPrefix(text, `\`) ||
		!strings.Contains(text, " ") && strings.Contains(text, "://")
}
