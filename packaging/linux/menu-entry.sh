#!/bin/sh
# Gives this portable copy a menu entry and the @@SUFFIX file type, for you alone.
set -eu
here=$(dirname "$(readlink -f "$0")")
share=${XDG_DATA_HOME:-$HOME/.local/share}
cd "$here/share"

case ${1:-} in
add)
  mkdir -p "$share"
  cp -R . "$share"
  # A menu entry quotes a path, and then doubles each backslash. env lets the path hold a %.
  program=$(printf %s "$here/tablekeeper" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
  {
    grep -v '^Exec=' applications/tablekeeper.desktop
    printf 'Exec=env "%s" %%f\n' "$program"
  } >"$share/applications/tablekeeper.desktop"
  echo "Tablekeeper is in the menu. If you move this folder, run this again."
  ;;
remove)
  find . -type f | while read -r file; do rm -f "$share/$file"; done
  echo "Tablekeeper is out of the menu. Your campaigns and backups are as they were."
  ;;
*)
  echo "usage: $0 add|remove" >&2
  exit 2
  ;;
esac

update-mime-database "$share/mime" >/dev/null 2>&1 || true
update-desktop-database "$share/applications" >/dev/null 2>&1 || true
