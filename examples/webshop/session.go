package webshop

import (
	"crypto/rand"
	"net/http"
)

const sessionCookie = "session"

type session struct {
	quantities map[string]int // by product ID
	hasCoupon  bool
	accounts   map[string]*account // by email
	customer   *account
	order      *order
	notice     string // shown once, on the next page
}

// visit is one request of a session.
type visit struct {
	*session
	w http.ResponseWriter
	r *http.Request
}

// visited finds or starts the request's session, and handles one request at a time.
func (s *shop) visited(handle func(visit)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := r.ParseForm(); err != nil {
			http.Error(w, "The form cannot be read: "+err.Error(), http.StatusBadRequest)
			return
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		w.Header().Set("Cache-Control", "no-store")
		handle(visit{session: s.sessionOf(w, r), w: w, r: r})
	})
}

func (s *shop) sessionOf(w http.ResponseWriter, r *http.Request) *session {
	if cookie, err := r.Cookie(sessionCookie); err == nil && s.sessions[cookie.Value] != nil {
		return s.sessions[cookie.Value]
	}
	id := rand.Text()
	s.sessions[id] = &session{quantities: map[string]int{}, accounts: seededAccounts()}
	http.SetCookie(w, &http.Cookie{Name: sessionCookie, Value: id, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
	return s.sessions[id]
}

func (v visit) redirect(path, notice string) {
	v.notice = notice
	http.Redirect(v.w, v.r, path, http.StatusSeeOther)
}
