package audit

import (
	"strings"

	"github.com/qagen/qagen/plugin/codegen"
)

// power is something that code can do, and a test seldom should.
type power string

// The powers that a person can allow.
const (
	process    power = "process"
	fileSystem power = "files"
	eval       power = "eval"
	unsafety   power = "unsafe"
)

// The powers that people have, and a model has not.
const (
	reading     power = "read"
	environment power = "environment"
	reflection  power = "reflection"
	exiting     power = "exit"
	skipping    power = "skip"
	catching    power = "catch"
	notAwaiting power = "await"
)

// harmless exempts a part of a guarded module.
const harmless power = ""

var allowable = []power{process, fileSystem, eval, unsafety}

var powerTexts = map[power]string{
	process:     "starts or signals a process",
	fileSystem:  "changes the file system",
	eval:        "runs or reaches code that a review cannot see",
	unsafety:    "goes around the language's safety",
	reading:     "uses files",
	environment: "uses the environment beyond reading a QAGEN_ variable by name",
	reflection:  "reaches into the runtime",
	exiting:     "ends the test run",
	skipping:    "skips the test, or excuses its failure",
	catching:    "can swallow the failure of a check",
	notAwaiting: "is not awaited, so its failure is lost",
}

// guards gives the power of a qualified name and all below it. A name may end in "*".
type guards struct {
	powers map[string]power
	// modules have a guarded name below them.
	modules map[string]bool
}

// newGuards takes lists of names, in which "os: a b" stands for os.a and os.b, up to the line's end.
func newGuards(lists map[power]string) guards {
	g := guards{map[string]power{}, map[string]bool{}}
	for p, list := range lists {
		for line := range strings.Lines(list) {
			prefix := ""
			for name := range strings.FieldsSeq(line) {
				if module, found := strings.CutSuffix(name, ":"); found {
					prefix = module + "."
					g.modules[module] = g.modules[module] || p == process || p == fileSystem || p == eval
				} else {
					g.powers[prefix+name] = p
				}
			}
		}
	}
	return g
}

// of takes the longest name that fits.
func (g guards) of(name string) power {
	for end := len(name); end > 0; end-- {
		if p, found := g.powers[name[:end]]; found && (end == len(name) || name[end] == '.' || name[end] == '/') {
			return p
		}
		if p, found := g.powers[name[:end]+"*"]; found {
			return p
		}
	}
	return harmless
}

const nodeReads = `read* createReadStream exists* stat* lstat* fstat* access* realpath* opendir* glob* watch* pathExists* Dirent Stats`

