package html

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/mail"
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

var (
	mailHeader  = lazy.Regexp(`(?i)^(?:mime-version|date|message-id|from|subject|content-type):`)
	relatedType = lazy.Regexp(`(?im)^content-type:\s*multipart/related`)
)

// isArchive is true for the start of an MHTML file, which has the form of an email.
func isArchive(start string) bool {
	header, _, _ := strings.Cut(start, "\n\n")
	return mailHeader.MatchString(header) && relatedType.MatchString(header)
}

// pageOfArchive gives the first HTML part, and the charset that its header names.
func pageOfArchive(content []byte) (page []byte, charset string, err error) {
	damaged := func(cause error) ([]byte, string, error) {
		return nil, "", fmt.Errorf("the web archive is cut short or damaged (%w); export it again", cause)
	}
	message, err := mail.ReadMessage(bytes.NewReader(bytes.TrimLeft(content, "\ufeff \t\r\n")))
	if err != nil {
		return damaged(err)
	}
	_, parameters, err := mime.ParseMediaType(message.Header.Get("Content-Type"))
	if err != nil {
		return damaged(err)
	}
	parts := multipart.NewReader(message.Body, parameters["boundary"])
	for {
		part, err := parts.NextPart() // It decodes quoted-printable text by itself.
		if errors.Is(err, io.EOF) {
			return damaged(errors.New("it holds no page"))
		} else if err != nil {
			return damaged(err)
		}
		kind, parameters, _ := mime.ParseMediaType(part.Header.Get("Content-Type")) // A part of no clear type is no page.
		if kind != "text/html" {
			continue
		}
		var body io.Reader = part
		if strings.EqualFold(part.Header.Get("Content-Transfer-Encoding"), "base64") {
			body = base64.NewDecoder(base64.StdEncoding, part)
		}
		if page, err = io.ReadAll(body); err != nil {
			return damaged(err)
		}
		return page, parameters["charset"], nil
	}
}
