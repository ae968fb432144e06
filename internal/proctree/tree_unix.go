//go:build unix

package proctree

import (
	"crypto/rand"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// killTime bounds the wait for a process that is stuck in the kernel, or that became another user's.
const killTime = 10 * time.Second

// process is a row of the system's table of processes.
type process struct {
	id, parent, group int
	// started tells a process from a later one with the same ID.
	started int64
	// memory is in bytes, where the table has it.
	memory int64
}

// Tree is a process and all that it started. A process belongs to it by its parent or its group,
// or, where it detached itself and lost its parent between two looks, by a mark in its environment.
type Tree struct {
	root *os.Process
	mark string
	// since is when the root started, or 0 if it had gone before that could be read.
	since int64
	// members were alive at the last look.
	members map[int]process
}

// Start starts a command, by default in a session of its own. The caller waits for it, and ends with [Tree.Kill].
func Start(command *exec.Cmd, options Options) (*Tree, error) {
	mark := "_QAGEN_TREE=" + rand.Text()
	command.Env, command.SysProcAttr = append(command.Environ(), mark), attributesOf(options)
	if err := command.Start(); err != nil {
		return nil, err
	}
	t := &Tree{root: command.Process, mark: mark, members: map[int]process{}}
	if root, alive := processTable()[t.root.Pid]; alive {
		t.members[root.id], t.since = root, root.started
	}
	return t, nil
}

// Look notes the members, which then stay known when their parents have gone.
func (t *Tree) Look() {
	table := processTable()
	members := map[int]process{}
	children := map[int][]process{}
	for _, p := range table {
		children[p.parent] = append(children[p.parent], p)
	}
	var add func(process)
	add = func(p process) {
		if _, added := members[p.id]; !added {
			members[p.id] = p
			for _, child := range children[p.id] {
				add(child)
			}
		}
	}
	for _, p := range table {
		if known, ok := t.members[p.id]; ok && known.started == p.started || p.group == t.root.Pid {
			add(p)
		}
	}
	for _, p := range table {
		if _, added := members[p.id]; !added && p.started >= t.since && t.orphan(p, table) && hasMark(p, t.mark) {
			add(p)
		}
	}
	t.members = members
}

// orphan reports whether a process may have been adopted: whoever adopts is older than the tree.
func (t *Tree) orphan(p process, table map[int]process) bool {
	return t.since == 0 || table[p.parent].started <= t.since
}

// Usage counts the living members.
func (t *Tree) Usage() Usage {
	t.Look()
	used := Usage{Processes: len(t.members)}
	for _, p := range t.members {
		used.Memory += memoryOf(p)
	}
	return used
}

// Interrupt sends Ctrl-C's signal to the process that stands below so many wrappers, each the parent of the next.
func (t *Tree) Interrupt(wrappers int) {
	t.Look()
	for _, p := range t.members {
		top := p
		for range wrappers {
			top = t.members[top.parent]
		}
		if top.id == t.root.Pid {
			_ = syscall.Kill(p.id, syscall.SIGINT)
		}
	}
}

// Terminate asks the root and its group to end.
func (t *Tree) Terminate() { _ = syscall.Kill(-t.root.Pid, syscall.SIGTERM) }

// Kill ends every member. It stops them first, so that none starts another and dies unseen.
func (t *Tree) Kill() {
	stopped := map[int]bool{}
	for before := -1; before < len(stopped); {
		before = len(stopped)
		t.Look()
		for id := range t.members {
			if syscall.Kill(id, syscall.SIGSTOP) == nil {
				stopped[id] = true
			}
		}
	}
	_ = t.root.Kill()
	for deadline := time.Now().Add(killTime); len(t.members) > 0 && time.Now().Before(deadline); t.Look() {
		for id := range t.members {
			_ = syscall.Kill(id, syscall.SIGKILL)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// ExitCode counts a signal as 128 plus its number, as a shell does.
func ExitCode(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}

// Release lets the members that still run live on. It takes the place of [Tree.Kill].
func (t *Tree) Release() {}
