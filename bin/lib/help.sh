# shellcheck shell=bash
# The help of bin/sluice. Each file of help/ declares a command; the Java programs parse their
# options by the same file, so help needs neither a build nor a JVM.
: "${root:?}"
help_pages=$root/bin/lib/help

command_names() { basename -s .txt "$help_pages"/*.txt | tr - ' '; }

# usage [PREFIX]: lists the commands, each with the second line of its page.
usage() {
  local name
  printf 'usage: bin/sluice COMMAND\n\n'
  while read -r name; do
    [[ $name != "${1-}"* ]] || printf '  %-17s %s\n' "$name" "$(sed -n 2p "$help_pages/${name/ /-}.txt")"
  done < <(command_names)
  printf '\nFor the options of one, and an example: bin/sluice COMMAND --help\n'
}

# show_help WORDS...: of the command that they begin with, if any.
show_help() {
  [[ ${1-} != help ]] || shift
  if [[ -f $help_pages/${1-}-${2-}.txt ]]; then
    cat "$help_pages/$1-$2.txt"
  elif [[ -f $help_pages/${1-}.txt ]]; then
    cat "$help_pages/$1.txt"
  elif [[ ${1-} == bench ]]; then
    usage bench
  else
    usage
  fi
}

# suggest WORD: asks whether one of the lines on its input was meant, if one is near by Levenshtein's distance.
suggest() {
  word=${1,,} awk '
    BEGIN { a = ENVIRON["word"]; n = length(a); best = n < 5 ? 3 : 4 }
    {
      b = tolower($0)
      for (j = 0; j <= length(b); j++) d[0, j] = j
      for (i = 1; i <= n; i++) {
        d[i, 0] = i
        for (j = 1; j <= length(b); j++) {
          c = d[i - 1, j - 1] + (substr(a, i, 1) != substr(b, j, 1))
          if (d[i - 1, j] < c) c = d[i - 1, j] + 1
          d[i, j] = d[i, j - 1] < c ? d[i, j - 1] + 1 : c
        }
      }
      if (n && d[n, length(b)] < best) { best = d[n, length(b)]; nearest = $0 }
    }
    END { if (nearest) printf ". Did you mean \047%s\047?", nearest }'
}

usage_error() {
  echo "sluice: $1" >&2
  show_help "${typed[@]:?}" >&2
  exit 2
}
