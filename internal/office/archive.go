package office

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/qagen/qagen/internal/intake"
)

// The limits are checked against the sizes that an archive declares, before
// anything is unpacked. Package zip fails a member that outgrows its declared size.
const (
	// MaxUnpacked is the most that all members together may hold, pictures included.
	MaxUnpacked = 512 << 20
	maxXML      = 128 << 20
	maxMembers  = 20_000
)

// Archive is an open Word or Excel file.
type Archive struct {
	parts map[string]*zip.File
	// elements counts those read so far, in all parts.
	elements int
}

// Damaged is the error for a file whose structure is broken.
func Damaged(cause error) error {
	return fmt.Errorf("it is damaged (%w); open it and save it again, or get a new copy", cause)
}

// Open checks the limits and unpacks nothing. What is the expected kind of file,
// for messages: "a Word file".
func Open(content []byte, what string) (*Archive, error) {
	if err := Unreadable(content); err != nil {
		return nil, err
	}
	reader, err := openZip(content)
	switch {
	case err != nil && bytes.HasPrefix(content, []byte("PK")):
		return nil, errors.New("it is cut short or damaged: the end of its ZIP archive is missing; download or copy it again")
	case err != nil && intake.IsLFSPointer(content):
		return nil, errors.New("it is only a Git LFS pointer; fetch the file with git lfs pull")
	case err != nil:
		return nil, fmt.Errorf("it is not %s, whatever its name says; give it the extension of its real format", what)
	case len(reader.File) > maxMembers:
		return nil, intake.TooLarge(fmt.Errorf("it has more than %d parts; split it into smaller files", maxMembers))
	}
	archive := &Archive{parts: map[string]*zip.File{}}
	var all, markup uint64
	for _, file := range reader.File {
		const encryptedFlag = 1
		if file.Flags&encryptedFlag != 0 {
			return nil, errors.New("it is a ZIP archive that is protected by a password; unpack it, and name the file inside")
		}
		name, size := partName(file.Name), min(file.UncompressedSize64, MaxUnpacked+1)
		if all += size; path.Ext(name) == ".xml" {
			markup += size
		}
		archive.parts[name] = file
	}
	switch {
	case markup > maxXML:
		return nil, errTooMuchXML
	case all > MaxUnpacked:
		return nil, intake.TooLarge(fmt.Errorf("it unpacks to more than %d MiB; remove its pictures, or split it", MaxUnpacked>>20))
	}
	return archive, nil
}

var errTooMuchXML = intake.TooLarge(fmt.Errorf("it unpacks to more than %d MiB of XML; split it into smaller files", maxXML>>20))

func openZip(content []byte) (*zip.Reader, error) {
	reader, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if errors.Is(err, zip.ErrInsecurePath) {
		return reader, nil // No member is ever written to disk.
	}
	return reader, err
}

// partName allows for names in any case, and for writers that use backslashes.
func partName(name string) string {
	return strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(name, `\`, "/")), "/")
}

// Has tells whether the archive holds a part.
func (a *Archive) Has(name string) bool { return a.parts[partName(name)] != nil }

// Relation is a link from one part to another.
type Relation struct {
	// Kind is the last word of the link's type: "styles".
	ID, Kind, Target string
}

// Relations are the links of one part.
type Relations []Relation

// Target gives the first part of a kind, or the usual one where there is no link.
func (r Relations) Target(kind, usual string) string {
	for _, relation := range r {
		if relation.Kind == kind {
			return relation.Target
		}
	}
	return usual
}

// Relations gives the links of a part, or with "" those of the archive.
func (a *Archive) Relations(ctx context.Context, part string) (Relations, error) {
	dir, name := path.Split(part)
	root, err := a.Tree(ctx, dir+"_rels/"+name+".rels")
	var relations Relations
	for link := range root.All("Relationship") {
		target := link.Attr("Target")
		if !strings.HasPrefix(target, "/") {
			target = path.Join(dir, target)
		}
		relations = append(relations, Relation{ID: link.Attr("Id"), Kind: path.Base(link.Attr("Type")), Target: partName(target)})
	}
	return relations, err
}
