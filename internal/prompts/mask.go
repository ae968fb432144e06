package prompts

import (
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// Mask stands in a prompt for a secret.
const Mask = "[secret]"

var (
	privateKey = lazy.Regexp(`-----BEGIN [A-Z ]*PRIVATE KEY(?s:.*?)(-----END [A-Z ]*-----|$)`)
	// secretValue has the secret as its last group that is set.
	secretValue = lazy.Regexp(`(?i:(?:secret|api_?key|access_?key|private_?key|token)\w*["']?\s*(?::=|[:=])\s*["'])([\w+/=.-]*\d[\w+/=.-]*)["']` +
		`|://[^\s/:@"']+:([^\s/@"']+)@|\b(sk-[\w-]{20,}|[sr]k_live_\w+|gh[pousr]_\w{20,}|github_pat_\w+|xox[a-z]-[\w-]+|AKIA[A-Z0-9]{16}|AIza[\w-]{30,}|eyJ[\w-]+\.eyJ[\w.-]+)`)
)

// HasPrivateKey tells whether a text holds a private key in PEM form.
func HasPrivateKey(text string) bool { return privateKey.MatchString(text) }

// Masked hides what looks like a key, and evens out line ends, which must not change a prompt.
func Masked(text string) string {
	text = privateKey.ReplaceAllString(strings.ReplaceAll(text, "\r\n", "\n"), Mask)
	return secretValue.ReplaceAllStringFunc(text, func(match string) string {
		groups := secretValue.FindStringSubmatchIndex(match)
		for i := 2; i < len(groups); i += 2 {
			if groups[i] >= 0 {
				return match[:groups[i]] + Mask + match[groups[i+1]:]
			}
		}
		return Mask
	})
}
