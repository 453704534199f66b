package preview

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// progressPause is the least time between two reports of a build's progress.
const progressPause = 200 * time.Millisecond

// Open shows art, a project or an atlas in place of what was open. With no
// paths the page goes on asking for a folder.
func (s *Server) Open(paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	opened, err := subjectOf(paths)
	if err != nil {
		return err
	}
	s.show(opened)
	return nil
}

func (s *Server) show(opened *subject) {
	s.rebuild(func() {
		if s.subject != nil {
			s.options.Output = "" // it was for the art that the command named
		}
		s.subject, s.shown, s.wish = opened, &snapshot{shownBuild: &shownBuild{}}, nil
		s.status = status{
			Opened: s.status.Opened + 1, Title: opened.title, ReadOnly: opened.load != nil,
			Near: opened.nearFolders(), Importable: opened.tpsFiles(),
		}
	})
}

// rebuild makes a change as [Server.update] does, and then builds at once.
func (s *Server) rebuild(change func()) {
	s.update(func() {
		change()
		s.status.Building = true
		s.interrupt()
	})
}

// Run builds whatever is open, and again on each change, until ctx is done.
func (s *Server) Run(ctx context.Context) error {
	for ctx.Err() == nil {
		watching, interrupt := context.WithCancel(ctx)
		s.mu.Lock()
		s.interrupt = interrupt
		opened := s.subject
		s.mu.Unlock()
		var err error
		if opened == nil {
			<-watching.Done()
		} else {
			err = build.Watch(watching,
				func(w *build.Watcher) (outcome, error) { return s.attempt(watching, opened, w) },
				func(o outcome, err error) { s.report(watching, o, err) })
		}
		interrupt()
		if err != nil {
			return err
		}
	}
	return nil
}

// An outcome is what a build gives the page.
type outcome struct {
	shown    *snapshot
	warnings []build.Diagnostic
	pending  *fileList
	obstacle error
}

func (s *Server) attempt(ctx context.Context, opened *subject, w *build.Watcher) (outcome, error) {
	s.update(func() { s.status.Building = true })
	s.history.wait()
	o, err := s.build(ctx, opened, w)
	s.update(func() {
		// A watch that tries again by itself does not report the same failure twice.
		sameText := func(a, b build.Diagnostic) bool { return a.String() == b.String() }
		if err != nil && ctx.Err() == nil && slices.EqualFunc(s.status.Errors, firstFew(build.Diagnostics(err)), sameText) {
			s.status.Building = false
		}
	})
	return o, err
}

func (s *Server) build(ctx context.Context, opened *subject, w *build.Watcher) (o outcome, err error) {
	var b *shownBuild
	if opened.load != nil {
		b, err = opened.load(w)
	} else {
		b, err = s.pack(ctx, opened, w, &o)
	}
	if err != nil {
		return o, err
	}
	o.shown, err = newSnapshot(b)
	return o, err
}

// pack builds the subject's job. It publishes if that is wanted, and otherwise
// finds what publishing would do.
func (s *Server) pack(ctx context.Context, opened *subject, w *build.Watcher, o *outcome) (*shownBuild, error) {
	s.mu.Lock()
	options, wish, onEachSave := s.options, s.wish, s.status.OnEachSave
	s.mu.Unlock()
	job, err := opened.job(w)
	if err != nil {
		s.settle(ctx, wish, nil, err)
		return nil, err
	}
	job.Flags, job.Output = options.Flags, cmp.Or(options.Output, job.Output)
	job.Mode, job.Detail, job.Watcher, job.Progress = build.DryRun, true, w, s.progress()
	if wish != nil || onEachSave {
		job.Mode, job.Force = build.Write, wish != nil && wish.Force
	}
	result, err := build.Run(ctx, job)
	if job.Mode == build.Write {
		s.settle(ctx, wish, result, err)
	}
	if result == nil {
		return nil, err
	}
	followOutput(w, result)
	o.warnings, o.obstacle = slices.Concat(opened.notes, options.Notes(result)), err
	if err == nil {
		o.pending = newFileList(nil, nil)
	}
	if err == nil && job.Mode == build.DryRun {
		o.pending = newFileList(result.Written, result.Removed)
	}
	return shownResult(result)
}

// followOutput has any change to the output start a build, since what the page
// says of it must stay true whoever else writes or removes it.
func followOutput(w *build.Watcher, result *build.Result) {
	w.Wrote(nil)
	paths := slices.Concat(result.Manifests, result.Removed)
	for _, out := range result.Atlases {
		paths = append(paths, out.Files...)
	}
	for _, path := range paths {
		w.Follow(path)
	}
}

// progress returns a [build.Job.Progress] that tells the page now and then.
func (s *Server) progress() func(stage string, done, total int) {
	last := time.Now()
	return func(stage string, done, total int) {
		if time.Since(last) < progressPause {
			return
		}
		last = time.Now()
		if total > 0 {
			stage = fmt.Sprintf("%s %d%%", stage, 100*done/total)
		}
		s.update(func() { s.status.Progress = stage })
	}
}

// report shows a build, or its failure over the last good one.
func (s *Server) report(ctx context.Context, o outcome, err error) {
	s.update(func() {
		if ctx.Err() != nil {
			return // what it was built from is already out of date
		}
		now := &s.status
		now.Builds, now.Building, now.Progress = now.Builds+1, false, ""
		now.Errors, now.Obstacles, now.Pending = firstFew(build.Diagnostics(err)), firstFew(build.Diagnostics(o.obstacle)), o.pending
		if err == nil {
			s.shown, now.Revision, now.Warnings = o.shown, o.shown.revision, firstFew(o.warnings)
		}
		now.Importable = s.subject.tpsFiles()
	})
	s.options.Report(err)
}
