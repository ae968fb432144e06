package trace

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
)

// Limits on what is read of one trace, unpacked.
const (
	maxArchive = 1 << 30
	maxUnpack  = 256 << 20
	maxSheet   = 4 << 20
)

// entry is a file of the archive.
type entry struct {
	name string
	open func() (io.ReadCloser, error)
}

// Open reads a trace. The error is for a file that cannot be opened at all; whatever is wrong with
// its content is in [Trace.Damage].
func Open(file string) (*Trace, error) {
	source, err := os.Open(file)
	if err != nil {
		return nil, fmt.Errorf("opening the trace: %w", err)
	}
	defer func() { _ = source.Close() }()
	info, err := source.Stat()
	if err != nil {
		return nil, fmt.Errorf("opening the trace: %w", err)
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("the trace %s is not a file", file)
	}
	r := newReader()
	r.readAll(r.entriesOf(source, info.Size()))
	return r.finish(), nil
}

func (r *reader) entriesOf(source io.ReaderAt, size int64) []entry {
	archive, err := zip.NewReader(source, size)
	if err == nil || errors.Is(err, zip.ErrInsecurePath) { // Names are only compared, never used as paths.
		entries := make([]entry, len(archive.File))
		for i, file := range archive.File {
			entries[i] = entry{file.Name, file.Open}
		}
		return entries
	}
	data, _ := io.ReadAll(io.NewSectionReader(source, 0, min(size, maxArchive))) // What was read is still of use.
	entries := salvage(data)
	if len(entries) == 0 {
		r.damage("it is not a zip archive")
	} else {
		r.damage("the archive is cut short or its directory is damaged; the files that remain were read")
	}
	return entries
}

// salvage finds the files of an archive by their own headers, for want of its directory.
func salvage(data []byte) []entry {
	const headerSize = 30
	var entries []entry
	for {
		at := bytes.Index(data, []byte("PK\x03\x04"))
		if at < 0 || len(data)-at < headerSize {
			return entries
		}
		header := data[at:]
		data = header[4:]
		number := func(offset int) int { return int(binary.LittleEndian.Uint16(header[offset:])) }
		nameEnd := headerSize + number(26)
		if nameEnd+number(28) > len(header) {
			continue
		}
		content, method := header[nameEnd+number(28):], uint16(number(8))
		entries = append(entries, entry{string(header[headerSize:nameEnd]), func() (io.ReadCloser, error) {
			if method == zip.Deflate {
				return flate.NewReader(bytes.NewReader(content)), nil
			}
			return io.NopCloser(bytes.NewReader(untilNextHeader(content))), nil
		}})
	}
}

func untilNextHeader(content []byte) []byte {
	for _, signature := range []string{"PK\x07\x08", "PK\x03\x04", "PK\x01\x02"} {
		content, _, _ = bytes.Cut(content, []byte(signature))
	}
	return content
}

// content gives as much of a file as can be read, and notes the damage.
func (r *reader) content(e entry, limit int) []byte {
	limit = min(limit, r.budget)
	file, err := e.open()
	if err != nil {
		r.damage("%q cannot be read: %v", e.name, err)
		return nil
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if len(data) > limit {
		data = data[:limit]
		r.damage("%q is too large: only its first %d bytes were read", e.name, limit)
	} else if err != nil {
		r.damage("%q is damaged after %d bytes: %v", e.name, len(data), err)
	}
	r.budget -= len(data)
	return data
}
