package preview

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/atlaspack/atlaspack/atlas"
	"github.com/atlaspack/atlaspack/atlas/build"
)

const mostEditBytes = 64 << 10

// An edit sets a sprite's pivot or borders, or clears them if Value is null.
// It names no file: only the source of a sprite on show can be reached.
type edit struct {
	Atlas  string    `json:"atlas"`
	Sprite string    `json:"sprite"`
	Key    string    `json:"key"`
	Value  []float64 `json:"value"`
}

func (s *Server) serveEdit(w http.ResponseWriter, r *http.Request) {
	// No browser sends this type to another site without asking it first.
	if r.Header.Get("Content-Type") != "application/json" {
		http.Error(w, "an edit must be sent as application/json", http.StatusUnsupportedMediaType)
		return
	}
	var e edit
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, mostEditBytes)).Decode(&e); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	shown, _, _ := s.current()
	s.saving.Lock()
	defer s.saving.Unlock()
	if err := e.save(shown.Build); err != nil {
		http.Error(w, err.Error(), http.StatusUnprocessableEntity)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

func (e *edit) save(b *Build) error {
	for i := range b.Atlases {
		if a := &b.Atlases[i]; a.Name == e.Atlas {
			return e.saveIn(a)
		}
	}
	return fmt.Errorf("there is no atlas %q", e.Atlas)
}

func (e *edit) saveIn(a *Atlas) error {
	sprite, err := a.Sprite(e.Sprite)
	if err != nil {
		return err
	}
	source := a.Sources[sprite.Name]
	switch v := e.Value; {
	case source == "":
		return fmt.Errorf("sprite %q has no source file; preview its sources or project to edit it", sprite.Name)
	case e.Key == "pivot" && v == nil:
		return build.SavePivot(source, nil)
	case e.Key == "pivot" && len(v) == 2:
		return build.SavePivot(source, &atlas.Pivot{X: v[0], Y: v[1]})
	case e.Key == "borders" && v == nil:
		return build.SaveBorders(source, nil, a.Scale)
	case e.Key == "borders" && len(v) == 4:
		borders := atlas.Borders{Left: int(v[0]), Top: int(v[1]), Right: int(v[2]), Bottom: int(v[3])}
		if err := borders.Check(sprite.Size); err != nil {
			return err
		}
		return build.SaveBorders(source, &borders, a.Scale)
	}
	return errors.New("an edit is a pivot of two numbers or borders of four")
}
