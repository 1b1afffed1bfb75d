#!/bin/sh
# Installs Les familles on macOS or Linux, for this user, and makes its icon: double-click it.
# Running it again upgrades. The albums are in another folder, and are never touched.
set -u

OLDEST_MACOS=13
OLDEST_GLIBC=28 # 2.28
source=$(cd "$(dirname "$0")" && pwd)
system=$(uname -s)
language=${FAMILLES_LANG:-${LC_ALL:-${LC_MESSAGES:-${LANG:-}}}}
if [ "$system" = Darwin ]; then
  programs="$HOME/Library/Application Support/familles-program"
else
  programs="${XDG_DATA_HOME:-$HOME/.local/share}/familles-program"
fi
log="$programs/install.log"

# Prints its first argument, or the second for someone who reads French.
say() {
  case $language in
    fr*) printf '%s\n' "$2" ;;
    *) printf '%s\n' "$1" ;;
  esac
}

# A Linux terminal closes with its script, and would take the last message away.
leave() {
  if [ -t 0 ] && [ "$system" != Darwin ]; then
    say "Press Enter to close." "Appuyez sur Entrée pour fermer."
    read -r _
  fi
  exit "$1"
}

fail() {
  say "$1" "$2" >&2
  leave 1
}

fail_with_log() {
  say "$1" "$2" >&2
  fail "The details are in $log" "Les détails sont dans $log"
}

# Some Linux desktops run a script with no terminal, where nothing of this would be seen.
show_in_a_terminal() {
  [ -z "${TERM:-}" ] || [ "$TERM" = dumb ] || [ "$TERM" = linux ] || return 0
  if [ -t 1 ] || [ -z "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then return 0; fi
  for terminal in x-terminal-emulator konsole xterm; do
    command -v $terminal >/dev/null && exec $terminal -e sh "$source/install.command"
  done
}

check_system() {
  if [ "$system" = Darwin ]; then
    version=$(sw_vers -productVersion)
    [ "${version%%.*}" -ge $OLDEST_MACOS ] || fail \
      "Les familles needs macOS $OLDEST_MACOS or later, and this Mac has $version." \
      "Ce jeu a besoin de macOS $OLDEST_MACOS ou plus récent, et ce Mac a la version $version."
    return
  fi
  version=$(getconf GNU_LIBC_VERSION 2>/dev/null | cut -d. -f2)
  case $(uname -m) in x86_64 | aarch64) ;; *) version=0 ;; esac
  [ "${version:-0}" -ge $OLDEST_GLIBC ] || fail \
    "Les familles needs a 64-bit Linux with glibc 2.$OLDEST_GLIBC or later, and this is not one." \
    "Ce jeu a besoin d'un Linux 64 bits avec glibc 2.$OLDEST_GLIBC ou plus récent, ce qui n'est pas le cas ici."
}

# Makes an environment in $1 from a Python of this computer, if it has one that will do.
with_own_python() {
  for name in python3 python3.12 python3.13 python3.11; do
    python=$(command -v $name) || continue
    # Apple's is too old, and merely starting it offers to install the developer tools.
    [ "$system:$python" != Darwin:/usr/bin/python3 ] || continue
    # A Python that has just come out may have no wheels yet.
    "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' \
      && "$python" -m venv --clear "$1" && return 0
  done
  return 1
}

# Otherwise uv fetches one. Both stay in the program's folder.
with_fetched_python() {
  uv=$(command -v uv) || uv="$programs/uv/uv"
  if [ ! -x "$uv" ]; then
    address=https://astral.sh/uv/install.sh
    script=$(curl -LsSf $address || wget -qO- $address) || return 1
    UV_UNMANAGED_INSTALL="$programs/uv" sh -c "$script" || return 1
  fi
  UV_PYTHON_INSTALL_DIR="$programs/python" "$uv" venv --no-project --seed --clear --python 3.12 "$1"
}

explain_pip() {
  if grep -q "No space left" "$log"; then
    fail_with_log "The disk is full: 600 MB are needed." "Le disque est plein : il faut 600 Mo."
  elif grep -qi "connection\|timed out" "$log"; then
    no_internet
  elif grep -q "No matching distribution\|ResolutionImpossible" "$log"; then
    fail_with_log "A part of Les familles does not exist for this system, which may be too old." \
      "Une partie du jeu n'existe pas pour ce système, qui est peut-être trop ancien."
  fi
  fail_with_log "The installation failed." "L'installation a échoué."
}

no_internet() {
  fail_with_log "The download failed. Check the internet connection, then try again." \
    "Le téléchargement a échoué. Vérifiez la connexion à Internet, puis recommencez."
}

# The command, for those who use a terminal. One that was installed otherwise is left alone.
link_command() {
  link="$HOME/.local/bin/familles"
  case $(readlink "$link") in "$programs"/*) rm "$link" ;; esac
  mkdir -p "$HOME/.local/bin"
  [ -e "$link" ] || ln -s "$1/bin/familles" "$link"
}

show_in_a_terminal
[ -f "$source/pyproject.toml" ] || fail \
  "Unpack the whole folder, and leave this file in it." \
  "Décompressez tout le dossier, et laissez-y ce fichier."
check_system
say "Installing Les familles. This needs the internet, and takes a few minutes…" \
  "Installation du jeu Les familles. Elle a besoin d'Internet, et prend quelques minutes…"

# The version that is there stays until the new one works.
{ mkdir -p "$programs" && new=$(mktemp -d "$programs/version-XXXXXX"); } || leave 1
unfinished=$new
trap '[ -z "$unfinished" ] || rm -rf "$unfinished"' EXIT
trap 'exit 130' INT TERM HUP
{ with_own_python "$new" || with_fetched_python "$new"; } >"$log" 2>&1 || no_internet
"$new/bin/python" -m pip install --no-input --only-binary :all: "$source" >>"$log" 2>&1 || explain_pip
"$new/bin/python" -P -m collection.cli.icon --quit >>"$log" 2>&1 || fail_with_log \
  "Les familles is still running. Quit it, then try again." \
  "Le jeu est encore ouvert. Quittez-le, puis recommencez."

unfinished=
"$new/bin/python" -P -m collection shortcut || leave 1
link_command "$new" 2>>"$log"
for old in "$programs"/version-*; do
  [ "$old" = "$new" ] || rm -rf "$old"
done
say "It is installed. You can delete the downloaded folder." \
  "C'est installé. Vous pouvez supprimer le dossier téléchargé."
leave 0
