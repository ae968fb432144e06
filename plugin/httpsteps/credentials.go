package httpsteps

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/apishape"
	"github.com/qagen/qagen/internal/apistep"
	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/words"
	"github.com/qagen/qagen/parse"
)

// token is what a login call gave.
type token struct {
	secret string
	err    error
}

// badge is one credential of a request.
type badge struct {
	scheme parse.SecurityScheme
	secret string
	// shell is the secret as a shell would spell it between double quotes.
	shell string
	// word stands before the secret in an Authorization header.
	word string
}

func (s *Steps) hasRole(a *api, role string) bool {
	return a.fixtures.logins[role] != nil || slices.ContainsFunc(s.config.Credentials, func(c Credential) bool { return c.Role == role })
}

func variableFor(parts ...string) string {
	name := strings.Map(func(r rune) rune {
		if r > 'z' {
			return '_'
		}
		return r
	}, strings.Join(apishape.Words(strings.Join(parts, " ")), "_"))
	return strings.ToUpper(name)
}

// badgeOf finds a role's secret for a scheme, which is empty if there is none.
func (s *Steps) badgeOf(ctx context.Context, a *api, role string, scheme parse.SecurityScheme) (badge, error) {
	b := badge{scheme: scheme, shell: variableFor("qagen", role, "token"), word: "Bearer"}
	if scheme.Kind == "basic" {
		b.word = "Basic"
	}
	for _, c := range s.config.Credentials {
		switch {
		case c.Role == role && c.Scheme != "" && c.Scheme == scheme.Name:
			b.secret, b.shell = c.Secret, variableFor("secret", role, scheme.Name)
			return b, nil
		// A token is no pair of name and password, nor the other way round, where the operation takes either.
		case c.Role == role && c.Scheme == "" && (scheme.Kind != "basic" || strings.Contains(c.Secret, ":") || len(a.Schemes) == 1):
			b.secret = c.Secret
		}
	}
	if b.secret != "" || a.fixtures.logins[role] == nil || scheme.Kind == "basic" {
		return b, nil
	}
	a.loggingIn.Lock()
	defer a.loggingIn.Unlock()
	got, tried := a.tokens[role]
	if !tried {
		got = s.logIn(ctx, a, a.fixtures.logins[role])
		a.tokens[role] = got
	}
	b.secret = got.secret
	return b, got.err
}

func (s *Steps) lookupEnv(name string) (string, bool) {
	if s.config.LookupEnv == nil {
		return os.LookupEnv(name)
	}
	return s.config.LookupEnv(name)
}

func (s *Steps) logIn(ctx context.Context, a *api, login *call) token {
	filler := newFiller()
	filler.Lookup = func(source string, name []string) (jsonvalue.Value, error) {
		value, isSet := s.lookupEnv(jsonvalue.JoinPath(name))
		if source != "env" || !isSet {
			return jsonvalue.Value{}, fmt.Errorf("the login call needs ${%s.%s}, and only variables that are set can fill it, as ${env.NAME}", source, jsonvalue.JoinPath(name))
		}
		s.hide(value)
		return jsonvalue.Text(value), nil
	}
	r := requestOf(login)
	r.login = true
	var err error
	if r.values, err = filler.Fill(r.values); err != nil {
		return token{err: blocked(err.Error())}
	}
	e, err := s.exchange(ctx, a, r)
	if err != nil || s.config.DryRun {
		return token{secret: "dry-run", err: err}
	}
	secret := e.tokenAt(login.token)
	if !e.succeeded() || secret == "" {
		// The request and the response are not shown: either may hold the password.
		return token{err: blocked(fmt.Sprintf("the login call %s answered %d and gave no token; check \"login\" in fixtures.yaml", login.operation, e.status))}
	}
	s.hide(secret)
	return token{secret: secret}
}

func (e *exchange) tokenAt(place string) string {
	if name, found := strings.CutPrefix(place, "header:"); found {
		return strings.TrimPrefix(e.header.Get(name), "Bearer ")
	}
	for _, cookie := range (&http.Response{Header: e.header}).Cookies() {
		if place == "cookie:"+cookie.Name {
			return cookie.Value
		}
	}
	places := []string{place}
	if place == "" {
		places = []string{"access_token", "accessToken", "token", "data.token"}
	}
	for _, place := range places {
		if value, _ := e.json.Get(jsonvalue.SplitPath(place)...); value.IsScalar() {
			return value.Text
		}
	}
	return ""
}

