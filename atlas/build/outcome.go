package build

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"

	"github.com/zeebo/xxh3"

	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// An outcome is a finished build. While its inputs and files stay as they
// were, the same job needs no work.
type outcome struct {
	Result Result
	Files  []fileSum
}

type fileSum struct {
	Path string
	Sum  [16]byte
}

// fingerprint covers all that a job's result depends on, but for its earlier
// output. It is zero while a file is too newly written to go by its state.
func (b *builder) fingerprint(assets []*asset, r *recipe) [16]byte {
	job := b.job
	job.Mode, job.Detail = Write, false
	key := mustJSON(job, r.templates, b.result)
	for _, a := range assets {
		if !b.memory.settled(a) {
			return [16]byte{}
		}
		paths, state := assetKey(a, nil), stateKey(a)
		key = append(append(key, paths[:]...), state[:]...)
	}
	return hash(key)
}

// unchanged returns the result of the last build if it still stands, and otherwise nil.
func (m *memory) unchanged(ctx context.Context, fingerprint [16]byte) *Result {
	var last outcome
	if stored := m.outcome.Peek(fingerprint); stored == nil || json.Unmarshal(stored, &last) != nil {
		return nil
	}
	err := parallel.For(ctx, len(last.Files), func(buffer *[64 << 10]byte, i int) error {
		if sum, ok := sumFile(last.Files[i].Path, buffer[:]); !ok || sum != last.Files[i].Sum {
			return errors.New("changed")
		}
		return nil
	})
	if err != nil {
		return nil
	}
	return &last.Result
}

// remember stores the result of a build whose files are all in place.
func (m *memory) remember(fingerprint [16]byte, result *Result) {
	if m.outcome == nil || fingerprint == [16]byte{} {
		return
	}
	done := outcome{Result: *result, Files: result.otherFiles}
	done.Result.Written, done.Result.Removed = []string{}, []string{}
	for _, out := range result.Atlases {
		for i, f := range out.Detail.Files {
			done.Files = append(done.Files, fileSum{out.Files[i], f.sum()})
		}
	}
	if stored, err := json.Marshal(done); err == nil {
		m.outcome.Put(fingerprint, stored)
		m.outcome.Save()
	}
}

func (f File) sum() [16]byte {
	var hash xxh3.Hasher
	for _, part := range f.parts {
		_, _ = hash.Write(part)
	}
	return hash.Sum128().Bytes()
}

func sumFile(path string, buffer []byte) (sum [16]byte, ok bool) {
	f, err := os.Open(path)
	if err != nil {
		return sum, false
	}
	defer func() { _ = f.Close() }()
	var hash xxh3.Hasher
	_, err = io.CopyBuffer(&hash, struct{ io.Reader }{f}, buffer)
	return hash.Sum128().Bytes(), err == nil
}
