package sandbox

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/qagen/qagen/internal/ospath"
)

// The variables that a command inherits. Proxy settings are not among them, since they can hold a password.
var (
	portableVariables = []string{"CI", "LANG", "LANGUAGE", "LC_*", "TZ", "TERM", "NO_COLOR", "FORCE_COLOR", "NODE_PATH"}
	// These name files that must be readable.
	pathVariables = []string{"PYTHONPATH", "LD_LIBRARY_PATH", "NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "SSL_CERT_DIR", "FONTCONFIG_FILE"}
	hostVariables = []string{
		"PATH", "USER", "LOGNAME", "VIRTUAL_ENV", "PYENV_VERSION",
		"Path", "PATHEXT", "SystemRoot", "SYSTEMROOT", "SystemDrive", "ComSpec", "windir", "ProgramFiles*", "LOCALAPPDATA", "APPDATA",
	}
)

// hostEnvironment gives the variables for a command that runs the host's programs.
func hostEnvironment(command Command) []string {
	env := Inherit(portableVariables...)
	env = append(env, Inherit(pathVariables...)...)
	env = append(env, Inherit(hostVariables...)...)
	for _, kept := range keptInHome() {
		env = append(env, kept.variable+"="+kept.folder)
	}
	if command.Display {
		variables, _ := display()
		env = append(env, variables...)
	}
	return env
}

// Provides tells whether a command gets a variable of the user's without asking, or one of its own by that name.
func Provides(name string) bool {
	env := slices.Concat(hostEnvironment(Command{}), privateFolders("", ""))
	return slices.ContainsFunc(env, func(variable string) bool { return strings.HasPrefix(variable, name+"=") })
}

func privateFolders(home, temp string) []string {
	if runtime.GOOS == "windows" {
		return []string{"HOME=" + home, "USERPROFILE=" + home, "TEMP=" + temp, "TMP=" + temp}
	}
	return []string{"HOME=" + home, "TMPDIR=" + temp}
}

// homeFolder is what a tool would look for in the user's home, and the variable that tells it where else to look.
type homeFolder struct {
	variable, folder string
	// needed is the part of the folder that must be readable.
	needed string
}

func keptInHome() []homeFolder {
	home, _ := os.UserHomeDir()
	cache, _ := os.UserCacheDir()
	var kept []homeFolder
	for _, usual := range []homeFolder{
		{"PLAYWRIGHT_BROWSERS_PATH", filepath.Join(cache, "ms-playwright"), "."},
		{"PYTHONUSERBASE", filepath.Join(home, ".local"), "lib"},
		{"VOLTA_HOME", filepath.Join(home, ".volta"), "."},
		{"ASDF_DATA_DIR", filepath.Join(home, ".asdf"), "."},
	} {
		set := os.Getenv(usual.variable)
		usual.folder = cmp.Or(set, usual.folder)
		usual.needed = filepath.Join(usual.folder, usual.needed)
		if set != "" || filepath.IsAbs(usual.needed) && ospath.Exists(usual.needed) {
			kept = append(kept, usual)
		}
	}
	return kept
}

// display gives the variables and the files that lead to the user's X or Wayland server.
func display() (env, files []string) {
	if os.Getenv("DISPLAY") != "" {
		home, _ := os.UserHomeDir()
		authority := cmp.Or(os.Getenv("XAUTHORITY"), filepath.Join(home, ".Xauthority"))
		env = append(Inherit("DISPLAY"), "XAUTHORITY="+authority)
		files = append(files, "/tmp/.X11-unix", authority)
	}
	if name := os.Getenv("WAYLAND_DISPLAY"); name != "" {
		env = append(env, Inherit("WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "XDG_SESSION_TYPE")...)
		files = append(files, absolute(os.Getenv("XDG_RUNTIME_DIR"), name))
	}
	return env, files
}
