package intent

import (
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// rewording turns a whole text into one that means the same and that the rules know.
type rewording struct {
	from *lazy.Pattern
	to   string
}

const (
	application = `(?:it|DET(?:system|site|website|app|application|page|form))`
	tellVerbs   = `(?:confirm|respond|answer|warn|inform|tell|alert|greet|announce|prompt|indicate|print|flash|acknowledge|complain|thank)(?:s|es)?|(?:repl|notif)(?:y|ies)`
)

var (
	actionRewordings = []rewording{
		{rule(`(.*)\bkey(?:s|ed)? in (.+)`), "${1}enters $2"},
		{rule(`(.*)\b(?:increase|decrease|raise|lower|reduce)[sd]? (.+ to ` + number + `)`), "${1}sets $2"},
		{rule(`(.*)\b(?:invalid|wrong|incorrect) credentials(.*)`), "${1}valid credentials and a wrong password$2"},
		{rule(`(.*\b(?:un)?(?:tick|check)(?:s|ed)?) DET(?:check ?)?box (?:next to|beside|for|of) (Q)`), "$1 $2"},
		{rule(`DET(?:[\w-]+ )?list (?:has|contains) (an? [\pL-]+)(?: called| named| titled)? (Q)`), "there is $1 $2"},
		{rule(`DET?submission of (.+) (?:occurs|happens|takes place)`), "I submit $1"},
		{rule(`(?:both|all)(?: the)?(?: required)? fields are (?:filled(?: in| out)?|completed|valid)`), "I fill in all fields"},
	}
	checkRewordings = []rewording{
		{rule(`(.+) (?:successfully|any ?more|any longer)`), "$1"},
		{rule(`(` + application + ` (?:(?:should|shall|must|will|does) )?(?:not )?)(?:` + tellVerbs + `) (?:(?:DET[\w-]+|me|them|this) )??` +
			`(?:(?:with|that|by (?:showing|displaying|saying)) )?((?:DET(?:[\w-]+ )?(?:` + messageWords + `) )?Q)`), "${1}shows $2"},
		{rule(`neither (Q) nor (Q) (?:is|are) (.+)`), "$1 is not $3 and $2 is not $3"},
		{rule(application + ` (?:increases|decreases|updates|changes|sets) (DET.+) to (Q|` + number + `)`), "$1 is $2"},
		{rule(`(.*\bform (?:is|should be)) reset`), "$1 cleared"},
	}
	fieldList = rule(`DET(?:[\w-]+ )?(?:form|page) (?:has|shows|contains) (?:the )?([^§]+ and [^§]+) fields`)
)

func reworded(text string, isCheck bool) string {
	rewordings := actionRewordings
	if isCheck {
		rewordings = checkRewordings
	}
	for _, w := range rewordings {
		text = w.from.ReplaceAllString(text, w.to)
	}
	if m := match(fieldList, text); m != nil && isCheck && !strings.Contains(m[1], "no ") {
		return "the " + strings.Join(listJoint.Split(m[1], -1), " field is shown and the ") + " field is shown"
	}
	return text
}
