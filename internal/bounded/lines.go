package bounded

import (
	"bytes"
	"fmt"
	"io"
)

// Lines gives a reader that fails within a line of more than the size.
func (s Size) Lines(reader io.Reader) io.Reader { return &lines{from: reader, most: s} }

type lines struct {
	from io.Reader
	// length is that of the line so far.
	most, length Size
}

func (l *lines) Read(p []byte) (int, error) {
	n, err := l.from.Read(p)
	for line := range bytes.Lines(p[:n]) {
		if l.length += Size(len(line)); l.length > l.most {
			return 0, fmt.Errorf("one of its lines is too long: %w", l.most)
		}
		if line[len(line)-1] == '\n' {
			l.length = 0
		}
	}
	return n, err
}
