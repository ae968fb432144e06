package codegen_test

import (
	"encoding/json"
	"go/token"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/plugin/codegen"
)

var awkward = []string{
	"", `a"b`, "a'b", "\"'`", `C:\new\`, "${x} {x} %d", "*/ x /*", "a\nb\r\tc\x00", "\u2028\u202e\ufeff", "Größe", "ﬁle", "file", "注文", "नाम", "🙂", "\U000e0001",
	"class", "func", "None", "2 fast", "a-b", "a b", "a b 2", "orderTotal", "İ", "ǆ", "ß", "coding: utf-7", strings.Repeat("long ", 100), strings.Repeat("x", 500),
}

func TestGoReadsTextAndNamesBack(t *testing.T) {
	for _, style := range []codegen.Style{codegen.Camel, codegen.Pascal, codegen.Snake} {
		names, seen := codegen.Go.Names("file"), map[string]bool{"file": true}
		for _, text := range awkward {
			read, err := strconv.Unquote(codegen.Go.Quote(text))
			require.NoError(t, err)
			assert.Equal(t, text, read)
			name := names.New(style, text)
			assert.True(t, token.IsIdentifier(name) && !seen[name] && len(name) < 100, name)
			seen[name] = true
		}
	}
}

// Each program binds every text to its own name, and prints them all.
func TestOtherLanguagesReadTextAndNamesBack(t *testing.T) {
	run := func(t *testing.T, language codegen.Language, program, file, declare, before, after string) {
		t.Helper()
		var source string
		var all []string
		names := language.Names()
		for _, text := range awkward {
			all = append(all, names.New(codegen.Camel, text))
			source += language.Comment(text) + "\n" + declare + all[len(all)-1] + " = " + language.Quote(text) + "\n"
		}
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, file), []byte(source+before+strings.Join(all, ", ")+after), 0o600))
		var read []string
		require.NoError(t, json.Unmarshal([]byte(toolchain.Must(t, dir, nil, program, file)), &read))
		assert.Equal(t, awkward, read)
	}
	t.Run("python", func(t *testing.T) {
		run(t, codegen.Python, toolchain.Python(t), "texts.py", "", "import json\nprint(json.dumps([", "]))")
	})
	t.Run("typescript", func(t *testing.T) {
		toolchain.Node(t, t.TempDir())
		run(t, codegen.TypeScript, "node", "texts.mjs", "const ", "console.log(JSON.stringify([", "]))")
	})
}

func TestACommentIsNoDirective(t *testing.T) {
	for text, want := range map[string]string{
		"+build ignore": `// "+build ignore"`, "@ts-nocheck": `// "@ts-nocheck"`, "say qagen:unwritten": "// say qagen :unwritten", "a\n\nb": "// a b",
		"a #noqa": `// a # "noqa"`,
	} {
		assert.Equal(t, want, codegen.Go.Comment(text))
	}
}

func TestFilesAreBuiltEverywhere(t *testing.T) {
	assert.Equal(t, "sign_in_on_ios_", codegen.Go.FileStem("sign-in-on-ios"))
	assert.Equal(t, "größe", codegen.Python.FileStem("größe"))
	assert.Equal(t, "spec_testdata", codegen.Go.Folder("testdata"))
	assert.Equal(t, "spec_2024_plan", codegen.Python.Folder("2024-plan"))
	assert.Regexp(t, `^spec_[0-9a-f]{6}$`, codegen.Go.Folder("注文"))
	assert.NotEqual(t, codegen.Go.Folder("注文"), codegen.Go.Folder("会員"))
}
