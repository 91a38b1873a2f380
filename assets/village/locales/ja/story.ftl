### Model-translated from English. No native speaker has checked it.

## Arriving

arrive-miles = 「鐘を鳴らす人へ」と書かれた小包を抱え、上り坂を九マイル。
arrive-bunting = これだけ旗があって、誰も楽しそうでない。パン屋に聞こう。パン屋は事情通だ。
arrive-backlog = 配達人は何も忘れない。[button=backlog/]で、これまでの会話を読み返せる。

## The baker

baker-hello = 見ない顔だね！[ruby="とうろう"]灯籠[/ruby]祭りに来たのかい？もう九日も遅れてるけど。
baker-parcel = 小包を届けに来ました。ここがリトル・タロウですか？
baker-all = これで村の全部さ。ゆっくり振り向かないと、残りを見逃すよ。
baker-offer = その靴、夜明けから歩き通しだね。蜂蜜パンをお食べ。
baker-accept = 喜んで。かばんだって食べられそうです。
baker-risen = およしよ。まだ発酵してないから。
baker-decline = 仕事中ですので、遠慮します。
baker-first-no = この店に立って二十年、断られたのは初めてだよ。
baker-label = 宛名には「鐘を鳴らす人へ」とだけ。
baker-winter = あらまあ。祭りは鐘で始まるのに、その鐘が冬から黙ったままでね。
baker-smith = [ruby="かじ"]鍛冶[/ruby]屋のブランに見せてごらん。重さで何でも当てるから。
flour-marlow = マーロウに会ったね。帳面につけられた顔をしてるよ。
flour-letter = トムさんの手紙を預かっているそうですね。
flour-bin = 粉箱のいちばん底だよ。あそこなら声が聞こえないからね。
flour-waited = 「小包が届いたら渡してくれ」って。十か月も待ったよ。
flour-safe = 大事に預かった。郵便の仕事もそれだけです。
flour-salted = 生地の前で優しくしないでおくれ。塩はもう入ってるんだ。
flour-slow = 十か月は、郵便から見ても遅いですね。
flour-proving = 生意気だね！長く寝かせたほうがいいものもあるのさ。
flour-spare = 届けておあげ。ついでにこのパンをブランに。ただの余り物だよ。
flour-anvil = [ruby="かなとこ"]金床[/ruby]の形をしている。ひと晩かかったに違いない。
baker-not-here = その顔でわかるよ。ここじゃだめ。こね台のところへおいで。
baker-hinge = ブランがちょうつがいをくれたの。ほら、バラの飾り。とげまで！
baker-door = この屋台に扉はありましたっけ？
baker-going-to = これからつけるのさ。
baker-dusk = 祭りのパンを九日も焼いたんだ。今夜こそ食べてもらうよ。
baker-honey = 襟巻きに蜂蜜がついてるよ。ほめ言葉と受け取っておくね。
baker-asking = パンはまだあるよ。あんたはどうしたって聞いてた。
baker-relent = では、パンのために。
baker-record = 二十年の記録は守られたね！
baker-regards = よろしくお伝えください。
baker-gently = 傷つけないように伝えておくよ。
baker-after = ひとかけらも残ってない。こんなに幸せでくたくたなのは久しぶり。
baker-banging = 広場のまっすぐ向こうだよ。音のするほうへお行き。
baker-crust = ヘスターには優しくね。皮は固いけど、薄いんだから。

## The smithy

