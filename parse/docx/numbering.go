package docx

import (
	"strings"

	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/office"
)

const listLevels = 9

// numbering works out the numbers that Word shows, which the file does not hold.
type numbering map[string]*list

// list is one <num>. Lists that share a definition share its counters, so one
// goes on where the other stopped, unless it restarts a level.
type list struct {
	levels   [listLevels]*office.Element
	restarts [listLevels]*office.Element
	counters *[listLevels]counter
}

type counter struct {
	value   int
	started bool
}

// marker is what stands before a numbered or bulleted paragraph.
type marker struct {
	// text is empty for a bullet.
	text string
	// blank is true where nothing shows: the paragraph goes on with an item.
	blank, checkbox bool
	list            *list
	level           int
	indent          *office.Element
}

func readNumbering(root *office.Element, styles *styles) numbering {
	definitions, definitionOf := map[string]*office.Element{}, map[string]string{}
	for definition := range root.All("abstractNum") {
		definitions[definition.Attr("abstractNumId")] = definition
	}
	for num := range root.All("num") {
		definitionOf[num.Attr("numId")] = num.Child("abstractNumId").Attr("val")
	}
	lists, shared := numbering{}, map[string]*list{}
	for num := range root.All("num") {
		id := definitionOf[num.Attr("numId")]
		if link := definitions[id].Child("numStyleLink"); link != nil {
			id = definitionOf[styles.get(link.Attr("val")).paragraph.get("numPr", "numId").Attr("val")]
		}
		if shared[id] == nil {
			shared[id] = &list{counters: new([listLevels]counter)}
			for level := range definitions[id].All("lvl") {
				shared[id].levels[levelIndex(level.Number("ilvl", 0))] = level
			}
		}
		l := *shared[id]
		for override := range num.All("lvlOverride") {
			index := levelIndex(override.Number("ilvl", 0))
			if l.restarts[index] = override.Child("startOverride"); override.Child("lvl") != nil {
				l.levels[index] = override.Child("lvl")
			}
		}
		lists[num.Attr("numId")] = &l
	}
	return lists
}

func levelIndex(level int) int { return max(0, min(level, listLevels-1)) }

// next counts a paragraph, and gives its marker. It gives nil outside a list.
func (n numbering) next(paragraph properties, styleID string) *marker {
	id := paragraph.get("numPr", "numId").Attr("val")
	if id == "" || id == "0" {
		return nil
	}
	l := n[id]
	index := levelIndex(paragraph.get("numPr", "ilvl").Number("val", 0))
	if l == nil {
		return &marker{level: index}
	}
	// A style takes the level that names it, whatever the style itself says.
	for i, level := range l.levels {
		if paragraph[0].Child("numPr", "ilvl") == nil && styleID != "" && level.Child("pStyle").Attr("val") == styleID {
			index = i
		}
	}
	l.count(index)
	level := l.levels[index]
	pattern := level.Child("lvlText").Attr("val")
	m := &marker{list: l, level: index, indent: level.Child("pPr", "ind")}
	switch {
	case level != nil && strings.TrimSpace(pattern) == "" && level.Child("lvlPicBulletId") == nil:
		m.blank = true
	case level.Child("numFmt").Attr("val") == "bullet":
		m.checkbox = strings.ContainsAny(pattern, "☐☑☒")
	default:
		m.text = l.write(pattern, level.Child("isLgl").On())
	}
	return m
}

func (l *list) count(index int) {
	for i := range l.counters {
		c := &l.counters[i]
		switch {
		case i <= index && l.restarts[i] != nil:
			*c, l.restarts[i] = counter{l.restarts[i].Number("val", 1), true}, nil
		case i <= index && !c.started:
			*c = counter{l.levels[i].Child("start").Number("val", 0), true}
		case i == index:
			c.value++
		case i > index && index < l.levels[i].Child("lvlRestart").Number("val", i):
			c.started = false
		}
	}
}

// write fills in a pattern such as "REQ-%1.%2".
func (l *list) write(pattern string, digitsOnly bool) string {
	const longest = 100
	pattern = pattern[:min(len(pattern), longest)]
	for i, level := range l.levels {
		placeholder := "%" + string(rune('1'+i))
		if !strings.Contains(pattern, placeholder) {
			continue
		}
		format := level.Child("numFmt").Attr("val")
		if custom := level.Child("AlternateContent", "Choice", "numFmt"); custom != nil {
			format, _, _ = strings.Cut(custom.Attr("format"), ",")
		}
		numeral := numerals[format]
		if digitsOnly && numeral >= compose.Letter {
			numeral = compose.Decimal
		}
		number := numeral.Write(l.counters[i].value)
		if strings.HasPrefix(format, "upper") {
			number = strings.ToUpper(number)
		} else if format == "none" || format == "bullet" {
			number = ""
		}
		pattern = strings.ReplaceAll(pattern, placeholder, number)
	}
	return strings.TrimSpace(strings.ToValidUTF8(pattern, ""))
}

var numerals = map[string]compose.Numeral{
	"decimalZero": compose.TwoDigits, "001": compose.ThreeDigits,
	"lowerLetter": compose.Letter, "upperLetter": compose.Letter, "lowerRoman": compose.Roman, "upperRoman": compose.Roman,
}
