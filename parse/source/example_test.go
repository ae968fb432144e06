package source_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/qagen/qagen"
	"github.com/qagen/qagen/parse/source"
)

func Example() {
	service := fstest.MapFS{"main.go": {Data: []byte(`package main

import "github.com/gin-gonic/gin"

func main() {
	books := gin.Default().Group("/api").Group("/books")
	books.GET("/:id", getBook)
	books.POST("", addBook)
}`)}}

	pipeline, err := qagen.New(qagen.Config{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := pipeline.Parse(context.Background(), qagen.Folder(qagen.FS(service, "."), source.Parser{}))
	if err != nil {
		log.Fatal(err)
	}
	for _, route := range result.Plan.Documents[0].Requirements {
		fmt.Println(route.Position, route.Operation)
	}
	// Output:
	// main.go:7 GET /api/books/{id}
	// main.go:8 POST /api/books
}