smith-rule = よそ者はまずオディールだ。決まりでな。決めたのは本人だ。
smith-sparks = 火の粉に気をつけな。きれいな上着が好物だ。
smith-weight = 重さで小包の中身がわかると聞きました。
smith-clapper = 鉄だ。片側が重い。[pause=500/]鐘の[ruby="ぜつ"]舌[/ruby]だな。これで鐘がしゃべる。
smith-ten = だが十ポンドある。妙だ。前のは九だった。
smith-old = 前のはどうなったんですか？
smith-tom = ヘスターが五十年鳴らした。連れ合いのトムの葬式で折れた。
smith-forge = あなたが打てばよかったのでは？
smith-offered = 申し出た。だが鳴らし手のヘスターが、夫のトムを亡くしてやめた。
smith-gently = 井戸のそばにいる。優しくな。
smith-spare = オディールさんからパンです。余り物だそうです。
smith-dent = おれの金床だ。[pause=500/]へこみまで同じだ。
smith-not-spare = ブランさん、余り物じゃありませんよ。
smith-pretty = そうか。[pause=600/]そうだな。何かきれいなものを打ってくる。
smith-sign = こちらに受け取りの署名を。
smith-post = ああ。ただの配達か。だろうな。
smith-oiled = 鐘には油をさした。黙るにも楽なほうがいい。
smith-hung = つるした。六十段。十一ポンドはあった気がする。
smith-pip = ピップに鳴らせると言ったな。ずっとふいごにぶら下がってる。
smith-good = 筋はいいですか？
smith-fire = 今年いちばんの火だ。
smith-face = 忙しい。怒ってない。こういう顔だ。
smith-stone = かばん込みで百五十ポンド。癖だ。すまん。
child-apprentice = あたし、見習いなの。冷たいほうの端なら持っていいんだよ。
child-which = で、それはどっちの端だ、ピップ？
child-orange = オレンジ色じゃないほう！
child-spring = 覚えるのに、春いっぱいかかった。
child-small = 小さくても、あんな大きな鐘を鳴らせると思う？
child-grown = さっきから、ずいぶん背が伸びたんだけど。今ならどう？
child-after = 明日になるまで起きてるの。なるところを見たいから。
child-calm = あたし、きわめて落ち着いてるよ。みんながそうしろって言うから。
child-gate = 門にまる一時間ぶら下がったよ。ううん、まる、しばらく。
child-yes = しがみついていれば、たいてい何とかなるよ。
child-hanging = しがみつくのは、[em]きわめて[/em]得意なの。
child-no = あと一、二年したらね。
child-year = 一、二年前も、みんなそう言ってた。

## The bell-ringer

elder-hope = 中身のわからない小包は受け取りません。期待の節約になるからね。
well-lanterns = 灯籠が二百と六つですよ、ヘスター。のりがもう緩んできて。
well-company = なら見る回数を減らしなさい、コリン。おや、お客さんだ。
well-parcel = 鐘の舌がひとつ、十ポンド。鳴らす人宛てです。
well-nine = うちのは九。トムは一度運び上げたきり、五十年、十だと言い張った。
well-nobody = それに、鳴らす人はいません。私は頼んでいないよ。
well-nor-i = 私でもないです！考えただけです。毎日。すみません。
well-thought = 鋳物工場に手紙を書いた老人。そして今の「十」。覚えておこう。
well-marlow = 誰が頼んだかは宿のマーロウにお聞き。何でも書き留める男だから。
letter-from = 小包はトムさんからです。これも。
letter-damp = このひどい字はあの人だ。読んでおくれ。眼鏡が湿ってしまって。
letter-crack = 「ヘスター。舌にひびが入った。医者が言うには、わしにもだ」
letter-right = 「新しいのは十ポンドで作らせた。結局、わしが正しかったわけだ」
letter-fraud = まあ、あのほら吹き。[pause=600/]とうとう本当にしてしまった。
letter-quiet = 「鳴らすのはお前でなくていい。ただ、わしのために黙るのはよせ」
elder-stay = 好きなだけおいで、配達屋さん。道は逃げないよ。
elder-curious = 誰が送ったかなんて興味はないね。で、わかったのかい？
rings-who = さて、誰かには届けないとね。鳴らすのは誰だい？
rings-hester = [reason="やめた理由はコリンが知っている"/]あなたです。みんなで数えます。
rings-loudly = みんなで？[pause=500/]なら大きな声で。あまり速くしないでおくれ。
rings-pip = [reason="まだ誰もピップを励ましていない"/]教えてくれるなら、ピップが。
rings-up = あの子じゃ綱ごと上がってしまうね。それは見てみたい。
rings-nobody = 鳴らさなくていい。あなたのものです。
rings-thanks = 九日も遠回しに言われたけれど、そう言ったのはあなただけ。ありがとう。
rings-later = 先に少し聞いて回ります。
rings-always = そうおし。後でなら、たいていここにいるよ。
dusk-company = 祭りは日暮れに始めましょう。それまで付き合ってくれるかい？
dusk-yes = 喜んで。
dusk-calls = 先に寄るところがあります。
dusk-wait = 行っておいで。日暮れには、待つように言っておくから。

## The lamplighter

