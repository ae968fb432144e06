package intent

import (
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

var (
	// personalDeed has what only a person does or undergoes. A bank also "confirms" and "sends".
	personalDeed = rule(`(?:the|an?) (?:([\pL-]+) )??([\pL-]+) (?:(?:has|does not|should|shall|can|will) )?(?:` +
		`(?:click|press|tap|enter|type|fill|select|choose|pick|tick|untick|uncheck|submit|navigate|visit|search|see)(?:s|es|d|ed)? .+|` +
		`(?:opens|goes to|adds|removes|deletes|checks|leaves|tries to|attempts to) .+|(?:signs|logs) (?:in|out|up)\b.*|` +
		`(?:is|be) (?:not )?(?:(?:signed|logged)[- ](?:in|out)|(?:taken|redirected) to|told)\b.*|(?:is|be|stays|remains) on DET?.+ (?:page|form|screen))`)
	noActor = rule(roleWords + `|cart|basket|list|table|results?|focus|cursor|message|error|it|[\pL-]+ed`)
)

// Actors gives the nouns that some steps treat as people, whatever a dictionary says: "the hirer clicks".
func Actors(steps ...string) []string {
	var actors []string
	for _, text := range steps {
		m := match(personalDeed, strings.TrimRight(text, ". "))
		if m == nil {
			continue
		}
		kind, noun := m[1], m[2]
		if noun != strings.ToLower(noun) && kind != "" || noActor.MatchString(noun) || wholePage.MatchString(noun) || english.IsMachine(noun) || english.IsThing(noun) || english.IsFunctionWord(noun) {
			continue
		}
		// A word such as "suspended" names a state, and is no part of what the person is called.
		if kind != "" && !english.IsPerson(noun) && !english.IsAdjective(kind) && !strings.HasSuffix(kind, "ed") {
			noun = kind + " " + noun
		}
		if noun = strings.ToLower(noun); !slices.Contains(actors, noun) {
			actors = append(actors, noun)
		}
	}
	return actors
}

// isField tells that a word for a person names a field here: "client is 40 characters".
func (r *reader) isField(noun, after string) bool {
	m := match(stateVerb, noun+" "+after)
	if m == nil || m[1] != noun || slices.Contains(pronouns, strings.ToLower(noun)) {
		return false
	}
	kind := r.value(m[3]).Kind
	isActor := strings.EqualFold(noun, "user") || r.isActor(noun)
	return m[3] == "filled in" || kind == Literal && !isActor || slices.Contains([]ValueKind{Empty, Spaces, Characters, Digits, Repeated, Unlisted}, kind)
}

func (r *reader) isActor(noun string) bool {
	return slices.ContainsFunc(r.Actors, func(actor string) bool { return strings.HasSuffix(" "+actor, " "+strings.ToLower(noun)) })
}
