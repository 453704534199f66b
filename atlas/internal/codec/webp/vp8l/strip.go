package vp8l

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// A stripJob is all that a strip's bits depend on, beside its pixels.
type stripJob struct {
	// area starts with history rows of the strip before, to copy from.
	area    image.Rectangle
	history int
	style   style
	// hasPredictors says that some strip is not plain. A plain one then
	// predicts black for every tile.
	hasPredictors bool
	groups        int // at most
	effort        effort
}

// A strip is some rows of a picture, encoded.
type strip struct {
	groupCount int
	// These are its rows of the maps of tiles. The first two are empty if its
	// style has no use for them.
	predictors, multipliers, groups []uint8
	// These are sealed strings of bits.
	codes, pixels []byte
}

// An encoder is the scratch space of one core.
type encoder struct {
	painter painter
	rows    rows
	samples [decorrelated + 1][]uint32
	chooser chooser
	parser  parser
	stream  stream
	grouper grouper
	books   [mostGroups]codebook
	pixels  bitString
}

var encoders parallel.Pool[encoder]

// encodeStrip returns a strip that lasts until the encoder is next used.
func (e *encoder) encodeStrip(p *picture, job stripJob) (s strip, err error) {
	r := &e.rows
	if err := p.load(&e.painter, r, job.area); err != nil {
		return s, err
	}
	if job.style >= predicted {
		s.predictors = e.chooser.choose(r)
		e.chooser.subtract(r, s.predictors)
	} else if job.hasPredictors {
		e.chooser.subtract(r, make([]uint8, tileCount(r.width, r.height, predictorTileBits)))
	}
	r.subtractGreen(r.all())
	if job.style == decorrelated {
		s.multipliers = crossColor(r, p.colorTileBits(), job.effort.steps)
	}
	e.tokenize(passage{r.all(), r.width, job.history * r.width, job.style != plain, p.cacheBits()}, job.effort)

	g := &e.grouper
	g.group(&e.stream, tileCount(r.width, r.height-job.history, groupTileBits), job.groups, job.effort)
	s.groupCount, s.groups = len(g.histograms), slices.Clone(g.groupOf)
	var codes bitString
	for i := range g.histograms {
		codes.putCodebook(&e.books[i], &g.histograms[i], p.cacheBits(), job.effort.careful)
	}
	e.pixels.Reset()
	e.pixels.putStream(&e.stream, func(tile int32) *codebook { return &e.books[g.groupOf[tile]] })
	s.codes, s.pixels = codes.sealed(), e.pixels.sealed()
	return s, nil
}

// tokenize fills the encoder's stream.
func (e *encoder) tokenize(in passage, level effort) {
	var p prices
	p.guess(in)
	for again := level.reparse; ; again-- {
		e.parser.parse(in, &p, level.depth)
		e.stream.collect(&e.parser)
		if again == 0 {
			return
		}
		var h histogram
		h.add(e.stream.tokens)
		p.learn(&h)
	}
}

func tileCount(width, height int, tileBits uint) int {
	return tiles(width, tileBits) * tiles(height, tileBits)
}

func (s *strip) fields() []*[]byte {
	return []*[]byte{&s.predictors, &s.multipliers, &s.groups, &s.codes, &s.pixels}
}

// size is the length of the strip when marshalled.
func (s *strip) size() int {
	size := 1
	for _, field := range s.fields() {
		size += 4 + len(*field)
	}
	return size
}

// marshal returns the strip as it is cached.
func (s *strip) marshal() []byte {
	data := append(make([]byte, 0, s.size()), byte(s.groupCount))
	for _, field := range s.fields() {
		data = append(binary.LittleEndian.AppendUint32(data, uint32(len(*field))), *field...)
	}
	return data
}

func unmarshalStrip(data []byte) (s strip) {
	s.groupCount, data = int(data[0]), data[1:]
	for _, field := range s.fields() {
		end := 4 + binary.LittleEndian.Uint32(data)
		*field, data = data[4:end], data[end:]
	}
	return s
}
