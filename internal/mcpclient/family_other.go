//go:build !unix

package mcpclient

import (
	"os"
	"os/exec"
	"strconv"
)

// family is a server, through which taskkill finds its descendants.
type family struct{ server *os.Process }

func ownGroup(*exec.Cmd) {}

func familyOf(server *os.Process) family { return family{server} }

// terminate and kill pass over errors: a process that has gone is what they want.
func (f family) terminate() {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(f.server.Pid)).Run()
}

func (f family) kill() { _ = f.server.Kill() }