var guarded = map[codegen.Language]guards{
	codegen.Go: newGuards(map[power]string{
		process: `os/exec net/http/cgi
			syscall: Exec ForkExec StartProcess Kill CreateProcess*
			os: StartProcess FindProcess`,
		fileSystem: `os: Create* WriteFile OpenFile OpenRoot NewFile Remove* Rename Mkdir* Chmod Chown Lchown Chtimes Link Symlink Truncate CopyFS
			io/ioutil: WriteFile TempFile TempDir`,
		eval:     `plugin github.com/traefik/yaegi`,
		unsafety: `unsafe C runtime/cgo syscall golang.org/x/sys`,
		reading: `os/exec.LookPath
			os: Open OpenInRoot ReadFile ReadDir Readlink DirFS Stat Lstat Chdir
			io/ioutil: ReadFile ReadDir
			path/filepath: Walk* Glob
			net/http: Dir ServeFile NewFileTransport
			text/template: ParseFiles ParseGlob
			html/template: ParseFiles ParseGlob`,
		environment: `os: Getenv LookupEnv Environ ExpandEnv Setenv Unsetenv Clearenv`,
		reflection:  `runtime`,
		exiting:     `os: Exit`,
		skipping:    `github.com/cucumber/godog: ErrPending ErrSkip ErrUndefined`,
		harmless: `syscall: SIG* Signal Errno EA* EB* EC* EE* EH* EI* EN* EP* ET* Stdin Stdout Stderr SysProcAttr WaitStatus
			os/exec: Err* ExitError`,
	}),
	codegen.Python: newGuards(map[power]string{
		process: `subprocess multiprocessing pty pexpect sh plumbum webbrowser posix nt _posixsubprocess asyncio.subprocess
			os: system popen exec* spawn* posix_spawn* fork* kill* startfile
			asyncio.create_subprocess* anyio.run_process anyio.open_process concurrent.futures.ProcessPoolExecutor`,
		fileSystem: `shutil tempfile shelve dbm open io.open io.FileIO codecs.open gzip.open bz2.open lzma.open tarfile.open logging.FileHandler
			os: remove* unlink rmdir mkdir makedirs rename* replace chmod chown lchown link symlink truncate ftruncate open fdopen write mkfifo mknod utime
			urllib.request.urlretrieve`,
		eval: `eval exec compile __import__ __builtins__ runpy code codeop marshal imp zipimport timeit pdb breakpoint
			importlib: import_module __import__ reload util machinery
			pickle: load loads Unpickler
			pkgutil.resolve_name pydoc.locate yaml.unsafe_load types.FunctionType types.CodeType`,
		unsafety: `ctypes cffi mmap`,
		reading: `pathlib glob fileinput linecache zipfile sqlite3
			os: listdir scandir walk read stat chdir
			shutil: which disk_usage
			tempfile: gettempdir`,
		environment: `os: environ* getenv* putenv unsetenv`,
		reflection:  `sys builtins importlib importlib.util.find_spec inspect gc operator.attrgetter operator.methodcaller globals locals vars getattr setattr delattr`,
		exiting:     `exit quit SystemExit os._exit os.abort pytest.exit`,
		skipping: `unittest.SkipTest unittest.skip*
			pytest: skip xfail importorskip mark`,
		catching: `contextlib.suppress`,
		harmless: `subprocess: PIPE STDOUT DEVNULL CalledProcessError TimeoutExpired CompletedProcess`,
	}),
	codegen.TypeScript: newGuards(map[power]string{
		process: `child_process cluster worker_threads execa shelljs cross-spawn zx
			process: kill
			Bun: spawn* $
			Deno: Command run`,
		fileSystem: `fs rimraf del mkdirp tmp
			Bun: write
			Deno: write* remove* mkdir* create* rename*`,
		eval: `eval Function require vm repl inspector module.require module.constructor module.createRequire module._load
			process: binding _linkedBinding mainModule getBuiltinModule`,
		unsafety:    `process: dlopen`,
		reading:     "fs: " + nodeReads + "\nBun: file\nDeno: read*",
		environment: `process: env`,
		reflection:  `process Reflect Proxy Deno Bun module Object.getPrototypeOf Object.setPrototypeOf Object.defineProperty Object.getOwnPropertyDescriptor*`,
		exiting:     `process: exit abort`,
		harmless: `require.resolve require.main Function.prototype fs.constants child_process.ChildProcess*
			fs: PathLike WriteStream`,
	}),
}

// guardedMembers are known by their name alone, whatever object has them.
var guardedMembers = map[codegen.Language]guards{
	codegen.Go: newGuards(map[power]string{skipping: `Skip Skipf SkipNow`, environment: `Setenv`, reading: `Chdir`}),
	codegen.Python: newGuards(map[power]string{
		fileSystem: `write_text write_bytes unlink rmdir mkdir rmtree symlink_to hardlink_to chmod`,
		eval:       `__subclasses__ __globals__ __builtins__ __import__ f_globals f_builtins`,
		reading:    `read_text read_bytes screenshot save_as set_input_files set_files storage_state pdf launch* route_from_har`,
		reflection: `__* os sys subprocess builtins gi_frame tb_frame f_back`,
		skipping:   `skipTest skip xfail add_marker applymarker`,
	}),
	codegen.TypeScript: newGuards(map[power]string{
		reading:    `screenshot saveAs setInputFiles setFiles storageState pdf launch* routeFromHAR`,
		reflection: `constructor __proto__ prototype`,
		skipping:   `skip fixme fail expectedStatus`,
	}),
}

// hasExceptions tells whether some part of a module is harmless, so that importing it is no finding.
func (g guards) hasExceptions(module string) bool {
	_, found := g.modules[module]
	return found
}
