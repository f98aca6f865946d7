rule powershell_hidden_download {
  meta:
    description = "PowerShell that fetches code and runs it, out of sight or from a bare address"
    only_if_contains = "DownloadString, DownloadData, Invoke-WebRequest"
  strings:
    $fetch = /Download(String|Data) ?\(|Invoke-WebRequest/ nocase
    $run = /\biex\b|Invoke-Expression|Assembly\]::Load\(/ nocase
    // Installers also fetch and run, but in the open and from a named host.
    $hidden = /-w(indowstyle)? hidden/ nocase
    $address = /https?:\/\/\d{1,3}\.\d{1,3}\.\d{1,3}\.\d{1,3}/
  condition:
    $fetch and $run and ($hidden or $address)
}

rule powershell_hidden_encoded {
  meta:
    description = "An encoded PowerShell command, run in a hidden window"
    only_if_contains = "-w hidden, -windowstyle hidden"
  strings:
    $hidden = /-w(indowstyle)? hidden/ nocase
    $encoded = / -(e|enc|encodedcommand) [A-Za-z0-9+\/]{40}/ nocase
  condition:
    all of them
}

rule windows_tool_download {
  meta:
    description = "A program that ships with Windows, used to fetch or run something remote"
    only_if_contains = "certutil, mshta, scrobj"
  strings:
    $certutil = /certutil(\.exe)? [^\n]{0,40}-urlcache[^\n]{0,40}http/ nocase
    $mshta = /mshta(\.exe)? "?https?:/ nocase
    $regsvr = /\/i:https?:[^\n]{1,200} scrobj/ nocase
  condition:
    any of them
}

rule botnet_loader {
  meta:
    description = "A script that fetches a program for several processors from a bare address"
    only_if_contains = "mips, mpsl"
  strings:
    $fetch = /(wget|curl|tftp) [^\n]{0,40}\d{1,3}\.\d{1,3}\.\d{1,3}\.\d{1,3}[^\n]{0,80}(mips|mpsl)/
    $other = /[.\/](arm[4-7]|sh4|m68k|x86)/
    $chmod = /chmod (\+x|777)/
  condition:
    all of them
}

rule hidden_miner {
  meta:
    description = "A coin miner that is set to come back, or to end its rivals"
    only_if_contains = "stratum+"
  strings:
    $pool = /stratum\+(tcp|ssl):\/\//
    $fetch = /(wget|curl) /
    $stay = /crontab -|chattr \+i|pkill -(9|f)/
  condition:
    all of them
}
