//go:build unix

package mcpclient

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// family is the process groups of a server and its descendants, the server's first.
// A browser puts itself in a group of its own.
type family []int

func ownGroup(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
}

func familyOf(server *os.Process) family {
	groups, children := family{server.Pid}, childrenByParent()
	for queue := children[server.Pid]; len(queue) > 0; queue = append(queue[1:], children[queue[0]]...) {
		if group, err := syscall.Getpgid(queue[0]); err == nil && group == queue[0] {
			groups = append(groups, group)
		}
	}
	return groups
}

// terminate and kill pass over errors: a group that has gone is what they want.
func (f family) terminate() { _ = syscall.Kill(-f[0], syscall.SIGTERM) }

func (f family) kill() {
	for _, group := range f {
		_ = syscall.Kill(-group, syscall.SIGKILL)
	}
}

func childrenByParent() map[int][]int {
	children := map[int][]int{}
	add := func(pid, parent string) {
		child, _ := strconv.Atoi(pid)
		if id, err := strconv.Atoi(parent); err == nil && child > 1 {
			children[id] = append(children[id], child)
		}
	}
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		stat, _ := os.ReadFile(file) // "PID (NAME) STATE PARENT ...", or nothing if it has just ended.
		if fields := strings.Fields(string(stat)[strings.LastIndex(string(stat), ")")+1:]); len(fields) > 1 {
			add(filepath.Base(filepath.Dir(file)), fields[1])
		}
	}
	if len(files) == 0 { // macOS and the BSDs have no /proc.
		listing, _ := exec.Command("ps", "-A", "-o", "pid=", "-o", "ppid=").Output()
		for line := range strings.Lines(string(listing)) {
			if fields := strings.Fields(line); len(fields) == 2 {
				add(fields[0], fields[1])
			}
		}
	}
	return children
}
