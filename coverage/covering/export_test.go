package covering

import "context"

// BuildUncached is Build with a cache of its own, which starts empty.
func BuildUncached(ctx context.Context, m Model) (Array, error) {
	return build(ctx, m, newCache(0))
}

// BuilderWithCache returns a Build whose cache has the given size, and a
// function that counts the arrays in it.
func BuilderWithCache(bytes int) (builder func(context.Context, Model) (Array, error), held func() int) {
	c := newCache(bytes)
	return func(ctx context.Context, m Model) (Array, error) { return build(ctx, m, c) }, c.byUse.Len
}