corin-may = ひとこといいですか。余計なお世話ですが。練習はしてきました。
corin-strokes = 祭りの鐘は十回。いつもトムが横で数えてあげていたんです。
corin-place = ひとりで鳴らしたことがない。数を見失うのが怖いんだと思います。
corin-elsewhere = 年は取ったけどね、コリン。留守ではないよ。
corin-wrong = だが、違うとは言わなかった。
corin-delivery = お届け物です。長靴がひとつ、左。
corin-him = [wave]ああ！[em]この子[/em]です！[/wave]どこにいたんです？いや、言わないで。
corin-straight = これでまっすぐ歩けます。隣村を見に行こうかな。
corin-drift = 曲がって歩いてすみません。長靴をなくして、両方とも右なんです。
corin-slow = 仕事に差し支えませんか？
corin-circle = 幸い、街灯は輪になって並んでいますから。
corin-after = 全部ともりました。ひとつ残らず。何を心配したらいいんでしょう。
corin-rules = 鐘の前にはともせません。決まりなんです。調べました。

## The inn

inn-welcome = 「灯心とジョッキ亭」へようこそ。挨拶は無料、椅子は有料でございます。
inn-who = 誰がこれを頼んだか、あなたならご存じだとヘスターさんが。
inn-ledger = 去年の十一月。エール一杯、便箋二枚、切手一枚。[pause=600/]トムですな。
inn-slate = あの晩、つけを全部払っていきました。それで病気だとわかったのです。
inn-sheets = 便箋は二枚、切手は一枚。一通は村を出ていない。
inn-word = 奥さんには何も言わずに？
inn-forty = トムが？年に四十語ほどしか使わず、うち十は数字でしたよ。
inn-due = 十ポンドに切手一枚では足りません。一ペニー不足です。
inn-joy = まことに！いやあ、本職にお会いできるとは。
inn-odile = もう一枚はオディールが。屋台の裏のパン工房へどうぞ。
inn-dusk = 今夜は店のおごりです。帳面にはつけますが、眺めるだけです。
inn-bed = お泊まりで？雨戸がひと晩じゅう鳴りますが、その分は頂きません。
inn-sleep = 九時に起こしてください。
inn-hens = 四時に鶏が起こします。私は九時に確認に参ります。
inn-no = 今はけっこうです。
inn-goodwill = お問い合わせ一件、ご宿泊なし。交際費につけておきましょう。

## The pedlar

pedlar-dusk = 見とくれ、あたいが止まってる！この村、こんな景色だったんだね。
pedlar-wares = 灯心！リボン！将来有望な左の長靴がひとつ！
pedlar-conscience = あんたが黙っててくれてから、どうも足が重くてね。
pedlar-free = 長靴は持ってきな。ただだよ。内緒でね、悪い評判に傷がつく。
pedlar-bun = オディールの蜂蜜パンの匂いだ。火曜にはもう、とりこだね。
pedlar-again = もう一周！小さな広場でも、手は抜かないよ。
pedlar-news = 街道で何か変わったことは？
pedlar-walk = 一緒に歩いとくれ。立ち止まると荷物に負けるんだ。
pedlar-boot = その長靴を見せてください。
pedlar-leave = どうぞ先へ進んでください。
pedlar-on = あたいが着くのは、いつだって「先」だけさ。
stroll-road = 道ならまだあるよ。上りのほうが長いね。
stroll-string = そのひも、鋳物工場のだね。重いかい？
stroll-miles = 最後の八マイルだけは。
stroll-free = 最初の一マイルはただ。それが手口さ。
stroll-breath = 黙って歩く。
stroll-listener = 聞き上手だ！昔ひとつ仕入れたことがあるよ。
stroll-foundry = 去年の秋、じいさんに工場の住所を聞かれたっけ。笑ってたよ。
boot-pitch = [em]ほとんど[/em]新品。[pause=400/]雨の日に向こうから来たのさ、中身なしで。[icon=penny/]三ペニー。[summary="タムシンは拾った長靴を三ペニーで売りたがっている。"/]
boot-haggle = [short="値切る"/]二ペニーなら、街道中に店の名を広めます。
boot-won = ついに有名人だ！気が変わる前に払っとくれ。
boot-lost = 街道じゃもう有名でね。だから三ペニーなのさ。
boot-pay = [short="払う"/][reason="二ペニーしか持っていない"/]では三ペニーで。
boot-cheated = 言い値で！初めてだよ。なんだかだまされた気分だ。
boot-other = [short="もう片方は？"/]右のほうはどうなったんですか？
boot-pry = わが道を行ったよ。詮索はしない主義でね。
boot-no = [short="断る"/]自分のが両方ありますので。
boot-quick = 早く、コリンが振り向く前に。何も見なかったよね？
boot-what = 何をです？
boot-spirit = その調子。
boot-shame = 彼の靴ですね。感心しません。
boot-minding = [color=red]預かってた[/color]だけさ。有料で。
boot-silence = 黙っている。
boot-perfect = 完璧。そのままで頼むよ。

