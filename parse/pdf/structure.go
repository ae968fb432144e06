package pdf

import (
	"bytes"
	"context"

	"github.com/pdfcpu/pdfcpu/pkg/api"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"

	"github.com/qagen/qagen/internal/pdflayout"
)

// structure is what pdfcpu knows of a file.
type structure struct {
	pages     int
	bookmarks []pdflayout.Bookmark
}

// inspect decrypts and validates a file. pdfcpu refuses some that viewers open,
// so a failure only leaves the result empty, and the engine has the last word.
func inspect(ctx context.Context, content []byte, password string) (found structure) {
	const maxStreamBytes = 64 << 20
	defer func() { _ = recover() }()
	// A stateless configuration neither reads nor creates pdfcpu's config folder.
	config := model.NewStatelessConfiguration()
	config.Cmd, config.UserPW, config.OwnerPW = model.VALIDATE, password, password
	config.Offline, config.Limits.MaxDecodeBytes = true, maxStreamBytes
	file, err := api.ReadContext(ctx, bytes.NewReader(content), config)
	if err != nil {
		return found
	}
	if api.ValidateContext(ctx, file) == nil {
		found.pages = file.PageCount
	}
	if bookmarks, err := pdfcpu.Bookmarks(ctx, file); err == nil {
		found.addBookmarks(bookmarks, 1)
	}
	return found
}

func (s *structure) addBookmarks(bookmarks []pdfcpu.Bookmark, level int) {
	for _, b := range bookmarks {
		s.bookmarks = append(s.bookmarks, pdflayout.Bookmark{Title: b.Title, Page: b.PageFrom, Level: level})
		s.addBookmarks(b.Kids, level+1)
	}
}
