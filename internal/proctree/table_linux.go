package proctree

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"syscall"
)

func attributesOf(options Options) *syscall.SysProcAttr {
	attributes := &syscall.SysProcAttr{Setsid: !options.KeepTerminal}
	if options.DieWithThread {
		attributes.Pdeathsig = syscall.SIGKILL
	}
	return attributes
}

// procFile is empty for a process that has gone.
func procFile(id int, name string) []byte {
	content, _ := os.ReadFile("/proc/" + strconv.Itoa(id) + "/" + name)
	return content
}

// processTable gives the living processes by their IDs.
func processTable() map[int]process {
	table := map[int]process{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		id, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// The fields are those of proc_pid_stat(5) after the name, which may itself hold brackets and spaces.
		const state, parent, group, threads, started = 0, 1, 2, 17, 19
		stat := procFile(id, "stat")
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) <= started || fields[state] == "Z" && fields[threads] == "1" {
			continue
		}
		p := process{id: id}
		p.parent, _ = strconv.Atoi(fields[parent])
		p.group, _ = strconv.Atoi(fields[group])
		p.started, _ = strconv.ParseInt(fields[started], 10, 64)
		table[id] = p
	}
	return table
}

func hasMark(p process, mark string) bool {
	return bytes.Contains(procFile(p.id, "environ"), []byte(mark))
}

// memoryOf leaves out mapped files, which every process of a browser shares and the kernel can drop.
func memoryOf(p process) int64 {
	total := p.memory
	for line := range strings.Lines(string(procFile(p.id, "status"))) {
		if fields := strings.Fields(line); len(fields) == 3 && (fields[0] == "RssAnon:" || fields[0] == "RssShmem:" || fields[0] == "VmSwap:") {
			kibibytes, _ := strconv.ParseInt(fields[1], 10, 64)
			total += kibibytes << 10
		}
	}
	return total
}
