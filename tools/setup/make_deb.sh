#!/bin/bash
# Makes a Debian package of a tree that was installed with PREFIX=/usr.
# Usage: make_deb.sh TREE VERSION OUTPUT_FOLDER
set -euo pipefail
tree=$(realpath "$1") version=$2 architecture=$(dpkg --print-architecture)

find "$tree/usr" -type f \( -name gnista -o -name '*.so' \) -perm -u+x -exec strip {} +
strip --strip-unneeded "$tree"/usr/lib/*.so.*
find "$tree/usr" -name '*.a' -exec strip --strip-debug {} +
gzip -9n "$tree/usr/share/man/man1/gnista.1"
mv "$tree/usr/share/doc/gnista/"{LICENSE,copyright}

# dpkg-shlibdeps wants to stand in a source package.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/debian" "$tree/DEBIAN"
: >"$work/debian/control"
depends=$(cd "$work" && dpkg-shlibdeps -O "$tree/usr/bin/gnista" 2>/dev/null)

echo 'activate-noawait ldconfig' >"$tree/DEBIAN/triggers"
cat >"$tree/DEBIAN/control" <<CONTROL
Package: gnista
Version: $version
Architecture: $architecture
Maintainer: ${MAINTAINER:-The gnista authors}
Installed-Size: $(du -sk "$tree/usr" | cut -f1)
Depends: ${depends#shlibs:Depends=}, libsndfile1, make, pkgconf
Recommends: gcc, libc6-dev, libsdl2-2.0-0, libpng-dev, libdeflate-dev, libxxhash-dev
Suggests: clang, lld, binaryen, nodejs, qemu-system-x86, qemu-system-gui, git
Section: devel
Priority: optional
Description: deterministic 2D game engine with a frame-capture test harness
 Replays games and renderers from scripted scenarios, hashes every frame and
 compares it with golden frames. The same game runs on the moonshot OS.
CONTROL
dpkg-deb --root-owner-group -Zgzip --build "$tree" "$3/gnista_${version}_$architecture.deb"
