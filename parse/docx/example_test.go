package docx_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"

	"github.com/qagen/qagen/parse"
	"github.com/qagen/qagen/parse/docx"
)

func ExampleParser() {
	// This stands in for a file that Word saved.
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	body, err := archive.Create("word/document.xml")
	if err != nil {
		log.Fatal(err)
	}
	_, err = io.WriteString(body, `<document><body>
<p><pPr><outlineLvl val="1"/></pPr><r><t>Create an account</t></r></p>
<p><r><t>The password must be 8 to 64 characters long.</t></r></p>
</body></document>`)
	if err := errors.Join(err, archive.Close()); err != nil {
		log.Fatal(err)
	}

	document, _, err := docx.Parser{}.Parse(context.Background(), parse.Source{Name: "signup.docx", Content: file.Bytes()})
	if err != nil {
		log.Fatal(err)
	}
	for _, requirement := range document.Requirements {
		fmt.Printf("%s: %s\n", requirement.ID, requirement.Title)
		for _, criterion := range requirement.Criteria {
			fmt.Printf("line %d: %s\n", criterion.Position.Line, criterion.Text)
		}
	}
	// Output:
	// create-account: Create an account
	// line 2: The password must be 8 to 64 characters long.
}
