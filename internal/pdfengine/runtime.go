// Package pdfengine gives the glyphs and shapes on a PDF's pages. It runs PDFium
// as WebAssembly, with no access to files or the network.
package pdfengine

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// compilers is how many threads compile the engine. Each costs some 50 MB.
const compilers = 2

// sharedPool compiles the engine on first use. The machine code is the same for
// every caller, and each file gets an instance with memory of its own.
var sharedPool = sync.OnceValues(func() (pdfium.Pool, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return newPool(nil)
	}
	return cachedPool(filepath.Join(base, "qagen", "pdf-engine"))
})

// cachedPool keeps the machine code in dir. A cache that cannot be used costs
// time and nothing else, and a damaged one is cleared for the next run.
func cachedPool(dir string) (pdfium.Pool, error) {
	cache, err := wazero.NewCompilationCacheWithDir(dir)
	if err != nil {
		return newPool(nil)
	}
	pool, err := newPool(cache)
	if err != nil {
		_ = os.RemoveAll(dir) // If it stays, the next run is slow too.
		return newPool(nil)
	}
	return pool, nil
}

func newPool(cache wazero.CompilationCache) (pool pdfium.Pool, err error) {
	const wasmPage = 64 << 10
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("start the PDF engine: %v", cause)
		}
	}()
	// WithCloseOnContextDone would make reading five times slower, so the context is
	// checked between calls.
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(maxMemory / wasmPage)
	if cache != nil {
		config = config.WithCompilationCache(cache)
	}
	ctx := experimental.WithMemoryAllocator(context.Background(), experimental.MemoryAllocatorFunc(newMemory))
	pool, err = webassembly.Init(webassembly.Config{
		Context:       experimental.WithCompilationWorkers(ctx, min(runtime.GOMAXPROCS(0), compilers)),
		MaxTotal:      runtime.GOMAXPROCS(0),
		RuntimeConfig: config,
		FSConfig:      wazero.NewFSConfig(), // Left nil, it would mount the whole disk.
		Stdout:        io.Discard,
		Stderr:        io.Discard,
	})
	if err != nil {
		return nil, fmt.Errorf("start the PDF engine: %w", err)
	}
	// The compiler's garbage would otherwise let the heap double before the next cycle.
	debug.FreeOSMemory()
	return pool, nil
}
