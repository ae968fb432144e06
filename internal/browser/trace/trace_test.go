package trace_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/trace"
)

func encode[T any](t *testing.T, value T) string {
	t.Helper()
	data, err := json.Marshal(value)
	require.NoError(t, err)
	return string(data)
}

// archive takes pairs of a name and a content.
func archive(t *testing.T, files ...string) []byte {
	t.Helper()
	var data bytes.Buffer
	writer := zip.NewWriter(&data)
	for i := 0; i < len(files); i += 2 {
		file, err := writer.Create(files[i])
		require.NoError(t, err)
		_, err = file.Write([]byte(files[i+1]))
		require.NoError(t, err)
	}
	require.NoError(t, writer.Close())
	return data.Bytes()
}

func open(t *testing.T, data []byte) *trace.Trace {
	t.Helper()
	file := filepath.Join(t.TempDir(), "trace.zip")
	require.NoError(t, os.WriteFile(file, data, 0o600))
	read, err := trace.Open(file)
	require.NoError(t, err)
	return read
}

func snapshot(call, phase, html string) string {
	return fmt.Sprintf(`{"type":"frame-snapshot","snapshot":{"callId":%q,"phase":%q,"frameId":"f","isMainFrame":true,"frameUrl":"http://shop/","html":%s}}`+"\n", call, phase, html)
}

const (
	begin   = `{"type":"before","callId":"1","startTime":10,"class":"Frame","method":"click","params":{"selector":"#pay"}}` + "\n"
	timeOut = `{"type":"after","callId":"1","endTime":510,"error":{"message":"Timeout"}}` + "\n"
	network = `{"type":"resource-snapshot","snapshot":{"time":5,"request":{"method":"GET","url":"http://shop/a"},"response":{"status":-1,"_failureText":"net::ERR_CONNECTION_REFUSED"}}}`
)

var events = begin + snapshot("1", "before", `["HTML",{},["BODY",{},["H1",{},"Cart"]]]`) + timeOut +
	snapshot("1", "after", `["HTML",{},["BODY",{},[[1,1]],["BUTTON",{"id":"buy"},"Pay"]]]`)

func TestThePageAtAFailureFollowsBackReferences(t *testing.T) {
	read := open(t, archive(t, "trace.trace", events, "trace.network", network))
	assert.Equal(t, "heading \"Cart\"\nbutton \"Pay\" id=\"buy\"", read.PageAtEnd(read.Failed()).Outline(10))
	assert.Equal(t, 500*time.Millisecond, read.Failed().End-read.Failed().Start)
	assert.True(t, read.Requests[0].Failed())
	assert.Empty(t, read.Damage)
}

func TestACallThatTheTestsOwnTimeEnded(t *testing.T) {
	runner := `{"type":"before","callId":"1","startTime":9,"class":"Test","method":"pw:api","stack":[{"file":"/a.spec.ts","line":4}]}
{"type":"error","message":"\u001b[31mTest timeout exceeded.\u001b[39m"}
{"type":"after","callId":"1","endTime":900,"error":{"message":"click: timeout"}}`
	read := open(t, archive(t, "test.trace", runner, "0-trace.trace", begin+snapshot("1", "before", `["HTML",{},"Early"]`)))
	failed := read.Failed()
	assert.True(t, failed.Unfinished)
	assert.Equal(t, "click: timeout", failed.Error)
	assert.Equal(t, 4, failed.Stack[0].Line)
	assert.Equal(t, []string{"Test timeout exceeded."}, read.Errors)
	assert.Equal(t, "Early", read.PageAtEnd(failed).Root.Text())
}

func TestAnErrorThatTheTestCaughtIsNoFailure(t *testing.T) {
	later := `{"type":"before","callId":"2","startTime":600,"class":"Frame","method":"title"}` + "\n" + `{"type":"after","callId":"2","endTime":601}`
	assert.Nil(t, open(t, archive(t, "trace.trace", events+later)).Failed())
}

