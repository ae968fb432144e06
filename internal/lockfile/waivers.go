package lockfile

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
)

// looseWaiver is a line. Each has the version, since a merge may keep any of them.
type looseWaiver struct {
	Version    int    `json:"version"`
	Obligation string `json:"obligation"`
	Reason     string `json:"reason"`
}

// ParseWaivers reads the [WaiversFile] into reasons by obligation ID. Beside
// [ErrDamaged] it gives those that are whole. A newer version, on any line, gives [ErrNewer].
func ParseWaivers(content []byte) (reasons map[string]string, err error) {
	reasons = map[string]string{}
	for line := range bytes.Lines(bytes.TrimPrefix(content, []byte("\uFEFF"))) {
		var w looseWaiver
		switch damage := json.Unmarshal(line, &w); {
		case len(bytes.TrimSpace(line)) == 0:
		case w.Version > Version:
			return map[string]string{}, ErrNewer
		case damage != nil || w.Obligation == "" || w.Reason == "":
			err = ErrDamaged
		default:
			reasons[w.Obligation] = w.Reason
		}
	}
	return reasons, err
}

// WaiversBytes gives the [WaiversFile], or nil if there are no reasons.
func WaiversBytes(reasons map[string]string) []byte {
	var text bytes.Buffer
	for _, id := range slices.Sorted(maps.Keys(reasons)) {
		writeEntry(&text, looseWaiver{Version, id, reasons[id]})
	}
	return text.Bytes()
}
