package unit

import (
	"slices"
	"strings"
)

// A bool or an error that is read the wrong way round passes code that does the opposite of
// its rule. So a binding reads one only where a name shows which way round it is.
var (
	// neutralWords in a name say nothing of what its truth means.
	neutralWords = termsOf("may check get try need require qualify eligible due whether if order user customer account")
	// lightVerbs leave an outcome's meaning to their object: to apply a discount is to discount.
	lightVerbs = termsOf("apply give get grant add offer send show display make issue charge award receive earn require need create start run perform allow")
	// takingWords name a function whose true means that the input is taken.
	takingWords = termsOf("may valid validate accept acceptable allow permit authorize authorise verify ok okay fit within eligible enough meet satisfy " +
		"support add put set save create register submit try")
	refusingWords = termsOf("reject refuse deny decline block ban bar abort forbid forbidden prohibit prevent disallow throttle")
	undoingWords  = termsOf("cancel revoke discard void stop ignore drop disable")
	faultWords    = termsOf("not too invalid bad error fail exceed over under above below beyond out outside missing empty violate expired")
)

// meansAccepted tells whether a bool of some name is true for an input that is taken.
func meansAccepted(name string) bool {
	own := termsOf(name)
	return own.shared(slices.Concat(refusingWords, faultWords)) == 0 && (own.shared(takingWords) > 0 || slices.Contains(split(name), "can"))
}

// meansOutcome tells whether a name says what an outcome does, and nothing else. "Review" does
// not for "the system skips the review".
func meansOutcome(name, outcome string) bool {
	own, wanted := termsOf(name), termsOf(outcome)
	if own.denies() != wanted.denies() || own.within(neutralWords) || !own.within(slices.Concat(wanted, neutralWords)) {
		return false
	}
	said := predicateOf(outcome)
	return wanted.within(own) || len(said) > 0 && (said.within(own) || said.within(lightVerbs))
}

// predicateOf gives what a statement says of its subject: "cancels" in "the system cancels the
// order", "free" in "shipping is free".
func predicateOf(statement string) terms {
	words := split(statement)
	at := slices.IndexFunc(words, func(word string) bool { return slices.Contains(strings.Fields("system is are be does do can"), word) })
	if at < 0 {
		at = slices.IndexFunc(words, func(word string) bool { return !slices.Contains(articles, word) })
	}
	rest := slices.DeleteFunc(termsOf(strings.Join(words[at+1:], " ")), func(word string) bool { return word == "not" })
	return rest[:min(len(rest), 1)]
}

// isPlain tells whether a reading's true is surely an output's true.
func (c *call) isPlain(output *column, r *reading) bool {
	names := []string{r.name}
	if r.direct && (strings.HasPrefix(r.name, "result") || r.name == "ok") {
		names = []string{c.function.Name()}
	}
	if r.name == "ok" && termsOf(c.function.Name()).shared(slices.Concat(refusingWords, faultWords)) == 0 {
		names = append(names, r.name)
	}
	return slices.ContainsFunc(names, func(name string) bool {
		if output.isAccepted() {
			return meansAccepted(name) && !c.doesTheRefusing()
		}
		return meansOutcome(name, output.name)
	})
}

// doesTheRefusing is true for Reject under "the system rejects the post", which succeeds where the rule refuses.
func (c *call) doesTheRefusing() bool {
	rule, said := termsOf(c.table.rule), predicateOf(c.table.rule)
	undoes := said.shared(undoingWords) > 0 && !slices.Contains(split(c.table.rule), "can") // Who can cancel makes an attempt.
	return slices.ContainsFunc(termsOf(c.binding.function), func(word string) bool {
		return slices.Contains(refusingWords, word) && slices.Contains(rule, word) || undoes && slices.Contains(said, word)
	})
}

// succeedsWith tells whether the function surely gives an error where the verdict is false, and only there.
func (c *call) succeedsWith(verdict *column) bool {
	if verdict.isAccepted() {
		return !c.doesTheRefusing()
	}
	return c.table.refuses() || meansOutcome(c.function.Name(), verdict.name)
}

// isOpposite tells whether a flag's name says the contrary of a condition: "blocked" for "the
// customer is not blocked", "unverified" for "the user is verified".
func isOpposite(name, condition string) bool {
	own, ownDenied := affirmed(name)
	wanted, wantedDenied := affirmed(condition)
	if len(own) == 0 || !own.within(wanted) || len(ownDenied)+len(wantedDenied) != 1 {
		return false
	}
	return slices.Concat(ownDenied, wantedDenied).within(own) // "Has not paid the open invoice" denies nothing of "open".
}

// affirmed gives the terms of a text without its denials, and the terms that those stood before.
func affirmed(text string) (all, denied terms) {
	denying := false
	for _, word := range split(text) {
		if slices.Contains(denials, word) || word == "non" {
			denying = true
			continue
		}
		if rest, found := strings.CutPrefix(word, "un"); found && !strings.HasPrefix(rest, "der") && !strings.HasPrefix(rest, "i") && len(rest) > 3 {
			word, denying = rest, !denying
		} else if slices.Contains(strings.Fields("inactive invalid incomplete ineligible insufficient"), word) {
			word, denying = word[len("in"):], !denying
		}
		if own := termsOf(word); len(own) > 0 {
			if all = append(all, own...); denying {
				denied, denying = append(denied, own...), false
			}
		}
	}
	return all, denied
}
