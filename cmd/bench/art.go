package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
)

// debianArt is the default art. It keeps its own licences, so it is fetched
// into the user's cache and never into the checkout.
var debianArt = []struct{ name, pkg, folder string }{
	{"pingus", "pingus-data", "pingus/data/images/groundpieces/ground"},
	{"supertux", "supertux-data", "supertux2/images/creatures"},
	{"wesnoth-units", "wesnoth-1.16-data", "wesnoth/1.16/data/core/images/units"},
	{"wesnoth-portraits", "wesnoth-1.16-data", "wesnoth/1.16/data/core/images/portraits"},
}

// fetchArt returns the folders of the default art.
func (b *bench) fetchArt(ctx context.Context) (folders []string, err error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	for _, set := range debianArt {
		folder := filepath.Join(cache, "atlaspack-corpus", set.name)
		folders = append(folders, folder)
		if _, err := os.Stat(folder); err == nil {
			continue
		}
		unpacked, err := b.unpack(ctx, set.pkg)
		if err != nil {
			return nil, fmt.Errorf("%w\nThe default art is Debian 12's. Run apt-get update, or name folders of your own", err)
		}
		partial := folder + ".partial"
		if _, err := copyPNGs(filepath.Join(unpacked, "usr/share/games", set.folder), partial); err != nil {
			return nil, err
		}
		if err := os.Rename(partial, folder); err != nil {
			return nil, err
		}
	}
	return folders, nil
}

// unpack downloads a package, once in a run, and returns the root of its files.
func (b *bench) unpack(ctx context.Context, pkg string) (string, error) {
	dir := filepath.Join(b.work, pkg)
	if err := os.Mkdir(dir, 0o777); errors.Is(err, fs.ErrExist) {
		return dir, nil
	} else if err != nil {
		return "", err
	}
	log.Println("fetching", pkg)
	_, err := execute(ctx, dir, nil, "sh", "-c", `apt-get download "$0" && dpkg-deb --extract ./*.deb .`, pkg)
	return dir, err
}

// copyPNGs makes a folder of just the plain PNG files under another, which is
// the one input that every packer reads alike. It returns how many there are.
func copyPNGs(from, to string) (count int, err error) {
	if err := os.RemoveAll(to); err != nil {
		return 0, err
	}
	source := os.DirFS(from)
	err = fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || filepath.Ext(name) != ".png" {
			return err
		}
		data, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		count++
		target := filepath.Join(to, name)
		return errors.Join(os.MkdirAll(filepath.Dir(target), 0o777), os.WriteFile(target, data, 0o666))
	})
	if err == nil && count == 0 {
		err = errors.New("it holds no .png files")
	}
	if err != nil {
		return 0, fmt.Errorf("%s: %w", from, err)
	}
	return count, nil
}
