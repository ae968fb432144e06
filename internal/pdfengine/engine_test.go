package pdfengine

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/blocks"
	"github.com/qagen/qagen/internal/pdftest"
)

func TestACacheThatCannotBeUsedOnlyCostsTime(t *testing.T) {
	start := func(dir string) {
		pool, err := cachedPool(dir)
		require.NoError(t, err)
		_, err = pool.GetInstanceWithContext(t.Context())
		require.NoError(t, err)
		require.NoError(t, pool.Close())
	}
	dir := filepath.Join(t.TempDir(), "cache")
	start(dir)
	files, err := filepath.Glob(filepath.Join(dir, "*", "*"))
	require.NoError(t, err)
	require.NotEmpty(t, files)

	for _, file := range files {
		require.NoError(t, os.Truncate(file, 100))
	}
	start(dir)
	assert.NoDirExists(t, dir)

	require.NoError(t, os.WriteFile(dir, nil, 0o600))
	start(dir)
}

func TestADocumentOutlivesItsInstance(t *testing.T) {
	var file pdftest.File
	file.AddPage().Text(72, 100, pdftest.Bold, 10, "Hi")
	document, err := Open(t.Context(), file.Bytes(), "")
	require.NoError(t, err)
	defer document.Close()
	first, err := document.Page(t.Context(), 1)
	require.NoError(t, err)
	require.Len(t, first.Glyphs, 2)
	assert.Equal(t, blocks.Bold, first.Glyphs[0].Style)
	assert.InDelta(t, 72, first.Glyphs[0].Left, 0.01)
	assert.InDelta(t, 100, first.Glyphs[0].Baseline, 0.01)
	assert.InDelta(t, 10, first.Glyphs[0].Size, 0.01)

	document.handles = maxHandles + 1
	again, err := document.Page(t.Context(), 1)
	require.NoError(t, err)
	assert.Equal(t, first, again)
	assert.Less(t, document.handles, maxHandles)
}

func TestStyleByName(t *testing.T) {
	for name, want := range map[string]blocks.Style{
		"ABCDEF+Calibri": 0, "Roboto-Medium": 0, "MonotypeCorsiva": 0, "ArialUnicodeMS": 0, "CMR10": 0, "Academica": 0,
		"Arial-BoldMT": blocks.Bold, "ABCDEF+CMBX12": blocks.Bold, "NimbusRomNo9L-Medi": blocks.Bold, "Inter-SemiBold": blocks.Bold,
		"Times-BoldItalic": blocks.Bold | blocks.Italic, "SFTI1000": blocks.Italic,
		"CourierNewPSMT": blocks.Monospace, "LMMono10-Regular": blocks.Monospace, "SourceCodePro": blocks.Monospace,
	} {
		assert.Equal(t, want, styleByName(name), name)
	}
}

func TestStyleByHeader(t *testing.T) {
	const table = 28
	font := make([]byte, table+54)
	copy(font, "\x00\x01\x00\x00\x00\x01")
	copy(font[12:], "head")
	binary.BigEndian.PutUint32(font[20:], table)
	font[table+45] = 1
	assert.Equal(t, blocks.Bold, styleByHeader(font))
	for length := range table + 46 {
		assert.Zero(t, styleByHeader(font[:length]), length)
	}
}
