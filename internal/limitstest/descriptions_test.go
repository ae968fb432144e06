package limitstest_test

import (
	"fmt"
	"strings"
)

// posting describes one operation whose body is the schema S0, and goes on with the schemas.
var posting = once(`openapi: 3.0.3
info: {title: Shop, version: '1'}
paths:
  /books:
    post:
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/S0'}}}}
      responses: {'201': {description: Made.}, '400': {description: Refused.}}
components:
  schemas:
`)

// chain gives schemas from S0 on, in each of which "NEXT" refers to the one after it.
func chain(length int, schema, last string) []piece {
	link := numbered(length, "    S#: "+strings.ReplaceAll(schema, "NEXT", `{$ref: "\x23/components/schemas/S@"}`)+"\n")
	return []piece{link, once(fmt.Sprintf("    S%d: %s\n", length, last))}
}

// survived is a trial in which "qagen generate" leaves something out of a description, and says so.
func survived(row, name, says string, pieces ...piece) trial {
	return trial{row: row, name: name, files: files{"a.yaml": of(pieces...)}, command: "generate a.yaml", says: says}
}

func descriptionTrials() []trial {
	const file, referred, schemas = "An API description", "Files that it refers to", "Schemas"
	api, graph := once(soundAPI), once("type Query { a(b: ")
	manyFiles := files{"a.yaml": of(posting, once("    S0:\n      properties:\n"), numbered(3, "        p#: {$ref: 'part#.json'}\n"), once("        last: {$ref: 'shop.yaml'}\n"))}
	for i := range 3 {
		manyFiles[fmt.Sprintf("part%d.json", i)] = of(once(`{"x-padding": "`), times(43*mebibyte, "a"), once(`"}`))
	}
	return []trial{
		refused(file, "size", "a.yaml", of(api, once("x-a: "), times(65*mebibyte, "a")), "more than 64 MiB"),
		refused(file, "values", "a.json", of(once(`{"openapi": "3.0.3", "paths": {}, "x-a": [`), times(30_000_000, "0,"), once("0]}")), "more than 5000000 lines and commas"),
		refused(file, "deep YAML", "a.yaml", of(api, once("x-a: "), nested(100_000, "[", "", "]")), "more than 500 deep"),
		refused(file, "deep JSON", "a.json", of(once(`{"openapi": "3.0.3", "paths": {}, "x-a": `), nested(100_000, "[", "", "]"), once("}")), "more than 500 deep"),
		survived("Its YAML aliases", "a bomb", "an alias expands to too many values", posting, once("    S0:\n      type: object\n      example:\n"), aliases("        ")),
		survived("An example", "values", "more than 5000 values", posting, once("    S0: {type: array, example: ["), times(5000, "1, "), once("1]}\n")),
		{row: referred, name: "size", files: manyFiles, command: "generate a.yaml", says: "refers to too many files"},
		survived(referred, "a chain of references", "(?i)circle|itself", once(strings.Replace(soundAPI, "{description: The books.}", "{$ref: '#/x-r/R0'}", 1)),
			once("x-r:\n"), numbered(40, `  R#: {$ref: "\x23/x-r/R@"}`+"\n"), once("  R40: {description: The books.}\n")),
		survived(schemas, "deep", "nested more than 64 deep", posting, once("    S0: "), nested(200, "{properties: {a: ", "{}", "}}")),
		refused("GraphQL", "deep types", "a.graphql", of(graph, nested(100_000, "[", "Int", "]"), once("): Int }")), "nested more than 64 deep"),
		refused("GraphQL", "deep defaults", "a.graphql", of(graph, once("Int = "), nested(100_000, "{a: ", "1", "}"), once("): Int }")), "nested more than 64 deep"),
	}
}

