### The words of the plain box. Model-translated from en.ftl.

greenroom-talk = 話す
greenroom-talk-to = { $name }と話す
greenroom-dialogue = 会話
greenroom-says = { $name }：{ $text }
greenroom-caption = （{ $text }）
greenroom-will-remember = { $name }はこのことを覚えている。
greenroom-separator = ・
greenroom-percent = { $number }%

## Choices

greenroom-options = 選択肢
greenroom-choices = 選択肢は{ $count }個
greenroom-timed-choices = { greenroom-choices }、制限時間あり
greenroom-taken = 選択済み
greenroom-weighty = 確認が必要
greenroom-confirm = もう一度選ぶと決定します

greenroom-typing = あなたの答え
greenroom-typing-done = 決定
greenroom-typing-leave = やめる
greenroom-typing-space = スペース
greenroom-typing-erase = 消す
greenroom-typing-more = 切り替え
greenroom-typing-wait = 返事を待っています…
greenroom-typing-refused = うまく伝わりませんでした。別の言葉でどうぞ。
greenroom-type-option = ほかのことを言う
greenroom-improvised = 言語モデルによる即興
greenroom-keyboard = あいうえおかきくけこさしすせそ たちつてとなにぬねのはひふへほ まみむめもやゆよらりるれろわん | がぎぐげござじずぜぞだぢづでど ばびぶべぼぱぴぷぺぽっゃゅょを ぁぃぅぇぉー、。？！ | アイウエオカキクケコサシスセソ タチツテトナニヌネノハヒフヘホ マミムメモヤユヨラリルレロワン | ガギグゲゴザジズゼゾダヂヅデド バビブベボパピプペポッャュョヲ ァィゥェォー・ヴ | ABCDEFGHIJKLM NOPQRSTUVWXYZ 1234567890

## Checks

greenroom-needs-2d6 = 2D6で目標値{ $total }
greenroom-needs-d20 = D20で目標値{ $total }
greenroom-needs-advantage = { greenroom-needs-d20 }（有利）
greenroom-needs-disadvantage = { greenroom-needs-d20 }（不利）
greenroom-needs-none = 目標値{ $total }
greenroom-total = 合計{ $total }
greenroom-passed = 成功
greenroom-passed-critically = 大成功
greenroom-failed = 失敗
greenroom-failed-critically = 大失敗
greenroom-accept = 受け入れる
greenroom-reroll = 振り直す（残り{ $count }回）

## The toolbar and the backlog

greenroom-controls = 会話の操作
greenroom-auto = オート
greenroom-skip-read = 既読スキップ
greenroom-skip-to-choice = 次の選択肢へ
greenroom-backlog = ログ
greenroom-backlog-empty = まだ会話はありません。
greenroom-chose = あなたの選択
greenroom-chose-passed = 挑戦して成功
greenroom-chose-failed = 挑戦して失敗
greenroom-close = 閉じる

## Sequences

greenroom-busy = シーン再生中
greenroom-hold-to-skip = 長押しでスキップ
greenroom-skip-sequence = シーンをスキップ

## Settings

greenroom-settings = 会話の設定
greenroom-language = 言語
greenroom-theme = スタイル
greenroom-text-size = 文字の大きさ
greenroom-background = 背景の不透明度
greenroom-legible-font = 読みやすい欧文書体
greenroom-typing-speed = 文字の表示速度
greenroom-reading-pace = 読む速さ
greenroom-timers = 選択の制限時間
greenroom-captions = 効果音の字幕
greenroom-speaker-arrow = 話し手への矢印
greenroom-remember-notices = 選択の影響の通知
greenroom-moving-text = 動く文字
greenroom-voice-volume = ボイス音量
greenroom-effects-volume = 効果音の音量
greenroom-blips = 文字送りの音
greenroom-on = オン
greenroom-off = オフ
greenroom-instant = 一瞬
greenroom-unlimited = 無制限
greenroom-a-second = 毎秒{ $number }字
greenroom-times = { $number }倍
greenroom-language-ja = 日本語
