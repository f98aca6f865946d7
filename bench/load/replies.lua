-- Makes wrk's requests and checks every reply. Its arguments are a mode and a file:
--   same    every body must equal the file
--   spread  reads the file's records in turn, from a third argument on. A record is an id of 16
--           bytes, then the last 8 bytes of that paste's gzip, which are its checksum and length
--   create  pastes slices of the file, numbered from a third argument, and prints some of the ids
local threads = {}
right, wrong, made, example = 0, 0, "", ""

function setup(thread)
  table.insert(threads, thread)
end

local modes = {}

function modes.same(expected)
  return function(status, _, body)
    return status == 200 and body == expected
  end
end

function modes.spread(records, first)
  local number, count, awaited = tonumber(first), #records / 24, {}
  local before, after = wrk.format("GET", "/raw/@"):match("^(.-)@(.*)$")
  request = function()
    local at = 24 * (number % count)
    number = number + 1
    local id = records:sub(at + 1, at + 16)
    awaited["paste-" .. id] = records:sub(at + 17, at + 24)
    return before .. id .. after
  end
  return function(status, headers, body)
    return status == 200 and body:sub(-8) == awaited[headers["Surrogate-Key"]]
  end
end

function modes.create(corpus, first)
  local number, size = tonumber(first), 19980
  request = function()
    number = number + 1
    local at = (number % 1000) * size
    local heading = string.format("// paste %010d\n", number)
    return wrk.format("POST", nil, nil, heading .. corpus:sub(at + 1, at + size))
  end
  return function(status, _, body)
    local id = status == 201 and body:match('"id":"(%w+)"')
    if id and right % 100 == 0 then made = made .. " " .. id end
    return id
  end
end

local isRight

function init(args)
  local file = assert(io.open(args[2], "rb"))
  isRight = modes[args[1]](file:read("*a"), args[3])
  file:close()
  -- wrk asks for one request to look at before it starts, and keeps it if none is made afresh.
  if args[1] == "same" then
    local fixed = wrk.format()
    request = function() return fixed end
  end
end

function request()
  return wrk.format()
end

function response(status, headers, body)
  if isRight(status, headers, body) then
    right = right + 1
  else
    wrong = wrong + 1
    example = status .. " " .. body:sub(1, 200):gsub("[^%w ]", " ")
  end
end

function done(summary, latency)
  local thread, errors = threads[1], summary.errors
  print(string.format(
    '{"seconds":%f,"right":%d,"wrong":%d,"p99":%f,"made":"%s","example":"%s"}',
    summary.duration / 1e6, thread:get("right"),
    thread:get("wrong") + errors.connect + errors.read + errors.write + errors.timeout,
    latency:percentile(99) / 1000, thread:get("made"), thread:get("example")))
end
