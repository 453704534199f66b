package atlas

import "image"

// This file is the stored form of pages.

type storedPage struct {
	storedPicture
	Size       [2]int          `json:"size"`
	Companions []storedPicture `json:"companions,omitempty"`
}

type storedPicture struct {
	File       string            `json:"file,omitempty"`
	Stamp      string            `json:"stamp,omitempty"`
	Alternates []storedAlternate `json:"alternates,omitempty"`
}

type storedAlternate struct {
	Texture Texture `json:"texture"`
	File    string  `json:"file,omitempty"`
	Stamp   string  `json:"stamp,omitempty"`
}

func storePage(p *Page) storedPage { return storePageWith(p, storePicture) }

// storeEmbeddedPage leaves out the names of files.
func storeEmbeddedPage(p *Page) storedPage {
	return storePageWith(p, func(p *Picture) storedPicture {
		stored := storePicture(p)
		stored.File = ""
		for i := range stored.Alternates {
			stored.Alternates[i].File = ""
		}
		return stored
	})
}

func storePageWith(p *Page, store func(*Picture) storedPicture) storedPage {
	return storedPage{store(&p.Picture), [2]int{p.Size.X, p.Size.Y}, convert(p.Companions, store)}
}

func (p *storedPage) model() Page {
	return Page{image.Pt(p.Size[0], p.Size[1]), p.storedPicture.model(), convert(p.Companions, (*storedPicture).model)}
}

func storePicture(p *Picture) storedPicture {
	return storedPicture{p.File, p.Stamp, convert(p.Alternates, func(a *Alternate) storedAlternate { return storedAlternate(*a) })}
}

func (p *storedPicture) model() Picture {
	return Picture{File: p.File, Stamp: p.Stamp, Alternates: convert(p.Alternates, func(a *storedAlternate) Alternate { return Alternate(*a) })}
}
