package placeholder

import (
	"time"

	"github.com/qagen/qagen/internal/jsonvalue"
)

// Draw is a way to stand in for chance.
type Draw int

// A rule that holds for all three draws holds, in practice, for a random one.
const (
	Mixed Draw = iota
	Lowest
	Highest
)

// Rehearse fills a value in as a run might, and always alike. The field of a
// resource becomes [jsonvalue.Unknown].
func Rehearse(value jsonvalue.Value, draw Draw) jsonvalue.Value {
	state := uint32(1)
	filler := Filler{
		Now: time.Date(2030, time.June, 15, 12, 0, 0, 0, time.UTC), Word: "wordword", Password: "QZpassword123!",
		Lookup: func(string, []string) (jsonvalue.Value, error) { return jsonvalue.Value{Kind: jsonvalue.Unknown}, nil },
		Pick: func(n int) int {
			state = state*1664525 + 1013904223
			return [...]int{Mixed: int(state>>8) % n, Lowest: 0, Highest: n - 1}[draw]
		},
	}
	filled, _ := filler.Fill(value) // A design holds only placeholders that exist.
	return filled
}

// IsRandom tells whether a value differs from one request to the next.
func IsRandom(value jsonvalue.Value) bool {
	return !Rehearse(value, Lowest).Equal(Rehearse(value, Highest))
}
