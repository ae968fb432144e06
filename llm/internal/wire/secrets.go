package wire

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/qagen/qagen/internal/lazy"
)

// secrets is what a server may echo, and an error must not hold.
type secrets struct {
	// credentials are in lower case.
	credentials []string
	// prompt is words, each with a space on both sides.
	prompt string
}

func (c call) secrets(address *url.URL) secrets {
	credentials := []string{c.server.Key.trimmed()}
	if user := address.User; user != nil {
		password, _ := user.Password()
		basic := base64.StdEncoding.EncodeToString([]byte(user.Username() + ":" + password))
		credentials = append(credentials, user.Username(), password, basic)
	}
	for name, values := range address.Query() {
		credentials = append(append(credentials, name), values...)
	}
	for i, credential := range credentials {
		credentials[i] = strings.ToLower(credential)
	}
	return secrets{credentials, spaced(words(strings.Join(c.prompt, " ")))}
}

// allow tells whether a server's text may be shown. It may share no four characters
// with a credential. With the prompt it may share only the words that all error
// messages use, and no three of those in a row.
func (s secrets) allow(text string) bool {
	const longest, wordsInARow = 300, 3
	if text == "" || len(text) > longest || disguised(text) {
		return false
	}
	lower := strings.ToLower(text)
	if slices.ContainsFunc(s.credentials, func(credential string) bool { return sharesPiece(lower, credential) }) {
		return false
	}
	said := words(text)
	for i, word := range said {
		if !commonWords[word] && s.inPrompt(word) {
			return false
		}
		if end := i + wordsInARow; end <= len(said) && strings.Contains(s.prompt, spaced(said[i:end])) {
			return false
		}
	}
	return true
}

// disguised finds what would defeat a comparison: an escape, a masked or shortened
// quotation, an encoded run, or a script that has no spaces between its words.
var disguised = lazy.Regexp(`[^ -~]|\\|%[[:xdigit:]]{2}|&#|\*\*|\.\.\.|[[:alnum:]]{24}`).MatchString

const piece = 4

func sharesPiece(text, credential string) bool {
	size := min(piece, len(credential))
	for start := 0; size > 0 && start+size <= len(credential); start++ {
		if strings.Contains(text, credential[start:start+size]) {
			return true
		}
	}
	return false
}

// inPrompt also finds a part of a word, since an echo can start or end anywhere.
func (s secrets) inPrompt(word string) bool {
	if len(word) < piece {
		word = " " + word + " "
	}
	return strings.Contains(s.prompt, word)
}

// withoutEchoes gives the words of a text, less what it quotes from the prompt. A
// requirement about invalid API keys must not read as a complaint about ours.
func (s secrets) withoutEchoes(text string) string {
	const mostWords, quotation = 400, 6
	said := words(text)
	said = said[:min(len(said), mostWords)]
	var own []string
	quotedUntil := 0
	for i, word := range said {
		if end := i + quotation; end <= len(said) && strings.Contains(s.prompt, spaced(said[i:end])) {
			quotedUntil = end
		}
		if i >= quotedUntil {
			own = append(own, word)
		}
	}
	return strings.Join(own, " ")
}

var escapedSpace = strings.NewReplacer(`\n`, " ", `\r`, " ", `\t`, " ")

func words(text string) []string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(escapedSpace.Replace(text)), isGap)
}

func spaced(words []string) string { return " " + strings.Join(words, " ") + " " }

// commonWords are those of error messages, which say nothing of a document.
var commonWords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`
		a after again all allowed an and any api are argument array as at available bad be been but by can cannot
		completion content context could do does empty error exceed exceeded exceeds expected failed field first for
		format found from greater has have if in input instead integer internal invalid is it json large later least
		length less limit long max maximum may message messages minimum missing model more most must no not number
		object of on one only or output parameter please prompt properties property range rate request requests
		required response role schema server should size string support supported system text than that the this to
		token tokens too try type unknown unsupported use user valid value was which with you your`) {
		set[word] = true
	}
	return set
}()
