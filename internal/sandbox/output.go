package sandbox

import (
	"io"
	"os"
	"sync"
	"time"
)

// drainTime bounds the wait for a pipe that a process outside the tree still holds open.
const drainTime = 10 * time.Second

// output copies what a command prints. The command gets pipes and never the user's terminal.
// Those of os/exec will not do: its Wait waits for every child that holds one.
type output struct {
	stdout, stderr *os.File
	readers        []*os.File
	copying        sync.WaitGroup
	writing        sync.Mutex
}

func newOutput(stdout, stderr io.Writer) (*output, error) {
	o := &output{}
	var err error
	if o.stdout, err = o.pipeTo(stdout); err == nil {
		o.stderr, err = o.pipeTo(stderr)
	}
	if err != nil {
		o.finish()
		return nil, err
	}
	return o, nil
}

func (o *output) pipeTo(writer io.Writer) (*os.File, error) {
	reader, pipe, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	o.readers = append(o.readers, reader)
	o.copying.Go(func() {
		buffer := make([]byte, 32<<10)
		for {
			n, err := reader.Read(buffer)
			if n > 0 && writer != nil {
				o.writing.Lock()
				_, _ = writer.Write(buffer[:n]) // Reading goes on, or the command would block.
				o.writing.Unlock()
			}
			if err != nil {
				return
			}
		}
	})
	return pipe, nil
}

// finish returns once all is written.
func (o *output) finish() {
	_, _ = o.stdout.Close(), o.stderr.Close()
	closeReaders := func() {
		for _, reader := range o.readers {
			_ = reader.Close()
		}
	}
	timer := time.AfterFunc(drainTime, closeReaders)
	o.copying.Wait()
	timer.Stop()
	closeReaders()
}
