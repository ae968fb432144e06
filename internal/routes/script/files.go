package script

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Sources gives the files with one of the extensions, ordered by their rank, without those of rank 0.
func (m *Machine) Sources(extensions []string, rank func(file, src string) int) []string {
	var files []string
	ranks := map[string]int{}
	for _, file := range m.Tree.Files {
		if !slices.Contains(extensions, path.Ext(file)) || m.ctx.Err() != nil {
			continue
		}
		// Load reports a file that cannot be read.
		ranks[file] = 1
		if src, err := fs.ReadFile(m.Tree.FS, file); err == nil {
			ranks[file] = rank(file, string(src))
		}
		if ranks[file] > 0 {
			files = append(files, file)
		}
	}
	slices.SortStableFunc(files, func(a, b string) int { return ranks[a] - ranks[b] })
	return files
}

// ContainsAny tells whether the text has one of the words.
func ContainsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// InTree gives the name in the tree of a path that code has made. Code sees the tree's root as "/".
func InTree(name string) string { return path.Join(".", path.Join("/", name)) }

// IsFile tells whether the tree has the file.
func (m *Machine) IsFile(name string) bool {
	_, found := slices.BinarySearch(m.Tree.Files, InTree(name))
	return found
}

// under gives the files below a folder, relative to it.
func (m *Machine) under(folder string) []string {
	prefix := strings.TrimPrefix(InTree(folder)+"/", "./")
	first, _ := slices.BinarySearch(m.Tree.Files, prefix)
	var files []string
	for _, file := range m.Tree.Files[first:] {
		rest, ok := strings.CutPrefix(file, prefix)
		if !ok {
			break
		}
		files = append(files, rest)
	}
	m.spend(len(files) / 8)
	return files
}

// IsFolder tells whether the tree has files below the folder.
func (m *Machine) IsFolder(folder string) bool {
	prefix := strings.TrimPrefix(InTree(folder)+"/", "./")
	i, _ := slices.BinarySearch(m.Tree.Files, prefix)
	return i < len(m.Tree.Files) && strings.HasPrefix(m.Tree.Files[i], prefix)
}

// Names gives the names of the files and folders in a folder.
func (m *Machine) Names(folder string) []string {
	var names []string
	for _, file := range m.under(folder) {
		name, _, _ := strings.Cut(file, "/")
		names = append(names, name)
	}
	return slices.Compact(names)
}

// Listing gives Names as a list, or nil for a folder that is not known.
func (m *Machine) Listing(folder Value) Value {
	if !m.IsFolder(String(folder)) {
		return nil
	}
	list := &List{}
	for _, name := range m.Names(String(folder)) {
		list.Add(Text(name))
	}
	return list
}

// Glob gives the paths that match a pattern with "*", "**" and one "{a,b}".
func (m *Machine) Glob(pattern string) Value {
	if HasHole(pattern) {
		return nil
	}
	before, rest, _ := strings.Cut(pattern, "{")
	choices, after, _ := strings.Cut(rest, "}")
	list := &List{}
	for choice := range strings.SplitSeq(choices, ",") {
		m.glob("/", strings.Split(InTree(before+choice+after), "/"), list)
	}
	return list
}

func (m *Machine) glob(folder string, pattern []string, into *List) {
	if len(pattern) == 0 {
		into.Add(Text(folder))
		return
	}
	if m.spend(1); m.exhausted() {
		return
	}
	if pattern[0] == "**" {
		m.glob(folder, pattern[1:], into)
	}
	for _, name := range m.Names(folder) {
		if pattern[0] == "**" {
			m.glob(path.Join(folder, name), pattern, into)
		} else if ok, _ := path.Match(pattern[0], name); ok {
			m.glob(path.Join(folder, name), pattern[1:], into)
		}
	}
}

// Upward gives the folder of a file and then each above it, to the root ".".
func Upward(file string) []string {
	folders := []string{path.Dir(InTree(file))}
	for last := folders[0]; last != "."; {
		last = path.Dir(last)
		folders = append(folders, last)
	}
	return folders
}

// Nearness is the number of leading folders that two paths share.
func Nearness(a, b string) int {
	n := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			n++
		}
	}
	return n
}

// JoinPaths is os.path.join and path.join.
func JoinPaths(parts []Value) Value {
	var texts []string
	for _, part := range parts {
		texts = append(texts, String(part))
	}
	return Text(path.Join(texts...))
}