## The fair

fair-present = 灯籠は二百と六つ、全部そろってます。二度数えました。
fair-six = もし六つで止まっても、誰も慰めないでおくれ。
fair-loudly = 止まらないよ！あたし、[em]きわめて[/em]大声で十まで数えられるもん。
fair-note = 十。見失わなかった。[pause=600/]しかも前よりいい音だよ、憎らしい。
end-hester = ヘスターはそれから十一年鳴らし、一度もひとりで数えずにすんだ。
fair-pull = 引いて、戻して、手は離さない。数えるのは私がやるからね。
fair-feet = 足が浮いたよ！見てた？両方ともだよ！
fair-smiling = 見ていたよ。あの人が毎年笑っていたのは、これだったんだね。
end-pip = 今ではピップが毎夕鳴らす。重さは十二ポンドだと言いふらしている。
fair-chair = あれはあの人の椅子に置いたよ。口数も同じくらいだ。
fair-rules = でも祭りは鐘が鳴って始まるんです！[shake]決まりです！[/shake]
fair-a-bell = [em]どの[/em]鐘とは書いてないよ、コリン。タムシン、お願い。
fair-smallest = 世界でいちばん小さい鐘だったね。あたし、大好き。
fair-perhaps = 来年は、たぶんね。「たぶん」があるのはいいものだ。
end-nobody = 塔はもう一年黙っていた。けれど、それは別の静けさだった。
end-door = ブランはちょうつがいに合う扉を作り、次に扉に合う家を建てた。
end-buns = オディールの余り物はますます手が込んだ。ブランは全部取ってある。
end-boot = コリンは隣村までまっすぐ歩き、着くなり村に謝った。
end-home = そしてあなたは十ポンド軽くなって、下り坂を帰っていった。

## The notice board

board-prompt = 掲示を読む
board-look = 掲示板は、聞き耳を立てるように少し傾いている。
board-fair = 大きいほうを読む。
board-fair-no-bell = 「灯籠祭り、鐘の鳴るとき」。その下で、九つの日付が消されている。
board-fair-bell = 「灯籠祭り、日暮れから」。誰かが「本当に」と書き足している。二度も。
board-lost = 小さいほうを読む。
board-lost-boot = 「探し物：左の長靴。呼んでも返事はしません。すみません。コリン」
board-leave = 立ち去る。

## Greetings

greet-plain = やあ。
greet-morning = おはよう、配達屋さん。
greet-early = おはよう！鶏より早起きだね。
greet-afternoon = こんにちは。まだ歩いてるの？
greet-evening = こんばんは。灯籠に気をつけて。
greet-again = また会ったね！
greet-rain = よく降るねえ。
greet-rust = さびる音がここまで聞こえる。
greet-crumbs = 襟にパンくずがついてるぞ。
greet-anvil = おはよう。何かをたたくにはいい日だ。
greet-practice = しがみつく練習をしてるの！
greet-bell = 鐘に舌を届けてくれた人だ！
greet-yoo-hoo = ちょいと！小包のあんた！ちゃんと食べてるかい？
greet-sorry = すみません！邪魔でしたか？これから邪魔になります。
greet-step = 段差にご注意を。壊すと一ペニーです。
greet-posture = まだ抱えているのかい。姿勢にはいいだろうね。
greet-ribbons = リボン！灯心！あたいにもわからない何か！
greet-paper = 灯籠が！あれは[shake][em]紙[/em][/shake]なんです！
greet-hush = しっ。本当に始まるみたいだ。
greet-worth = 九日遅れ。でも、もう待ったかいがあった。
agree-said = あたしが言おうと思ったのに！

## Gossip

gossip-changed = マーロウがスープを変えたそうですよ。
gossip-what = まさか。何に？
gossip-thursday = 同じスープです。名前が「木曜の」になりました。
gossip-stew = あのスープなら、シチューだった頃から知っているよ。
gossip-twice = おかわりしました。スープが傷つくといけないので。
gossip-buns = オディールがまた鍛冶場の炉端にパンを置いているよ。
gossip-warm = 冷めないように、だそうです。
gossip-oven = あの子にはかまどがあるよ、コリン。
gossip-hinge = あちらも、店のちょうつがいを四度も直してますよ。
gossip-curtain = あれは、のれんだよ。
gossip-where = さて、どこまで話したかね。
gossip-anyway = ともかく、大事な話に戻りましょう。
