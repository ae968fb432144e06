package sentence

import (
	"slices"
	"strconv"
	"strings"

	"github.com/qagen/qagen/internal/english"
)

// Paging is the size of the pages that a list is shown in.
type Paging struct {
	Size int
	// Things are what is listed, in the plural.
	Things string
	Words  string
}

// ReadPaging reads "shows 20 orders per page" and "is paginated (20 per page)".
func ReadPaging(text string) (Paging, bool) {
	c := english.Parse(text)
	for per := 1; per < c.Len(); per++ {
		if !c.Is(per, "per") || !c.Is(per+1, "page") || c.Denies() || len(quantities(c.Phrase)) > 1 || !retentionVerb.Has(c.Lemma) && !strings.Contains(strings.ToLower(text), "paginat") {
			continue
		}
		number, things := per-1, "entries"
		if c.At(number).Kind == english.Word && english.IsPlural(c.Word(number)) {
			number, things = per-2, c.Word(per-1)
		}
		size, err := strconv.Atoi(c.Word(number))
		return Paging{size, things, c.Slice(number, per+2).String()}, err == nil && size > 1 && c.At(number-1).Text != "$" && !units.Has(things) && !slices.Contains([]string{"columns", "words", "lines"}, things)
	}
	return Paging{}, false
}
