package assist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/sentence"
)

var (
	// denial negates by grammar, and refusal by meaning, so that one can stand in for the other.
	denial  = wordPattern(`not|no|never|nobody|none|nothing|neither|cannot|without|unless|except|\pL+n['’]t`)
	refusal = wordPattern(`refus\pL+|reject\pL*|den(?:y|ies|ied)|declin\pL+|prevent\pL*|block\pL*|forbid\pL*|prohibit\pL*|barred|disabled|hid(?:e|es|den)|` +
		`fail\pL*|missing|empty|wrong|only|until|required|mandatory|optional|non|un(?:able|available|\pL+ed|known|paid|read|sent)|` +
		`in(?:valid|active|correct|complete|visible|sufficient|eligible)|impossible|turn(?:s|ed)? (?:away|down)|(?:locked|signed|logged) out`)

	// foreignDenials has the negations of each language. Those for an unknown one
	// are of several, and mean nothing else in any.
	foreignDenials = map[language]*lazy.Pattern{
		"de":            wordPattern(`nicht|nichts|kein\pL*|nie|niemals|niemand\pL*|ohne|weder|nein|außer|es sei denn`),
		"es":            wordPattern(`no|nunca|jamás|nadie|nada|ning[úu]n\pL*|sin|ni|excepto|salvo|a menos que`),
		"pt":            wordPattern(`n[ãa]o|nunca|jamais|ninguém|nada|nenhum\pL*|sem|nem|exceto|salvo|a menos que`),
		"fr":            wordPattern(`pas|jamais|aucun\pL*|rien|sans|ni|non|sauf|ne|n|à moins (?:que|qu)`),
		"ru":            wordPattern(`не|нет|ни|никогда|никто|нельзя|без|кроме`),
		"ja":            lazy.Regexp(`ない|ません|なし|せず|不可|禁止|いいえ`),
		"zh-CN":         lazy.Regexp(`不(?:能|得|可|会|允许|应|显示|是)|无法|没有|禁止|除非`),
		unknownLanguage: lazy.Regexp(wordPattern(`non|nessun\pL*|senza|niet|geen|nooit|zonder|nie|bez|inte|ikke|değil|не`).String() + `|않|없|못`),
	}
	// idiom holds a negation that negates nothing, such as the Japanese for "must".
	idiom = lazy.Regexp(`(?i)なければ(?:ならない|なりません|いけない)|なくてはならない|\bnot only\b|nicht nur|no s[óo]lo|non solo|whether or not|no matter`)
)

func wordPattern(alternatives string) *lazy.Pattern {
	return lazy.Regexp(`(?i)(?:^|\PL)(?:` + alternatives + `)(?:$|\PL)`)
}

func count(pattern *lazy.Pattern, text string) int {
	return len(pattern.FindAllStringIndex(idiom.ReplaceAllString(withoutMessages(text), " "), -1))
}

// keepsNegations allows a negation to come or go only with a limit that is worded
// anew, as "not more than" becomes "at most", or in exchange for a word of refusal.
func keepsNegations(source, wording string, from language) bool {
	before := edgesOf(source, from)
	reworded := slices.ContainsFunc(edgesOf(wording, inEnglish), func(e edge) bool {
		return !slices.ContainsFunc(before, func(other edge) bool { return other.words == e.words })
	})
	own, worded := negationsOf(source, from, reworded), negationsOf(wording, inEnglish, reworded)
	switch {
	case from == inEnglish:
		return own.allow(worded) && worded.allow(own) && keepsClaims(source, wording) && (reworded || keepsEffect(source, wording))
	case own.denials > own.spare:
		return worded.denials+worded.refusals > 0
	}
	// Only these lists are full enough to say that a text has no negation.
	listed := slices.Contains([]language{"de", "es", "pt", "fr", "ru"}, from)
	return !listed || own.denials > 0 || worded.denials == worded.spare || negativeWord.MatchString(source)
}

// negations counts those of a text. The spare denials are in a clause whose limit is worded anew.
type negations struct{ denials, spare, refusals int }

func negationsOf(text string, in language, reworded bool) negations {
	pattern := cmp.Or(foreignDenials[in], denial)
	found := negations{denials: count(pattern, text), refusals: count(refusal, text)}
	if !reworded {
		return found
	}
	clauses := strings.Split(text, ", ")
	if in != unknownLanguage {
		clauses = nil
		for _, c := range clausesOf(text, in) {
			clauses = append(clauses, c.text)
		}
	}
	for _, clause := range clauses {
		if slices.ContainsFunc(numbersOf(clause, in), func(n number) bool { return !n.article || !n.optional }) {
			denials := count(pattern, clause)
			if in != "fr" { // Its "ne" and "pas" are one negation.
				denials = min(denials, 1)
			}
			found.spare += denials
		}
	}
	found.spare = min(found.spare, found.denials)
	return found
}

// allow is true where the other text makes up for each denial that it lacks.
func (n negations) allow(other negations) bool {
	return n.denials-n.spare <= other.denials+max(other.refusals-n.refusals, 0)
}

// keepsEffect is false for "accepted" against "refused".
func keepsEffect(source, wording string) bool {
	effects := []sentence.Effect{sentence.EffectOf(source), sentence.EffectOf(wording)}
	return !slices.Contains(effects, sentence.Accepts) || !slices.Contains(effects, sentence.Refuses)
}

// negativeWord is one that English may need a "not" for: "ungültig", "interdit".
var negativeWord = wordPattern(`un(?:g|z|m|b|s|v)\pL{4,}|verbo\pL+|in(?:v[aá]lid|activ|ativ|actif|correct|corret|visi|dispon|terdit)\pL*|impos\pL+|pro[h]?ibid\pL+|` +
	`не(?:верн|допуст|возмож|доступ|коррект|действ)\pL+|запрещ\pL+`)

// keepsClaims finds a clause that the wording says the opposite of, as where a
// "not" has moved from the condition to the outcome.
func keepsClaims(source, wording string) bool {
	type claim struct {
		key      string
		affirmed bool
	}
	made := map[claim]bool{}
	for _, c := range clausesOf(source, inEnglish) {
		key, affirmed := sentence.Claim(c.text)
		made[claim{key, affirmed}] = true
	}
	return !slices.ContainsFunc(clausesOf(wording, inEnglish), func(c clause) bool {
		key, affirmed := sentence.Claim(c.text)
		return made[claim{key, !affirmed}] && !made[claim{key, affirmed}]
	})
}
