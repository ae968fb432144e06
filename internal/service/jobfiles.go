package service

import (
	"context"
	"io/fs"
	"os"
	"path"
	"slices"

	"github.com/qagen/qagen/internal/service/fault"
	"github.com/qagen/qagen/internal/service/jobs"
)

// RequestFile is where a job may keep its request for later jobs. It is no part of the job's output, so no list has it.
const RequestFile = ".qagen/request.json"

// Files lists a job's files, without their content.
func (s *Service) Files(ctx context.Context, id string) ([]jobs.File, error) {
	files, err := withQueue(ctx, s, func(q *jobs.Queue, owner string) ([]jobs.File, error) { return q.Files(ctx, owner, id) })
	return slices.DeleteFunc(files, func(file jobs.File) bool { return file.Path == RequestFile }), err
}

// File gives one of them with its content.
func (s *Service) File(ctx context.Context, id, name string) (jobs.File, error) {
	return withQueue(ctx, s, func(q *jobs.Queue, owner string) (jobs.File, error) { return q.File(ctx, owner, id, name) })
}

// Unpack writes the files of a job that has succeeded into a folder. Its errors are
// about the field that named the job.
func (s *Service) Unpack(ctx context.Context, field, id, dir string) error {
	job, err := s.NamedJob(ctx, field, id)
	switch {
	case err != nil:
		return err
	case job.State != jobs.Succeeded:
		return fault.In(field, fault.Conflict, "the job has no files, since its state is %s", job.State)
	}
	files, err := s.Files(ctx, id)
	if err != nil {
		return err
	}
	for _, file := range files {
		if file, err = s.File(ctx, id, file.Path); err != nil {
			return err
		}
		if err := writeInside(dir, file.Path, file.Content); err != nil {
			return err
		}
	}
	return nil
}

func writeInside(dir, name string, content []byte) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // A folder handle has nothing to flush.
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	return root.WriteFile(name, content, 0o644)
}

// ReadFiles gives the regular files of a folder, in order of path.
func ReadFiles(folder fs.FS) ([]jobs.File, error) {
	var files []jobs.File
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := fs.ReadFile(folder, name)
		files = append(files, jobs.File{Path: name, Size: int64(len(content)), Content: content})
		return err
	})
	return files, err
}

// InScratch gives work an empty folder, and then removes it.
func InScratch(work func(dir string) error) error {
	dir, err := os.MkdirTemp("", "qagen-work-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // The system clears what is left.
	return work(dir)
}
