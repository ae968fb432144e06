package docx

import (
	"strings"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/compose"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/office"
)

// Word stores the names of its own styles in English, whatever it shows. Other
// writers, and templates from old versions, store them as shown.
var (
	headingName = lazy.Regexp(`^(?:heading|h|head|überschrift|berschrift|titre|título|titulo|ttulo|titolo|encabezado|kop|rubrik|overskrift|otsikko|nagłówek|nadpis|заголовок|見出し|标题|標題|제목) ?([1-9])$`)
	titleName   = lazy.Regexp(`^(?:title|titel|titre|título|titolo|название|表題|标题)$`)
	indexName   = lazy.Regexp(`^(?:(?:toc|contents|index) ?(?:\d+|heading|entry)|table ?of ?(?:figures|authorities))$`)
	codeName    = lazy.Regexp(`^(?:source ?code|code(?: ?block)?|preformatted ?text|html ?preformatted)$`)
)

// styles holds the definitions of paragraph and character styles, by ID.
type styles struct {
	byID             map[string]*office.Element
	defaultParagraph string
	defaultRun       *office.Element
	resolved         map[string]*style
}

// style is a definition with those that it is based on, the nearest first.
type style struct {
	id string
	// name is in lower case.
	name           string
	paragraph, run properties
	// level is that of a heading, or notHeading.
	level int
}

const notHeading = -1

// properties are layers of <pPr> or <rPr>, the one that counts most first.
type properties []*office.Element

func (p properties) get(path ...string) *office.Element {
	for _, layer := range p {
		if found := layer.Child(path...); found != nil {
			return found
		}
	}
	return nil
}

func readStyles(root *office.Element) *styles {
	s := &styles{byID: map[string]*office.Element{}, resolved: map[string]*style{}, defaultRun: root.Child("docDefaults", "rPrDefault", "rPr")}
	for definition := range root.All("style") {
		s.byID[definition.Attr("styleId")] = definition
		if isDefault := definition.Attr("default"); definition.Attr("type") == "paragraph" && (isDefault == "1" || isDefault == "true") {
			s.defaultParagraph = definition.Attr("styleId")
		}
	}
	return s
}

// get also serves an ID that has no definition, taking it for the style's name.
func (s *styles) get(id string) *style {
	const longestChain = 20 // It also ends a cycle.
	if found := s.resolved[id]; found != nil {
		return found
	}
	result := &style{id: id, name: s.name(id), level: notHeading}
	s.resolved[id] = result
	settled := false
	for range longestChain {
		definition := s.byID[id]
		if !settled {
			result.level, settled = headingLevel(s.name(id), definition.Child("pPr"))
		}
		result.paragraph = append(result.paragraph, definition.Child("pPr"))
		result.run = append(result.run, definition.Child("rPr"))
		if id = definition.Child("basedOn").Attr("val"); id == "" {
			break
		}
	}
	return result
}

func (s *styles) name(id string) string {
	if name := s.byID[id].Child("name").Attr("val"); name != "" {
		return strings.ToLower(name)
	}
	return strings.ToLower(id)
}

// headingLevel reports false where the name and the properties say nothing.
func headingLevel(name string, paragraph *office.Element) (int, bool) {
	const bodyText = 9
	if parts := headingName.FindStringSubmatch(name); parts != nil {
		return int(parts[1][0] - '0'), true
	}
	if titleName.MatchString(name) {
		return compose.TitleLevel, true
	}
	outline := paragraph.Child("outlineLvl").Number("val", -1)
	if name == "subtitle" || name == "author" || name == "date" || outline >= bodyText {
		return notHeading, true
	}
	if outline < 0 {
		return notHeading, false
	}
	return outline + 1, true
}

func textStyle(run properties) blocks.Style {
	var result blocks.Style
	if run.get("b").On() {
		result |= blocks.Bold
	}
	if run.get("i").On() {
		result |= blocks.Italic
	}
	if run.get("strike").On() || run.get("dstrike").On() {
		result |= blocks.Struck
	}
	if compose.IsMonospace(run.get("rFonts").Attr("ascii")) {
		result |= blocks.Monospace
	}
	return result
}
