package codegen

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/qagen/qagen/internal/filename"
)

// Style is a way to join the words of an identifier.
type Style int

// The styles.
const (
	Camel  Style = iota // orderTotal
	Pascal              // OrderTotal
	Snake               // order_total
)

// Names gives out the identifiers of one scope. It is not safe for concurrent use.
type Names struct {
	language Language
	// next has, for each name that is taken, the number to try behind it.
	next map[string]int
}

// Names starts a scope in which some identifiers are taken.
func (l Language) Names(taken ...string) *Names {
	n := &Names{language: l, next: map[string]int{}}
	for _, name := range taken {
		n.next[name] = 2
	}
	return n
}

// New makes a valid identifier from any text. It is no reserved word, and differs from
// all others of the scope. A long text is cut between words.
func (n *Names) New(style Style, text string) string {
	words := wordsOf(text)
	if len(words) == 0 {
		words = []string{"value"}
	}
	if first, _ := utf8.DecodeRuneInString(words[0]); unicode.IsDigit(first) {
		words[0] = "n" + words[0]
	}
	if slices.Contains(reserved[n.language], style.join(words)) {
		words = append(words, "value")
	}
	base := style.join(words)
	name := base
	for n.next[name] > 0 {
		name = style.join(append(slices.Clip(words), strconv.Itoa(n.next[base])))
		n.next[base]++
	}
	n.next[name] = 2
	return name
}

func (s Style) join(words []string) string {
	if s == Snake {
		return strings.Join(words, "_")
	}
	var name strings.Builder
	for i, word := range words {
		if first, size := utf8.DecodeRuneInString(word); i > 0 || s == Pascal {
			word = string(unicode.ToUpper(first)) + word[size:]
		}
		name.WriteString(word)
	}
	return norm.NFKC.String(name.String())
}

// longestName is in characters.
const longestName = 72

// scripts are those whose letters Go, Python and TypeScript have all long accepted.
var scripts = []*unicode.RangeTable{
	unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Arabic, unicode.Hebrew,
}

func isNamePart(r rune) bool {
	return '0' <= r && r <= '9' || r == 'ー' || unicode.IsLetter(r) && unicode.In(r, scripts...) && (r < 0x700 || 0x1E00 <= r && r < 0x2000 || 0x3040 <= r && r < 0x9FA6 || 0xAC00 <= r && r < 0xD7A4)
}

// wordsOf gives small-letter words, and also parts "orderTotal". Python compares names in NFKC.
func wordsOf(text string) []string {
	var spaced []rune
	previous := ' '
	for _, r := range norm.NFKC.String(text) {
		switch {
		case len(spaced) > 4*longestName:
		case r == '\'' || r == '’' || unicode.IsMark(r):
			continue
		case !isNamePart(r):
			spaced = append(spaced, ' ')
		case unicode.IsUpper(r) && unicode.IsLower(previous):
			spaced = append(spaced, ' ', unicode.ToLower(r))
		default:
			spaced = append(spaced, unicode.ToLower(r))
		}
		previous = r
	}
	var words []string
	room := longestName
	for word := range strings.FieldsSeq(string(spaced)) {
		letters := []rune(word)
		if len(letters) > room && len(words) > 0 {
			break
		}
		words, room = append(words, string(letters[:min(len(letters), room)])), room-len(letters)
	}
	return words
}

// reserved holds keywords, and built-in names that generated code or a linter would miss.
var reserved = map[Language][]string{
	Go: strings.Fields(`break case chan const continue default defer else fallthrough for func go goto if import interface map package range
		return select struct switch type var any append bool byte cap clear close comparable complex copy delete error false float32 float64 init
		int int8 int16 int32 int64 iota len main make max min new nil panic print println real recover rune string true uint`),
	Python: strings.Fields(`False None True and as assert async await break class continue def del elif else except finally for from global if
		import in is lambda nonlocal not or pass raise return try while with yield bool dict float int len list object request self str type`),
	TypeScript: strings.Fields(`any arguments await boolean break case catch class const constructor continue debugger default delete do else enum
		eval export extends false finally for function if implements import in instanceof interface let new null package private protected
		public return static super switch then this throw true try typeof undefined var void while with yield`),
}

// platforms are the endings of a file's name with which go build would compile it only there.
var platforms = strings.Fields(`aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows zos
	386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32 mips64p32le ppc ppc64 ppc64le riscv riscv64 s390 s390x
	sparc sparc64 wasm`)

// FileStem turns one part of a path from [github.com/qagen/qagen/format.FileNames] into
// the stem of a source file, which can be imported and is built on every platform. Parts that
// differ give stems that differ.
func (l Language) FileStem(part string) string {
	if l == TypeScript {
		return part
	}
	stem := strings.ReplaceAll(part, "-", "_")
	if strings.ContainsFunc(stem, func(r rune) bool { return r != '_' && !isNamePart(r) }) {
		return l.Folder(part)
	}
	if l == Go && slices.Contains(platforms, stem[strings.LastIndexByte(stem, '_')+1:]) {
		stem += "_"
	}
	return stem
}

// Folder turns such a part into the name of a folder that is also a valid name for a package.
// Go allows only ASCII in an import path, so other letters give way to a digest.
func (l Language) Folder(part string) string {
	if l == TypeScript {
		return part
	}
	lost := false
	name := strings.Trim(strings.Map(func(r rune) rune {
		switch {
		case 'a' <= r && r <= 'z' || '0' <= r && r <= '9':
			return r
		case r == '-' || r == '_':
			return '_'
		}
		lost = true
		return -1
	}, norm.NFD.String(part)), "_")
	if lost || name == "" {
		digest := sha256.Sum256([]byte(part))
		name = fmt.Sprintf("%s_%x", cmp.Or(name, "spec"), digest[:3])
	}
	special := []string{"testdata", "vendor", "internal", "documentation", "build", "dist", "venv", "node_modules"}
	if name[0] <= '9' || slices.Contains(reserved[l], name) || slices.Contains(special, name) || filename.IsDevice(name) {
		return "spec_" + name
	}
	return name
}
