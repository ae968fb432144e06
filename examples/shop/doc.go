// Package shop implements requirements.md, the sample document of qagen.
//
// Its tests show the whole way from requirements to a verdict. They generate
// features from the document, and run them against this package with godog:
//
//	go test ./examples/shop -run TestFeatures -v
//
// features_test.go joins qagen to godog, and the steps_*_test.go files hold the
// step definitions. faults_test.go seeds faults in this package and counts how
// many the features find; docs/fault-seeding.md has the results.
//
// Everything is kept in memory, and no type is safe for concurrent use.
package shop
