rule browser_data_stealer {
  meta:
    description = "Code that reads a browser's saved logins and posts to a chat service"
    only_if_contains = "api/webhooks, api.telegram.org"
  strings:
    $send = /discord(app)?\.com\/api\/webhooks|api\.telegram\.org\/bot/
    $store1 = "Login Data" ascii wide
    $store2 = /Local Storage[\\\/]{1,2}leveldb/
    $store3 = "CryptUnprotectData" ascii wide
    $store4 = "encrypted_key" ascii wide
    $store5 = "wallet.dat" ascii wide
  condition:
    $send and 2 of ($store*)
}

rule defences_disabled {
  meta:
    description = "Commands that blind Windows' scanner, or destroy its means of recovery"
    only_if_contains = "AmsiUtils, vssadmin"
  strings:
    $amsi1 = "AmsiUtils" nocase ascii wide
    $amsi2 = "amsiInitFailed" nocase ascii wide
    $wipe1 = /vssadmin(\.exe)? delete shadows/ nocase ascii wide
    $wipe2 = /recoveryenabled no|wbadmin(\.exe)? delete/ nocase ascii wide
  condition:
    all of ($amsi*) or all of ($wipe*)
}

rule ransom_note {
  meta:
    description = "A demand for payment to decrypt the reader's files"
    only_if_contains = "files have been encrypted, files are encrypted"
  strings:
    $claim = /your (important )?files (have been|are) encrypted/ nocase
    $payment = /bitcoin|monero|\.onion/ nocase
    $offer = "decrypt" nocase
  condition:
    all of them
}
