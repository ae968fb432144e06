// Package llm calls language models, and treats what they say as input to be checked.
//
// # Providers
//
// A [Provider] has one method, and translates one request for one vendor. It never retries. It may
// also be an [Embedder] or a [Locator]; any later ability will be such an interface too. The
// subpackages hold those that ship with qagen, and package llmtest holds the suite that any
// provider should pass.
//
// # The client
//
// A [Client] owns all the rest. Its [Config] routes each [Task] to a chain of models, and sets the
// retries, the limits and the budget. Nothing is cached unless it names a folder. [Ask] gets a
// typed value through the client, and [Client.Embed] gets vectors.
//
// [StartRun] gives one job its own budget and its own [Usage]. A call is held against the budget
// by [EstimateTokens] before it is made, and by the vendor's count afterwards.
//
// # Failures
//
// A failed call is an [*Error]. [IsFatal] tells those that a person must mend, such as a refused
// key, and [IsTooBig] those that a smaller question could avoid.
package llm
