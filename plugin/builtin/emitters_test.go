package builtin_test

import (
	"testing"

	"github.com/qagen/qagen/plugin/builtin"
	"github.com/qagen/qagen/plugin/emittertest"
)

func TestEmittersConform(t *testing.T) {
	for _, emitter := range builtin.Registry(builtin.Options{}).Emitters {
		t.Run(emitter.Name+" "+emitter.Language, func(t *testing.T) {
			t.Parallel()
			emittertest.Run(t, emitter)
		})
	}
}
