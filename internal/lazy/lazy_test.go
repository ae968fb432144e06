package lazy_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qagen/qagen/internal/lazy"
)

// This is what proves that every declared pattern of the module compiles.
func TestATestBinaryRefusesABadPatternWhereItIsDeclared(t *testing.T) {
	assert.Panics(t, func() { lazy.Regexp(`(unclosed`) })
}

func TestAPatternIsCompiledOnce(t *testing.T) {
	digits := lazy.Regexp(`\d+`)
	assert.Equal(t, []string{"8", "64"}, digits.FindAllString("8 to 64", -1))
	first := digits.Compiled()
	assert.Same(t, first, digits.Compiled())
}
