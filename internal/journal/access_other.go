//go:build !unix

package journal

// mayChange cannot tell without writing, so here the first edit in a folder finds out.
func mayChange(string) error { return nil }
