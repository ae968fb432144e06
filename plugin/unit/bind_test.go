package unit_test

import (
	"go/format"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qagen/qagen/coverage"
	"github.com/qagen/qagen/internal/toolchain"
	"github.com/qagen/qagen/plugin/unit"
)

// bank is a module that holds testdata/bank.
type bank struct{ host, document string }

func newBank(t *testing.T) bank {
	t.Helper()
	b := bank{t.TempDir(), readFile(t, filepath.Join("testdata", "bank", "requirements.md"))}
	toolchain.GoModule(t, b.host)
	require.NoError(t, os.CopyFS(b.host, os.DirFS("testdata")))
	return b
}

func (b bank) bound(folder string, bindings ...string) run {
	return run{
		emitter: unit.Go(unit.Options{Package: filepath.Join(b.host, folder), Bind: bindings}),
		out:     filepath.Join(b.host, "features"), coverage: coverage.Options{Level: coverage.Exhaustive},
	}
}

func TestBindingsFitManyKindsOfSignature(t *testing.T) {
	b, trace := newBank(t), filepath.Join(t.TempDir(), "ran")
	t.Setenv("BANK_TRACE", trace)
	t.Setenv("GOFLAGS", "-mod=mod")
	module := readFile(t, filepath.Join(b.host, "go.mod"))
	b.bound("bank", "PAY-1.2=Service.Send").write(t, b.document)
	r := b.bound("bank", "PAY-1.1=Service.Send, PAY-1.2=Service.Send", "PAY-1.3=bank.Service.Send", "PAY-1.4=MayApprove", "PAY-1.5=CheckBatch",
		"PAY-1.6=TooLate(return=!result)", "PAY-1.7=Decide(payer.Known=true, return=!Review)", "PAY-1.8=Attach", "PAY-1.9=Fee", "PAY-1.10=Next",
		"PAY-1.11=Carries(weight=parcel*1000, return=result)", "PAY-1.12=Charge(return=result==0)")
	assert.Empty(t, r.write(t, b.document))
	assert.NoFileExists(t, trace, "loading ran the package")
	assert.Equal(t, module, readFile(t, filepath.Join(b.host, "go.mod")))

	adapters := readFile(t, r.file("adapters_test.go"))
	formatted, err := format.Source([]byte(adapters))
	require.NoError(t, err)
	assert.Equal(t, string(formatted), adapters)
	assert.Equal(t, []string{"fakeStore", "fakeNotifier"}, matches(`\ntype (\w+)`, adapters))
	output := toolchain.Must(t, b.host, map[string]string{"GOFLAGS": ""}, "go", "test", "-vet=all", "-v", "./features/...")
	assert.Len(t, matches(`(?m)^--- (PASS)`, output), 12, output)
	assert.FileExists(t, trace)

	assert.Empty(t, r.write(t, b.document))
	assert.Equal(t, adapters, readFile(t, r.file("adapters_test.go")), "a second run")
}

func TestWhatDoesNotFitStaysUnwritten(t *testing.T) {
	t.Parallel()
	b := newBank(t)
	cases := map[string]string{
		"PAY-1.1=Hidden":                        "a test cannot make h bank.hidden, whose type is not exported",
		"PAY-1.1=Either":                        "amount fits amountIn float64, amountOut float64; choose one",
		"PAY-1.1=Silent":                        `it returns nothing that could tell "accepted"`,
		"PAY-1.2=Carries":                       "no parameter or exported field takes reference (text); it has weight int",
		"PAY-1.3=MayApprove(who=speed)":         `no constant of who bank.Role is named like "normal"; it has Teller, Manager`,
		"PAY-1.5=CheckBatch(transfer=batch)":    `unknown parameter "transfer"; did you mean "transfers"?`,
		"PAY-1.6=TooLate(d=dely)":               `unknown column "dely"; known: delayDuration`,
		"PAY-1.8=Attach(attachment=missing(t))": "missing is no column (attachmentSize), and neither package bank nor the tests declare it",
		"PAY-1.11=Carries":                      "weight int cannot hold 29.999 kg; if it counts a smaller unit, give the scale, as in PAY-1.11=Carries(weight=parcelWeight*1000)",
		"PAY-1.12=Charge":                       "choose among result int, as in PAY-1.12=Charge(return=result==0)",
	}
	var bindings []string
	for binding := range cases {
		bindings = append(bindings, binding)
	}
	r := b.bound("bank", bindings...)
	var messages string
	for _, d := range r.write(t, b.document) {
		messages += d.String() + "\n"
	}
	for binding, want := range cases {
		assert.Contains(t, messages, want, binding)
	}
	adapters := readFile(t, r.file("adapters_test.go"))
	assert.Equal(t, 12, strings.Count(adapters, "// qagen:unwritten"))
	assert.NotContains(t, adapters, "example.com/host")
}

