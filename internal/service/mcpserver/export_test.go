package mcpserver

import (
	"bufio"
	"io"
)

// SoundLines gives what the SDK gets to read of in. Its buffer is small, so that lines outgrow it.
func SoundLines(in io.Reader, out io.Writer, longest int) io.Reader {
	return &lines{in: bufio.NewReaderSize(in, 16), out: out, longest: longest}
}
