INCLUDE more.ink
VAR coins = 2
CONST PRICE = 1.5
LIST bag = (bun), pie = 4, tart
EXTERNAL weather(day)
-> shop(-> home)
== shop(-> back) ==
~ temp n = twice(coins) /* a */ - 1
- (top) Mae: {&Hi|Hello {bag}}, <i>you</i>. <> #mood:warm // #line:hi
{ n % 2:
- 0: Even, {weather(1)}.
- else: Odd, {RANDOM(1, 6) * PRICE}.
}
<- chat
* (buy) {coins > 0} Buy[.] {~one|two}, {name("a {n}")}.
    ~ pay(coins)
    * * [Eat] -> more -> top
    - - >>> give {LIST_MAX(bag + 1)}
+ {TURNS_SINCE(-> buy) < 0} [Wait] -> top
* ->
- -> back
= chat
+ Chat -> top
== home ==
{shop.buy:Full|Hungry}. -> END
== function pay(ref x) ==
~ x--
== function twice(x) ==
~ return x * 2
== function name(x) ==
{x ? "a":Ann}
