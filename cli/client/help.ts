// The parts of --help that are not about one option.

export const EVERYDAY = `Paste standard input, or each file or folder, and print the link.

Everyday use:
  pastewell notes.txt                  paste a file
  make 2>&1 | pastewell -e 1h          paste a command's output for an hour
  make 2>&1 | pastewell --follow       share it as it runs
  pastewell --encrypt --burn key.txt   send a secret that can be read once
  pastewell --max-views 3 notes.txt    let it be read three times
  pastewell --redact app.log           mask credentials and personal data first
  pastewell repro/                     paste a folder under one link
  pastewell --revise LINK notes.txt    save a new version of a paste
  pastewell get 'LINK'                 print a paste
  pastewell get 'LINK' -o repro/       unpack its files into a folder
  pastewell diff LINK LINK             print the changes as a patch
  pastewell list                       list your pastes
  pastewell list --search WORDS        find them by what they hold
  pastewell request 'Your build log'   make a link for someone to send you a paste
  pastewell --to LINK build.log        send a file to such a link
  pastewell delete LINK                delete a paste
  pastewell login URL                  choose a site, and use your account there`;

export const MORE_HELP = `
Files and folders:
  A folder is sent without .git, symbolic links and what .gitignore matches.
  File names are relative to that folder. With --bundle, relative paths below the current
  folder are kept as typed. Otherwise names start at the deepest folder that holds them all.
  --revise replaces all the files. It keeps the title and language, unless you give
  others or the new file's name has a language of its own.

Ctrl+C:
  It ends piped input, so tail -f app.log | pastewell pastes what was read so far.
  On a terminal, a second press cancels that. With --follow, it seals the paste.

Environment:
  PASTEWELL_URL       the site to use, instead of the one you last logged in to
  PASTEWELL_TOKEN     an API token for that site, instead of a login
  PASTEWELL_PASSWORD  a paste's password, so that you are not asked for it
  https_proxy, http_proxy, no_proxy
                      a proxy, and the hosts to reach without it; also in capitals
                      A proxy is http(s)://[USER:PASSWORD@]HOST:PORT, and cannot be SOCKS.
                      no_proxy takes domains, IP addresses, CIDR ranges or *. Even
                      localhost goes through the proxy unless it is listed.

Exit codes:
  0  success, which includes deleting a paste that is already gone
  1  any other error
  2  the command or an option is wrong
  3  the paste does not exist, or is gone
  4  not allowed, or a login, password or key is missing or wrong
  5  a temporary error: try again later
  6  not pasted, because the text seems to hold a credential`;

export const GET = `
A paste of several files is shown file by file on a terminal. A pipe or -o FILE
gets its ZIP. For one file, end the link with #file=NAME.

Reading a view-limited paste uses a view. Its key and the output path are checked first.
If it cannot be written out whole, it is saved on this machine, and you are told where.

--follow reconnects by itself, and gives up after 10 minutes without the site.`;

export const DIFF = `
The patch keeps each file's exact bytes. To compare one file, end a link with #file=NAME.
The exit code is 0 whether or not the pastes differ.

A binary file that differs is named, and not patched. A view-limited paste is refused,
and no view is used. Changes under a .git path are shown only on a terminal.
If a file becomes a folder, or the reverse, apply the patch with git apply.`;

export const LIST = `
A pipe gets one line for each paste, with tabs between its link, size, time made,
expiry and name. The views and the matching line follow as fields 6 and 7 where they apply.`;
