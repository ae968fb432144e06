package pdfengine

import "github.com/tetratelabs/wazero/experimental"

// maxMemory is the most bytes that the engine may use for one file.
const maxMemory = 1 << 30

// memory is that of one instance of the engine. The runtime's own grows by a quarter at a
// time, and on the way to maxMemory leaves several times as much in garbage. All that this
// one outgrows is less than half of maxMemory.
type memory struct {
	bytes []byte
}

func newMemory(_, _ uint64) experimental.LinearMemory { return &memory{} }

func (m *memory) Reallocate(size uint64) []byte {
	if size > uint64(cap(m.bytes)) {
		room := max(size, 2*uint64(cap(m.bytes)))
		if room > maxMemory/4 {
			room = maxMemory // The system gives the pages only as they are used.
		}
		m.bytes = append(make([]byte, 0, room), m.bytes...)
	}
	m.bytes = m.bytes[:size]
	return m.bytes
}

func (m *memory) Free() { m.bytes = nil }
