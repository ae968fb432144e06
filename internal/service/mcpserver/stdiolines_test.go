package mcpserver_test

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/service/mcpserver"
)

// FuzzFraming demands that each line is either passed on or answered, and costs the next one nothing.
func FuzzFraming(f *testing.F) {
	const ping, longest = `{"jsonrpc":"2.0","id":1,"method":"ping"}` + "\n", 120
	f.Add(ping + "\r\n[" + strings.TrimSpace(ping) + "]\r\n" + `{"jsonrpc":"2.0","id":"a","error":{"code":1,"message":"b"}}`)
	f.Add("Content-Length: 2\n\n{}\n" + strings.Repeat("a", longest) + "\n" + `{"id":{}}`)
	f.Fuzz(func(t *testing.T, text string) {
		text += "\n" + ping
		var refusals strings.Builder
		passed, err := io.ReadAll(mcpserver.SoundLines(strings.NewReader(text), &refusals, longest))
		require.NoError(t, err)
		require.True(t, strings.HasSuffix(string(passed), ping))
		open := 0
		for line := range strings.Lines(text) {
			if strings.TrimSpace(line) != "" || len(line) > longest {
				open++
			}
		}
		for line := range strings.Lines(string(passed) + refusals.String()) {
			require.True(t, json.Valid([]byte(line)), line)
			open--
		}
		require.Zero(t, open)
	})
}
