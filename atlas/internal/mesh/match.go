package mesh

import (
	"context"
	"image"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/parallel"
)

// An overlay is a way to lay a sprite over an earlier one.
type overlay struct {
	sprite int
	motion
}

// A match is an overlay under which some landmarks agree.
type match struct {
	overlay
	// near is where they lie, on the later sprite's canvas.
	near  image.Rectangle
	votes int
	// twin says instead that the two may be alike all over.
	twin bool
}

const (
	// leastVotes tells a match from a chance likeness.
	leastVotes = 2
	// comparisons is how many times over a sprite's pixels may be compared.
	comparisons = 4
)

// A history links each landmark to earlier sprites' of the same name. Its
// lists are parallel, and 0 stands for none.
type history struct {
	landmarks       []landmark
	first, previous []int32
}

// findMatches returns the most promising matches of each sprite.
func findMatches(ctx context.Context, sprites []Sprite, o *Options) ([][]match, error) {
	if o.Apart {
		return make([][]match, len(sprites)), nil
	}
	found := make([][]landmark, 1+len(sprites))
	found[0] = make([]landmark, 1)
	likenesses := make([]likeness, len(sprites))
	err := parallel.For(ctx, len(sprites), func(_ *struct{}, i int) error {
		found[1+i], likenesses[i] = findLandmarks(&sprites[i], i), likenessOf(&sprites[i])
		return nil
	})
	if err != nil {
		return nil, err
	}
	starts := make([]int, len(found))
	for i, sum := 0, 0; i < len(found); i++ {
		sum += len(found[i])
		starts[i] = sum
	}
	firstLike := make(map[likeness]int, len(sprites))
	for i, l := range slices.Backward(likenesses) {
		firstLike[l] = i
	}
	firstOfRun := runsOfOneSize(sprites)
	h := newHistory(slices.Concat(found...))
	matches := make([][]match, len(sprites))
	err = parallel.For(ctx, len(sprites), func(e *election, i int) error {
		e.hold(h, starts[i], starts[i+1], func(over overlay) bool { return o.aligned(over.motion, &sprites[i], &sprites[over.sprite]) })
		matches[i] = slices.Concat(e.winners(h, starts[i], starts[i+1], sprites[i].Bounds), twinMatches(sprites, i, firstLike[likenesses[i]], o))
		// Landmarks mislead in a pattern, so also try the likeliest overlay of all.
		inPlace := overlay{sprite: firstOfRun[i]}
		if inPlace.sprite < i && !slices.ContainsFunc(matches[i], func(m match) bool { return m.overlay == inPlace && !m.twin }) {
			matches[i] = append(matches[i], match{overlay: inPlace, near: sprites[i].Bounds})
		}
		return nil
	})
	return matches, err
}

// runsOfOneSize returns, for each sprite, the first of those that lead up to it
// with the same bounds.
func runsOfOneSize(sprites []Sprite) []int {
	firsts := make([]int, len(sprites))
	for i := range sprites {
		firsts[i] = i
		if i > 0 && sprites[i].Bounds == sprites[i-1].Bounds && !sprites[i-1].Solid {
			firsts[i] = firsts[i-1]
		}
	}
	return firsts
}

func newHistory(landmarks []landmark) *history {
	h := &history{landmarks, make([]int32, len(landmarks)), make([]int32, len(landmarks))}
	latest := make(map[uint64]int32, len(landmarks)/2)
	for i := 1; i < len(landmarks); i++ {
		before := latest[landmarks[i].name]
		latest[landmarks[i].name] = int32(i)
		if before != 0 && landmarks[before].sprite == landmarks[i].sprite {
			before = h.previous[before]
		}
		h.previous[i], h.first[i] = before, h.first[before]
		if h.first[i] == 0 {
			h.first[i] = before
		}
	}
	return h
}

// An election counts the votes of one sprite's landmarks. It keeps its memory
// for the next.
type election struct {
	numbers    map[overlay]int
	candidates []candidate
	ballots    []ballot
	spent      []bool
}

type candidate struct {
	overlay
	votes, lastBallot int
}

// A ballot is a landmark's vote. Those for one candidate are chained, down to -1.
type ballot struct{ landmark, previous int }

// hold lets each of the landmarks from start to end vote for its first sighting,
// which is likely to be stored, and for its latest, which is likely to be most alike.
func (e *election) hold(h *history, start, end int, allowed func(overlay) bool) {
	e.numbers, e.candidates, e.ballots = map[overlay]int{}, e.candidates[:0], e.ballots[:0]
	vote := func(i int, earlier int32) {
		o := overlay{int(h.landmarks[earlier].sprite), h.landmarks[i].onto(&h.landmarks[earlier])}
		if !allowed(o) {
			return
		}
		n, known := e.numbers[o]
		if !known {
			n = len(e.candidates)
			e.numbers[o], e.candidates = n, append(e.candidates, candidate{o, 0, -1})
		}
		c := &e.candidates[n]
		e.ballots = append(e.ballots, ballot{i, c.lastBallot})
		c.votes, c.lastBallot = c.votes+1, len(e.ballots)-1
	}
	for i := start; i < end; i++ {
		if h.first[i] == 0 {
			continue
		}
		vote(i, h.first[i])
		if h.previous[i] != h.first[i] {
			vote(i, h.previous[i])
		}
	}
}

// winners returns the candidates that account for most landmarks that those
// before them do not, for as long as comparing them is affordable.
func (e *election) winners(h *history, start, end int, bounds image.Rectangle) (matches []match) {
	e.candidates = slices.DeleteFunc(e.candidates, func(c candidate) bool { return c.votes < min(leastVotes, end-start) })
	slices.SortStableFunc(e.candidates, func(a, b candidate) int { return b.votes - a.votes })
	e.spent = append(e.spent[:0], make([]bool, end-start)...)
	budget := comparisons * area(bounds)
	for _, c := range e.candidates {
		m := match{overlay: c.overlay}
		for b := c.lastBallot; b >= 0; b = e.ballots[b].previous {
			i := e.ballots[b].landmark
			m.near = m.near.Union(h.landmarks[i].pixel())
			if !e.spent[i-start] {
				m.votes++
			}
		}
		// What is alike reaches some way past its landmarks.
		m.near = m.near.Inset(-24 - max(m.near.Dx(), m.near.Dy())/4).Intersect(bounds)
		if len(matches) == 0 {
			m.near = bounds
		} else if m.votes < leastVotes || area(m.near) > budget {
			continue
		}
		for b := c.lastBallot; b >= 0; b = e.ballots[b].previous {
			e.spent[e.ballots[b].landmark-start] = true
		}
		matches, budget = append(matches, m), budget-area(m.near)
	}
	return matches
}
