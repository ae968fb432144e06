package pyapi_test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const secret = "s3cret-T0ken"

type note struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
}

// lab serves the descriptions in testdata. Note 1 is someone else's.
type lab struct {
	url    string
	mu     sync.Mutex
	notes  map[int]note
	lastID int
	// wire has each request under /wire as it arrived, and calls the method and the path of all.
	wire, calls []string
}

func newLab(t *testing.T) *lab {
	t.Helper()
	l := &lab{notes: map[int]note{1: {1, "Theirs"}}, lastID: 1}
	routes := http.NewServeMux()
	routes.HandleFunc("/wire/", l.record)
	routes.HandleFunc("/v1/wire/", l.record)
	routes.HandleFunc("POST /graphql", l.pets)
	routes.HandleFunc("GET /v1/notes", l.page)
	routes.HandleFunc("GET /v1/paged/{style}", l.page)
	routes.HandleFunc("POST /v1/notes", l.create)
	routes.HandleFunc("/v1/notes/{id}", l.one)
	routes.HandleFunc("DELETE /v1/notes", func(w http.ResponseWriter, _ *http.Request) {
		clear(l.notes)
		w.WriteHeader(http.StatusNoContent)
	})
	routes.HandleFunc("POST /v1/echo", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		answer(w, http.StatusOK, json.RawMessage(body))
	})
	routes.HandleFunc("POST /v1/login", func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); string(body) == `{"password":"open sesame"}` {
			answer(w, http.StatusOK, map[string]string{"jwt": secret})
		}
	})
	routes.HandleFunc("/v1/leak", func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, fmt.Sprint(r.Header), http.StatusInternalServerError)
	})
	routes.HandleFunc("/v1/events", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Type", "text/event-stream") })
	routes.HandleFunc("/v1/drop", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	routes.Handle("/v1/away", http.RedirectHandler("/v1/wire/followed", http.StatusTemporaryRedirect))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.calls = append(l.calls, r.Method+" "+r.URL.Path); strings.HasPrefix(r.URL.Path, "/v1/notes") && r.Header.Get("Authorization") != "Bearer "+secret {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		routes.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	l.url = server.URL
	return l
}

func answer[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // The client reports a broken body.
}

func (l *lab) writes() []string {
	return slices.DeleteFunc(slices.Clone(l.calls), func(call string) bool { return strings.HasPrefix(call, "GET ") })
}

var boundary = regexp.MustCompile(`[0-9a-f]{32,}`)

func (l *lab) record(_ http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	parts := []string{r.Method, r.RequestURI, string(body)}
	for _, name := range []string{"Authorization", "Content-Type", "Cookie", "X-Extra"} {
		parts = append(parts, r.Header.Get(name))
	}
	l.wire = append(l.wire, boundary.ReplaceAllString(strings.Join(parts, " | "), "BOUNDARY"))
}

func (l *lab) add(name string) note {
	l.lastID++
	l.notes[l.lastID] = note{l.lastID, name}
	return l.notes[l.lastID]
}

func (l *lab) create(w http.ResponseWriter, r *http.Request) {
	var sent struct{ Name *string }
	if body, _ := io.ReadAll(r.Body); json.Unmarshal(body, &sent) != nil || sent.Name == nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	answer(w, http.StatusCreated, l.add(*sent.Name))
}

func (l *lab) one(w http.ResponseWriter, r *http.Request) {
	switch id, _ := strconv.Atoi(r.PathValue("id")); {
	case l.notes[id].ID == 0:
		w.WriteHeader(http.StatusNotFound)
	case r.Method == http.MethodDelete:
		delete(l.notes, id)
		w.WriteHeader(http.StatusNoContent)
	default:
		answer(w, http.StatusOK, l.notes[id])
	}
}

// page has two notes, or all of them under /notes.
func (l *lab) page(w http.ResponseWriter, r *http.Request) {
	number := func(name string) int {
		n, _ := strconv.Atoi(r.URL.Query().Get(name))
		return max(n, 0)
	}
	all := slices.SortedFunc(maps.Values(l.notes), func(a, b note) int { return a.ID - b.ID })
	start := min(number("offset")+number("cursor")+number("from")+2*max(number("page")-1, 0), len(all))
	end := min(start+2, len(all))
	page := struct {
		Items []note `json:"items"`
		Total int    `json:"total"`
		Pages int    `json:"pages"`
		Next  string `json:"nextCursor,omitempty"`
	}{Items: append([]note{}, all[start:end]...), Total: len(all), Pages: (len(all) + 1) / 2}
	switch style := r.PathValue("style"); {
	case style == "":
		page.Items = append([]note{}, all...)
	case style == "endless":
		page.Items = []note{{number("from") + 1, "Theirs"}}
		w.Header().Set("Link", fmt.Sprintf(`</v1/paged/endless?from=%d>; rel="next"`, number("from")+1))
	case style == "link" && end < len(all):
		w.Header().Set("Link", fmt.Sprintf(`</v1/wire/followed?from=%d>; rel="next"`, end))
	case style == "cursor" && end < len(all):
		page.Next = strconv.Itoa(end)
	}
	answer(w, http.StatusOK, page)
}

var graphQLField = regexp.MustCompile(`\{\s*(\w+)`)

// pets stores each pet as a note, and cuts a long name short.
func (l *lab) pets(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Query     string
		Variables struct{ ID, Name *string }
	}
	err := json.NewDecoder(r.Body).Decode(&request)
	field, variables, value := graphQLField.FindStringSubmatch(request.Query)[1], request.Variables, "null"
	show := func(n note) string {
		name, _ := json.Marshal(n.Name)
		return fmt.Sprintf(`{"id": "%d", "name": %s}`, n.ID, name)
	}
	switch {
	case err != nil || variables.ID == nil && variables.Name == nil:
		answer(w, http.StatusOK, json.RawMessage(`{"errors": [{"message": "invalid variables"}]}`))
		return
	case field == "addPet":
		name := []rune(*variables.Name)
		value = show(l.add(string(name[:min(len(name), 20)])))
	case field == "deletePet":
		id, _ := strconv.Atoi(*variables.ID)
		delete(l.notes, id)
		value = "true"
	default:
		if id, _ := strconv.Atoi(*variables.ID); l.notes[id].ID != 0 {
			value = show(l.notes[id])
		}
	}
	answer(w, http.StatusOK, json.RawMessage(fmt.Sprintf(`{"data": {%q: %s}}`, field, value)))
}
