// Package coverage computes what must be tested.
//
// An [Engine] reads each criterion into a [Reading], and derives from it the
// obligations that a careful tester would list: both sides of a limit, each
// condition of a rule, each class of value, each transition. What cannot be
// tested as written becomes a [Question]. Together they are a [Plan].
//
// [Options] set the depth, and [Answers] correct a reading without touching the
// document. A [DomainSource] adds what the business knows and the documents leave
// unsaid. To replace the engine, implement [CoverageAnalyzer].
//
// Later releases may add values to [Technique], [Reason], [LimitKind], [Measure],
// [FieldType] and [Doubt.Kind], and may word a sketch, a summary or a question
// better. Go by IDs and those values, never by the words.
package coverage
