package pack

import (
	"cmp"
	"context"
	"slices"

	"github.com/atlaspack/atlaspack/atlas/internal/rectpack"
	"github.com/atlaspack/atlaspack/atlas/internal/union"
)

// A party is some cutouts that go on one page, with all the patches that they
// use. Engines draw a sprite from one page, and sharing a patch ties sprites
// together; so sprites that are too many for a page are cut again, in parties
// that share nothing.
type party []*cutout

// formParties cuts the cutouts, and returns them in parties of no more than a page's area.
func (l *Layout) formParties(ctx context.Context, cutouts []*cutout) ([]party, error) {
	if err := l.cutTogether(ctx, cutouts); err != nil {
		return nil, err
	}
	page := l.options.largestPage()
	var parties []party
	for _, p := range party(cutouts).untangle() {
		room := p.room(&l.options)
		if room <= page.X*page.Y || len(p) == 1 {
			parties = append(parties, p)
			continue
		}
		// Cutting again takes a little more room, and no page is filled whole.
		smaller, err := l.breakUp(ctx, p, page.X*page.Y*7/8)
		if err != nil {
			return nil, err
		}
		parties = append(parties, smaller...)
	}
	return parties, nil
}

// untangle returns the smallest parties that keep together each animation and
// all the users of each slot.
func (p party) untangle() (parties []party) {
	groups := union.New(len(p))
	firstUser, firstFrame := map[*slot]int{}, map[int]int{}
	for i, c := range p {
		firstFrame[c.animation] = cmp.Or(firstFrame[c.animation], i+1)
		groups.Join(i, firstFrame[c.animation]-1)
		for _, part := range c.parts {
			firstUser[part.slot] = cmp.Or(firstUser[part.slot], i+1)
			groups.Join(i, firstUser[part.slot]-1)
		}
	}
	numbers := make([]int, len(p))
	for i, c := range p {
		root := groups.Find(i)
		if root == i {
			numbers[i], parties = len(parties), append(parties, nil)
		}
		parties[numbers[root]] = append(parties[numbers[root]], c)
	}
	return parties
}

// A tally adds up the room that cutouts take, counting each slot once.
type tally struct {
	seen map[*slot]bool
	room int
}

func (t *tally) add(c *cutout, o *Options) {
	for _, part := range c.parts {
		if !t.seen[part.slot] {
			cell := o.cell(part.Texels)
			t.seen[part.slot], t.room = true, t.room+cell.Dx()*cell.Dy()
		}
	}
}

// room returns about how many pixels of a page the party takes.
func (p party) room(o *Options) int {
	t := tally{seen: map[*slot]bool{}}
	for _, c := range p {
		t.add(c, o)
	}
	return t.room
}

// breakUp forms two or more parties of about the given room each. It parts
// an animation's frames only if there is nothing else to part.
func (l *Layout) breakUp(ctx context.Context, p party, most int) (parties []party, err error) {
	slices.SortStableFunc(p, func(a, b *cutout) int { return a.animation - b.animation })
	oneAnimation := p[0].animation == p[len(p)-1].animation
	var units []party
	for i, c := range p {
		if i == 0 || oneAnimation || c.animation != p[i-1].animation {
			units = append(units, nil)
		}
		units[len(units)-1] = append(units[len(units)-1], c)
	}
	var shares []party
	var t tally
	for i := 0; i < len(units); {
		if t.seen == nil {
			t.seen, shares = map[*slot]bool{}, append(shares, nil)
		}
		for _, c := range units[i] {
			t.add(c, &l.options)
		}
		share := &shares[len(shares)-1]
		if len(*share) > 0 && (t.room > most || len(*share)+len(units[i]) == len(p)) {
			t = tally{}
			continue
		}
		*share = append(*share, units[i]...)
		i++
	}
	for _, share := range shares {
		formed, err := l.formParties(ctx, share)
		if err != nil {
			return nil, err
		}
		parties = append(parties, formed...)
	}
	return parties, nil
}

// mendParties makes smaller each party that the layout has spread over pages.
// Only a sprite that is larger than a page may stay so.
func (l *Layout) mendParties(ctx context.Context, parties []party, placed rectpack.Layout) (mended []party, changed bool, err error) {
	if len(placed.Pages) == 1 {
		return parties, false, nil
	}
	pageOf := make(map[*slot]int, len(l.slots))
	for i, s := range l.slots {
		pageOf[s] = placed.Places[i].Page
	}
	for _, p := range parties {
		elsewhere := func(part placedPart) bool { return pageOf[part.slot] != pageOf[p[0].parts[0].slot] }
		spread := slices.ContainsFunc(p, func(c *cutout) bool { return slices.ContainsFunc(c.parts, elsewhere) })
		switch {
		case spread && len(p) > 1:
			smaller, err := l.breakUp(ctx, p, p.room(&l.options)*3/4)
			if err != nil {
				return nil, false, err
			}
			mended, changed = append(mended, smaller...), true
			continue
		case spread && p[0].fitsWhole(&l.options):
			p[0].leaveWhole()
			changed = true
		}
		mended = append(mended, p)
	}
	return mended, changed, nil
}
