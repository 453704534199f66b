package update

import "time"

func init() { firstPause = time.Millisecond }
