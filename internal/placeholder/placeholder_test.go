package placeholder_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/qagen/qagen/internal/jsonvalue"
	"github.com/qagen/qagen/internal/placeholder"
)

var filler = placeholder.Filler{
	Now: time.Date(2026, time.December, 31, 23, 0, 0, 0, time.UTC), Pick: func(int) int { return 1 }, Word: "word",
	Lookup: func(_ string, field []string) (jsonvalue.Value, error) {
		if field[0] == "id" {
			return jsonvalue.Int(7), nil
		}
		return jsonvalue.Text("${unique}"), nil
	},
}

func TestFill(t *testing.T) {
	for written, want := range map[string]string{
		`"${book.id}"`:                          `7`,
		`"no. ${book.id}"`:                      `"no. 7"`,
		`"${book.title}"`:                       `"${unique}"`,
		`"$${unique} ${letters(2)} ${"`:         `"${unique} bb ${"`,
		`["${today+1d}", "${now-1y+90m}"]`:      `["2027-01-01", "2026-01-01T00:30:00Z"]`,
		`["${now@+05:30}", "${leap-4y}"]`:       `["2027-01-01T04:30:00+05:30", "2024-02-29"]`,
		`"${isbn}"`:                             `"9781111111113"`,
		`["${times(2)}", {"n": "${count(5)}"}]`: `[{"n": 5}, {"n": 6}]`,
	} {
		value, err := jsonvalue.Parse(written)
		require.NoError(t, err)
		filled, err := filler.Fill(value)
		require.NoError(t, err)
		assert.Equal(t, want, filled.String())
	}
	for _, text := range []string{"${uniq}", "${letters(-1)}", "${letters(99999999)}", "${number(5,1)}", "${number(9000000000000000000,-9000000000000000000)}", "${now@+99:00}"} {
		_, err := filler.Fill(jsonvalue.Text(text))
		assert.ErrorContains(t, err, text+" is no placeholder")
	}
}

func TestEscapedTextComesBackAsItWas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`(\$|\{|\}|unique|"|\\|\n|é|\x{2028}){0,10}`).Draw(t, "text")
		written, err := jsonvalue.Parse(placeholder.Escape(jsonvalue.Text(text)).String())
		require.NoError(t, err)
		filled, err := filler.Fill(written)
		require.NoError(t, err)
		assert.Equal(t, text, filled.Text)
	})
}

func TestNestedCountsAreRefusedBeforeTheyFillTheMemory(t *testing.T) {
	large := placeholder.Repeated(1000, jsonvalue.Text(strings.Repeat("a", 1000)))
	for _, value := range []jsonvalue.Value{placeholder.Repeated(1000, large), jsonvalue.Text(strings.Repeat("${emoji(1000000)}", 1000))} {
		_, err := filler.Fill(value)
		require.ErrorContains(t, err, "more than 32 MiB; lower their counts")
	}
}
