package heal

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/testcode"
	"github.com/qagen/qagen/internal/linediff"
)

// draft holds every line that the files have had under any patch, so that any patches can
// be taken back while the others stay, even on the next line.
type draft struct {
	original testcode.Files
	woven    map[string][]*line
}

type line struct {
	text string
	// addedBy is nil for a line of the original.
	addedBy   *patch
	removedBy []*patch
}

func (l *line) standsWith(patches []*patch) bool {
	removed := slices.ContainsFunc(l.removedBy, func(p *patch) bool { return slices.Contains(patches, p) })
	return !removed && (l.addedBy == nil || slices.Contains(patches, l.addedBy))
}

// touchedBy lists the patches that added or removed the line.
func (l *line) touchedBy() []*patch { return append([]*patch{l.addedBy}, l.removedBy...) }

func (d *draft) lines(file string, patches []*patch) []*line {
	return slices.DeleteFunc(slices.Clone(d.woven[file]), func(l *line) bool { return !l.standsWith(patches) })
}

func textsOf(lines []*line) []string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return texts
}

// changed gives the files that differ from the original under some patches.
func (d *draft) changed(patches []*patch) testcode.Files {
	files := testcode.Files{}
	for file := range d.woven {
		if content := []byte(strings.Join(textsOf(d.lines(file, patches)), "")); !bytes.Equal(content, d.original[file]) {
			files[file] = content
		}
	}
	return files
}

// files gives the whole suite under some patches.
func (d *draft) files(patches []*patch) testcode.Files { return d.original.With(d.changed(patches)) }

func (d *draft) parse(patches []*patch) *testcode.Suite { return testcode.Parse(d.files(patches)) }

// diff shows what some patches change, beyond some earlier ones and those that they build on.
func (d *draft) diff(earlier, patches []*patch) string {
	all := withFoundations(slices.Concat(earlier, patches))
	before := d.files(slices.DeleteFunc(slices.Clone(all), func(p *patch) bool { return slices.Contains(patches, p) }))
	return diffOf(before, d.changed(all))
}

func diffOf(before, changed testcode.Files) string {
	var diff strings.Builder
	for _, file := range slices.Sorted(maps.Keys(changed)) {
		diff.WriteString(linediff.Unified("a/"+file, "b/"+file, before[file], changed[file]))
	}
	return diff.String()
}

// weave adds the lines of a patch that was made for the files under base. It gives the patches
// beyond base that edit the same places.
func (d *draft) weave(p *patch, base []*patch) (rivals []*patch) {
	for _, file := range slices.Sorted(maps.Keys(p.files)) {
		if d.woven[file] == nil {
			for text := range strings.Lines(string(d.original[file])) {
				d.woven[file] = append(d.woven[file], &line{text: text})
			}
		}
		rivals = append(rivals, d.weaveFile(file, p, base)...)
	}
	return slices.DeleteFunc(rivals, func(other *patch) bool { return other == nil || other == p || slices.Contains(base, other) })
}

func (d *draft) weaveFile(file string, p *patch, base []*patch) (rivals []*patch) {
	after := slices.Collect(strings.Lines(string(p.files[file])))
	places := linediff.Common(textsOf(d.lines(file, base)), after)
	var woven []*line
	// gap has the authors of the lines that base lacks, since the last line that stays.
	var gap []*patch
	next := 0
	addUpTo := func(end int) {
		if next < end {
			rivals = append(rivals, gap...)
		}
		for _, text := range after[next:end] {
			woven = append(woven, &line{text: text, addedBy: p})
		}
		next, gap = end+1, nil
	}
	for _, l := range d.woven[file] {
		switch {
		case !l.standsWith(base):
			gap = append(gap, l.addedBy)
		case places[0] >= 0:
			addUpTo(places[0])
			places = places[1:]
		default:
			rivals, l.removedBy, places = append(rivals, l.removedBy...), append(l.removedBy, p), places[1:]
			if l.addedBy != nil {
				p.buildsOn = append(p.buildsOn, l.addedBy)
			}
		}
		woven = append(woven, l)
	}
	addUpTo(len(after))
	d.woven[file] = woven
	return rivals
}

// withFoundations adds the patches whose lines the given ones edit.
func withFoundations(patches []*patch) []*patch {
	all := slices.Clone(patches)
	for i := 0; i < len(all); i++ {
		all = appendNew(all, all[i].buildsOn...)
	}
	return all
}

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
