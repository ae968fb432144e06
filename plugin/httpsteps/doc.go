// Package httpsteps defines the godog steps of the features that qagen writes from
// an API description, so that they run with no step code.
//
// [New] reads the api.json and fixtures.yaml files of a features folder.
// [Steps.Register] adds the steps to a scenario, beside any of the host's own,
// which reach the request and the response through [From]. [Steps.Close] removes
// what the run created.
//
// Requests go only to the configured URL, and no redirect is followed. Off
// loopback nothing is written unless [Config.AllowWrites] is set. A step that ends
// its scenario returns one of the errors of package
// [github.com/qagen/qagen/scenario/results].
package httpsteps