func TestABindingNeverReplacesCodeOrFollowsAStaleID(t *testing.T) {
	t.Parallel()
	b := newBank(t)
	const amount, limit = "The amount must be between 1 and 500 EUR.", "The amount limit must be between 5 and 9 EUR."
	r := b.bound("bank", "R-1.1=Either(amountIn=amount)")
	r.write(t, story("R-1 Pay", amount))
	diagnostics := r.write(t, story("R-1 Pay", limit, amount))
	require.Equal(t, []string{"cannot-bind"}, codes(diagnostics))
	assert.Contains(t, diagnostics[0].Message, "is now R-1.2")

	edited := strings.Replace(readFile(t, r.file("adapters_test.go")), "\treturn unwritten", "\t// Ask Ada first.\n\treturn unwritten", 1)
	writeFile(t, r.file("adapters_test.go"), edited)
	assert.Equal(t, []string{"adapter-kept"}, codes(b.bound("bank", "R-1.1=Fee").write(t, story("R-1 Pay", limit, amount))))
	assert.Equal(t, edited, readFile(t, r.file("adapters_test.go")))
}

func TestABindingThatNamesNothingFails(t *testing.T) {
	t.Parallel()
	b := newBank(t)
	writeFile(t, filepath.Join(b.host, "broken", "a.go"), "package broken\n\nfunc F() int { return missing }\n")
	writeFile(t, filepath.Join(b.host, "needy", "a.go"), "package needy\n\nimport _ \"example.com/absent\"\n")
	writeFile(t, filepath.Join(b.host, "tool", "a.go"), "package main\n\nfunc main() {}\n")
	writeFile(t, filepath.Join(b.host, "app", "internal", "a.go"), "package internal\n")
	for _, tt := range []struct{ folder, binding, want string }{
		{"bank", "PAY-1.1", "write CRITERION=Function"},
		{"bank", "PAY-1.1=Fee(amount)", `"amount" is not of the form parameter=column`},
		{"bank", "PAY-1.1=Fee(amount=1+)", `"1+" is no Go expression`},
		{"bank", "PAI-1.1=Fee", `unknown criterion "PAI-1.1"; did you mean "PAY-1.1"?`},
		{"bank", "PAY-1.1=Send", `unknown function "Send"; did you mean "Service.Send"?`},
		{"bank", "PAY-1.1=validate", "validate is not exported"},
		{"bank", "PAY-1.1=Generic", "Generic has type parameters"},
		{"absent", "PAY-1.1=F", "there is no such folder"},
		{"broken", "PAY-1.1=F", "undefined: missing"},
		{"needy", "PAY-1.1=F", "example.com/absent"},
		{"tool", "PAY-1.1=F", "package main"},
		{"app/internal", "PAY-1.1=F", "it is internal"},
	} {
		_, err := b.bound(tt.folder, tt.binding).try(t, b.document)
		assert.ErrorContains(t, err, tt.want, tt.binding)
	}
}
