package httpsteps_test

import (
	"net/http"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/plugin/httpsteps"
)

// FuzzFolder loads the two files that stand beside API features. It sends no request.
func FuzzFolder(f *testing.F) {
	f.Add(`{"kind":"qagen-api","version":1,"operations":[{"method":"POST","path":"/books"},
{"method":"GET","path":"/books/{id}","parameters":[{"name":"id","in":"path","required":true,"schema":{"enum":[1]}}]}]}`, `version: 1
resources:
  shelf: &shelf {create: {request: POST /books, contentType: text/plain}}
  book:
    key: id
    needs: [shelf]
    create: {request: POST /books, body: {"on": ["${shelf.id}", 2.5, null]}}
    read: {request: "GET /books/{id}", set: {id: "${book.id}"}}
  other: *shelf
pinned: {staging: {book: {id: 42}}}
operations:
  "*": {set: {"header:X-Tenant": "${env.TENANT}"}, without: [subtitle]}
login:
  default: {request: POST /login, token: "header:Token"}
`)
	config := httpsteps.Config{BaseURL: "http://api.test", Transport: inProcess{http.NotFoundHandler()}}
	f.Fuzz(func(t *testing.T, description, fixtures string) {
		steps, err := httpsteps.New(t.Context(), fstest.MapFS{"api.json": {Data: []byte(description)}, "fixtures.yaml": {Data: []byte(fixtures)}}, config)
		if err != nil {
			require.Regexp(t, `api\.json|fixtures\.yaml`, err.Error())
			return
		}
		steps.Close(t.Context())
	})
}
