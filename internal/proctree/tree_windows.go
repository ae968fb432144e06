package proctree

import (
	"errors"
	"os"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Tree is a job object, which a process passes on to all that it starts.
type Tree struct {
	job  windows.Handle
	root *os.Process
}

// Start starts a command in a job of its own. The caller waits for it, and ends with [Tree.Kill].
func Start(command *exec.Cmd, _ Options) (*Tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	if err = limitJob(job, windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE); err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	t := &Tree{job, command.Process}
	var refusal error
	err = t.root.WithHandle(func(handle uintptr) { refusal = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	if err = errors.Join(err, refusal); err != nil {
		t.Kill()
		return nil, errors.Join(err, command.Wait())
	}
	return t, nil
}

// jobAccounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION.
type jobAccounting struct {
	_               [4]int64
	_, _, active, _ uint32
}

// Look has nothing to do, since the job knows its members.
func (t *Tree) Look() {}

// Usage counts the living members, and the most memory that they have taken.
func (t *Tree) Usage() Usage {
	var accounting jobAccounting
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectBasicAccountingInformation, uintptr(unsafe.Pointer(&accounting)), uint32(unsafe.Sizeof(accounting)), nil)
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)), nil)
	return Usage{int(accounting.active), int64(limits.PeakJobMemoryUsed)}
}

// Interrupt kills, since Windows has no signal that asks one process to stop.
func (t *Tree) Interrupt(int) { _ = t.root.Kill() }

// Terminate kills the root, as Interrupt does.
func (t *Tree) Terminate() { _ = t.root.Kill() }

// Kill ends every member. Further calls do nothing.
func (t *Tree) Kill() {
	if t.job == 0 {
		return
	}
	_ = t.root.Kill()
	_ = windows.TerminateJobObject(t.job, 1)
	_ = windows.CloseHandle(t.job)
	t.job = 0
}

// Release lets the members that still run live on. It takes the place of [Tree.Kill].
func (t *Tree) Release() {
	_ = limitJob(t.job, 0)
	_ = windows.CloseHandle(t.job)
	t.job = 0
}

func limitJob(job windows.Handle, flags uint32) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = flags
	_, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return err
}

// ExitCode gives the code of a process that has ended.
func ExitCode(state *os.ProcessState) int { return state.ExitCode() }
