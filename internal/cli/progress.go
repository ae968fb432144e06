package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/qagen/qagen"
)

const (
	// progressDelay keeps the bar away from runs that end before anyone waits.
	progressDelay    = 500 * time.Millisecond
	progressInterval = 100 * time.Millisecond
	progressWidth    = 24
	eraseLine        = "\r\x1b[K"
)

// progressBar shows on a terminal how far a long run is.
type progressBar struct {
	// terminal is nil where there is none, and then nothing is drawn.
	terminal io.Writer
	stages   []string
	stopped  chan struct{}
	drawing  sync.WaitGroup

	mutex   sync.Mutex
	current qagen.Progress
}

func newProgressBar(stderr io.Writer) *progressBar {
	if isTerminal(stderr) && os.Getenv("TERM") != "dumb" {
		return &progressBar{terminal: stderr}
	}
	return &progressBar{}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// start begins a run of the given stages, which get equal parts of the bar.
func (p *progressBar) start(stages ...string) {
	if p.terminal == nil {
		return
	}
	stopped := make(chan struct{})
	p.stages, p.stopped = stages, stopped
	p.drawing.Go(func() {
		began := time.Now()
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-time.After(wait):
				fmt.Fprint(p.terminal, eraseLine+p.line(time.Since(began)))
			case <-stopped:
				if wait != progressDelay {
					fmt.Fprint(p.terminal, eraseLine)
				}
				return
			}
		}
	})
}

func (p *progressBar) update(progress qagen.Progress) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.current = progress
}

// stop takes the bar off the screen. It may be called at any time, and again.
func (p *progressBar) stop() {
	if p.stopped != nil {
		close(p.stopped)
		p.stopped = nil
	}
	p.drawing.Wait()
}

func (p *progressBar) line(elapsed time.Duration) string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	stage := max(slices.Index(p.stages, string(p.current.Stage)), 0)
	label, filled := p.stages[stage], stage*progressWidth
	if p.current.Total > 0 {
		label += fmt.Sprintf(" %d/%d", p.current.Done, p.current.Total)
		filled += progressWidth * p.current.Done / p.current.Total
	}
	return fmt.Sprintf("[%-*s] %s, %d s", progressWidth, strings.Repeat("=", filled/len(p.stages)), label, int(elapsed.Seconds()))
}
