package pdf_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/pdf"
)

func ExampleParser() {
	content := pageThatSays("The kiosk shall print a ticket.") // Or os.ReadFile("spec.pdf").
	document, _, err := pdf.Parser{}.Parse(context.Background(), parse.Source{Name: "spec.pdf", Content: content})
	if err != nil {
		log.Fatal(err)
	}
	criterion := document.Requirements[0].Criteria[0]
	fmt.Println(criterion.Position, criterion.Text)
	// Output: spec.pdf:page 1:1 The kiosk shall print a ticket.
}

// pageThatSays makes the least PDF that holds a line of text.
func pageThatSays(line string) []byte {
	text := "BT /F1 12 Tf 72 720 Td (" + line + ") Tj ET"
	content, index := []byte("%PDF-1.4\n"), "xref\n0 6\n0000000000 65535 f \n"
	for i, object := range []string{
		"<< /Type /Catalog /Pages 2 0 R >>",
		"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
		"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F1 4 0 R >> >> /Contents 5 0 R >>",
		"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
		fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(text), text),
	} {
		index += fmt.Sprintf("%010d 00000 n \n", len(content))
		content = fmt.Appendf(content, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(content, "%strailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n", index, len(content))
}
