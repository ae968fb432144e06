// Package shop implements requirements.md, the sample document of qagen.
//
// Its tests show the whole way from requirements to a verdict. They generate
// features from the document, and run them against this package with godog:
//
//	go test ./examples/shop -run TestFeatures -v
//
// features_test.go joins qagen to godog, and the steps_*_test.go files hold the
// step definitions. faults_test.go seeds faults in this package and counts how
// many the features find; docs/figures.md has the results.
//
// Each fault replaces one piece of source text through "go test -overlay". The list goes
// through the source rule by rule, and was fixed before the step definitions were written.
// A step asserts what its text says, and keeps the values that it leaves open far from every
// limit. Where a step names a class, such as an unlisted payment method, it picks the value.
//
// Everything is kept in memory, and no type is safe for concurrent use.
package shop
