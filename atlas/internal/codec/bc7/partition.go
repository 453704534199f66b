package bc7

import "sync"

// A Partition divides a block's texels into subsets.
type Partition struct {
	// Subset is the subset of each texel, in rows from the top.
	Subset [Texels]uint8
	// Anchors has a bit for one texel of each subset, whose index is stored
	// without its top bit. That bit is always 0.
	Anchors uint16
}

// Partitions returns the 64 ways to divide a block into 1, 2 or 3 subsets.
func Partitions(subsets int) *[64]Partition { return &partitions()[subsets-1] }

var partitions = sync.OnceValue(func() *[3][64]Partition {
	var all [3][64]Partition
	for n := range 64 {
		all[0][n], all[1][n], all[2][n] = Partition{Anchors: 1}, twoSubsets.read(n), threeSubsets.read(n)
	}
	return &all
})

// A chart draws the specification's partitions, 16 side by side. A letter names
// a texel's subset, and a capital marks the subset's anchor.
type chart [4][Side]string

func (c *chart) read(n int) (p Partition) {
	for i := range Texels {
		letter := c[n/16][i/Side][n%16*(Side+1)+i%Side]
		if letter < 'a' {
			p.Subset[i], p.Anchors = letter-'A', p.Anchors|1<<i
		} else {
			p.Subset[i] = letter - 'a'
		}
	}
	return p
}

var twoSubsets = chart{
	{
		"Aabb Aaab Abbb Aaab Aaaa Aabb Aaab Aaaa Aaaa Aabb Aaaa Aaaa Aaab Aaaa Aaaa Aaaa",
		"aabb aaab abbb aabb aaab abbb aabb aaab aaaa abbb aaab aaaa abbb aaaa bbbb aaaa",
		"aabb aaab abbb aabb aaab abbb abbb aabb aaab bbbb abbb aaab bbbb bbbb bbbb aaaa",
		"aabB aaaB abbB abbB aabB bbbB bbbB abbB aabB bbbB bbbB abbB bbbB bbbB bbbB bbbB",
	},
	{
		"Aaaa AbBb Aaaa AbBb AaBb Aaaa Aaaa Abbb AaBb Aaaa AbBa AaBb Aaab Aaaa AbBb AaBb",
		"baaa aaab aaaa aabb aaab baaa aaaa aabb aaab baaa abba abba abbb bbbb aaab baab",
		"bbba aaaa Baaa aaab aaaa Bbaa Baaa aabb aaab Baaa abba abba Bbba Bbbb baaa baab",
		"bbbB aaaa bbba aaaa aaaa bbba bbaa aaaB aaaa bbaa abba bbaa baaa aaaa bbba bbaa",
	},
	{
		"Abab Aaaa Abab Aabb AaBb Abab Abba Abab AbBb Aaab AaBb AaBb AbBa Aabb Abba Aaaa",
		"abab bbbb baBa aabb bbaa abab baab baba aabb aabb aaba babb baab bbaa abba abBa",
		"abab aaaa abab Bbaa aabb Baba abba baba bbaa Bbaa abaa bbab baab bbaa baab abba",
		"abaB bbbB baba bbaa bbaa baba baaB abaB bbba baaa bbaa bbaa abba aabB baaB aaaa",
	},
	{
		"Abaa AaBa Aaaa Aaaa Abba Aabb AbBa AaBb Abba Abba Abbb Aaab Aaaa AaBb AaBa Abaa",
		"bbBa abbb aaBa abaa bbaa abba aabb baab bbaa aabb bbba baaa bbbb aabb aaba abaa",
		"abaa aaba abbb Bbba baab bbaa baab bbaa bbaa aabb baaa bbba aabb bbbb bbba abbb",
		"aaaa aaaa aaba abaa aabB baaB bbaa abba baaB baaB aaaB abbB aabB aaaa bbba abbB",
	},
}

var threeSubsets = chart{
	{
		"AabB AaaB Aaaa AccC Aaaa AabB AacC Aabb Aaaa Aaaa Aaaa Aabc Abbc Abcc AabB AabB",
		"aabb aabb caab aacc aaaa aabb aacc aabb aaaa bbbb bbBb aaBc abBc aBcc abbc caab",
		"accb Ccbb Ccbb aabb Bbcc aacc bbbb Ccbb Bbbb Bbbb cccc aabc abbc abcc bbcc Ccaa",
		"cccC cccb ccbB abbB bbcC aacC bbbB ccbB cccC cccC cccC aabC abbC abcC bccC ccca",
	},
	{
		"AaaB AbbB Aaaa AacC AbbB AaaB Aaaa Aaaa AbcC Aabc Abba Aaaa Aacc Abba Aabb Aaaa",
		"aabb aabb bbcc aacc abbb aaab aaBb bbaa aBcc aabc bcCb abBa bbac aBba abcc caaa",
		"abbc Caab Bbcc aacc accc Cccb abcc CcBa aabb Bbcc Bccb bcCb Bbac caac abCc Ccbb",
		"bbcC ccaa bbcC bbbB accC cccb abcC ccba aaaa cccC abba bccb aacC cccC aabB cccB",
	},
	{
		"Aaaa AccC AabB Abca Aaaa Abca Abca Aabb Aabb AbaB Aaaa Aacc AacC Acca Abab Aaaa",
		"aaac aacc aabc aBca bbBb bcab cabc ccaa bbCc abab aaaa bBcc aabb bcCb ccCc cbcb",
		"Bbcc aabc aacc abCa ccCc CaBc BCab bbCc ccaa cccc Cbcb aacc aacc acca cccc Cbcb",
		"bccC aabB accC abca aaaa abca abca aabB aabB cccC cbcB bbcC aabB bccB abaB cbcB",
	},
	{
		"AbaB AccC Aaac Aaaa Accc Aaac Abba Aaaa Abba Aacc Aacc Aaaa AaaC Accc AbaB AbbB",
		"abab abbb bBbc cBbc aBbb bbbc aBba aaaa aBba aabb bbcc aaaa aaab bccc cccc cabb",
		"abab accc aaac cbbc abbb Bbbc abba cbBc cccc aaBb Bbcc aaaa aaac accc cccc Ccab",
		"cccC abbB bbbC cbbC accC aaaC cccC cbbC cccC aacC aacC cBbC aaaB BccC cccC ccca",
	},
}
