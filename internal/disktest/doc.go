// Package disktest runs each command that writes on a full disk and in read-only folders. It holds only tests.
package disktest
