package recent_test

import (
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/internal/recent"
)

func TestConcurrentCallersEachGetTheirOwnTextsResult(t *testing.T) {
	var results recent.Results[string]
	var doubled func(string) string
	doubled = func(text string) string {
		if len(text) < 2 {
			return "<" + text + text + ">"
		}
		return results.Of(text[:1], doubled) + results.Of(text[1:], doubled)
	}
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			assert.Equal(t, "<>", results.Of("", doubled))
			for n := range 1000 {
				text := strconv.Itoa(n)
				var want strings.Builder
				for _, digit := range text {
					want.WriteString("<" + string(digit) + string(digit) + ">")
				}
				assert.Equal(t, want.String(), results.Of(text, doubled))
			}
		})
	}
	callers.Wait()
}

func TestARepeatedTextIsSeldomComputedAgain(t *testing.T) {
	var results recent.Results[int]
	computed := 0
	for range 1000 {
		results.Of("again", func(text string) int { computed++; return len(text) })
	}
	assert.Less(t, computed, 600, "the race detector drops a share of the tables")
}
