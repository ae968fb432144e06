package mcpclient

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/qagen/qagen/internal/lazy"
	"github.com/qagen/qagen/internal/proctree"
	"github.com/qagen/qagen/internal/textenc"
)

// grace is how long a server gets for each step of its shutdown.
const grace = 2 * time.Second

// process is a server that runs as a child.
type process struct {
	command *exec.Cmd
	stdin   *input
	stdout  io.ReadCloser
	stderr  tail
	exited  chan struct{}
	// forced is true if the server had to be ended by a signal.
	forced   bool
	stopping sync.Once
}

// inherited are the variables that a server gets without asking. Keys for models and the like are not among them.
var inherited = lazy.Regexp(`(?i)^(PATH|HOME|USER|LOGNAME|SHELL|TERM|TZ|LANG|LANGUAGE|LC_\w+|TMPDIR|TEMP|TMP|XDG_\w+|` +
	`DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|LD_LIBRARY_PATH|FONTCONFIG_\w+|(HTTPS?|ALL|NO)_PROXY|SSL_CERT_\w+|NODE_PATH|NODE_EXTRA_CA_CERTS|` +
	`NPM_CONFIG_(REGISTRY|CACHE|PREFIX)|PLAYWRIGHT_\w+|DOCKER_HOST|SSH_AUTH_SOCK|` +
	`SYSTEMROOT|SYSTEMDRIVE|COMSPEC|PATHEXT|USERPROFILE|APPDATA|LOCALAPPDATA|PROGRAMFILES)=`)

func start(server Server) (*process, error) {
	command := exec.Command(server.Command, server.Args...)
	command.Dir, command.WaitDelay, command.Env = server.Dir, grace/4, []string{}
	for _, assignment := range os.Environ() {
		if inherited.MatchString(assignment) {
			command.Env = append(command.Env, assignment)
		}
	}
	for name, value := range server.Env {
		command.Env = append(command.Env, name+"="+value)
	}
	if _, err := os.Stat(server.Dir); server.Dir != "" && err != nil {
		return nil, fmt.Errorf("its working folder: %w", err)
	}
	p := &process{command: command, exited: make(chan struct{})}
	stdin, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, serverEnd := io.Pipe()
	p.stdin, p.stdout = &input{WriteCloser: stdin}, stdout
	command.Stdout, command.Stderr = serverEnd, &p.stderr
	if p.stdin.family, err = proctree.Start(command, proctree.Options{}); errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf(`the program %q was not found; install it, and put its arguments in "args"`, server.Command)
	} else if err != nil {
		return nil, err
	}
	go func() {
		_ = command.Wait() // ProcessState has the outcome.
		close(p.exited)
		_ = serverEnd.Close()
	}()
	return p, nil
}

// stop closes the server's input, then asks it to end, and at last kills it with all that it started.
func (p *process) stop() { p.stopping.Do(p.shutDown) }

func (p *process) shutDown() {
	_ = p.stdin.Close()
	if !p.exitsWithin(grace) {
		p.forced = true
		p.stdin.family.Terminate()
		p.exitsWithin(grace)
	}
	p.stdin.family.Kill()
	_ = p.stdout.Close() // Wait also waits for output that nobody reads any more.
	<-p.exited
}

func (p *process) exitsWithin(limit time.Duration) bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(limit):
		return false
	}
}

func (p *process) explain(cause error) string {
	reason := cause.Error()
	if state := p.command.ProcessState; !p.forced && state != nil && !state.Success() {
		reason = "it ended with " + state.String()
	} else if errors.Is(cause, io.EOF) {
		reason = "it ended"
	}
	if last := p.stderr.lastLines(); last != "" {
		reason += "; its last output:\n  " + strings.ReplaceAll(last, "\n", "\n  ")
	}
	return reason
}

// input is the server's standard input.
type input struct {
	io.WriteCloser
	writing atomic.Bool
	closing sync.Once
	family  *proctree.Tree
}

func (in *input) Write(data []byte) (int, error) {
	in.writing.Store(true)
	defer in.writing.Store(false)
	return in.WriteCloser.Write(data)
}

// Close first notes the server's descendants: once it has gone, nothing ties them to it.
func (in *input) Close() error {
	in.closing.Do(func() {
		in.family.Look()
		_ = in.WriteCloser.Close() // A server that has ended has closed it already.
	})
	return nil
}

// tail keeps the end of what is written to it.
type tail struct {
	mu   sync.Mutex
	data []byte
	cut  bool
}

func (t *tail) Write(data []byte) (int, error) {
	const size = 4096
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.data = append(t.data, data...); len(t.data) > size {
		t.data, t.cut = t.data[len(t.data)-size:], true
	}
	return len(data), nil
}

func (t *tail) lastLines() string {
	const most = 12
	t.mu.Lock()
	defer t.mu.Unlock()
	lines := strings.Split(strings.TrimSpace(textenc.Clean(strings.ToValidUTF8(string(t.data), ""))), "\n")
	if t.cut { // The first line may start within a secret, which would then not be recognised.
		lines = lines[1:]
	}
	return strings.Join(lines[max(0, len(lines)-most):], "\n")
}
