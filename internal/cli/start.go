package cli

import "github.com/qagen/qagen/internal/startup"

// This package imports all others, so the start is over when its turn comes.
func init() { startup.Finish() }
