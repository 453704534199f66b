package watch

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/atlaspack/atlaspack/atlas/internal/diag"
)

func TestABuildThatTheSystemRefusedIsTriedAgain(t *testing.T) {
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	var reports []string
	tries := 0
	err := Loop(ctx, Debounce{time.Millisecond, time.Millisecond, time.Second}, func(*Watcher) (int, error) {
		tries++
		if tries < 4 {
			return 0, errors.Join(diag.In("a.png", syscall.EBUSY))
		}
		return tries, nil
	}, func(result int, err error) {
		reports = append(reports, fmt.Sprint(result, err != nil))
		if err == nil {
			stop()
		}
	})
	if got := strings.Join(reports, ", "); err != nil || got != "0 true, 4 false" {
		t.Errorf("got %s, %v", got, err)
	}
}
