VAR rate = 1
LIST kit = bucket, rope
~ kit += rope
~ rate = 2.0
-> well(2)

== well(coins) ==
- (top) Keeper: {Hello|Again}, visit {top}. // #line:hello
<- topics(coins, -> top)
* [Leave] -> END // #line:leave

== topics(coins, -> back) ==
+ [Ask about {thing()}] // #line:ask
  Keeper: It is {kit}, {coins} coins and {1 / rate}. // #line:answer
  -> back

== function thing ==
the rope // #line:thing
