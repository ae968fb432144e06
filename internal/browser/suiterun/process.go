package suiterun

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/qagen/qagen/internal/testfiles"
)

// tailLines is how much of a runner's output explains its crash.
const tailLines = 30

// process is one start of a runner, and what became of it.
type process struct {
	*session
	suite   preparedSuite
	scratch string
	// handle gets the events, one at a time.
	handle func(*process, event)

	mutex    sync.Mutex
	watchdog *watchdog
	tail     []string
	// hung is set where the watchdog ended the process.
	hung *hang
	code int
	// listed and failed are true once a test has been, or has.
	listed, failed bool
	// brokenFiles are those named by errors outside any test.
	brokenFiles []string
	// refusal is the runner's complaint about an option of the run.
	refusal error
}

// start runs a job to its end. The error is the sandbox's. Playwright runs nothing if one spec
// does not load, so it is started again without those.
func (s *session) start(ctx context.Context, suite preparedSuite, work job, handle func(*process, event)) (*process, error) {
	p, err := s.startOnce(ctx, suite, work, handle)
	others := work.only == nil || slices.ContainsFunc(work.only, func(key testKey) bool { return !slices.Contains(p.brokenFiles, key.file) })
	if err != nil || p.listed || !others || !slices.ContainsFunc(p.brokenFiles, testfiles.IsSpec) {
		return p, err
	}
	work.ignored = slices.Concat(work.ignored, p.brokenFiles)
	return s.startOnce(ctx, suite, work, handle)
}

func (s *session) startOnce(ctx context.Context, suite preparedSuite, work job, handle func(*process, event)) (*process, error) {
	scratch, err := newScratch()
	defer func() { _ = os.RemoveAll(scratch) }()
	p := &process{session: s, suite: suite, scratch: scratch, handle: handle, watchdog: newWatchdog(s.options.TestTimeout)}
	if err != nil {
		return p, err
	}
	command, err := suite.driver.command(work, scratch)
	if err != nil {
		return p, err
	}
	read := func(line string) { p.read(line, ctx.Err() != nil) }
	stdout, stderr := &lineWriter{each: read}, &lineWriter{each: read}
	command = s.confine(command, scratch)
	command.Stdout, command.Stderr = stdout, stderr
	s.recording.Log.Info("runner started", "runner", string(suite.Runner), "root", s.relative(suite.Root), "isolation", string(s.box.Kind))

	running, stop := context.WithCancel(ctx)
	var watching sync.WaitGroup
	watching.Go(func() { p.watch(running, stop) })
	p.code, err = s.box.Run(running, command)
	stop()
	watching.Wait()
	stdout.flush()
	stderr.flush()
	s.recording.Log.Info("runner ended", "runner", string(suite.Runner), "exitCode", p.code, "hung", p.hung != nil)
	if p.hung != nil && errors.Is(err, context.Canceled) {
		err = nil
	}
	return p, cmp.Or(ctx.Err(), err, p.refusal)
}

func (p *process) watch(ctx context.Context, stop func()) {
	ticker := time.NewTicker(200 * time.Millisecond)
	defer ticker.Stop()
	for p.hung == nil {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			p.mutex.Lock()
			p.hung = p.watchdog.check(time.Now())
			p.mutex.Unlock()
		}
	}
	stop()
}

func (p *process) read(line string, cancelled bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	text, e := splitEvent(line)
	if text = p.recording.Hide(withoutColour(text)); strings.TrimSpace(text) != "" {
		p.tail = append(p.tail[max(0, len(p.tail)-tailLines+1):], text)
		p.logOutput(text)
	}
	switch {
	case e.Type == "":
	case e.Type == warned:
		p.warn(p.recording.Hide(e.Reason))
	case (cancelled || p.hung != nil) && e.Type != interrupted && e.Type != listed:
		// What ends now was cut short by qagen, so its verdict means nothing.
	default:
		p.listed = p.listed || e.Type == listed
		p.watchdog.see(e, time.Now())
		p.handle(p, e)
	}
}
