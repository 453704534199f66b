package output

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path"
	"slices"
	"sync"

	"github.com/atlaspack/atlaspack/atlas/internal/artifact"
	"github.com/atlaspack/atlaspack/atlas/internal/cache"
	"github.com/atlaspack/atlaspack/atlas/internal/diag"
	"github.com/atlaspack/atlaspack/atlas/internal/disk"
	"github.com/atlaspack/atlaspack/atlas/internal/limit"
	"github.com/atlaspack/atlaspack/atlas/internal/manifest"
	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
	"github.com/atlaspack/atlaspack/atlas/interop"
)

// A plan is what it takes to make a folder hold a request's files.
type plan struct {
	*Folder
	Request
	spelled spellings
	// old is the folder's record. If stored is false, it was made from marks.
	old    record
	stored bool
	// recognised is what marks bear out, for the files that old does not explain.
	recognised func() record

	write []artifact.Artifact
	// replaces says that some file to write is there already.
	replaces bool
	renames  [][2]string
	remove   []string
	next     record
	notes    []diag.Diagnostic
}

// A verdict is what is under the name of a file to write.
type verdict int

const (
	missing verdict = iota
	current
	outdated
	foreign
)

func (f *Folder) plan(ctx context.Context, r Request) (*plan, error) {
	p := &plan{Folder: f, Request: r, spelled: spellings{f, map[string]map[string]string{}}, next: record{}}
	p.recognised = sync.OnceValue(func() record {
		found := f.recognise()
		f.recogniseByExport(found, r.Formats)
		return found
	})
	p.old = readRecord(f.Path(recordName(f.Name, f.Kind)))
	p.stored = p.old != nil
	if !p.stored {
		p.old = p.recognised()
	}
	if err := errors.Join(p.checkManifests(), p.planWrites(ctx)); err != nil {
		return nil, err
	}
	p.planRemovals()
	for _, format := range r.Formats {
		p.next.add(format.Name, entry{kind: formatEntry, sum: shortSum(r.Layout)})
	}
	if r.Project != "" {
		p.next.add(r.Project, entry{kind: projectEntry})
	}
	f.noteNeighbours(p.next, r.Sources)
	return p, nil
}

// checkManifests refuses to replace bundles of a later release with older ones.
func (p *plan) checkManifests() error {
	for _, file := range p.Files {
		if file.Role == artifact.Manifest && !p.Force {
			if _, err := p.Manifest(path.Dir(file.Name)); errors.Is(err, manifest.ErrNewer) {
				return err
			}
		}
	}
	return nil
}

// planWrites finds the files that are not yet on disk as they should be. Its
// error names each one of the user's that is in the way.
func (p *plan) planWrites(ctx context.Context) error {
	names, onDisk := make([]string, len(p.Files)), make([]string, len(p.Files))
	for i, file := range p.Files {
		names[i], onDisk[i] = file.Name, p.spelled.of(file.Name)
	}
	p.renames = p.spelled.respellings(append(names, recordName(p.Name, p.Kind)))
	verdicts, entries := make([]verdict, len(p.Files)), make([]entry, len(p.Files))
	err := parallel.For(ctx, len(p.Files), func(buffer *[]byte, i int) (err error) {
		entries[i] = entryOf(p.Files[i])
		verdicts[i], err = p.judge(p.Files[i], onDisk[i], buffer)
		return err
	})
	problems := []error{err}
	isSource := sync.OnceValue(p.sourceTest)
	for i, file := range p.Files {
		p.next.add(file.Name, entries[i])
		path := p.Path(onDisk[i])
		switch v := verdicts[i]; {
		case v == current:
			continue
		case v != missing && isSource()(path):
			problems = append(problems, diag.Errorf(path, "it is one of the sources, and would be overwritten; choose another output with -o"))
		case v == foreign && !p.Force:
			problems = append(problems, p.errForeign(onDisk[i]))
		}
		p.write, p.replaces = append(p.write, file), p.replaces || verdicts[i] != missing
	}
	return errors.Join(problems...)
}

// errForeign has the key "force", by which the preview knows that it can offer that.
func (p *plan) errForeign(name string) error {
	why := "it is not part of this atlas"
	if p.old.wrote(name) {
		why = "it has been changed since atlaspack wrote it"
	}
	return diag.ForKey("force", diag.Errorf(p.Path(name), "%s, and would be overwritten; move it, choose another output with -o, or replace it with --force", why))
}

// judge compares a file to write with what the disk has under its name.
func (p *plan) judge(file artifact.Artifact, name string, buffer *[]byte) (verdict, error) {
	if info, err := os.Stat(p.Path(name)); err != nil || info.IsDir() {
		return missing, nil // if it cannot be written, writing says why
	} else if !info.Mode().IsRegular() || info.Size() > limit.FileBytes {
		return foreign, nil
	}
	content, err := disk.ReadInto(*buffer, p.Path(name), limit.FileBytes)
	if err != nil {
		return foreign, diag.Advise(err, "close any program that holds it, or let atlaspack read it")
	}
	*buffer = content
	sum := cache.Hash(content)
	p.see(file.Name, sum)
	switch {
	case sum == file.Sum(), isText(file) && bytes.Equal(withLF(content), withLF(file.Bytes())):
		return current, nil
	case p.stored && p.old.lists(name, content):
		return outdated, nil
	case !isText(file) && isOptimised(content, file):
		return current, nil
	case p.mayReplace(content, name, file):
		return outdated, nil
	}
	return foreign, nil
}

// mayReplace reports whether content, which is not just as the record has it, is still ours.
func (p *plan) mayReplace(content []byte, name string, file artifact.Artifact) bool {
	listed := p.old.wrote(name)
	switch {
	case len(bytes.Trim(content, "\x00")) == 0: // as a power cut can leave it
		return true
	case p.takenOver[name], interop.Merges(name): // exporting has kept what such a file says
		return true
	case bearsMarkOf(content, file):
		// Among files for each sprite, the user's copy of one has its mark too.
		return listed || !p.stored || !isText(file) || path.Dir(name) == "." || p.Kind == Bundles
	case !listed:
		return p.recognised().lists(name, content) || !p.stored && isOnlyMetadata(p.old, content, file)
	case isText(file):
		// A merge may damage any file, and Godot drops comments when it saves one again.
		return bytes.Contains(content, []byte("<<<<<<< ")) || bytes.HasPrefix(content, []byte("[gd_resource ")) ||
			p.recognised().lists(name, content)
	}
	return p.old.listsProcessed(name, content)
}

// sourceTest returns a test for the request's sources, under any name.
func (p *plan) sourceTest() func(path string) bool {
	byState := map[disk.State][]string{}
	for path, state := range p.Sources {
		byState[state] = append(byState[state], path)
	}
	return func(path string) bool {
		state, _ := disk.StateOf(path)
		info, _ := os.Stat(path)
		return slices.ContainsFunc(byState[state], func(source string) bool {
			other, err := os.Stat(source)
			return err == nil && os.SameFile(info, other)
		})
	}
}
