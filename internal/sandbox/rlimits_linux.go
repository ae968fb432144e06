package sandbox

import (
	"fmt"
	"os/exec"
	"slices"

	"golang.org/x/sys/unix"
)

// withKernelLimits gives a command's arguments, behind prlimit where that is installed. Its limits stop what
// grows too fast for the watch. They are wider than the watch's, which can say what happened.
func withKernelLimits(command Command, ownNamespace bool) []string {
	argv := append([]string{command.Path}, command.Args...)
	prlimit, err := exec.LookPath("prlimit")
	if err != nil {
		return argv
	}
	// The limit on data counts what is reserved and never used, such as the stacks of threads.
	const reserved = 1 << 30
	limits := []string{prlimit, "--core=0", fmt.Sprint("--data=", atMostHard(unix.RLIMIT_DATA, 2*uint64(command.Limits.Memory)+reserved))}
	// This one counts threads, and outside a user namespace all the user's others too. Root ignores it.
	if ownNamespace {
		limits = append(limits, fmt.Sprint("--nproc=", atMostHard(unix.RLIMIT_NPROC, uint64(max(4096, threadsPerProcess*command.Limits.Processes)))))
	}
	return slices.Concat(limits, []string{"--"}, argv)
}

// atMostHard keeps below the present hard limit, which only root may raise.
func atMostHard(resource int, wanted uint64) uint64 {
	var present unix.Rlimit
	if unix.Getrlimit(resource, &present) != nil {
		return wanted
	}
	return min(wanted, present.Max)
}
