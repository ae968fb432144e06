package inspect_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/browser/inspect"
)

func BenchmarkSession(b *testing.B) {
	ctx := b.Context()
	site := serveSite(b)
	options := optionsFor(b, site.url)
	options.StorageState = saveSignIn(b, options.Dir, site)
	session, err := inspect.Open(ctx, options)
	require.NoError(b, err)
	defer func() { require.NoError(b, session.Close()) }()
	var outline *inspect.Outline
	for _, call := range []struct {
		name string
		run  func() error
	}{
		{"reset", func() error { return session.Reset(ctx) }},
		{"goto", func() error { _, err := session.Goto(ctx, "/"); return err }},
		{"outline", func() (err error) { outline, err = session.Outline(ctx); return err }},
		{"locate all", func() error { return session.LocateAll(ctx, slices.Collect(outline.All())) }},
		{"click", func() error {
			_, err := session.Do(ctx, inspect.Action{Verb: inspect.Click, Target: named("checkbox", "Gift")})
			return err
		}},
	} {
		require.NoError(b, call.run()) // Each builds on those before it, also where only one is measured.
		b.Run(call.name, func(b *testing.B) {
			for b.Loop() {
				require.NoError(b, call.run())
			}
		})
	}
}
