package words

import (
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

var plainWord = lazy.Regexp(`^[\pL\pN_./:-]+$`)

// Shell makes one word of a text, in a command for a person to paste.
func Shell(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
