// Package web serves the service's page: plain modules and style sheets, embedded as they are
// written. The page holds no data, and does all that it does through package rest.
//
// The modules in assets are typed by JSDoc and api.d.ts, and have no build step: core talks to the
// service, parts has shared blocks, and views has one file for each view. They insert documents, logs
// and diffs only as text, and the Content-Security-Policy makes the browser refuse a string as markup.
// The key stays in the tab's sessionStorage, and an application's tokens are never kept.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/qagen/qagen/internal/theme"
)

//go:embed assets
var embedded embed.FS

const (
	folder = "/web/"

	pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; frame-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
	// framePolicy lets a report run its own scripts, but with no origin: it reaches neither the page, nor its key, nor a server.
	framePolicy = "sandbox allow-scripts allow-downloads; default-src 'none'; script-src 'self' 'unsafe-inline' data: blob:; " +
		"style-src 'unsafe-inline' data:; img-src data: blob:; media-src data: blob:; font-src data:; connect-src data: blob:; " +
		"form-action 'none'; frame-ancestors 'self'"
	framePath = folder + "frame.html"
)

// contentTypes are fixed, since a system's own table may call a script plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml",
}

type asset struct {
	content           []byte
	contentType, etag string
}

var assets = sync.OnceValue(func() map[string]asset {
	all := map[string]asset{}
	add := func(at, name string, content []byte) {
		all[at] = asset{content, contentTypes[path.Ext(name)], fmt.Sprintf(`"%.12x"`, sha256.Sum256(content))}
	}
	add(folder+"styles/theme.css", "theme.css", []byte(theme.CSS))
	_ = fs.WalkDir(embedded, "assets", func(name string, entry fs.DirEntry, _ error) error { // Embedded files can always be read.
		content, _ := embedded.ReadFile(name)
		if name == "assets/index.html" {
			add("/", name, content)
		} else if contentTypes[path.Ext(entry.Name())] != "" {
			add(folder+strings.TrimPrefix(name, "assets/"), name, content)
		}
		return nil
	})
	return all
})

// Serves tells whether a request is for the page or one of its files. None needs a credential.
func Serves(r *http.Request) bool {
	if r.Method != http.MethodGet && r.Method != http.MethodHead || r.URL.Path != "/" && !strings.HasPrefix(r.URL.Path, folder) {
		return false
	}
	_, found := assets()[r.URL.Path]
	return found
}

// Before serves the page, and hands all else on.
func Before(others http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !Serves(r) {
			others.ServeHTTP(w, r)
			return
		}
		r.Pattern = "GET " + folder // One route for the metrics.
		found, header := assets()[r.URL.Path], w.Header()
		if r.URL.Path == framePath {
			header.Set("Content-Security-Policy", framePolicy)
		} else {
			header.Set("Content-Security-Policy", pagePolicy)
			header.Set("X-Frame-Options", "DENY")
			header.Set("Cross-Origin-Opener-Policy", "same-origin")
		}
		header.Set("Content-Type", found.contentType)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Permissions-Policy", "camera=(), geolocation=(), microphone=()")
		header.Set("Cache-Control", "no-cache") // So an upgrade never mixes old and new modules.
		header.Set("ETag", found.etag)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(found.content))
	})
}
