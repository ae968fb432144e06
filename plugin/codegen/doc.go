// Package codegen holds what emitters of source code share.
//
// A requirement's text is data, so it reaches code only through [Language.Quote],
// [Language.Comment] or [Names]. A [StepSet] finds the typed definitions that a suite's
// steps need, and [Cases] lists the test cases that a program can run.
package codegen
