# "bash .ci/release" builds these archives and tries them. "qagen version" shows the tag, which
# the Go toolchain stamps into the binary, so no linker flag sets it.
version: 2
project_name: qagen

builds:
  - main: ./cmd/qagen
    env: [CGO_ENABLED=0]
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64]
    flags: [-trimpath]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [LICENSE, README.md, CONTRIBUTING.md, docs, examples/*/requirements.md, examples/bookshop/openapi.yaml]

checksum:
  name_template: checksums.txt

# Without this, GoReleaser refuses a clone whose remote is a local path.
release:
  github: {owner: qagen, name: qagen}
