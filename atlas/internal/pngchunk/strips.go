package pngchunk

// StripRows is the type of a chunk that holds a number of rows, as a big-endian
// uint16. It says that the file's first IDAT chunk is [StripsStart], that its
// last is [StripsEnd] and the checksum, and that each one between holds that
// many rows and can be decoded alone. Its capital last letter tells editors
// that recompress the pixels to drop it.
const StripRows = "apRW"

const (
	// StripsStart is the header of a zlib stream.
	StripsStart = "\x78\x9c"
	// StripsEnd is an empty, final deflate block.
	StripsEnd = "\x03\x00"
)
