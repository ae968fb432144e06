// Package scenario holds the model of a test case, and writes cases for a plan.
//
// A [Feature] holds rules and scenarios as Gherkin has them, and [Feature.Cases]
// flattens those into test cases that stand alone. Each scenario or outline row
// names the obligations that it meets, and keeps its values typed.
//
// [RuleGenerator] is the built-in [Generator]. It needs no model. [ModelGenerator]
// has a model word the same cases, and keeps only what passes the checks of
// [Verify], which takes scenarios from anywhere. [Adopt] holds another writer's
// scenarios to the same checks, and makes a suite of those that pass.
//
// A project's own knowledge comes in through two interfaces. [Reuse] gives steps the
// wording of its [Vocabulary], and its [Memory] has past cases to learn from and to
// find duplicates among.
package scenario
