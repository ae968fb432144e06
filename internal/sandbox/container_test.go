//go:build unix

package sandbox_test

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/internal/sandbox"
)

// created is what the fake engine understood of "run".
type created struct {
	Options map[string][]string
	// Mounts tell by their target whether they are read-only.
	Mounts map[string]bool
	Env    string
	Argv   []string
}

// fakeEngine plays the client. FAKE_ENGINE says what goes wrong, and a container is a file in FAKE_STATE.
func fakeEngine(args []string) int {
	trouble, state := os.Getenv("FAKE_ENGINE"), os.Getenv("FAKE_STATE")
	var err error
	switch command := strings.Join(args, " "); {
	case trouble == "down":
		err = errors.New("cannot connect to the daemon")
	case command == "info":
		fmt.Println("Security Options:\n ", trouble)
	case command == "image inspect shop-tests":
	case strings.HasPrefix(command, "container inspect --format {{.State.OOMKilled}} qagen-"):
		fmt.Println(trouble == "137")
	case strings.HasPrefix(command, "rm --force --volumes qagen-"):
		err = os.Remove(filepath.Join(state, args[3]))
	case args[0] == "run":
		if err = fakeRun(args[1:], state); err == nil && trouble == "hang" {
			time.Sleep(time.Minute)
		}
		if code, _ := strconv.Atoi(trouble); err == nil {
			return code
		}
	default:
		err = errors.New("unexpected: " + command)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 125
	}
	return 0
}

// fakeRun takes only options from Docker's reference for "docker container run", and checks mounts as that describes.
func fakeRun(args []string, state string) error {
	flags := pflag.NewFlagSet("run", pflag.ContinueOnError)
	flags.SetInterspersed(false)
	for name := range strings.FieldsSeq("name pull cap-drop security-opt network memory memory-swap shm-size pids-limit tmpfs env-file workdir user mount entrypoint") {
		flags.String(name, "", "")
	}
	flags.Bool("init", false, "")
	flags.Bool("read-only", false, "")
	container := created{Options: map[string][]string{}, Mounts: map[string]bool{}}
	err := flags.ParseAll(args, func(flag *pflag.Flag, value string) error {
		container.Options[flag.Name] = append(container.Options[flag.Name], value)
		return nil
	})
	if err != nil {
		return err
	}
	for _, mount := range container.Options["mount"] {
		fields, err := csv.NewReader(strings.NewReader(mount)).Read()
		if err != nil || len(fields) < 3 || fields[0] != "type=bind" {
			return errors.New("invalid mount " + mount)
		}
		if _, err := os.Stat(strings.TrimPrefix(fields[1], "source=")); err != nil {
			return err
		}
		target := strings.TrimPrefix(fields[2], "target=")
		if _, repeated := container.Mounts[target]; repeated || !filepath.IsAbs(target) {
			return errors.New("invalid or duplicate mount point " + target)
		}
		container.Mounts[target] = fields[len(fields)-1] == "readonly"
	}
	env, err := os.ReadFile(container.Options["env-file"][0])
	container.Env, container.Argv = string(env), flags.Args()
	return errors.Join(err, os.WriteFile(filepath.Join(state, container.Options["name"][0]), nil, 0o600), json.NewEncoder(os.Stdout).Encode(container))
}

// withFakeEngine leaves only the fake on PATH, and gives the folder of its containers.
func withFakeEngine(t *testing.T, trouble string) string {
	t.Helper()
	bin, state := t.TempDir(), t.TempDir()
	require.NoError(t, os.Symlink(self(t), filepath.Join(bin, "docker")))
	t.Setenv("PATH", bin)
	t.Setenv("FAKE_ENGINE", trouble)
	t.Setenv("FAKE_STATE", state)
	return state
}

func chooseContainer(t *testing.T) sandbox.Sandbox {
	t.Helper()
	box, err := sandbox.Choose(t.Context(), sandbox.Options{Image: "shop-tests"})
	require.NoError(t, err)
	require.Equal(t, sandbox.Container, box.Kind, box.Reason)
	return box
}

func assertNoContainer(t *testing.T, state string) {
	t.Helper()
	left, err := os.ReadDir(state)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestContainerGetsTheLimitsAndOnlyTheNamedFiles(t *testing.T) {
	state := withFakeEngine(t, "")
	t.Setenv("NODE_PATH", "")
	base, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	project := filepath.Join(base, `shop, "new"`)
	write(t, project, map[string]string{"tests/record.json": ""})
	require.NoError(t, os.Symlink(project, filepath.Join(base, "alias")))
	command := shell(t, filepath.Join(base, "alias/tests"), "--privileged")
	command.Readable = []string{project, project + "/tests/record.json"}
	command.Env, command.Limits = []string{"TOKEN=hunter2", "BROWSER=" + self(t)}, sandbox.Limits{Memory: 1 << 30, Processes: 10}

	var got created
	require.NoError(t, json.Unmarshal([]byte(outputOf(t, chooseContainer(t), command)), &got))
	assert.Subset(t, got.Options, map[string][]string{
		"pull": {"never"}, "read-only": {"true"}, "cap-drop": {"ALL"}, "network": {"host"}, "entrypoint": {"sh"},
		"memory": {"1073741824"}, "memory-swap": {"1073741824"}, "pids-limit": {"160"},
		"workdir": {project + "/tests"}, "user": {fmt.Sprintf("%d:%d", os.Getuid(), os.Getgid())},
	})
	assert.Equal(t, []string{"shop-tests", "-c", "--privileged", self(t)}, got.Argv)
	for _, name := range []string{project, base + "/alias"} {
		assert.Subset(t, got.Mounts, map[string]bool{name: true, name + "/tests": false, name + "/tests/record.json": true})
	}
	assert.NotContains(t, got.Mounts, "/usr")
	assert.Contains(t, got.Env, "\nTOKEN=hunter2\n")
	assert.NotRegexp(t, "FAKE_STATE|BROWSER", got.Env)
	assert.NotContains(t, fmt.Sprint(got.Options), "hunter2")
	assertNoContainer(t, state)

	t.Setenv("FAKE_ENGINE", "rootless")
	assert.NotContains(t, outputOf(t, chooseContainer(t), command), `"user"`)
}

func TestContainerFailuresAreNamed(t *testing.T) {
	for trouble, want := range map[string]string{
		"125":  "docker could not start a container of shop-tests",
		"127":  "the image shop-tests has no sh that runs",
		"137":  "memory limit of 8192 MiB",
		"hang": "context canceled",
	} {
		state := withFakeEngine(t, trouble)
		ctx, cancel := context.WithCancel(t.Context())
		command := shell(t, t.TempDir(), ":")
		command.Stdout = io.Discard
		if trouble == "hang" {
			command.Stdout = onOutput(cancel)
		}
		_, err := chooseContainer(t).Run(ctx, command)
		cancel()
		require.ErrorContains(t, err, want)
		assertNoContainer(t, state)
	}
}

func TestAnEngineMustAnswerAndHaveTheImage(t *testing.T) {
	for _, test := range []struct{ trouble, image, want string }{
		{"down", "shop-tests", "docker's engine does not answer (cannot connect to the daemon)"},
		{"", "other", "qagen pulls none (run 'docker pull other')"},
		{"", "--privileged", `"--privileged" is not the name of an image`},
	} {
		withFakeEngine(t, test.trouble)
		box, err := sandbox.Choose(t.Context(), sandbox.Options{Image: test.image})
		require.NoError(t, err)
		assert.Equal(t, sandbox.None, box.Kind)
		assert.Contains(t, box.Reason, test.want)
	}
}
