// Package fuzztest has the fuzz targets that each cover several small parsers. A target gives
// every input to all of its parsers, since one refuses another's format at once. The targets of
// the large parsers stand beside those, and .ci/fuzz runs them all.
package fuzztest
