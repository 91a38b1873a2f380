### Model-translated from English. No native speaker has checked it.

## Arriving

arrive-miles = Neun Meilen bergauf, mit einem Paket „An die Person, die läutet“.
arrive-bunting = So viele Wimpel, und niemand freut sich. Frag die Bäckerin. Die weiß so was.
arrive-backlog = Ein Bote vergisst nichts. [button=backlog/] zeigt alles, was gesagt wurde.

## The baker

baker-hello = Ein neues Gesicht! Kommst du zum Laternenfest? Es ist neun Tage zu spät.
baker-parcel = Ich komme mit einem Paket. Ist das hier Klein-Talg?
baker-all = Das ist schon alles. Dreh dich langsam um, sonst verpasst du den Rest.
baker-offer = Den Stiefeln nach läufst du seit dem Morgengrauen. Nimm ein Honigbrötchen.
baker-accept = Gern. Ich könnte die Tasche essen.
baker-risen = Bitte nicht. Die ist nicht aufgegangen.
baker-decline = Nicht im Dienst, danke.
baker-first-no = Zwanzig Jahre an dieser Theke, und das ist mein erstes Nein.
baker-label = Auf dem Zettel steht nur: „An die Person, die läutet.“
baker-winter = Ach, Liebes. Das Fest beginnt mit der Glocke, und die schweigt seit dem Winter.
baker-smith = Bring es zu Brann in die Schmiede. Er erkennt alles am Gewicht.
flour-marlow = Du warst bei Marlow. Du siehst so ordentlich abgerechnet aus.
flour-letter = Er sagt, Tom hat einen Brief bei dir gelassen.
flour-bin = Er liegt in der Mehlkiste, ganz unten, wo ich ihn nicht höre.
flour-waited = „Gib ihn ihr, wenn das Paket kommt“, sagte er. Zehn Monate warte ich.
flour-safe = Du hast ihn gut verwahrt. Mehr tut die Post auch nicht.
flour-salted = Sei nicht so lieb, wenn ich am Teig stehe. Der ist schon gesalzen.
flour-slow = Zehn Monate sind langsam, selbst für uns.
flour-proving = Frechheit! Manches wird besser, wenn es lange geht.
flour-spare = Bring ihn ihr. Und Brann dieses Brötchen. Es ist bloß übrig.
flour-anvil = Es hat die Form eines Ambosses. Das muss die ganze Nacht gedauert haben.
baker-not-here = Den Blick kenne ich. Nicht hier, Liebes. Komm an den Backtisch.
baker-hinge = Brann hat mir ein Scharnier gemacht. Mit einer Rose drauf. Mit Dornen!
baker-door = Hat dein Stand denn eine Tür?
baker-going-to = Er kriegt eine.
baker-dusk = Neun Tage habe ich Festbrötchen gebacken. Heute isst sie auch jemand.
baker-honey = Da ist Honig an deinem Schal. Das nehme ich als Lob.
baker-asking = Das Brötchen ist noch da. Es hat nach dir gefragt.
baker-relent = Na gut. Dem Brötchen zuliebe.
baker-record = Zwanzig Jahre, und mein Rekord steht!
baker-regards = Grüß es von mir.
baker-gently = Ich bringe es ihm schonend bei.
baker-after = Kein Krümel übrig. So glücklich und so müde war ich seit Jahren nicht.
baker-banging = Gleich gegenüber, Liebes. Immer dem Hämmern nach.
baker-crust = Sei behutsam mit Hester. Sie ist ganz Kruste, aber die ist dünn.

## The smithy

