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

// MaxSlots is the most textures that one draw call samples.
const MaxSlots = 8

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
	// Retained says whose records Group indexes, as in [Run]; 0 is the queue's.
	Retained int32
}

// A Planner cuts sorted queues into draw calls.
type Planner struct {
	// Slots is how many textures a draw call may sample.
	Slots int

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
	for i := 0; i < len(q.Runs); {
		run := q.Runs[i]
		for i++; i < len(q.Runs) && run.State == q.Runs[i].State && run.Retained|q.Runs[i].Retained == 0; i++ {
			run.End = q.Runs[i].End
		}
		for _, group := range p.groupsOf(q, &run, used, textureOf, retained) {
			p.calls = append(p.calls, Call{group, run.State, cause, run.Retained})
			cause = CauseTextures
		}
		if i < len(q.Runs) {
			cause = causeBetween(&run, &q.Runs[i])
		}
	}
	return p.calls
}

func (p *Planner) groupsOf(q *Queue, run *Run, used, textureOf []int32, retained [][]Group) []Group {
	switch {
	case run.Retained != 0:
		return retained[run.Retained-1]
	case len(used) <= p.Slots: // the usual case needs no look at the records
		group := Group{Start: run.Start, End: run.End, Count: int32(len(used))}
		copy(group.Textures[:], used)
		p.groups = append(p.groups[:0], group)
	default:
		p.groups = p.Split(p.groups[:0], q.Room[:run.End], run.Start, textureOf)
	}
	return p.groups
}

// Split appends to groups the fewest that cover records[start:].
func (p *Planner) Split(groups []Group, records []Record, start int32, textureOf []int32) []Group {
	group, last := Group{Start: start}, int32(0)
	for i := start; int(i) < len(records); i++ {
		texture := textureOf[records[i].Word.Row()]
		if texture == last || texture == 0 {
			continue
		}
		if last = texture; slices.Contains(group.Textures[:group.Count], texture) {
			continue
		}
		if int(group.Count) == p.Slots {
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
	case before.State.Material != after.State.Material:
		return CauseMaterial
	case before.State.Clip != after.State.Clip:
		return CauseClip
	}
	return CauseCameras
}
