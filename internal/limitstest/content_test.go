package limitstest_test

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
)

// piece is a part of a file. A [bufio.Writer] keeps its first error for Flush.
type piece func(*bufio.Writer)

func once(s string) piece { return times(1, s) }

func times(count int, s string) piece {
	return func(w *bufio.Writer) {
		const atOnce = 1024
		many := strings.Repeat(s, min(count, atOnce))
		for range count / atOnce {
			_, _ = w.WriteString(many)
		}
		_, _ = w.WriteString(strings.Repeat(s, count%atOnce))
	}
}

// numbered repeats a text, with its number from 0 for each "#", and the next number for each "@".
func numbered(count int, s string) piece {
	format := strings.NewReplacer("%", "%%", "#", "%[1]d", "@", "%[2]d").Replace(s)
	return func(w *bufio.Writer) {
		for i := range count {
			fmt.Fprintf(w, format, i, i+1)
		}
	}
}

func nested(depth int, open, inner, end string) piece {
	return once(strings.Repeat(open, depth) + inner + strings.Repeat(end, depth))
}

// aliases is YAML of a few lines that stands for ten billion values.
func aliases(indent string) piece {
	return func(w *bufio.Writer) {
		once(indent + "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n")(w)
		numbered(9, indent+"a@: &a@ ["+strings.Repeat("*a#, ", 9)+"*a#]\n")(w)
	}
}

func writePieces(to io.Writer, pieces []piece) error {
	w := bufio.NewWriterSize(to, 1<<16)
	for _, p := range pieces {
		p(w)
	}
	return w.Flush()
}

func of(pieces ...piece) content {
	return func(file *os.File) error { return writePieces(file, pieces) }
}

func text(s string) content { return of(once(s)) }

// padded is a file of a size that takes no room on disk. It starts as given, and goes on with zeros.
func padded(start string, size int64) content {
	return func(file *os.File) error { return errors.Join(text(start)(file), file.Truncate(size)) }
}

// parts holds the members of an archive.
type parts map[string][]piece

func (p parts) add(to *zip.Writer) error {
	for _, name := range slices.Sorted(maps.Keys(p)) {
		member, err := to.Create(name)
		if err == nil {
			err = writePieces(member, p[name])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func zipped(fills ...func(*zip.Writer) error) content {
	return func(file *os.File) error {
		archive := zip.NewWriter(file)
		archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
		for _, fill := range fills {
			if err := fill(archive); err != nil {
				return err
			}
		}
		return archive.Close()
	}
}

// deflatedSpaces unpacks to so many MiB. It repeats one packed MiB, which refers to nothing before it.
func deflatedSpaces(mebibytes int) []byte {
	var one bytes.Buffer
	w, _ := flate.NewWriter(&one, flate.BestCompression) // The level is valid, and a buffer never fails.
	_, _ = w.Write(bytes.Repeat([]byte(" "), mebibyte))
	_ = w.Flush()
	const lastBlock = "\x01\x00\x00\xff\xff"
	return append(bytes.Repeat(one.Bytes(), mebibytes), lastBlock...)
}

// swelling adds a member that unpacks to 3 GiB, and declares a size that may be a lie.
func swelling(name string, declared uint64) func(*zip.Writer) error {
	return func(to *zip.Writer) error {
		packed := deflatedSpaces(3 << 10)
		member, err := to.CreateRaw(&zip.FileHeader{Name: name, Method: zip.Deflate, CompressedSize64: uint64(len(packed)), UncompressedSize64: declared})
		if err == nil {
			_, err = member.Write(packed)
		}
		return err
	}
}

// endless is a pipe that someone forgot to close.
type endless struct{}

func (endless) Read(p []byte) (int, error) {
	for filled := copy(p, "y\n"); filled < len(p); {
		filled += copy(p[filled:], p[:filled])
	}
	return len(p), nil
}
