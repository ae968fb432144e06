package ground

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/browser/ground/intent"
	"github.com/qagen/qagen/internal/lazy"
)

// facts are what the documents say of the application's data.
type facts struct {
	// account is one that exists, or the zero value.
	account account
	// valid are the values that a case enters and expects to be taken, and required the fields that one may not leave empty.
	valid              []intent.Intent
	required, optional []string
}

type account struct{ user, password string }

var (
	emailAddress = lazy.Regexp(`[\w.+-]+@[\w-]+(?:\.[\w-]+)+`)
	statedUser   = lazy.Regexp("(?i)\\b(?:user(?: ?name)?|login|account|member|customer):? (?:is )?[\"“`']([^\"”`']+)[\"”`']")
	statedSecret = lazy.Regexp("(?i)\\bpassword:? (?:is )?(?:[\"“`']([^\"”`']+)[\"”`']|(\\S*\\d[^\\s.,;)]*))")
	accountWords = lazy.Regexp(`(?i)\b(?:registered|existing|exists|seeded|test|demo|sample|account|sign in|log in)\b`)
)

func gather(cases []*readCase, prose []string) facts {
	var f facts
	for _, text := range prose {
		f.readAccount(text)
	}
	for _, c := range cases {
		_, complains := c.expectation(0)
		var entered []intent.Intent
		for i, step := range c.Steps {
			if len(c.clauses[i]) == 1 && c.clauses[i][0][0].Kind == intent.Fresh {
				f.readAccount(step.Text + " exists")
			}
			for _, clause := range c.clauses[i] {
				entered = append(entered, those(append(slices.Clone(clause[0].With), clause[0]), func(in intent.Intent) bool { return in.Kind == intent.Set })...)
			}
		}
		isDenied := slices.ContainsFunc(slices.Concat(c.clauses...), func(clause intent.Clause) bool { return clause[0].Kind == intent.Refrain })
		for _, in := range entered {
			switch {
			case in.Value.Kind == intent.Empty && complains:
				f.required = append(f.required, in.Name)
			case in.Value.Kind == intent.Empty && in.Probe && len(entered) == 1:
				f.optional = append(f.optional, in.Name)
			case !complains && !isDenied:
				f.valid = append(f.valid, in)
			}
		}
		if !complains && f.account.password == "" {
			f.account = accountOf(c, entered)
		}
	}
	return f
}

func (f *facts) readAccount(text string) {
	secret, user := statedSecret.FindStringSubmatch(text), emailAddress.FindString(text)
	if named := statedUser.FindStringSubmatch(text); user == "" && named != nil {
		user = named[1]
	}
	if f.account.password == "" && secret != nil && user != "" && accountWords.MatchString(text) {
		f.account = account{user, secret[1] + secret[2]}
	}
}

// accountOf gives the account with which a case signs in.
func accountOf(c *readCase, entered []intent.Intent) account {
	text := ""
	for _, step := range c.Steps {
		text += " " + step.Text
	}
	literals := those(entered, func(in intent.Intent) bool { return in.Value.Kind == intent.Literal })
	said := wordsOf(strings.NewReplacer("signs", "sign", "logs", "log", "signed", "sign", "logged", "log").Replace(text))
	if len(literals) != 2 || !slices.Contains(said, "signin") || slices.Contains(said, "signup") || literals[1].Name != "" && fitOf("password", literals[1].Name) == noFit {
		return account{}
	}
	return account{literals[0].Value.Text, literals[1].Value.Text}
}

// about gives the valid values that the documents have for a field.
func (f *facts) about(n *node) []intent.Value {
	var values []intent.Value
	for _, in := range f.valid {
		if in.Name != "" && fitOf(in.Name, n.Name, n.Label) >= sameWords || fitOf(in.Name, n.Name, n.Label) == wider {
			values = append(values, in.Value)
		}
	}
	return values
}

func names(list []string, n *node) bool {
	return slices.ContainsFunc(list, func(name string) bool { return fieldFit(name, n) > noFit })
}
