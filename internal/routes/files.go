package routes

import (
	"path"
	"slices"
	"strings"
)

// LargestFile is in bytes. Past it stand bundles and generated tables.
const LargestFile = 4 << 20

var codeExtensions = strings.Fields(".go .java .kt .py .js .jsx .mjs .cjs .ts .tsx .mts .cts")

// IsCode tells by its name whether some finder reads a file as code.
func IsCode(name string) bool { return slices.Contains(codeExtensions, path.Ext(name)) }
