package bookshop_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/examples/bookshop"
)

// A call is one request. In its path, @ stands for the latest Location.
type call struct {
	method, path, body         string
	authorization, contentType string
}

func send(method, path, body string) call {
	return call{method, path, body, "Bearer " + bookshop.Token, "application/json"}
}

func get(path string) call        { return send("GET", path, "") }
func del(path string) call        { return send("DELETE", path, "") }
func post(path, body string) call { return send("POST", path, body) }
func patch(fields string) call    { return send("PATCH", "/books/1", "{"+fields+"}") }

func (c call) as(authorization string) call {
	c.authorization = authorization
	return c
}

func (c call) typed(contentType string) call {
	c.contentType = contentType
	return c
}

// merged returns an object with the members of base, and of fields over them.
func merged(base, fields string) string {
	var a, b map[string]json.RawMessage
	if json.Unmarshal([]byte("{"+base+"}"), &a) != nil || json.Unmarshal([]byte("{"+fields+"}"), &b) != nil {
		panic("not JSON members: " + base + " or " + fields)
	}
	maps.Copy(a, b)
	out, _ := json.Marshal(a) // it has just been read as JSON
	return string(out)
}

const (
	validBook = `"title":"Tides","authorId":1,"isbn":"9780306406157","genre":"science","price":10`
	oneItem   = `{"bookId":1,"quantity":1}`
	noEmail   = `"items":[` + oneItem + `],"payment":{"method":"card","holder":"Ada","cardNumber":"4242424242424242"}`
)

func newAuthor(name string) call   { return post("/authors", `{"name":"`+name+`"}`) }
func newBook(fields string) call   { return post("/books", merged(validBook, fields)) }
func putBook(fields string) call   { return send("PUT", "/books/1", merged(validBook, fields)) }
func newReview(fields string) call { return post("/books/1/reviews", merged(`"rating":4`, fields)) }
func newOrder(fields string) call {
	return post("/orders", merged(noEmail+`,"email":"ada@example.com"`, fields))
}

func (c call) on(h http.Handler) *httptest.ResponseRecorder {
	r := httptest.NewRequest(c.method, c.path, strings.NewReader(c.body))
	r.Header.Set("Content-Type", c.contentType)
	if c.authorization != "" {
		r.Header.Set("Authorization", c.authorization)
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

// An answer is a response without the parts that change from run to run.
type answer struct {
	status                                  int
	contentType, location, challenge, allow string
	body                                    string
}

// varying matches UUIDs and the times that the service makes while it runs.
var varying = regexp.MustCompile(`[0-9a-f]{8}-[0-9a-f-]{27}|[0-9-]{10}T[0-9:]{8}\.[0-9]+Z`)

// play makes the calls on a new service and returns the last answer. The calls
// before it must succeed.
func play(t *testing.T, calls []call, faults ...string) answer {
	t.Helper()
	h, err := bookshop.New(faults...)
	require.NoError(t, err)
	var w *httptest.ResponseRecorder
	var location string
	for _, c := range calls {
		if w != nil {
			require.Less(t, w.Code, 300, w.Body.String())
		}
		c.path = strings.Replace(c.path, "@", location, 1)
		w = c.on(h)
		if l := w.Header().Get("Location"); l != "" {
			location = l
		}
	}
	return answer{
		status:      w.Code,
		contentType: w.Header().Get("Content-Type"),
		location:    varying.ReplaceAllString(w.Header().Get("Location"), "*"),
		challenge:   w.Header().Get("WWW-Authenticate"),
		allow:       w.Header().Get("Allow"),
		body:        varying.ReplaceAllString(w.Body.String(), "*"),
	}
}