// badgesOf chooses the first way to authorise a request for which the role has all secrets.
func (s *Steps) badgesOf(ctx context.Context, a *api, r request) ([]badge, error) {
	ways := slices.DeleteFunc(slices.Clone(r.operation.Security), func(way []string) bool { return len(way) == 0 })
	if len(a.Schemes) == 0 { // The description says nothing of credentials, so any that are given are meant.
		ways, r.authorized = [][]string{{""}}, true
	}
	if !r.authorized || r.login || r.flaw == apistep.Missing {
		return nil, nil
	}
	var first []badge
	for _, way := range ways {
		var badges []badge
		for _, name := range way {
			scheme := parse.SecurityScheme{Kind: "bearer"}
			if at := slices.IndexFunc(a.Schemes, func(scheme parse.SecurityScheme) bool { return scheme.Name == name }); at >= 0 {
				scheme = a.Schemes[at]
			}
			b, err := s.badgeOf(ctx, a, r.role, scheme)
			if err != nil {
				return nil, err
			}
			badges = append(badges, b)
		}
		if !slices.ContainsFunc(badges, func(b badge) bool { return b.secret == "" }) {
			return flawed(badges, r.flaw)
		}
		if first == nil {
			first = badges
		}
	}
	if r.flaw == "" {
		return nil, nil
	}
	return flawed(first, r.flaw)
}

// flawed spoils the first credential in one way.
func flawed(badges []badge, flaw string) ([]badge, error) {
	for i := range badges {
		b, variable := &badges[i], badges[i].shell
		b.shell = "$" + variable
		switch {
		case i > 0 || flaw == "":
		case flaw == apistep.Wrong:
			// With the right name, only the password is on trial.
			if user, _, isPair := strings.Cut(b.secret, ":"); b.scheme.Kind == "basic" && isPair {
				b.secret, b.shell = user+":wrong-secret", "${"+variable+"%%:*}:wrong-secret"
			} else {
				b.secret = map[bool]string{true: "nobody:"}[b.scheme.Kind == "basic"] + "wrong-secret"
				b.shell = b.secret
			}
		case flaw == apistep.Empty:
			b.secret, b.shell = "", ""
		case b.secret == "":
			return nil, skip("it starts from real credentials, and none were given")
		case flaw == apistep.Shortened:
			b.secret, b.shell = b.secret[:len(b.secret)-1], "${"+variable+"%?}"
		case flaw == apistep.Lengthened:
			b.secret, b.shell = b.secret+"x", "${"+variable+"}x"
		case flaw == apistep.Recased:
			// A name, a UUID or a number in hex is the same in either case.
			if cut := strings.Index(b.secret, ":") + 1; strings.Trim(strings.ToLower(b.secret[cut:]), "0123456789abcdef-") != "" && words.SwapCase(b.secret[cut:]) != b.secret[cut:] {
				b.secret, b.shell = b.secret[:cut]+words.SwapCase(b.secret[cut:]), "${"+variable+"~~}"
			} else {
				return nil, skip("the credentials have no letter whose case would matter")
			}
		case flaw == apistep.Misnamed && b.scheme.Kind == "basic":
			b.secret, b.shell = "no-"+b.secret, "no-${"+variable+"}"
		case flaw == apistep.Misnamed || b.scheme.Kind == "apiKey":
			return nil, skip("credentials of this kind cannot be " + flaw)
		default:
			b.word = "Unlisted"
		}
	}
	return badges, nil
}

// wear puts a credential on a message.
func (b badge) wear(m *message) {
	switch scheme := b.scheme; {
	case scheme.Kind == "basic":
		m.header.Set("Authorization", b.word+" "+base64.StdEncoding.EncodeToString([]byte(b.secret)))
	case scheme.Kind != "apiKey":
		m.header.Set("Authorization", strings.TrimSpace(b.word+" "+b.secret))
	case scheme.In == "query":
		m.query = strings.TrimPrefix(m.query+"&"+escape(scheme.Parameter)+"="+escape(b.secret), "&")
	case scheme.In == "cookie":
		m.header.Set("Cookie", strings.TrimPrefix(m.header.Get("Cookie")+"; "+scheme.Parameter+"="+b.secret, "; "))
	default:
		m.header.Set(scheme.Parameter, b.secret)
	}
}

// curlArguments gives the same credential to curl, from a variable.
func (b badge) curlArguments() string {
	secret := `"` + b.shell + `"`
	switch scheme := b.scheme; {
	case scheme.Kind == "basic" && b.word == "Basic":
		return "-u " + secret
	case scheme.Kind == "basic":
		return `-H "Authorization: ` + b.word + ` $(printf %s ` + secret + ` | base64)"`
	case scheme.Kind != "apiKey":
		return `-H "Authorization: ` + b.word + " " + b.shell + `"`
	case scheme.In == "query":
		return "--url-query " + shellQuote(scheme.Parameter+"=") + secret
	case scheme.In == "cookie":
		return "-b " + shellQuote(scheme.Parameter+"=") + secret
	case b.secret == "":
		return "-H " + shellQuote(scheme.Parameter+";")
	default:
		return "-H " + shellQuote(scheme.Parameter+": ") + secret
	}
}
