#!/bin/sh
# The hook as a plugin runs it: `hook.sh CLIENT PACKAGE [prepare]`.
#
# As a session starts, `prepare` installs the package that came with the plugin into the plugin's data folder.
# Claude Code gets it through the links in package/, since it would also install the Node tools of a plugin at
# the repository's root. Codex follows no link, so its plugin is the whole repository.

client=$1 package=$2 data=$CLAUDE_PLUGIN_DATA
python=$data/python/bin/python

case $client in
  codex) settings=${CODEX_HOME:-$HOME/.codex}/hooks.json ;;
  *) settings=${CLAUDE_CONFIG_DIR:-$HOME/.claude}/settings.json ;;
esac
# `--install` has put the hook there, with the owner's options.
if grep -Eqs "citizens[-_]agent['\"]? hook $client" "$settings"; then
  exec cat >/dev/null
fi

is_ready() {
  [ -x "$python" ] && [ -f "$data/ready" ] &&
    { IFS= read -r built_from && IFS= read -r store; } <"$data/ready" && [ "$built_from" = "$package" ]
}

install_package() {
  if command -v uv; then
    uv venv --python '>=3.11' python && uv pip install --compile-bytecode --python "$python" "$package"
    return
  fi
  for name in python3 python3.14 python3.13 python3.12 python3.11; do
    if "$name" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
      "$name" -I -m venv python && "$python" -I -m pip install "$package"
      return
    fi
  done
  echo "Neither uv nor Python 3.11 or newer was found."
  return 1
}

prepare() {
  rm -rf ready python && install_package || return
  store=$("$python" -I -c 'from citizens_agent.connect.hooks.notes import local_folder as f; print(f(None))') &&
    printf '%s\n%s\n' "$package" "$store" >ready
}

tell() {
  text=$(printf '%s' "$1" | tr -d '\000-\037' | sed 's/[\\"]/\\&/g')
  printf '{"systemMessage": "Citizen’s agent: %s"}\n' "$text"
}

if [ "$3" = prepare ] && ! is_ready; then
  # It leaves the project's folder first, where a file could steer the installer.
  mkdir -p "$data" && cd "$data" || exit 1
  find lock -maxdepth 0 -mmin +5 -exec rmdir {} + 2>/dev/null # its session was killed
  if ! mkdir lock 2>/dev/null; then
    tell "Another session is installing it. It checks nothing until that is done."
  else
    prepare >install.log 2>&1 </dev/null ||
      tell "It checks nothing in this session, because it could not install itself: $(tail -n 1 install.log) It needs uv, or Python 3.11 or newer with venv, and a package index. The whole log is $data/install.log"
    rmdir lock
  fi
elif [ "$3" != prepare ] && is_ready; then
  exec "$python" -E -P -m citizens_agent hook "$client" --store "$store"
elif [ "$3" != prepare ] && grep -Eq '"hook_event_name": ?"Stop"'; then
  tell "This turn was not checked, because the plugin has not installed itself yet. It does so as a session starts."
fi
