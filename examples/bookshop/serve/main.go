// Serve runs the bookshop, with or without faults, and prints its URL once it
// is listening.
package main

import (
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"text/tabwriter"
	"time"

	"github.com/qagen/qagen/examples/bookshop"
)

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "`address` to listen on; port 0 picks a free one")
	list := flag.Bool("list", false, "list the faults and exit")
	var faults []string
	flag.Func("fault", "switch on the fault with this `name`; may be repeated", func(name string) error {
		faults = append(faults, name)
		return nil
	})
	flag.Parse()

	var err error
	switch {
	case flag.NArg() > 0:
		err = fmt.Errorf("unexpected argument %q; name a fault with -fault", flag.Arg(0))
	case *list:
		err = listFaults(os.Stdout)
	default:
		err = serve(os.Stdout, *addr, faults)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "serve:", err)
		os.Exit(2)
	}
}

func listFaults(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, f := range bookshop.Faults() {
		fmt.Fprintf(w, "%s\t%s\t%s\n", f.Name, f.Class, f.Description)
	}
	return w.Flush()
}

func serve(out io.Writer, addr string, faults []string) error {
	handler, err := bookshop.New(faults...)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "http://%s\n", listener.Addr())
	server := http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	return server.Serve(listener)
}
