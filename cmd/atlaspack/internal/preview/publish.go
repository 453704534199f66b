package preview

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/build"
)

// A publishRequest asks for the output to be written.
type publishRequest struct {
	// OnEachSave, if it is given, turns that on or off instead.
	OnEachSave *bool `json:"onEachSave"`
	// Force replaces files that are not this atlas's, as the flag does.
	Force bool `json:"force"`
	// created is the project file, if this request made it.
	created []string
}

// publish first gives art a project, so that "atlaspack build" writes the same.
func (s *Server) publish(r publishRequest) (struct{}, error) {
	opened, shown := s.current()
	if shown.MetaFiles == nil {
		return struct{}{}, errors.New("there is no art on show to publish")
	}
	if r.OnEachSave != nil && !*r.OnEachSave {
		s.update(func() { s.status.OnEachSave = false })
		return struct{}{}, nil
	}
	if !opened.foreign {
		saved, err := s.changeProject(build.ProjectEditor.Create)
		if err != nil {
			return struct{}{}, err
		}
		r.created = saved.Files
	}
	s.rebuild(func() { s.wish, s.status.OnEachSave = &r, s.status.OnEachSave || r.OnEachSave != nil })
	return struct{}{}, nil
}

// settle records how an attempt to publish went. A wish, which may be nil, is
// spent on a failure too, lest it write files long after it was made.
func (s *Server) settle(ctx context.Context, wish *publishRequest, result *build.Result, err error) {
	if err != nil && ctx.Err() != nil {
		return // the next build will try again
	}
	s.update(func() {
		if s.wish == wish {
			s.wish = nil
		}
		if wish == nil && (err != nil || result.UpToDate()) {
			return
		}
		s.status.Publications++
		s.status.Published = nil
		if err == nil {
			s.status.Published = newFileList(slices.Concat(cmp.Or(wish, &publishRequest{}).created, result.Written), result.Removed)
		}
	})
}