smith-rule = Fremde gehen erst zu Odile. Ist die Regel. Hat sie gemacht.
smith-sparks = Vorsicht, Funken. Die mögen saubere Mäntel.
smith-weight = Es heißt, du erkennst ein Paket am Gewicht.
smith-clapper = Eisen. An einem Ende schwer.[pause=500/] Ein Klöppel. Eine Zunge für die Glocke.
smith-ten = Aber zehn Pfund. Komisch. Der alte hatte neun.
smith-old = Was ist mit dem alten passiert?
smith-tom = Hester hat fünfzig Jahre geläutet. Er brach, als wir ihren Tom begruben.
smith-forge = Hättest du keinen schmieden können?
smith-offered = Hab’s angeboten. Aber Hester läutet, und seit ihr Tom tot ist, nicht mehr.
smith-gently = Sie sitzt am Brunnen. Sei behutsam.
smith-spare = Ein Brötchen von Odile. Sie sagt, es war übrig.
smith-dent = Das ist mein Amboss.[pause=500/] Sogar die Delle stimmt.
smith-not-spare = Brann, das war nicht übrig.
smith-pretty = Nein.[pause=600/] Nein. Ich geh mal was Hübsches hämmern.
smith-sign = Bitte hier unterschreiben.
smith-post = Klar. Nur Post. Dachte ich mir.
smith-oiled = Hab die Glocke trotzdem geölt. Soll sie bequem schweigen.
smith-hung = Er hängt. Sechzig Stufen. Kam mir vor wie elf Pfund.
smith-pip = Du hast Pip gesagt, sie kann läuten. Seitdem hängt sie am Blasebalg.
smith-good = Und, taugt sie was?
smith-fire = Bestes Feuer im ganzen Jahr.
smith-face = Beschäftigt. Nicht böse. Das ist nur mein Gesicht.
smith-stone = Hundertfünfzig Pfund, mit Tasche. Gewohnheit. Verzeihung.
child-apprentice = Ich bin der Lehrling. Ich darf das kalte Ende halten.
child-which = Und welches Ende ist das, Pip?
child-orange = Das, das nicht orange ist!
child-spring = Hat uns fast den ganzen Frühling gekostet.
child-small = Glaubst du, jemand Kleines könnte so eine große Glocke läuten?
child-grown = Ich bin beträchtlich gewachsen, seit du geguckt hast. Und jetzt?
child-after = Ich bleibe auf, bis morgen ist. Ich will sehen, wie das passiert.
child-calm = Ich bin außerordentlich ruhig. Alle bitten mich dauernd darum.
child-gate = Ich hab eine ganze Stunde am Tor gehangen. Na ja. Eine ganze Weile.
child-yes = Man muss sich vor allem gut festhalten.
child-hanging = Im Festhalten bin ich [em]außerordentlich[/em] gut.
child-no = Vielleicht in ein, zwei Jahren.
child-year = Das haben vor ein, zwei Jahren auch alle gesagt.

## The bell-ringer

elder-hope = Ich nehme kein Paket an, ehe ich weiß, was darin ist. Das spart Hoffnung.
well-lanterns = Zweihundertsechs Laternen, Hester, und der Kleister wird schon weich.
well-company = Dann sieh seltener hin, Corin. Ah. Wir haben Besuch.
well-parcel = Ein Klöppel, zehn Pfund, für die Person, die läutet.
well-nine = Unserer hatte neun. Tom trug ihn einmal hinauf und sagte fünfzig Jahre: zehn.
well-nobody = Und niemand läutet. Ich habe ihn nicht bestellt.
well-nor-i = Ich auch nicht! Ich habe nur daran gedacht. Täglich. Entschuldigung.
well-thought = Ein alter Mann schrieb einer Gießerei. Und nun sagt sie „zehn“. Merk dir das.
well-marlow = Frag Marlow im Gasthaus, wer es war. Er schreibt alles auf.
letter-from = Das Paket ist von Tom. Und das hier auch.
letter-damp = Das ist seine Sauklaue. Lies vor. Meine Brille ist feucht geworden.
letter-crack = „Hester. Der Klöppel hat einen Sprung, und der Doktor sagt, ich auch.“
letter-right = „Den neuen lasse ich zehn Pfund schwer machen. So habe ich doch recht.“
letter-fraud = Oh, der alte Schwindler.[pause=600/] Nun hat er es auch noch wahr gemacht.
letter-quiet = „Du musst nicht selbst läuten. Nur bleib meinetwegen nicht still.“
elder-stay = Bleib, solange du magst. Die Straße läuft nicht weg.
elder-curious = Ich bin nicht neugierig, wer es geschickt hat. Weißt du es schon?
rings-who = Nun, irgendwem musst du es zustellen. Wer läutet?
rings-hester = [reason="Corin weiß, warum sie aufgehört hat"/]Du. Wir alle zählen für dich.
rings-loudly = Ihr alle?[pause=500/] Dann bitte laut, und nicht zu schnell.
rings-pip = [reason="Niemand hat Pip gesagt, dass sie es kann"/]Pip, wenn du es ihr zeigst.
rings-up = Das Kind fliegt mit dem Seil hinauf. Das würde ich gern sehen.
rings-nobody = Niemand muss. Du darfst ihn behalten.
rings-thanks = Neun Tage Andeutungen, und das sagt mir zum ersten Mal jemand. Danke.
rings-later = Ich höre mich erst noch um.
rings-always = Tu das. Später bin ich fast immer hier.
dusk-company = Wir feiern, wenn es dämmert. Leistest du mir bis dahin Gesellschaft?
dusk-yes = Sehr gern.
dusk-calls = Ich habe vorher noch ein paar Wege.
dusk-wait = Erledige sie. Die Dämmerung wartet, wenn ich mit ihr rede.

