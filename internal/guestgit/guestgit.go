// Package guestgit runs git for someone who is not the machine's user.
package guestgit

import (
	"bytes"
	"encoding/base64"
	"errors"
	"net/url"
	"os"
	"os/exec"
	"strings"

	"github.com/qagen/qagen/internal/proctree"
)

// ErrCredentials is what a guest is told where [Refused] holds.
var ErrCredentials = errors.New("the host asks for credentials, or refused them; give them in the URL, as https://NAME:TOKEN@host/path")

// Environment has none of the machine's settings or credentials, so nothing lends the guest the user's
// access, rewrites the address, or runs a hook or a filter. git speaks only HTTP in it, and follows no
// redirect. The guest's own credentials, which may be nil, stay out of the process list there.
func Environment(guest *url.Userinfo) []string {
	variables := []string{
		"HOME=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=http:https", "GIT_TERMINAL_PROMPT=0",
		"GIT_CONFIG_KEY_0=http.followRedirects", "GIT_CONFIG_VALUE_0=false",
	}
	for _, name := range []string{"PATH", "SystemRoot", "SSL_CERT_FILE", "SSL_CERT_DIR", "GIT_SSL_CAINFO", "https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY"} {
		if value, set := os.LookupEnv(name); set {
			variables = append(variables, name+"="+value)
		}
	}
	if guest == nil {
		return append(variables, "GIT_CONFIG_COUNT=1")
	}
	password, _ := guest.Password()
	return append(variables, "GIT_CONFIG_COUNT=2", "GIT_CONFIG_KEY_1=http.extraHeader",
		"GIT_CONFIG_VALUE_1=Authorization: Basic "+base64.StdEncoding.EncodeToString([]byte(guest.Username()+":"+password)))
}

// Refused tells from git's error output whether the host wants other credentials.
func Refused(complaint string) bool { return strings.Contains(complaint, "could not read Username") }

// Output is [exec.Cmd.Output], and also ends what git has started. Where the command's context kills
// git, its helper for HTTP would else wait for as long as the host keeps the connection open.
func Output(command *exec.Cmd) ([]byte, error) {
	var output bytes.Buffer
	command.Stdout = &output
	tree, err := proctree.Start(command, proctree.Options{})
	if err != nil {
		return nil, err
	}
	defer tree.Kill()
	err = command.Wait()
	return output.Bytes(), err
}
