package svg

import "github.com/atlaspack/atlaspack/atlas/internal/source/svg/vector"

// A pathReader reads the commands of a path's "d" attribute.
type pathReader struct {
	scanner
	path  vector.Path
	start vector.Point
	// control is the last control point of the previous segment, and curve is
	// 'C' or 'Q' if that segment was cubic or quadratic.
	control vector.Point
	curve   byte
}

// parsePath returns the segments before the first fault, which is what the standard has drawn.
func parsePath(data string) vector.Path {
	const lowerCase = 'a' - 'A'
	r := pathReader{scanner: scanner{rest: data}}
	for command := byte(0); r.more(); {
		switch next := r.rest[0]; {
		case next >= 'A':
			command, r.rest = next, r.rest[1:]
		case command == 'M', command == 'm':
			command-- // more points after a move are lines
		case command == 'Z', command == 'z':
			return r.path
		}
		sound := r.path
		if len(sound) == 0 && command&^lowerCase != 'M' {
			return nil
		}
		var origin vector.Point
		if command&lowerCase != 0 {
			origin = r.path.End()
		}
		r.read(command&^lowerCase, origin)
		if r.failed {
			return sound
		}
	}
	return r.path
}

// read adds one command's segment, whose points count from origin.
func (r *pathReader) read(command byte, origin vector.Point) {
	from, previous := r.path.End(), r.curve
	if command != 'M' && r.path[len(r.path)-1].Verb == vector.Close {
		r.path.Add(vector.Move, from)
	}
	point := func() vector.Point { return r.point().Add(origin) }
	// firstControl reads a control point or, for a smooth curve, mirrors the last.
	firstControl := func(curve byte) vector.Point {
		r.curve = curve
		switch curve {
		case command:
			return point()
		case previous:
			return r.control.Toward(from, 2)
		}
		return from
	}
	r.curve = 0
	switch command {
	case 'M':
		r.start = point()
		r.path.Add(vector.Move, r.start)
	case 'L':
		r.path.Add(vector.Line, point())
	case 'H':
		r.path.Add(vector.Line, vector.Point{X: r.number() + origin.X, Y: from.Y})
	case 'V':
		r.path.Add(vector.Line, vector.Point{X: from.X, Y: r.number() + origin.Y})
	case 'C', 'S':
		first := firstControl('C')
		r.control = point()
		r.path.CurveTo(first, r.control, point())
	case 'Q', 'T':
		r.control = firstControl('Q')
		to := point()
		r.path.CurveTo(from.Toward(r.control, 2.0/3), to.Toward(r.control, 2.0/3), to)
	case 'A':
		r.path.ArcTo(r.point(), r.number(), r.flag(), r.flag(), point())
	case 'Z':
		r.path.Add(vector.Close, r.start)
	default:
		r.failed = true
	}
}
