package httpsteps

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"mime"
	"strings"
)

// file is an upload.
type file struct {
	name, contentType, content string
}

// sampleFile makes an upload of the first type that a description allows. Servers
// look into images, so those are real ones; anything else holds the text.
func sampleFile(allowed, text string) file {
	first, _, _ := strings.Cut(allowed, ",")
	first, _, _ = mime.ParseMediaType(first)
	picture := image.NewGray(image.Rect(0, 0, 16, 16))
	var content bytes.Buffer
	switch {
	case first == "image/jpeg":
		_ = jpeg.Encode(&content, picture, nil) // A buffer takes all, and the image is valid.
		return file{"sample.jpg", first, content.String()}
	case strings.HasPrefix(first, "image/"):
		_ = png.Encode(&content, picture) // As above.
		return file{"sample.png", "image/png", content.String()}
	case first == "application/pdf":
		return file{"sample.pdf", first, "%PDF-1.4\n% " + text + "\n%%EOF\n"}
	case first == "text/csv":
		return file{"sample.csv", first, text}
	case first == "" || strings.Contains(first, "*"):
		first = "text/plain"
	}
	return file{"sample.txt", first, text}
}
