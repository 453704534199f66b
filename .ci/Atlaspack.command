#!/bin/sh
# Double-click this to open atlaspack in your browser.
exec "$(dirname "$0")/atlaspack" preview --choose
