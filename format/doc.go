// Package format turns features into files, and writes nothing itself.
//
// [Gherkin] is for Cucumber and godog, [Markdown] for people who test by hand,
// and [JSON] for other programs. Each makes one file for each feature that has a
// scenario. A [Formatter] of your own gets the same names from [PerFeature].
// An [Exporter] is a formatter for a test management tool. [ReadGherkin] goes the
// other way, from a feature file to a feature.
//
// Package [github.com/qagen/qagen/format/suite] puts the files on disk.
package format
