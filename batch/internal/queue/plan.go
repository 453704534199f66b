package queue

import "slices"

// A Cause is why a draw call could not be part of the one before.
type Cause uint8

// The causes; package batch describes them.
const (
	CauseMaterial Cause = iota
	CauseBlend
	CauseClip
	CauseTarget
	CauseTextures
	CauseFlush
	CauseRetained
	CauseCameras
	NumCauses
)

const (
	// MaxSlots is the most textures that one draw call samples.
	MaxSlots = 8
	// MaxArrays is the most texture arrays that those may have between them. GL
	// promises a fragment shader 16, and a material and the parts' table take 5.
	MaxArrays = 11
)

// A Group is consecutive records and the textures that they need.
type Group struct {
	Start, End int32
	Textures   [MaxSlots]int32
	Count      int32 // of Textures
}

// A Call is one draw call.
type Call struct {
	Group
	State State
	Cause Cause
	// Runs are those that have records in the call. A retained layer has one,
	// and Group then indexes the layer's own records.
	Runs []Run
}

// Retained returns the number of the call's retained layer, or 0.
func (c *Call) Retained() int32 { return c.Runs[0].Retained }

// A Planner cuts sorted queues into draw calls.
type Planner struct {
	// Slots is how many textures a draw call may sample.
	Slots int
	// Arrays returns how many of the [MaxArrays] a texture takes.
	Arrays func(texture int32) int

	calls  []Call
	groups []Group
}

// Plan returns the calls that draw q, valid until the next Plan. The first is
// given the cause first. The records need no textures but those in used;
// textureOf gives the texture of each row of the sprite table, 0 for none.
// retained[i] holds the groups of retained layer i+1.
func (p *Planner) Plan(q *Queue, first Cause, used, textureOf []int32, retained [][]Group) []Call {
	p.calls = p.calls[:0]
	cause := first
	for rest := q.Runs; len(rest) > 0; {
		all, n := rest[0], 1
		for n < len(rest) && all.absorb(&rest[n]) {
			n++
		}
		runs := rest[:n]
		for _, group := range p.groupsOf(q, &all, used, textureOf, retained) {
			own := runs
			if all.Retained == 0 {
				runs, own = runsOf(&group, runs)
			}
			p.calls = append(p.calls, Call{group, all.State, cause, own})
			cause = CauseTextures
		}
		if rest = rest[n:]; len(rest) > 0 {
			cause = causeBetween(&all, &rest[0])
		}
	}
	return p.calls
}

// absorb extends r over the next run if one call can draw both. Plain records
// can share a call with those of one material, since each says which it is.
func (r *Run) absorb(next *Run) bool {
	ours, theirs := r.State, next.State
	if ours.Material == 0 || theirs.Material == 0 {
		ours.Material = max(ours.Material, theirs.Material)
		theirs.Material = ours.Material
	}
	if ours != theirs || r.Retained|next.Retained != 0 || r.End != next.Start {
		return false
	}
	r.State, r.End = ours, next.End
	return true
}

// runsOf returns the runs that do not end before a group, and those that are in it.
func runsOf(group *Group, runs []Run) (rest, own []Run) {
	for runs[0].End <= group.Start {
		runs = runs[1:]
	}
	n := 1
	for n < len(runs) && runs[n].Start < group.End {
		n++
	}
	return runs, runs[:n]
}

func (p *Planner) groupsOf(q *Queue, run *Run, used, textureOf []int32, retained [][]Group) []Group {
	switch {
	case run.Retained != 0:
		return retained[run.Retained-1]
	case p.fit(used, 0): // the usual case needs no look at the records
		group := Group{Start: run.Start, End: run.End, Count: int32(len(used))}
		copy(group.Textures[:], used)
		p.groups = append(p.groups[:0], group)
	default:
		p.groups = p.Split(p.groups[:0], q.Room[:run.End], run.Start, textureOf)
	}
	return p.groups
}

// fit reports whether one call can sample some textures, and another unless it is 0.
func (p *Planner) fit(textures []int32, another int32) bool {
	count, arrays := len(textures), 0
	if another != 0 {
		count, arrays = count+1, p.Arrays(another)
	}
	for _, texture := range textures[:min(len(textures), MaxSlots)] {
		arrays += p.Arrays(texture)
	}
	return count <= p.Slots && arrays <= MaxArrays
}

// Split appends to groups the fewest that cover records[start:].
func (p *Planner) Split(groups []Group, records []Record, start int32, textureOf []int32) []Group {
	group, last := Group{Start: start}, int32(0)
	for i := start; int(i) < len(records); i++ {
		texture := textureOf[records[i].Word.Row()]
		if texture == last || texture == 0 {
			continue
		}
		last = texture
		if slices.Contains(group.Textures[:group.Count], texture) {
			continue
		}
		if !p.fit(group.Textures[:group.Count], texture) {
			group.End = i
			groups = append(groups, group)
			group = Group{Start: i}
		}
		group.Textures[group.Count] = texture
		group.Count++
	}
	group.End = int32(len(records))
	return append(groups, group)
}

func causeBetween(before, after *Run) Cause {
	switch {
	case before.Retained|after.Retained != 0:
		return CauseRetained
	case before.State.Blend != after.State.Blend:
		return CauseBlend
	case before.State.Camera != after.State.Camera:
		return CauseCameras
	}
	return CauseMaterial
}
