package linefit

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomBlock(random *rand.Rand, texels int) *Block {
	b := &Block{Texels: make([]Texel, texels)}
	spread := 1 << random.IntN(9)
	for i := range b.Texels {
		t := &b.Texels[i]
		for c := range t.Value {
			t.Value[c] = float32(random.IntN(spread))
		}
		t.ColorWeight, t.AlphaWeight = float32(random.IntN(4))/3, float32(1+random.IntN(16))
	}
	return b
}

func randomPartitions(random *rand.Rand, texels, subsets int) (all []*Partition) {
	for number := range 203 {
		subsetOf := make([]uint8, texels)
		for i := range subsetOf {
			subsetOf[i] = uint8(i % subsets)
		}
		random.Shuffle(texels, func(i, j int) { subsetOf[i], subsetOf[j] = subsetOf[j], subsetOf[i] })
		all = append(all, NewPartition(number, subsets, subsetOf))
	}
	return all
}

// everyResult runs each step on a random block, and lists all that they make.
func everyResult(seed uint64) (results []float32) {
	random := rand.New(rand.NewPCG(seed, 0))
	side := 4 + 2*random.IntN(2)
	block := randomBlock(random, side*side)
	var l Lines
	var steps Vector
	l.Reset(block)
	l.Add(block.All(), RGBA)
	for lane := range Lanes {
		steps[lane] = float32(1 + random.IntN(31))
		if lane > 0 {
			l.Add(random.Uint64()&block.All(), Channels(1+random.IntN(15)))
		}
	}
	l.Fit()
	l.Round(&steps)
	l.Solve()
	l.Project()
	l.Round(&steps)
	results = slices.Concat(l.Off[:], l.Error[:], l.Stakes[:])
	for c := range 4 {
		results = slices.Concat(results, l.Ends[0][c][:], l.Ends[1][c][:], l.inertia[c/Alpha][c%3][:])
	}

	var plane Plane
	var costs [3]Vector
	(&Layout{Lines: &l, Count: 1, OwnChannel: Shared}).Gather(0, &plane)
	plane.AddRounding(&costs[2], side*side, &steps)
	(&Bumps{l.Ends[0][0], l.Ends[0][1], steps, l.Ends[1][0], steps, l.Ends[1][1]}).AddCost((*[2]Vector)(costs[:]), &plane, side)
	results = slices.Concat(results, costs[0][:], costs[1][:], costs[2][:])

	var s Splitter
	s.Reset(block)
	for _, p := range s.Best(NewPartitionSet(randomPartitions(random, side*side, 2+random.IntN(2))), 8, 2, 0.01) {
		results = append(results, float32(p.Number))
	}
	return append(results, s.best.Errors...)
}

func TestVectorsAgreeWithPortableCode(t *testing.T) {
	if !useVectors {
		t.Skip("this build has no vector code")
	}
	defer func() { useVectors = true }()
	for seed := range uint64(500) {
		useVectors = true
		got := everyResult(seed)
		useVectors = false
		if want := everyResult(seed); !slices.Equal(got, want) {
			t.Fatalf("seed %d:\n%v, and without vectors\n%v", seed, got, want)
		}
	}
}

func TestFitFindsALineAndIgnoresWhatHasNoWeight(t *testing.T) {
	from, to := [4]float32{10, 200, 40, 0}, [4]float32{250, 50, 70, 150}
	block := &Block{Texels: make([]Texel, 16)}
	for i := range block.Texels {
		block.Texels[i].ColorWeight, block.Texels[i].AlphaWeight = 1, 1
		for c := range from {
			block.Texels[i].Value[c] = from[c] + (to[c]-from[c])*float32(i)/15
		}
	}
	block.Texels[5].Value[1], block.Texels[5].ColorWeight = 0, 0
	whole := new(Survey).Whole(block)[0]
	whole.Brighten()
	var pair Pair
	whole.Pair(0, &pair)
	for end, want := range [2][4]float32{from, to} {
		for c := range want {
			if math.Abs(float64(pair.Ends[end][c]-want[c])) > 0.5 {
				t.Fatalf("the ends are %v, want %v and %v", pair.Ends, from, to)
			}
		}
	}
}

func TestSplitterFindsThePartitionThatFits(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for trial := range 200 {
		texels, subsets := 16+20*(trial%2), 2+trial/2%2
		all := randomPartitions(random, texels, subsets)
		want := all[random.IntN(len(all))]
		// Each subset is a short line, in a corner of its own.
		block := &Block{Texels: make([]Texel, texels)}
		for i := range block.Texels {
			block.Texels[i].ColorWeight, block.Texels[i].AlphaWeight = 1, 1
			subset := slices.IndexFunc(want.Subsets, func(members uint64) bool { return members>>i&1 == 1 })
			block.Texels[i].Value[subset] = float32(200 + random.IntN(56))
		}
		var s Splitter
		s.Reset(block)
		if got := s.Best(NewPartitionSet(all), 1, 1, 1.0/64)[0]; !slices.Equal(slices.Sorted(slices.Values(got.Subsets)), slices.Sorted(slices.Values(want.Subsets))) {
			t.Fatalf("trial %d: got %x, want %x", trial, got.Subsets, want.Subsets)
		}
	}
}

func TestShortlistKeepsTheFewThatAreClose(t *testing.T) {
	var list Shortlist[string]
	list.Reset(3, 2)
	for i, err := range []float32{50, 30, 12, 20, 10, 12, 15} {
		list.Offer(string(rune('a'+i)), err)
	}
	if want := []string{"e", "c", "f"}; !slices.Equal(list.Items, want) {
		t.Errorf("got %v, want %v", list.Items, want)
	}
	list.Offer("h", 5)
	if want := []string{"h", "e"}; !slices.Equal(list.Items, want) {
		t.Errorf("got %v, want %v", list.Items, want)
	}
}