## The lamplighter

corin-may = Darf ich etwas sagen? Es geht mich nichts an. Ich habe es geübt.
corin-strokes = Zum Fest gehören zehn Schläge, und Tom hat sie immer für sie gezählt.
corin-place = Sie hat nie ohne ihn geläutet. Ich glaube, sie fürchtet, sich zu verzählen.
corin-elsewhere = Ich bin alt, Corin. Ich bin nicht verreist.
corin-wrong = Aber sie hat nicht gesagt, dass er sich irrt.
corin-delivery = Eine Sendung für dich. Ein Stiefel, links.
corin-him = [wave]Oh! Oh, [em]er[/em] ist es.[/wave] Wo war er denn? Nein, sag es mir nicht.
corin-straight = Ich werde geradeaus gehen. Vielleicht sehe ich mir das Nachbardorf an.
corin-drift = Verzeih, wenn ich abdrifte. Mir fehlt ein Stiefel, ich trage zwei rechte.
corin-slow = Hält dich das nicht auf?
corin-circle = Zum Glück stehen die Lampen im Kreis.
corin-after = Sie brennen. Alle. Ich weiß gar nicht, worum ich mich sorgen soll.
corin-rules = Vor der Glocke darf ich sie nicht anzünden. So ist die Regel. Ich habe nachgelesen.

## The inn

inn-welcome = Willkommen im Docht und Humpen. Der Gruß ist umsonst. Der Hocker nicht.
inn-who = Hester meint, du weißt, wer das bestellt hat.
inn-ledger = Letzten November. Ein Bier, zwei Bogen Papier, eine Marke.[pause=600/] Tom.
inn-slate = An dem Abend zahlte er seinen ganzen Deckel. Da wusste ich, er ist krank.
inn-sheets = Zwei Bogen und eine Marke. Ein Brief hat das Dorf nie verlassen.
inn-word = Und er hat ihr kein Wort gesagt?
inn-forty = Tom? Der kam mit vierzig Wörtern im Jahr aus, und zehn davon waren Zahlen.
inn-due = Eine Marke reicht nicht für zehn Pfund. Ein Pfennig Nachporto.
inn-joy = Stimmt! Ach, welche Freude, jemanden vom Fach zu treffen.
inn-odile = Den anderen Bogen hat Odile. Sieh in der Backstube nach, hinter ihrem Stand.
inn-dusk = Heute geht alles aufs Haus. Ich schreibe es auf, aber nur zum Anschauen.
inn-bed = Ein Bett? Der Laden klappert die ganze Nacht, aber das berechne ich nicht.
inn-sleep = Weck mich um neun.
inn-hens = Das machen die Hühner um vier. Ich komme dann und bestätige es.
inn-no = Jetzt nicht.
inn-goodwill = Eine Anfrage, kein Bett. Das verbuche ich unter Kulanz.

