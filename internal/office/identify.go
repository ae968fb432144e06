// Package office opens the ZIP and XML of Word and Excel files within limits,
// and tells those files from their old, encrypted and foreign relatives.
package office

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
)

const (
	zipMagic      = "PK\x03\x04"
	compoundMagic = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
)

// IsWord is true for a .docx file, also one that is cut short.
func IsWord(content []byte) bool { return hasPart(content, "word/document") }

// IsExcel is true for an .xlsx file, also one that is cut short.
func IsExcel(content []byte) bool { return hasPart(content, "xl/workbook.xml") }

// hasPart goes by the archive's directory. Where that is lost, it relies on the
// name of each member also standing uncompressed before its data.
func hasPart(content []byte, prefix string) bool {
	if !bytes.HasPrefix(content, []byte(zipMagic)) {
		return false
	}
	archive, err := openZip(content)
	if err != nil {
		return bytes.Contains(content, []byte(prefix))
	}
	for _, file := range archive.File {
		if strings.HasPrefix(partName(file.Name), prefix) {
			return true
		}
	}
	return false
}

// Unreadable gives an error, with what to do, for an office file that no parser
// reads: an old, an encrypted or an OpenDocument one. It gives nil for all else.
func Unreadable(content []byte) error {
	cannot := func(what, advice string) error {
		return fmt.Errorf("it is %s, which cannot be read; save it as %s", what, advice)
	}
	start := content[:min(len(content), 200)]
	isZip := bytes.HasPrefix(start, []byte(zipMagic))
	switch {
	case bytes.HasPrefix(start, []byte(`{\rtf`)), isZip && bytes.Contains(start, []byte("opendocument.text")):
		return cannot("an OpenDocument or RTF text", ".docx or as text")
	case isZip && bytes.Contains(start, []byte("opendocument.spreadsheet")):
		return cannot("an OpenDocument spreadsheet", ".xlsx or .csv")
	case hasPart(content, "xl/workbook.bin"):
		return cannot("a binary Excel workbook (.xlsb)", ".xlsx or .csv")
	case !bytes.HasPrefix(start, []byte(compoundMagic)):
		return nil
	case hasStream(content, "EncryptedPackage"):
		return errors.New("it is protected by a password; open it in Word or Excel, and save a copy without the password")
	case hasStream(content, "WordDocument"):
		return cannot("an old Word file (.doc)", ".docx or as text")
	case hasStream(content, "Workbook"), hasStream(content, "Book"):
		return cannot("an old Excel file (.xls)", ".xlsx or .csv")
	}
	return cannot("an old or damaged Office file", ".docx or .xlsx")
}

// hasStream looks for the directory entry of a compound file's stream. Entries
// are 128 bytes long, aligned, and start with their name in UTF-16.
func hasStream(content []byte, name string) bool {
	const entrySize = 128
	var wide []byte
	for _, letter := range []byte(name + "\x00") {
		wide = append(wide, letter, 0)
	}
	for offset := 0; offset < len(content); offset += entrySize {
		if bytes.HasPrefix(content[offset:], wide) {
			return true
		}
	}
	return false
}
