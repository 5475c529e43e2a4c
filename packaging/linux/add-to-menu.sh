#!/bin/sh
# Puts this copy of $name in your menu, and has it open $extension files.
# Run it again after moving the folder, or with --remove to take it out.
set -eu
here=$$(dirname "$$(readlink -f "$$0")")
data=$${XDG_DATA_HOME:-$$HOME/.local/share}
cd "$$here/share"
if [ "$${1:-}" = --remove ]; then
    find . -type f | while read -r file; do rm -f "$$data/$$file"; done
else
    mkdir -p "$$data"
    cp -R . "$$data"
    entry=applications/$program.desktop
    { grep -v '^Exec=' "$$entry"; printf 'Exec="%s/$program" %%f\n' "$$here"; } >"$$data/$$entry"
fi
# Desktops that lack these tools have no such lists to refresh.
update-mime-database "$$data/mime" >/dev/null 2>&1 || true
update-desktop-database "$$data/applications" >/dev/null 2>&1 || true
