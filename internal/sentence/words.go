// Package sentence reads what a requirement's sentence says: its conditions and
// outcome, its limits, its lists of values, and the words that leave it vague.
//
// The vocabulary is data, in the words folder. Package english does the grammar.
package sentence

import (
	"embed"

	"github.com/qagen/qagen/internal/english"
)

//go:embed words/*.txt
var wordFiles embed.FS

func readWords(name string) english.Lists {
	data, err := wordFiles.ReadFile("words/" + name + ".txt")
	if err != nil {
		panic(err) // The files are compiled in.
	}
	return english.ReadLists(string(data))
}

var (
	clauseWords = readWords("clauses")
	limitWords  = readWords("limits")
	valueWords  = readWords("values")
	vagueWords  = readWords("vague")
)
