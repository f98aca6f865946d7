// The test file is known by its hash, so that this file does not itself alarm a virus scanner.
import "hash"

rule eicar_test_file {
  meta:
    description = "The EICAR antivirus test file, with nothing but white space around it"
    verdict = "confirmed"
    only_if_contains = "X5O!P"
  strings:
    $start = "X5O!P"
    $alone = /^(\xef\xbb\xbf)?\s*X5O!P[!-~]{63}[\s\x1a]*$/
  condition:
    filesize <= 128 and $alone and
    hash.sha256(@start, 68) == "275a021bbfb6489e54d471899f7db9d1663fc695ec2fe2a2c4538aabf651fd0f"
}

rule eicar_quoted {
  meta:
    description = "The EICAR string amid other text, as in an article or a test"
    only_if_contains = "X5O!P"
  strings:
    $start = "X5O!P"
  condition:
    not eicar_test_file and
    for any i in (1..#start) : (
      hash.sha256(@start[i], 68) == "275a021bbfb6489e54d471899f7db9d1663fc695ec2fe2a2c4538aabf651fd0f"
    )
}
