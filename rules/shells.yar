// Courses and incident reports hold the same lines as attacks do, so none of these confirms.

rule reverse_shell {
  meta:
    description = "A shell whose input and output are handed to another machine"
    only_if_contains = "/dev/tcp/, /dev/udp/, -e /bin/, mkfifo, dup2(, Sockets.TCPClient"
  strings:
    $bash = /sh -i ?[>&]{1,2} ?\/dev\/(tcp|udp)\/[\w.-]{1,100}\/\d{1,5}/
    $netcat = /\b(nc|ncat|netcat) [^\n]{0,80}-e \/bin\/(ba)?sh/
    $fifo = /mkfifo [^\n]{1,80}sh -i[^\n]{0,20}\| ?(nc|ncat|openssl) /
    $dup = /dup2\(\w{1,20}\.fileno\(\), ?0\)/
    $connect = ".connect(("
    $shell = /\/bin\/(ba)?sh/
    $client = "Sockets.TCPClient" nocase
    $stream = ".GetStream()" nocase
    $run = /(iex|Invoke-Expression) \$/ nocase
  condition:
    $bash or $netcat or $fifo or ($dup and $connect and $shell) or ($client and $stream and $run)
}

rule php_web_shell {
  meta:
    description = "PHP that runs what a request sends it, or what it has just unpacked"
    only_if_contains = "$_GET, $_POST, $_REQUEST, $_COOKIE, base64_decode, gzinflate, gzuncompress, str_rot13"
  strings:
    $request = /[^\w>:](eval|assert|system|passthru|shell_exec|exec|popen) ?\( ?@?\$_(GET|POST|REQUEST|COOKIE) ?\[/
    $packed = /eval ?\( ?@?(base64_decode|gzinflate|gzuncompress|str_rot13) ?\(/
  condition:
    any of them
}

rule jsp_web_shell {
  meta:
    description = "Java that runs a request's parameter as a command"
    only_if_contains = "getRuntime().exec"
  strings:
    $exec = /getRuntime\(\)\.exec\( ?request\.getParameter\(/
  condition:
    $exec
}
