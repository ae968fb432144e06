// Command serve runs the example web shop.
package main

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/qagen/qagen/examples/webshop"
)

func main() {
	var changes []string
	addr := flag.String("addr", "127.0.0.1:3000", "the address to listen on; port 0 picks a free one")
	list := flag.Bool("list", false, "list the changes and exit")
	flag.Func("change", "apply the changes with these `names`, separated by commas; may be repeated", func(names string) error {
		changes = append(changes, strings.Split(names, ",")...)
		return nil
	})
	flag.Parse()
	if *list {
		listChanges()
		return
	}
	if err := serve(*addr, changes); err != nil {
		fmt.Fprintln(os.Stderr, "serve:", err)
		os.Exit(2)
	}
}

func listChanges() {
	for _, change := range webshop.Changes() {
		kind := "harmless"
		if change.Regression {
			kind = "regression"
		}
		fmt.Printf("%-28s %-11s %s\n", change.Name, kind, change.Doc)
	}
}

func serve(addr string, changes []string) error {
	shop, err := webshop.New(changes...)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	fmt.Printf("http://%s\n", listener.Addr())
	server := http.Server{Handler: shop, ReadHeaderTimeout: 10 * time.Second}
	return server.Serve(listener)
}
