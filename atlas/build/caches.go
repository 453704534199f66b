package build

import (
	"context"
	"encoding/json"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/cache"
	"github.com/atlaspack/atlaspack/atlas/internal/output"
	"github.com/atlaspack/atlaspack/atlas/internal/scan"
	"github.com/atlaspack/atlaspack/atlas/internal/settings"
)

// caches are what the builds of one output keep for each other. Both are nil
// if the job wants no cache.
type caches struct {
	// work has imports without their pixels, layouts, and encoded parts of pages.
	work *cache.File
	// last has the last finished build, by the key of its inputs.
	last *cache.File
}

// A lastBuild stands while its inputs and its output folder stay as they were.
type lastBuild struct {
	Result *Result
	Folder output.Snapshot
}

func openCaches(r *settings.Recipe, out *output.Folder) caches {
	if *r.NoCache {
		return caches{}
	}
	return caches{cache.For(out.Path(out.Name), "work"), cache.For(out.Path(out.Name), "last")}
}

// inputsKey covers all that a job's result depends on outside its output
// folder. It is nil while a file is too newly written to go by its state.
func inputsKey(job *Job, r *settings.Recipe, found scan.Result, began time.Time) *[16]byte {
	states := make([]byte, 0, 32*len(found.Assets))
	for _, a := range found.Assets {
		state, reliable := a.StateKey(began)
		if !reliable {
			return nil
		}
		paths := a.Key()
		states = append(append(states, paths[:]...), state[:]...)
	}
	// The flags have been checked, but a bundle's own values may be beyond JSON.
	asked, err := json.Marshal(job)
	if err != nil {
		return nil
	}
	return new(cache.KeyOf(cache.Hash(states), cache.Hash(asked), r.Templates, found.Notes, found.Unreadable))
}

// lastResult returns the result of the last build if it still stands, and otherwise nil.
func (c caches) lastResult(ctx context.Context, inputs *[16]byte, out *output.Folder) *Result {
	var last lastBuild
	if inputs == nil || json.Unmarshal(c.last.Peek(*inputs), &last) != nil || !out.Matches(ctx, last.Folder) {
		return nil
	}
	return last.Result
}

// remember stores the result of a build whose files are all in place.
func (c caches) remember(inputs *[16]byte, result *Result, out *output.Folder) {
	if c.last == nil || inputs == nil {
		return
	}
	if stored, err := json.Marshal(lastBuild{result, out.Snapshot()}); err == nil {
		c.last.Put(*inputs, stored)
		c.last.Save()
	}
}
