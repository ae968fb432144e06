damaged