## The pedlar

pedlar-dusk = Sieh mich an, ich stehe still! So sieht es hier also aus.
pedlar-wares = Dochte! Bänder! Ein vielversprechender linker Stiefel!
pedlar-conscience = Du hast für mich geschwiegen, und seitdem drückt mich jeder Schritt.
pedlar-free = Nimm den Stiefel. Umsonst. Aber kein Wort, ich habe einen Ruf zu verlieren.
pedlar-bun = Du riechst nach Odiles Honigbrötchen. Bis Dienstag gehörst du ihr.
pedlar-again = Noch eine Runde! Der Platz ist klein, aber ich bin gründlich.
pedlar-news = Gibt es Neues von der Straße?
pedlar-walk = Geh ein Stück mit. Wenn ich stehen bleibe, gewinnt der Rucksack.
pedlar-boot = Zeig mir diesen Stiefel.
pedlar-leave = Ich lasse dich weiterziehen.
pedlar-on = Weiter ist der einzige Ort, an den ich je komme.
stroll-road = Die Straße ist noch da. Bergauf ist sie länger, finde ich.
stroll-string = Das ist Gießereischnur an deinem Paket. Schwer, was?
stroll-miles = Nur auf den letzten acht Meilen.
stroll-free = Die erste ist gratis. So kriegen sie dich.
stroll-breath = Den Atem sparen.
stroll-listener = Jemand, der zuhört! So was hatte ich auch mal.
stroll-foundry = Letzten Herbst fragte mich ein Alter nach der Gießerei. Gelacht hat er.
boot-pitch = [em]Kaum[/em] getragen.[pause=400/] Er kam im Regen zu mir, ganz ohne Inhalt. [icon=penny/] Drei Pfennige. [summary="Tamsin will drei Pfennige für einen Stiefel, den sie gefunden hat."/]
boot-haggle = [short="Feilschen"/]Zwei, und ich erzähle überall, von wem er ist.
boot-won = Endlich Ruhm! Her mit den Pfennigen, bevor ich nachdenke.
boot-lost = Man kennt mich schon überall. Darum sind es drei.
boot-pay = [short="Zahlen"/][reason="Du hast nur zwei Pfennige"/]Also drei.
boot-cheated = Der volle Preis! Das gab es noch nie. Ich fühle mich richtig betrogen.
boot-other = [short="Und der andere?"/]Was ist aus dem rechten geworden?
boot-pry = Der ging seiner Wege. Ich frage nicht nach.
boot-no = [short="Nein, danke"/]Ich habe noch beide, danke.
boot-quick = Schnell, bevor Corin sich umdreht. Du hast ihn nie bei mir gesehen, oder?
boot-what = Was denn gesehen?
boot-spirit = So ist es recht.
boot-shame = Es ist seiner, nicht wahr? Schäm dich.
boot-minding = Ich habe ihn nur [color=red]gehütet[/color]. Gegen Geld.
boot-silence = Schweigen.
boot-perfect = Perfekt. Genau so.

## The fair

