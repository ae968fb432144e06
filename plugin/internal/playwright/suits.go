package playwright

import (
	"strings"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/parse"
)

// internals are things that no page shows. A word with an everyday sense too, such as "log in",
// "status" or "column", counts only in a phrase that rules that sense out.
var internals = lazy.Regexp(`(?i)\b(?:` + strings.Join([]string{
	`hashed|hashing|(?:password|salted|as an?|only the) hash(?:es)?|bcrypt|scrypt|argon2\w*|pbkdf2|(?:encrypted|encryption) at rest|aes-?\d+`,
	`(?:shall|must|should|will) (?:not )?log (?:an?|the|all|each|every|it|any)|(?:system|server|service|script|application) logs (?:an?|the|all|each|every)`,
	`(?:errors?|warnings?|events?|requests?|attempts?|exceptions?|failures?) (?:is|are|(?:shall|must|should|will) (?:not )?be) logged(?:[.,;]|$|\n| with| at| to| as)`,
	`log (?:files?|levels?|lines?)|(?:written|writes?) to (?:the|an?) (?:\w+ )?logs?|syslog|stdout|stderr|exit (?:code|status)`,
	`(?:database|db|sql) (?:columns?|tables?|index(?:es)?|schemas?|migrations?|transactions?|constraints?|rows?)|(?:foreign|primary) keys?`,
	`(?:http|status|response) (?:status )?(?:code )?[1-5]\d\d|http status|(?:returns?|responds? with) (?:an? )?[2-5]0\d (?:ok|created|no content|bad request|unauthorized|forbidden|not found|status|response)`,
	`(?:http|request|response) headers?|(?:free|allocate)s? (?:the )?memory|memory (?:leaks?|allocat\w+)|thread[- ]safe\w*|mutex`,
}, "|") + `)(?:\b|$|\s)`)

// visible are signs that a person takes part, or sees something.
var visible = lazy.Regexp(`(?i)\b(?:(?:display|show|view|click|tap|render|redirect|highlight|download|notif|inform)\w*|sees?|seen|told|` +
	`pages?|screens?|buttons?|forms?|dialogs?|banners?|dashboards?|browsers?|links?|visible|appears?|ui|gui|` +
	`(?:users?|customers?|visitors?|admin\w*|managers?|i) (?:can|may|(?:is|are|am|shall be|should be|must be) able)|allows? \w+ to|logs? (?:\w+ ){0,2}(?:in|out|on|off))\b`)

// suits leaves out API operations, and whole criteria that are plainly about internals. A criterion
// with any sign of a page stays, and so does a manual check, which is for the features.
func suits(requirement parse.Requirement, criterion parse.Criterion, obligation coverage.Obligation) bool {
	if requirement.Operation != nil {
		return false
	}
	if obligation.Sketch != nil && obligation.Sketch.Manual {
		return true
	}
	criterion = criterion.Worded()
	return !internals.MatchString(outcomeOf(criterion)) || visible.MatchString(criterion.Text+"\n"+strings.Join(criterion.Items, "\n"))
}

var thenWord = lazy.Regexp(`(?i)\bthen\b`)

// outcomeOf leaves out a criterion's conditions where it marks them, since an internal cause may well have a visible effect.
func outcomeOf(criterion parse.Criterion) string {
	if at := thenWord.FindStringIndex(criterion.Text); at != nil {
		return criterion.Text[at[1]:]
	}
	return criterion.Text
}
