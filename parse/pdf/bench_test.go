package pdf_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/pdftest"
	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/pdf"
)

const (
	itemsPerPage, rowsPerPage = 12, 8
	criteriaPerPage           = itemsPerPage + rowsPerPage
)

// specification has full pages, each with a heading, a list and a ruled table.
func specification(pages int) *pdftest.File {
	var file pdftest.File
	for number := 1; number <= pages; number++ {
		page := file.AddPage()
		page.Text(72, 40, pdftest.Regular, 9, "Ticket kiosk: software requirements")
		page.Text(290, 815, pdftest.Regular, 9, fmt.Sprint(number))
		page.Text(72, 85, pdftest.Bold, 14, fmt.Sprintf("%d Requirements for station %[1]d", number))
		for i := range itemsPerPage {
			page.Lines(110+32*float64(i),
				fmt.Sprintf("• When a traveller at station %d presents card number %d at the reader, the kiosk shall show the", number, i),
				"remaining balance and the date of the last journey within 2 seconds, in the chosen language.")
		}
		ys := []float64{500, 518}
		page.Text(76, 513, pdftest.Bold, 10, "ID")
		page.Text(146, 513, pdftest.Bold, 10, "Requirement")
		for i := range rowsPerPage {
			top := ys[len(ys)-1]
			page.Text(76, top+12, pdftest.Regular, 10, fmt.Sprintf("FR-%d.%d", number, i+1))
			page.Text(146, top+12, pdftest.Regular, 10, fmt.Sprintf("The gate %d of station %d shall stay closed while the ticket that it has read is not", i, number))
			page.Text(146, top+24, pdftest.Regular, 10, "valid for the zone, and shall tell the traveller where to get help.")
			ys = append(ys, top+30)
		}
		page.Grid([]float64{72, 142, 530}, ys)
	}
	return &file
}

func count(document parse.Document) int { return len(criteria(document)) }

func BenchmarkParse200Pages(b *testing.B) {
	const pages = 200
	source := parse.Source{Name: "spec.pdf", Content: specification(pages).Bytes()}
	for b.Loop() {
		document, _, err := pdf.Parser{}.Parse(b.Context(), source)
		require.NoError(b, err)
		require.Equal(b, pages*criteriaPerPage, count(document))
	}
	// Sys never falls, and the engine's memory is on Go's heap.
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
}
