package sandbox

import (
	"errors"
	"os"
	"os/exec"
	"unsafe"

	"golang.org/x/sys/windows"
)

// tree is a job object, which a process passes on to all that it starts.
type tree struct {
	job  windows.Handle
	root *os.Process
}

func startTree(command *exec.Cmd, _ string) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	t := &tree{job, command.Process}
	var refusal error
	err = t.root.WithHandle(func(handle uintptr) { refusal = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	if err = errors.Join(err, refusal); err != nil {
		t.kill()
		return nil, errors.Join(err, command.Wait())
	}
	return t, nil
}

// jobAccounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION.
type jobAccounting struct {
	_               [4]int64
	_, _, active, _ uint32
}

func (t *tree) usage() usage {
	var accounting jobAccounting
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectBasicAccountingInformation, uintptr(unsafe.Pointer(&accounting)), uint32(unsafe.Sizeof(accounting)), nil)
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)), nil)
	return usage{int(accounting.active), int64(limits.PeakJobMemoryUsed)}
}

// interrupt kills, since Windows has no signal that asks one process to stop.
func (t *tree) interrupt(int) { _ = t.root.Kill() }

func (t *tree) kill() {
	_ = t.root.Kill()
	_ = windows.TerminateJobObject(t.job, 1)
	_ = windows.CloseHandle(t.job)
}

func exitCode(state *os.ProcessState) int { return state.ExitCode() }
