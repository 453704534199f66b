package update_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/atlaspack/atlaspack/atlas/store/update"
)

func ExampleSync() {
	server := httptest.NewServer(http.FileServer(http.Dir("../testdata/v1")))
	defer server.Close()
	dir, _ := os.MkdirTemp("", "assets")
	defer func() { _ = os.RemoveAll(dir) }()

	for range 2 {
		result, err := update.Sync(context.Background(), server.URL, dir, nil)
		if err != nil {
			log.Print(err) // the game goes on with what it has
		}
		fmt.Println(result.Downloaded, "downloaded,", result.Kept, "kept")
	}
	// Output:
	// 12 downloaded, 0 kept
	// 0 downloaded, 12 kept
}
