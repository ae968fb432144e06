package trace_test

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/suiterun"
	"github.com/qagen/qagen/internal/browser/trace"
)

// FuzzOpen reads a trace, whole or cut short, and the text as a runner's report of a failure.
func FuzzOpen(f *testing.F) {
	f.Add(events+network, uint8(0))
	f.Add(events, uint8(200))
	f.Add(`{"files":["/t.py"],"stacks":[[7,[[0,12,0,"test"]]]]}
{"type":"context-options","version":8}
{"type":"before","callId":"call@7","stepId":"s","class":"Frame","method":"expect","params":{"selector":"//b","expression":"to.have.text","expectedText":[{"string":"a"}]}}
{"type":"log","callId":"call@7","message":"waiting"}
{"type":"frame-snapshot","snapshot":{"callId":"call@7","snapshotName":"input@call@7","isMainFrame":true,"html":["HTML",{},["STYLE",{},"b{display:none}"],["B",{"__playwright_target__":"call@7"}]]}}
{"type":"console","messageType":"error","text":"a"}
{"type":"error","message":"\u001b[31mTest timeout exceeded."}`, uint8(0))
	f.Add("Error: expect(locator).toHaveText() failed\nLocator: getByRole('a')\nExpected: \"b\"\nReceived: \"c\"\nassert 1 == 2", uint8(0))
	file := filepath.Join(f.TempDir(), "trace.zip")
	f.Fuzz(func(t *testing.T, text string, cut uint8) {
		if utf8.ValidString(text) {
			require.True(t, utf8.ValidString(suiterun.ReadFailure(text).Cause))
		}
		data := storedAs(t, text, "test.trace", "0-trace.trace", "0-trace.network", "0-trace.stacks")
		require.NoError(t, os.WriteFile(file, data[:len(data)-int(cut)], 0o600))
		read, err := trace.Open(file)
		require.NoError(t, err)
		require.True(t, cut == 0 || len(read.Damage) > 0)
		for _, call := range append(read.Calls, read.Failed()) {
			if page := read.PageAtEnd(call); page != nil {
				page.Outline(10)
			}
			if call != nil {
				page, found := read.Found(call)
				require.True(t, page != nil || len(found) == 0)
			}
		}
	})
}

// storedAs does not compress, which would take most of the time.
func storedAs(t *testing.T, text string, names ...string) []byte {
	t.Helper()
	var data bytes.Buffer
	writer := zip.NewWriter(&data)
	for _, name := range names {
		file, err := writer.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		require.NoError(t, err)
		_, err = file.Write([]byte(text))
		require.NoError(t, err)
	}
	require.NoError(t, writer.Close())
	return data.Bytes()
}
