package limitstest_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestARemoteFileThatStallsIsLeftOut(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write([]byte(`{"type": `))
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}))
	defer server.Close()
	trial{
		files:   files{"a.yaml": of(posting, once("    S0: {$ref: '"+server.URL+"/book.json'}\n"))},
		command: "generate a.yaml --remote-refs", says: `warning: .*book.json.*30 seconds`,
	}.run(t)
}
