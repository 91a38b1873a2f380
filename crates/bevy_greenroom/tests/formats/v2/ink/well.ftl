## well

# Keeper
hello = { $variant0 ->
     [0] Hello
    *[1] Again
    }, visit { NUMBER($top, useGrouping: "false") }.
leave = Leave

## topics

ask = Ask about
# Keeper
answer = It is { NUMBER($kit, useGrouping: "false") }, { NUMBER($coins, useGrouping: "false") } coins and { NUMBER($arg2, useGrouping: "false") }.

## thing

thing = the rope
