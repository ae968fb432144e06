//go:build unix && !linux

package proctree

import (
	"bytes"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

func attributesOf(options Options) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: !options.KeepTerminal}
}

// ps is empty where no process matches.
func ps(args ...string) []byte {
	command := exec.Command("/bin/ps", args...)
	command.Env = []string{"LC_ALL=C"}
	output, _ := command.Output()
	return output
}

// processTable gives the living processes by their IDs.
func processTable() map[int]process {
	table := map[int]process{}
	for line := range strings.Lines(string(ps("-ax", "-o", "pid=", "-o", "ppid=", "-o", "pgid=", "-o", "rss=", "-o", "state=", "-o", "lstart="))) {
		fields := strings.Fields(line)
		if len(fields) < 6 || strings.HasPrefix(fields[4], "Z") {
			continue
		}
		var p process
		p.id, _ = strconv.Atoi(fields[0])
		p.parent, _ = strconv.Atoi(fields[1])
		p.group, _ = strconv.Atoi(fields[2])
		kibibytes, _ := strconv.ParseInt(fields[3], 10, 64)
		started, err := time.Parse("Mon Jan 2 15:04:05 2006", strings.Join(fields[5:], " "))
		if p.id > 0 && err == nil {
			p.memory, p.started = kibibytes<<10, started.Unix()
			table[p.id] = p
		}
	}
	return table
}

func hasMark(p process, mark string) bool {
	withEnvironment := "-e"
	if runtime.GOOS == "darwin" {
		withEnvironment = "-E"
	}
	return bytes.Contains(ps("-ww", withEnvironment, "-o", "command=", "-p", strconv.Itoa(p.id)), []byte(mark))
}

func memoryOf(p process) int64 { return p.memory }
