package deflate

// A run of one pixel that has longRun bytes or more is kept from the matcher.
// That would copy it from far away as gladly as from the pixel before, and in
// whole pixels, where the longest match of 258 bytes costs five bits less.
const longRun = 256

// nextRun returns the first long stretch of data after the pixel at from, in
// which each pixel repeats the one before. If there is none, it is empty and at
// the end of data.
func nextRun(data []byte, from int) (start, end int) {
	// Any long run holds one of these pieces whole.
	const piece = longRun / 2
	repeats := func(at int) bool {
		return at+piece <= len(data) && load64(data, at) == load64(data, at-pixelBytes) &&
			string(data[at:][:piece]) == string(data[at-pixelBytes:][:piece])
	}
	for at := from + pixelBytes; at < len(data); at = max(at+piece, end) {
		if !repeats(at) {
			continue
		}
		start, end = at, at+piece
		for repeats(end) {
			end += piece
		}
		end += matchLength(data[end:], data[end-pixelBytes:]) &^ (pixelBytes - 1)
		for start > from+pixelBytes && load32(data, start-2*pixelBytes) == load32(data, start) {
			start -= pixelBytes
		}
		if end-start >= longRun {
			return start, end
		}
	}
	return len(data), len(data)
}

// appendRun appends the matches that repeat the last pixel for so many bytes.
func appendRun(steps []step, length int) []step {
	for length > 0 {
		n := min(length, longestMatch)
		if rest := length - n; rest > 0 && rest < shortestMatch {
			n -= shortestMatch
		}
		steps, length = append(steps, newMatch(n, pixelBytes)), length-n
	}
	return steps
}