func TestAnOlderFormat(t *testing.T) {
	browser := `{"type":"context-options","version":8}
{"type":"before","callId":"call@7","stepId":"pw:api@3","class":"Frame","method":"click","params":{"selector":"//b"}}
{"type":"frame-snapshot","snapshot":{"callId":"call@7","snapshotName":"input@call@7","isMainFrame":true,"html":["HTML",{},["I",{"__playwright_target__":"call@5"}],["B",{"__playwright_target__":"call@7"}]]}}
{"type":"after","callId":"call@7","endTime":2}`
	read := open(t, archive(t, "trace.trace", browser, "trace.stacks", `{"files":["/t.py"],"stacks":[[7,[[0,12,0,"test"]]]]}`))
	_, found := read.Found(read.Calls[0])
	require.Len(t, found, 1)
	assert.Equal(t, "b", found[0].Tag)
	assert.Equal(t, []trace.Frame{{File: "/t.py", Line: 12, Function: "test"}}, read.Calls[0].Stack)
}

func TestDamageIsReportedAndTheRestIsRead(t *testing.T) {
	whole := archive(t, "trace.network", network, "trace.trace", events)
	headless, _, _ := bytes.Cut(whole, []byte("PK\x01\x02"))
	spoilt := bytes.Clone(whole)
	copy(spoilt[bytes.Index(spoilt, []byte("trace.network"))+len("trace.network"):], "\xff\xff\xff\xff")
	for name, c := range map[string]struct {
		data   []byte
		damage string
	}{
		"no directory": {headless, "cut short"},
		"bad entry":    {spoilt, `"trace.network" is damaged`},
		"torn line":    {archive(t, "trace.trace", `{"type":"bef`+"\n"+events+"[1]"), "2 lines that cannot be read, from line 1"},
		"newer":        {archive(t, "trace.trace", `{"type":"context-options","version":99}`+"\n"+events), "version 99"},
	} {
		t.Run(name, func(t *testing.T) {
			read := open(t, c.data)
			assert.Contains(t, strings.Join(read.Damage, "\n"), c.damage)
			require.NotNil(t, read.Failed())
			assert.NotNil(t, read.PageAtEnd(read.Failed()).ByID("buy"))
		})
	}
}

func TestEveryTruncationIsReported(t *testing.T) {
	whole := archive(t, "trace.trace", events, "trace.network", network)
	for size := 0; size < len(whole); size += 7 {
		read := open(t, whole[:size])
		read.PageAtEnd(read.Failed())
		assert.NotEmpty(t, read.Damage, "%d bytes", size)
	}
}

func TestPagesThatCannotBeBuilt(t *testing.T) {
	// Each snapshot holds the one before it twice, so the last would have 2^40 nodes.
	doubling := snapshot("0", "before", `["B"]`) + strings.Repeat(snapshot("0", "before", `["B",{},[[1,0]],[[1,0]]]`), 40)
	for name, c := range map[string]struct{ earlier, html, damage string }{
		"deep":      {"", strings.Repeat(`["B",{},`, 2000) + `"x"` + strings.Repeat("]", 2000), "nests too deeply"},
		"doubling":  {doubling, `["HTML",{},[[1,0]]]`, "too large"},
		"lost":      {"", `["HTML",{},[[3,0]]]`, "lost"},
		"itself":    {"", `["HTML",{},[[0,0]]]`, "lost"},
		"odd shape": {"", `["HTML",7]`, "unknown shape"},
		"only text": {"", `"x"`, "no root"},
	} {
		t.Run(name, func(t *testing.T) {
			read := open(t, archive(t, "trace.trace", c.earlier+begin+timeOut+snapshot("1", "after", c.html)))
			assert.Nil(t, read.PageAtEnd(read.Failed()))
			assert.Contains(t, strings.Join(read.Damage, "\n"), c.damage)
		})
	}
}

func TestFilesThatAreNoTrace(t *testing.T) {
	assert.Equal(t, []string{"it is not a zip archive"}, open(t, []byte("hello")).Damage)
	assert.Equal(t, []string{"the archive holds no .trace file"}, open(t, archive(t, "a.txt", "")).Damage)
	_, err := trace.Open(filepath.Join(t.TempDir(), "absent.zip"))
	assert.ErrorIs(t, err, os.ErrNotExist)
}
