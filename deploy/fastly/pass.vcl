# A snippet of type pass. Fastly waits 15 seconds for a reply, and 10 for its next byte. Completing
# a large upload can take longer, and a live paste can be silent. 10 minutes is the most it allows.
set bereq.first_byte_timeout = 600s;
set bereq.between_bytes_timeout = 600s;
