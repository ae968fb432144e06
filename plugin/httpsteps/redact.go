package httpsteps

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/words"
)

// hide keeps a text out of all reports from now on.
func (s *Steps) hide(secret string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.secrets, secret) {
		s.secrets = append(s.secrets, secret)
	}
}

// redact takes the secrets out of a server's text, in each form in which they may have been sent.
func (s *Steps) redact(text string) string {
	s.mu.Lock()
	secrets := slices.Clone(s.secrets)
	s.mu.Unlock()
	for _, c := range s.config.Credentials {
		_, password, _ := strings.Cut(c.Secret, ":")
		user, _, _ := strings.Cut(c.Secret, ":")
		secrets = append(secrets, c.Secret, password)
		if password != "" {
			secrets = append(secrets, "no-"+c.Secret, user+":"+words.SwapCase(password))
		}
	}
	var forms []string
	for _, secret := range secrets {
		if secret == "" {
			continue
		}
		sent := []string{secret, secret + "x", words.SwapCase(secret)}
		if len(secret) > 4 { // Any less would match all over an ordinary text.
			sent = append(sent, secret[:len(secret)-1])
		}
		for _, form := range sent {
			forms = append(forms, form, escape(form), strings.Trim(jsonvalue.Quote(form), `"`), base64.RawStdEncoding.EncodeToString([]byte(form)))
		}
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, form := range forms {
		pairs = append(pairs, form, hidden)
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

const hidden = "(hidden)"
