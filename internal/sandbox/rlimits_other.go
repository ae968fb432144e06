//go:build !linux

package sandbox

// withKernelLimits gives a command's arguments as they are, since only Linux has prlimit.
func withKernelLimits(command Command, _ bool) []string {
	return append([]string{command.Path}, command.Args...)
}
