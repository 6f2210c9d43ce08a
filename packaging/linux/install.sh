#!/bin/sh
# Installs MultiLing Annotator for this user, without root. `install.sh --remove` takes it away.
# Projects, backups and preferences are never touched.
set -eu

here=$(cd "$(dirname "$0")" && pwd -P)
app=$HOME/.local/lib/multiling-annotator
command=$HOME/.local/bin/annotator
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/multiling-annotator.desktop
icon=$share/icons/hicolor/scalable/apps/multiling-annotator.svg
file_type=$share/mime/packages/multiling-annotator.xml

# The copy is finished first, so that a full disk leaves the old version working.
copy_app() {
    rm -rf "$app.new"
    mkdir -p "$app.new"
    cp -a "$here/." "$app.new"
    rm -rf "$app"
    mv "$app.new" "$app"
}

register() {
    for file in "$command" "$entry" "$icon" "$file_type"; do mkdir -p "$(dirname "$file")"; done
    [ -e "$command" ] || ln -sf "$app/annotator" "$command"
    cp "$app/icon.svg" "$icon"
    cp "$app/multiling-annotator.xml" "$file_type"
    cat >"$entry" <<END
[Desktop Entry]
Type=Application
Name=MultiLing Annotator
Comment=Translate, summarize and grade a multilingual corpus
Exec="$app/multiling-annotator" %f
Icon=multiling-annotator
MimeType=application/x-multiling;
Categories=Office;
END
}

remove() {
    if [ "$(readlink "$command")" = "$app/annotator" ]; then rm "$command"; fi
    rm -rf "$app" "$entry" "$icon" "$file_type"
}

refresh() {
    if command -v "$1" >/dev/null && [ -d "$2" ]; then "$1" "$2"; fi
}

case "$*" in
"")
    copy_app
    register
    outcome="MultiLing Annotator is in your applications menu. You can delete the downloaded folder."
    ;;
--remove)
    remove
    outcome="MultiLing Annotator is removed. Your projects and backups are still there."
    ;;
*)
    echo "Usage: install.sh [--remove]" >&2
    exit 2
    ;;
esac
refresh update-mime-database "$share/mime"
refresh update-desktop-database "$share/applications"
echo "$outcome"
