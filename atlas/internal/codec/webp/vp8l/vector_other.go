//go:build !amd64 || purego

package vp8l

var (
	subtractMean         = subtractMeanPortable
	subtractNearer       = subtractNearerPortable
	subtractGradient     = subtractGradientPortable
	subtractHalfGradient = subtractHalfGradientPortable
	decorrelate          = decorrelatePortable
	commonLength         = commonLengthPortable
	pickChannels         = pickChannelsPortable
	addCosts             = addCostsPortable
)
