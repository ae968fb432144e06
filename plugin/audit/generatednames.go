package audit

import (
	"strings"

	"github.com/qagen/qagen/internal/lazy"
)

// generatedName gives an ID or a class in a part of a selector that a tool seems to have made, or "".
func generatedName(engine, part, shape string) string {
	matches := namingAttribute.FindAllStringSubmatch(part, -1)
	if engine == "css" {
		matches = append(matches, idOrClass.FindAllStringSubmatch(shape, -1)...)
	}
	for _, match := range matches {
		for name := range strings.FieldsSeq(strings.ReplaceAll(match[1], `\`, "")) {
			if looksGenerated(name) {
				return name
			}
		}
	}
	return ""
}

var (
	// generatedForms are those of React, Ember, Angular, Ext JS, MUI, styled-components and their kin, and UUIDs.
	generatedForms = lazy.Regexp(`(:[rR][0-9a-zA-Z]{1,8}:|«[rR]\w+»|(^|-)_[rR]_\w+_)` +
		`|^(ember|ext-gen|ext-comp-|gwt-uid-|yui_|jss|jsx-|mui-|ui-id-|j_idt?|rc_select_|el-id-|react-aria|pn_id_|ng-tns-c|__BVID__)\d+` +
		`|^(react-select|downshift|(mat|cdk)(-[a-z]+)+|headlessui(-[a-z]+)+|makeStyles-\w+)-\d+` +
		`|^sc-[a-z]*[A-Z][a-zA-Z]{2,}$|^sc-[0-9a-f]{8}-\d|[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}`)
	// hashedForms hold a hash where it has both letters and digits: those of Emotion, Svelte and CSS modules.
	hashedForms   = lazy.Regexp(`^(?:css|svelte|astro)-([a-z0-9]{5,8})(?:-|$)|__([\w-]{5})$|^_[a-zA-Z]+_([a-z0-9]{5})_\d+$|(?:^|[-_])([0-9a-f]{8,})(?:$|[-_])`)
	wordAndNumber = lazy.Regexp(`^([A-Z]?[a-z]{3,}[-_]?\d{1,2}|\d+|\D+)$`)
)

func looksGenerated(name string) bool {
	if generatedForms.MatchString(name) {
		return true
	}
	match := hashedForms.FindStringSubmatch(name)
	return match != nil && !wordAndNumber.MatchString(strings.Join(match[1:], ""))
}
