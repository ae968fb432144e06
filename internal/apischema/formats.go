package apischema

import (
	"encoding/base64"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/qagen/qagen/internal/lazy"
)

// formats are those whose meaning every implementation agrees on. Any other is a note.
var formats = map[string]func(text string) bool{
	"date":      isTime(time.DateOnly),
	"date-time": func(text string) bool { return isTime(time.RFC3339)(strings.ToUpper(text)) },
	"email":     lazy.Regexp(`^[^@\s]+@[^@\s.]+(\.[^@\s.]+)*$`).MatchString,
	"uuid":      lazy.Regexp(`^(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`).MatchString,
	"hostname":  lazy.Regexp(`^(?i)[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?(\.[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?)*\.?$`).MatchString,
	"uri":       isURI,
	"url":       isURI,
	"ipv4":      isAddress(netip.Addr.Is4),
	"ipv6":      isAddress(netip.Addr.Is6),
	"byte": func(text string) bool {
		_, err := base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/").Replace(strings.TrimRight(text, "=")))
		return err == nil
	},
}

func isTime(layout string) func(string) bool {
	return func(text string) bool {
		_, err := time.Parse(layout, text)
		return err == nil
	}
}

func isAddress(is func(netip.Addr) bool) func(string) bool {
	return func(text string) bool {
		address, err := netip.ParseAddr(text)
		return err == nil && is(address)
	}
}

func isURI(text string) bool {
	parsed, err := url.Parse(text)
	return err == nil && parsed.Scheme != "" && !strings.Contains(text, " ")
}

var unicodeEscape = lazy.Regexp(`\\u([0-9a-fA-F]{4})`)

// GoPattern spells a description's regular expression as Go does.
func GoPattern(pattern string) string { return unicodeEscape.ReplaceAllString(pattern, `\x{$1}`) }

// Pattern compiles a description's regular expression. It gives nil for one that
// Go cannot run, such as one that looks ahead.
func (s *Set) Pattern(pattern string) *regexp.Regexp {
	cached, found := s.patterns.Load(pattern)
	if !found {
		compiled, _ := regexp.Compile(GoPattern(pattern))
		cached, _ = s.patterns.LoadOrStore(pattern, compiled)
	}
	compiled, _ := cached.(*regexp.Regexp)
	return compiled
}
