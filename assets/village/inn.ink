// These are the facts of facts.yarn. Declaring them again lets Inky play this file alone.
VAR pennies = 2
VAR knows_sender = false

== inn_ledger ==
Innkeeper: Welcome to the Wick and Tankard. The welcome is free. The stool is not. #line:inn-welcome #mood:happy #gesture:wave
Player: Hester says that you'll know who sent for this. #line:inn-who
Innkeeper: Last November. One ale, two sheets of paper, one stamp.[pause=600/] Tom. #line:inn-ledger #mood:serious
Innkeeper: He paid off his whole slate that night. That's how I knew he was ill. #line:inn-slate #mood:sad #shot:close
Wits: Two sheets and one stamp. One letter never left the village. #line:inn-sheets #check:wits:2
+ [He never said a word to her? #line:inn-word #kind:ask]
    Innkeeper: Tom? He got through about forty words a year, and ten were numbers. #line:inn-forty #mood:warm
+ [One stamp won't cover ten pounds. There's a penny due. #line:inn-due #kind:trade]
    ~ pennies++
    Innkeeper: So there is! Oh, it's a joy to meet a professional. #line:inn-joy #mood:happy
- Innkeeper: Odile has the other sheet. Try the bakehouse, behind her stall. #line:inn-odile #gesture:point
~ knows_sender = true
-> END

== inn_dusk ==
Innkeeper: Drinks are on the house tonight. I'm writing them down, but only to look at. #line:inn-dusk #mood:worried
-> END

== inn_bed ==
Innkeeper: A bed? The shutter bangs all night, but I don't charge for it. #line:inn-bed #improvise
+ [Wake me at nine. #line:inn-sleep #kind:agree]
    Innkeeper: The hens will do it at four. I'll come and confirm it. #line:inn-hens #gesture:nod
    >>> sleep_until 9
+ [Not just now. #line:inn-no #kind:leave]
    Innkeeper: One enquiry, no bed. I'll put it down as goodwill. #line:inn-goodwill #gesture:shrug
    // With no language model, the flow goes straight past this.
    >>> free_talk Innkeeper 3
- -> END
