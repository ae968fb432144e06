package limitstest_test

import "strings"

// ownFile is a YAML file that a command reads beside its requirements.
type ownFile struct {
	path, before, command string
	// isSettings is false for the files that may have wide mappings and long values.
	isSettings bool
	exit       int
}

var ownFiles = []ownFile{
	{"qagen.yaml", "", "plan shop.md", true, 2},
	{"qagen-answers.yaml", "", "plan shop.md", true, 2},
	{"domain.yaml", "", "plan shop.md --domain domain.yaml", true, 2},
	{"policy.yaml", "generate shop.md", "audit features --policy policy.yaml", true, 2},
	{"keys.yaml", "", "key ci --keys keys.yaml", true, 2},
	{"patterns.yaml", "", "store import patterns.yaml", true, 1},
	{"schedules.yaml", "", "serve --addr 127.0.0.1:0 --grpc-addr none --schedules schedules.yaml", false, 2},
	{"features/gaps.yaml", "generate shop.md", "check shop.md --features features", false, 2},
	{"features/shop/fixtures.yaml", "generate shop.yaml", "run features --base-url SERVER", false, 2},
	{"features/baseline.yaml", "generate shop.yaml", "run features --base-url SERVER", false, 2},
}

func ownFileTrials() []trial {
	var trials []trial
	for _, f := range ownFiles {
		add := func(row, name, says string, fill content) {
			trials = append(trials, trial{row: row, name: f.path + " " + name, before: f.before, files: files{f.path: fill}, command: f.command, exit: f.exit, says: says})
		}
		const shape, values, settings = "Their shape", "Values in YAML", "Settings that people write"
		head := once("version: 1\npatterns:\n")
		add("qagen's own YAML files", "size", "larger than (16|256) MiB", padded("version: 1\n", 257*mebibyte))
		add(shape, "aliases", "expand to more than 1000000 values", of(head, aliases("  ")))
		add(shape, "depth", "more than 64 deep", of(head, once("  "), nested(100_000, "[", "", "]")))
		add(values, "values", "more than 500000 lines and commas", of(head, once("  ["), times(1_000_000, "a,"), once("]")))
		if f.isSettings {
			add(settings, "keys", "more than 20000 keys", of(head, numbered(20_001, "  k#: a\n")))
			add(settings, "a long value", "longer than 64 KiB", of(head, once("  "), times(mebibyte, "a")))
		}
	}
	const records = "Reports, exports and lock files"
	huge, deep := padded("[", 5*gibibyte), of(nested(1_000_000, "[", "", "]"))
	results := func(name, says string, fill content) trial {
		return trial{row: records, name: name, before: "generate shop.md", files: files{"results": fill}, command: "check shop.md --features features --results results", exit: 2, says: says}
	}
	lock := func(name string, exit int, says string, fill content) trial {
		return trial{row: records, name: name, before: "generate shop.md", files: files{lockOfShop: fill}, command: "generate shop.md", exit: exit, says: says}
	}
	return append(trials,
		trial{
			row: "Their shape", name: "an alias within its anchor", files: files{"qagen.yaml": text("version: 1\nkind: &a [*a]\n")},
			command: "plan shop.md", exit: 2, says: "more than 64 deep",
		},
		trial{
			row: "Their shape", name: "depth behind a mistake", files: files{"qagen.yaml": of(once("a: *none\nb: "), nested(100_000, "[", "", "]"))},
			command: "plan shop.md", exit: 2, says: "line 1: it is not valid YAML",
		},
		trial{row: "qagen's own YAML files", name: "a pipe", stdin: endless{}, command: "plan shop.md --answers /dev/stdin", exit: 2, says: "larger than 16 MiB"},
		trial{row: "An HTTP response", name: "endless", before: "generate shop.yaml", command: "run features --timeout 10m --base-url SERVER", exit: 1, says: "larger than 64 MiB"},
		results("huge results", "larger than 256 MiB", huge),
		results("deep JSON results", "exceeded max depth", deep),
		results("deep XML results", "more than 10000 deep", of(times(20_000_000, "<a>"))),
		results("a deep test case", "more than 10000 deep", of(once("<testsuite><testcase>"), times(20_000_000, "<a>"))),
		lock("a huge lock", 2, "larger than 256 MiB", huge),
		lock("a deep lock", 1, "its lock file is damaged", deep),
		trial{row: records, name: "api.json", before: "generate shop.yaml", files: files{"features/shop/api.json": padded("{", 257*mebibyte)}, command: "run features --base-url SERVER", exit: 2, says: "larger than 256 MiB"},
		trial{row: records, name: "a tool's export", files: files{"a.csv": huge}, command: "generate shop.md --format testrail --imported a.csv", exit: 2, says: "larger than 256 MiB"},
		trial{row: records, name: "an endless import", stdin: endless{}, command: "store import -", exit: 1, says: "larger than 256 MiB"},
	)
}

const lockOfShop = "features/.qagen/shop/pay.feature.lock"

func workflowTrials() []trial {
	head := once("version: 1\nsteps:\n")
	started := func(row, name, says string, pieces ...piece) trial {
		return trial{row: row, name: name, files: files{"w.yaml": of(pieces...)}, command: "workflow start w.yaml", exit: 2, says: says}
	}
	const file, texts = "A workflow", "Its expressions and texts"
	return []trial{
		{row: file, name: "size", files: files{"w.yaml": padded("version: 1\n", 5*gibibyte)}, command: "workflow start w.yaml", exit: 2, says: "more than 4 MiB"},
		started(file, "aliases", "more than 4 MiB", head, once("  - {id: a, prompt: A, choices: &c ["), numbered(2000, "c#, "), once("]}\n"), numbered(2000, "  - {id: s#, prompt: A, choices: *c}\n")),
		started(file, "steps", "may have 20000 steps", head, numbered(20_001, "  - {id: s#, prompt: A}\n")),
		started(file, "depth", "max depth", head, once("  "), nested(100_000, "[", "", "]")),
		started("Values in YAML", "a workflow", "more than 500000 lines and commas", head, once("  ["), times(2_000_000, "a,"), once("]")),
		started(texts, "a long expression", "(?i)nodes|too long", head, once("  - {id: a, prompt: A, when: '"), times(1000, "1 + "), once("1 > 0'}\n")),
		started(texts, "a deep expression", "longer than 32 KiB", head, once("  - {id: a, prompt: A, when: '"), nested(500_000, "(", "true", ")"), once("'}\n")),
		{
			row: "An interview's answer", name: "size", before: "workflow start ask.yaml",
			command: "workflow answer " + strings.Repeat("a", 33<<10), exit: 1, says: "longer than 32768 bytes",
		},
		started(texts, "a filled text", "longer than 1048576 bytes", head, once("  - {id: a, prompt: '"), times(20, `{{ repeat("abcdefghij", 9000) }}`), once("'}\n")),
	}
}
