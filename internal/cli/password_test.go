package cli_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/pdftest"
)

func TestThePasswordOpensAPDFAndIsNeverShown(t *testing.T) {
	var file pdftest.File
	file.AddPage().Lines(200, "The kiosk shall print a ticket.")
	locked, err := pdftest.Encrypt(t.Context(), file.Bytes(), "sesame", "keeper", 256)
	require.NoError(t, err)
	for _, test := range []struct {
		variable string
		args     []string
		code     int
		want     string
	}{
		{"", nil, 2, "give its password with --password or QAGEN_PASSWORD"},
		{"", []string{"--password", "sesame"}, 0, "print a ticket"},
		{"sesame", []string{"--json"}, 0, "print a ticket"},
		{"sesame", []string{"--password", "barley"}, 2, "the password does not open the PDF"},
		{"sesame", []string{"--help"}, 0, "--password"},
	} {
		t.Setenv("QAGEN_PASSWORD", test.variable)
		stdout, stderr, code := run(t, string(locked), append([]string{"parse", "-"}, test.args...)...)
		assert.Equal(t, test.code, code, stderr)
		assert.Contains(t, stdout+stderr, test.want)
		assert.NotRegexp(t, "sesame|barley", stdout+stderr)
	}
}