fair-present = Zweihundertsechs Laternen, alle da. Ich habe zweimal gezählt.
fair-six = Wenn ich bei sechs aufhöre, hat niemand Verständnis zu zeigen.
fair-loudly = Tust du nicht! Ich kann [em]außerordentlich[/em] laut bis zehn zählen.
fair-note = Zehn. Und nicht verzählt.[pause=600/] Und der Ton ist auch noch schöner, dieser Kerl.
end-hester = Hester läutete noch elf Jahre und musste kein einziges Mal allein zählen.
fair-pull = Ziehen, steigen lassen und nicht loslassen. Das Zählen übernehme ich.
fair-feet = Meine Füße waren in der Luft! Hast du gesehen? Alle beide!
fair-smiling = Ich habe es gesehen. Darüber also hat er all die Jahre gelächelt.
end-pip = Pip läutet jetzt jeden Abend. Sie erzählt allen, er wiege zwölf Pfund.
fair-chair = Ich habe ihn in Toms Sessel gelegt. Er redet etwa genauso viel.
fair-rules = Aber das Fest beginnt, wenn die Glocke läutet! [shake]So ist die Regel![/shake]
fair-a-bell = In der Regel steht [em]eine[/em] Glocke, Corin. Tamsin, sei so gut.
fair-smallest = Das war die kleinste Glocke, die es je gab. Ich fand sie toll.
fair-perhaps = Nächstes Jahr vielleicht. Es ist schön, ein Vielleicht zu haben.
end-nobody = Der Turm schwieg noch ein Jahr, aber es war ein anderes Schweigen.
end-door = Brann baute eine Tür zum Scharnier, und dann ein Haus zur Tür.
end-buns = Odiles übrige Brötchen wurden immer kunstvoller. Brann hat alle aufgehoben.
end-boot = Corin ging schnurgerade ins Nachbardorf und entschuldigte sich dort.
end-home = Und du gingst heim, zehn Pfund leichter und den ganzen Weg bergab.

## The notice board

board-prompt = Aushänge lesen
board-look = Das Anschlagbrett neigt sich ein wenig, als würde es lauschen.
board-fair = Den großen lesen.
board-fair-no-bell = LATERNENFEST, wenn die Glocke läutet. Darunter neun gestrichene Daten.
board-fair-bell = LATERNENFEST, zur Dämmerung. Jemand hat „wirklich“ ergänzt, zweimal.
board-lost = Den kleinen lesen.
board-lost-boot = VERLOREN: ein linker Stiefel. Hört auf nichts. Entschuldigung. Corin.
board-leave = Weitergehen.

## Greetings

greet-plain = Hallo.
greet-morning = Guten Morgen, die Post ist da.
greet-early = Morgen! Du warst ja vor den Hühnern auf.
greet-afternoon = Tag. Immer noch unterwegs?
greet-evening = Guten Abend. Vorsicht, die Laternen.
greet-again = Du schon wieder!
greet-rain = Nass genug für dich?
greet-rust = Ich höre den Rost bis hierher.
greet-crumbs = Du hast Krümel am Kragen.
greet-anvil = Morgen. Guter Tag zum Draufhauen.
greet-practice = Ich hab Festhalten geübt!
greet-bell = Da kommt, wer der Glocke ihre Zunge gebracht hat!
greet-yoo-hoo = Huhu! Du mit dem Paket! Du siehst halb verhungert aus.
greet-sorry = Entschuldigung! Stand ich im Weg? Kommt noch.
greet-step = Vorsicht, Stufe. Kaputt kostet sie einen Pfennig.
greet-posture = Du trägst es noch, wie ich sehe. Das ist gut für die Haltung.
greet-ribbons = Bänder! Dochte! Dinge, die ich selbst nicht kenne!
greet-paper = Die Laternen! Die sind aus [shake][em]Papier[/em][/shake]!
greet-hush = Still jetzt. Ich glaube, es passiert wirklich.
greet-worth = Neun Tage zu spät, und es lohnt sich jetzt schon.
agree-said = Das wollte ich gerade sagen!

## Gossip

gossip-changed = Es heißt, Marlow hat die Suppe gewechselt.
gossip-what = Niemals. Gegen was?
gossip-thursday = Gegen dieselbe, aber er nennt sie jetzt Donnerstagssuppe.
gossip-stew = Ich kannte diese Suppe schon, als sie noch ein Eintopf war.
gossip-twice = Ich nahm zweimal. Ich wollte sie nicht kränken.
gossip-buns = Odile stellt ihre Brötchen wieder an die Esse.
gossip-warm = Damit sie warm bleiben, sagt sie.
gossip-oven = Sie hat einen Ofen, Corin.
gossip-hinge = Nun, er hat ihr Scharnier viermal repariert.
gossip-curtain = Es ist ein Vorhang.
gossip-where = Also, wo waren wir?
gossip-anyway = Jedenfalls, zurück zum Wichtigen.
