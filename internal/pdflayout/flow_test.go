package pdflayout_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestRunningHeadersAndFooters(t *testing.T) {
	for name, decorate := range map[string]func(p *page, number int){
		"fixed":      func(p *page, _ int) { p.text(50, 30, "Gates must be safe", "Draft 3") },
		"numbered":   func(p *page, n int) { p.text(50, 780, fmt.Sprintf("Gates, sheet %d of 4", n+6)) },
		"bare":       func(p *page, n int) { p.text(150, 720, fmt.Sprintf("- %d -", n)) },
		"roman":      func(p *page, n int) { p.text(150, 780, []string{"i", "ii", "iii", "iv"}[n-1]) },
		"by section": func(p *page, n int) { p.text(50, 40, strings.Repeat("ab", n)).text(245, 40, fmt.Sprint(n)) },
		"by author":  func(p *page, n int) { p.text(50, 40, "Gates").text(200, 40, strings.Repeat("ab", n)) },
		"mirrored": func(p *page, n int) {
			p.text(50+170*float64(n%2), 40, "Gates").text(220-170*float64(n%2), 40, fmt.Sprint("p", n))
		},
		"in a box": func(p *page, _ int) {
			p.grid([]float64{45, 150, 255}, 20, 50).text(50, 40, "Gates").text(160, 40, "Rev. B")
		},
	} {
		t.Run(name, func(t *testing.T) {
			var pages []*page
			for number := 1; number <= 4; number++ {
				pages = append(pages, newPage().text(50, 200, fmt.Sprintf("Body %d.", number)))
				decorate(pages[number-1], number)
			}
			expect(t, "Body 1.\nBody 2.\nBody 3.\nBody 4.", pages...)
		})
	}
}

func TestTheBodyNearAnEdgeStays(t *testing.T) {
	var pages []*page
	var want []string
	for number := 1; number <= 3; number++ {
		pages = append(pages, newPage().sized(14, 50, 60, fmt.Sprint("Story ", number)).text(50, 200, "The gate opens for a card.").
			text(50, 690, "• It is safe.", "• It is logged."))
		want = append(want, fmt.Sprint("# Story ", number), "The gate opens for a card.", "<> It is safe.", "<> It is logged.")
	}
	expect(t, strings.Join(want, "\n"), pages...)
}

func TestTablesOfContents(t *testing.T) {
	titles := []string{"1 Entry", "1.1 Cards", "1.2 Coins", "2 Exit", "2.1 Alarms"}
	body, want := newPage(), ""
	for i, title := range titles {
		body.sized(14, 50, 200+60*float64(i), title).text(50, 220+60*float64(i), "The gate does as it is told.")
		want += strings.Repeat("#", 1+strings.Count(title, ".")) + " " + title + "\nThe gate does as it is told.\n"
	}
	for name, test := range map[string]struct{ title, tail string }{
		"leaders": {"Table of Contents", " ......... 2"}, "untitled": {"", " . . . . . 2"}, "gaps": {"Inhalt", "       2"},
		"links": {"Contents", ""}, "untitled links": {"", ""},
	} {
		t.Run(name, func(t *testing.T) {
			contents := newPage().text(50, 170, test.title)
			for i, title := range titles {
				contents.text(50, 200+14*float64(i), title+test.tail)
			}
			expect(t, want, contents, body)
		})
	}
}

func TestLeadersBeforeValuesAreNoContents(t *testing.T) {
	expect(t, `Users ........ 5 \ Gates ........ 7 \ Cards ........ 9`, newPage().text(50, 200, "Users ........ 5", "Gates ........ 7", "Cards ........ 9"))
}

func TestColumns(t *testing.T) {
	left := strings.Split("The gate opens for|a card that has not|expired and that is|good for the zone,|and it stays open|for as long as the|traveller needs to|walk through with", "|")
	right := strings.Split("luggage or a child|in tow, after which|it closes again and|waits for the next|card to be held up|to the reader that|is on its right and|at hip height.", "|")
	const above, below = "A title that spans both of the columns", "The end."
	want := above + "\n" + strings.Join(left, " ") + " " + strings.Join(right, " ")

	byColumn := newPage().text(50, 170, above).text(50, 200, left...).text(155, 200, right...).text(50, 330, below)
	expect(t, want+"\n"+below, byColumn)

	byLine := newPage().text(50, 170, above)
	for i := range left {
		byLine.row(200+12*float64(i), []float64{50, 155}, left[i], right[i])
	}
	expect(t, want, byLine)

	overflowing := newPage().text(50, 170, above).text(50, 200, left[:7]...).text(50, 284, "walk_through_the_gate_with").text(155, 200, right...)
	expect(t, strings.Replace(want, "walk through with", "walk_through_the_gate_with", 1), overflowing)
}
