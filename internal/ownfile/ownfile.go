// Package ownfile recognises the files that qagen writes without a lock.
package ownfile

import (
	"io"

	"github.com/qagen/qagen/internal/lazy"
)

// ReportOpening starts each HTML report. Earlier reports have it too, so it must not change.
const ReportOpening = `<!doctype html><html lang="en" data-qagen="report">`

// IsReport tells whether some content starts as a report does. It reads no further.
func IsReport(content io.Reader) bool {
	start := make([]byte, len(ReportOpening))
	_, err := io.ReadFull(content, start)
	return err == nil && string(start) == ReportOpening
}

var allureName = lazy.Regexp(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}-(result\.json|(\d+-)?attachment\.\w+)$`)

// IsAllureResult tells whether a file has the name of an Allure result or attachment.
func IsAllureResult(name string) bool { return allureName.MatchString(name) }
