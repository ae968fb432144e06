package httpsteps_test

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const secret = "s3cret-t0ken"

type thing struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
}

// notes is the service of testdata/notes.yaml. Note 1 and folder 1 are someone else's.
type notes struct {
	mu             sync.Mutex
	notes, folders map[int]thing
	lastID         int
	// calls lists each request as "POST /notes".
	calls []string
	// intercept may answer a request first.
	intercept func(w http.ResponseWriter, r *http.Request) bool
}

func newNotes() *notes {
	return &notes{notes: map[int]thing{1: {1, "Theirs"}}, folders: map[int]thing{1: {1, "Theirs"}}, lastID: 1}
}

func (n *notes) writes() []string {
	return slices.DeleteFunc(slices.Clone(n.calls), func(call string) bool { return strings.HasPrefix(call, "GET") })
}

func (n *notes) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	n.mu.Lock()
	defer n.mu.Unlock()
	route, found := strings.CutPrefix(r.URL.Path, "/v1")
	n.calls = append(n.calls, r.Method+" "+route)
	switch {
	case !found:
		w.WriteHeader(http.StatusNotFound)
	case n.intercept != nil && n.intercept(w, r):
	case r.Header.Get("Authorization") != "Bearer "+secret:
		w.WriteHeader(http.StatusUnauthorized)
	default:
		status, body := n.answer(r, route)
		w.Header().Set("Content-Type", "application/json")
		if w.WriteHeader(status); body != nil {
			_ = json.NewEncoder(w).Encode(body)
		}
	}
}

func (n *notes) answer(r *http.Request, route string) (int, any) {
	var sent struct {
		Name     *string
		FolderID int
	}
	decoder := json.NewDecoder(r.Body)
	valid := decoder.Decode(&sent) == nil && sent.Name != nil && decoder.Decode(new(any)).Error() == "EOF"
	valid = valid && (route == "/folders" || n.folders[sent.FolderID].ID != 0)
	id, _ := strconv.Atoi(strings.TrimPrefix(route, "/notes/"))
	switch call := r.Method + " " + route; {
	case call == "GET /notes":
		return http.StatusOK, slices.AppendSeq([]thing{}, maps.Values(n.notes))
	case call == "DELETE /notes":
		clear(n.notes)
		return http.StatusNoContent, nil
	case r.Method != http.MethodPost && n.notes[id].ID == 0:
		return http.StatusNotFound, nil
	case r.Method == http.MethodGet:
		return http.StatusOK, n.notes[id]
	case r.Method == http.MethodDelete:
		delete(n.notes, id)
		return http.StatusNoContent, nil
	case !valid:
		return http.StatusBadRequest, nil
	case r.Method == http.MethodPut:
		n.notes[id] = thing{id, *sent.Name}
		return http.StatusOK, n.notes[id]
	}
	n.lastID++
	map[string]map[int]thing{"/notes": n.notes, "/folders": n.folders}[route][n.lastID] = thing{n.lastID, *sent.Name}
	return http.StatusCreated, thing{n.lastID, *sent.Name}
}
