package codegen

import (
	"path"
	"strings"
)

// Language is a programming language, by the name that an emitter registers.
type Language string

// The languages.
const (
	Go         Language = "go"
	Python     Language = "python"
	TypeScript Language = "typescript"
)

// LanguageOf gives the language of a file by its extension, or "" if it has none of these.
// JavaScript counts as TypeScript. A file of declarations (.d.ts) holds no code, and has none.
func LanguageOf(name string) Language {
	switch path.Ext(name) {
	case ".go":
		return Go
	case ".py":
		return Python
	case ".ts", ".mts", ".cts", ".tsx", ".js", ".mjs", ".cjs", ".jsx":
		if !strings.HasSuffix(name, ".d.ts") {
			return TypeScript
		}
	}
	return ""
}

// Unwritten is the comment that ends the one statement of a body that nobody has written
// yet. That statement skips the test. Package coder has a model replace such lines.
const Unwritten = "qagen:unwritten"

// ByModel opens a comment within a body that a model wrote and no person has taken over.
// Package audit holds such a body to stricter rules.
const ByModel = "qagen:model"
