#!/bin/sh
# Put this copy of Pourwright in your desktop's menu. Run it again if you move the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/256x256/apps"
cp -f "$here/pourwright.png" "$data/icons/hicolor/256x256/apps/"
quoted=$(printf %s "$here/pourwright" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
{
    grep -v '^Exec=' "$here/pourwright.desktop"
    printf 'Exec="%s" %%f\n' "$quoted"
} >"$data/applications/pourwright.desktop"
echo "Added $data/applications/pourwright.desktop"