func designTrials() []trial {
	const search, probes = "The search for a valid request", "Probes of one operation"
	schemas := func(row, name, says string, length int, schema, last string) trial {
		return survived(row, name, says, append([]piece{posting}, chain(length, schema, last)...)...)
	}
	const word, tenfold = "{type: string}", "[NEXT, NEXT, NEXT, NEXT, NEXT, NEXT, NEXT, NEXT, NEXT, NEXT]"
	var names, properties []string
	for i := range 100 {
		names, properties = append(names, fmt.Sprint("p", i)), append(properties, fmt.Sprintf("p%d: NEXT", i))
	}
	wide := "{type: object, properties: {" + strings.Join(properties, ", ") + "}"
	filtered := once(soundAPI + "      parameters: [{name: f, in: query, style: deepObject, schema: {$ref: '#/components/schemas/S0'}}]\ncomponents:\n  schemas:\n")
	return []trial{
		schemas(search, "required fields that fan out", "no valid request", 30, wide+", required: ["+strings.Join(names, ", ")+"]}", word),
		schemas(search, "allOf that fans out", "wrote", 30, "{allOf: "+tenfold+"}", "{minLength: 1}"),
		schemas(search, "a long chain of allOf", "wrote", 2000, "{type: object, allOf: [NEXT], properties: {p#: "+word+"}}", "{type: object}"),
		schemas(search, "oneOf that fans out", "no valid request", 30, "{oneOf: "+tenfold+"}", word),
		schemas(search, "anyOf that fans out", "no valid request", 30, "{anyOf: "+tenfold+"}", word),
		schemas(search, "choices that can all be met", "no valid request", 8, "{anyOf: "+tenfold+"}", word),
		schemas(search, "choices side by side", "wrote", 30, "{allOf: [NEXT, {oneOf: [{required: [a#]}, {required: [b#]}, {required: [c#]}]}]}", "{type: object}"),
		schemas(search, "not within not", "wrote", 30, "{allOf: [{not: NEXT}, {not: NEXT}, {not: NEXT}, {not: NEXT}]}", word),
		schemas(search, "lists of lists", "no valid request", 8, "{type: array, minItems: 1000, items: NEXT}", word),
		schemas(probes, "optional fields that fan out", "after the first 120", 30, wide+"}", word),
		survived(probes, "a parameter that fans out", "a cap leaves out", append([]piece{filtered}, chain(30, wide+"}", word)...)...),
		schemas(probes, "depth", "more than 3 deep", 10, "{type: object, properties: {a: NEXT}}", word),
		survived(probes, "forms", "after the first 8", posting, once("    S0:\n      oneOf:\n"), numbered(9, "        - {type: object, required: [p#], properties: {p#: {type: integer}}}\n")),
		survived("Combinations of one operation", "optional", "beyond 16 optional inputs", posting, once("    S0:\n      properties:\n"), numbered(17, "        p#: {type: boolean}\n")),
		survived("Combinations of one operation", "required", "the combinations of POST", posting, once("    S0:\n      required:\n"), numbered(1001, "        - p#\n"),
			once("      properties:\n"), numbered(1001, "        p#: {type: boolean}\n")),
		survived("A probed value", "text", "too large to be probed", posting, once("    S0: {properties: {a: {type: string, maxLength: 2000000000}}}\n")),
		survived("A probed value", "list", "too large to be probed", posting, once("    S0: {properties: {a: {type: array, items: {type: string}, maxItems: 2000000000}}}\n")),
		{
			row: "A state machine", name: "transitions", command: "plan a.md --level exhaustive", says: "the first 200 are tried",
			files: files{"a.md": of(once(soundDocument+"2. An order moves as follows:\n\n   | From | Event | To |\n   | --- | --- | --- |\n"), numbered(16, "   | S# | go# | S@ |\n"))},
		},
		{
			row: "A sentence", name: "words", command: "plan a.md", says: "PAY-1.2 is too long to be analysed",
			files: files{"a.md": of(once(soundDocument+"2. The page shows"), times(100, " very"), once(" large prices.\n"))},
		},
		{
			row: "A sentence", name: "numbers", command: "plan a.md", says: "PAY-1.2 is too long to be analysed",
			files: files{"a.md": of(once(soundDocument+"2. The tray holds"), numbered(15, " @ cups and"), once(" a lid.\n"))},
		},
		{
			row: "A criterion", name: "conditions", command: "plan a.md --level exhaustive", says: "at most 6 conditions",
			files: files{"a.md": of(once(soundDocument+"2. If the door is open"), numbered(7, " and the lamp L# is lit"), once(", the alarm rings.\n"))},
		},
	}
}

func sourceTrials() []trial {
	const row, depth = "Source code", 200_000
	service := text("package main\n\nimport \"net/http\"\n\nfunc main() { http.HandleFunc(\"GET /books\", nil) }\n")
	routes := func(file, says string, pieces ...piece) trial {
		return trial{row: row, name: file, files: files{"app/main.go": service, "app/" + file: of(pieces...)}, command: "parse --source app", says: says}
	}
	audited := func(file, says string, pieces ...piece) trial {
		return trial{row: row, name: file, files: files{"tests/" + file: of(pieces...), "tests/a.feature": text("Feature: A\n")}, command: "audit tests", exit: 1, says: says}
	}
	brackets := nested(depth, "(", "1", ")")
	return []trial{
		routes("large.go", "larger than 4 MiB", times(5*mebibyte, " ")),
		routes("deep.go", "GET /books", once("package main\n\nimport \"net/http\"\n\nvar a = "), brackets),
		routes("deep.py", "GET /books", once("from flask import Flask\napp = Flask(__name__)\na = "), brackets),
		routes("deep.js", "GET /books", once("const express = require('express')\nconst a = "), brackets),
		routes("deep.tsx", "GET /books", once("import express from 'express'\nconst a = "), nested(depth, "<a>{`${", "1", "}`}</a>")),
		routes("Deep.java", "GET /books", once("import org.springframework.web.bind.annotation.*;\n@RestController class Deep { int a = "), brackets, once("; }")),
		audited("large.spec.ts", "larger than 2 MiB", times(3*mebibyte, " ")),
		audited("deep.spec.ts", "deep.spec.ts", once("import { test } from '@playwright/test'\ntest('a', () => "), brackets, once(")")),
		audited("test_deep.py", "test_deep.py", once("def test_a():\n    a = "), brackets),
		audited("deep_test.go", "deep_test.go", once("package a\n\nvar a = "), brackets),
		{row: row, name: "steps", files: files{"steps/a.py": of(times(5*mebibyte, " "))}, command: "generate shop.md --steps steps", says: "up to 4 Mi?B"},
	}
}
