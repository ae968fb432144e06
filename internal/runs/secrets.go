package runs

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"log/slog"
	"net/url"
	"slices"
	"strings"
)

const (
	// Hidden stands where a secret was.
	Hidden = "[hidden]"
	// shortestSecret spares values such as "1" and "true", whose hiding would garble every text.
	shortestSecret = 5
)

// newHider knows each secret as it stands in text, JSON, a URL and a Basic header.
func newHider(start Start) *strings.Replacer {
	secrets := slices.Clone(start.Secrets)
	if address, err := url.Parse(start.BaseURL); err == nil {
		password, _ := address.User.Password()
		secrets = append(secrets, password)
	}
	for _, secret := range start.Secrets {
		// Output is logged line by line.
		secrets = append(secrets, strings.FieldsFunc(secret, func(r rune) bool { return r == '\n' || r == '\r' })...)
	}
	var forms []string
	for _, secret := range secrets {
		if len(secret) >= shortestSecret {
			quoted, _ := json.Marshal(secret) // A string always encodes.
			forms = append(forms, secret, string(quoted[1:len(quoted)-1]), strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(secret),
				url.QueryEscape(secret), url.PathEscape(secret), base64.StdEncoding.EncodeToString([]byte(secret)))
		}
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, form := range forms {
		pairs = append(pairs, form, Hidden)
	}
	return strings.NewReplacer(pairs...)
}

// Hide takes the run's secrets out of a text.
func (r *Recording) Hide(text string) string { return r.secrets.Replace(text) }

func (r *Recording) hideInAttr(_ []string, attr slog.Attr) slog.Attr {
	if attr.Value.Kind() == slog.KindString && attr.Key != "run" && attr.Key != slog.MessageKey {
		attr.Value = slog.StringValue(r.Hide(attr.Value.String()))
	}
	return attr
}
