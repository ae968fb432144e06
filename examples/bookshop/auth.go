package bookshop

import (
	"net/http"
	"strings"
)

var errUnauthorized = &problem{http.StatusUnauthorized, "unauthorized", "a valid bearer token is required"}

// authenticate returns the caller's name, which is empty where no token is needed.
func (s *shop) authenticate(r *request) (string, error) {
	header := r.Header.Get("Authorization")
	switch route := r.Method + " " + r.Pattern; {
	case route == "GET /health",
		route == "GET /authors" && s.has("author-list-public"),
		route == "DELETE /books/{bookId}" && s.has("book-delete-public"),
		route == "PATCH /books/{bookId}" && s.has("patch-takes-any-token") && header != "":
		return "", nil
	case route == "POST /authors" && s.has("validation-before-auth"):
		if _, err := s.readAuthor(r); err != nil {
			return "", err
		}
	}

	scheme, token, _ := strings.Cut(header, " ")
	if !strings.EqualFold(scheme, "Bearer") && !s.has("auth-scheme-ignored") {
		return "", errUnauthorized
	}
	matches := func(known string) bool {
		return token == known || s.has("token-prefix-match") && strings.HasPrefix(token, known)
	}
	switch {
	case matches(Token):
		return "ada", nil
	case matches(OtherToken):
		return "ben", nil
	case token == "" && s.has("empty-token-accepted"):
		return "anonymous", nil
	}
	return "", errUnauthorized
}
