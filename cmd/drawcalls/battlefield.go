package main

import (
	"cmp"
	"time"

	"github.com/atlaspack/atlaspack/batch"
)

const (
	fieldTiles   = 1024 // a side
	battleCentre = fieldTiles * tile / 2
)

// A field is the battle's map, in which streams flow and the ground is scorched.
type field struct {
	*batch.Retained
	stream   clip
	scorched *batch.Sprite
}

func newField(s *stage) (f *field, err error) {
	const betweenStreams = 13
	f = &field{stream: s.clip("tiles/forest/water"), scorched: s.sprite("tiles/cave/fill")}
	earth := s.sprite("tiles/forest/fill")
	if s.err != nil {
		return nil, s.err
	}
	f.Retained, err = s.Retain("field", func() {
		for i := range fieldTiles * fieldTiles {
			s.Draw(earth, tileAt(i))
		}
		for i := range fieldTiles * fieldTiles {
			if i/fieldTiles%betweenStreams == 3 {
				s.Draw(f.stream.At(0), tileAt(i).Scale(1, 0.6))
			}
		}
	})
	return f, err
}

func tileAt(i int) batch.Op { return batch.At(float32(i%fieldTiles*tile), float32(i/fieldTiles*tile)) }

func (f *field) update(t time.Duration) error {
	const reach, betweenFires = 24, time.Second / 4
	x, y := scatter(int(t / betweenFires))
	burnt := (fieldTiles/2+int((y-0.5)*reach))*fieldTiles + fieldTiles/2 + int((x-0.5)*reach)
	return cmp.Or(f.Set(burnt, f.scorched, tileAt(burnt)), f.Substitute(f.stream.At(0), f.stream.At(t)))
}
