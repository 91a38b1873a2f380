### Model-translated from English. No native speaker has checked it.

## Names

speaker-Player = あなた
speaker-Baker = オディール
speaker-Smith = ブラン
speaker-Child = ピップ
speaker-Elder = ヘスター
speaker-Lamplighter = コリン
speaker-Innkeeper = マーロウ
speaker-Pedlar = タムシン
speaker-Wits = あなたの勘
speaker-Tom = トムの手紙
fact-charm = 魅力
fact-wits = 勘
fact-took_bun = 蜂蜜の香り

## When free talk has no answer

unanswered-Innkeeper = それは知りません。

## What to do next

goal-baker = パン屋に小包のことを聞く
goal-smith = 鍛冶屋に小包を量ってもらう
goal-elder = 井戸のヘスターに鐘の舌を届ける
goal-inn = 誰が頼んだのか宿で聞く
goal-bakehouse = パン工房でオディールに会う
goal-letter = トムの手紙をヘスターに届ける
goal-dusk = ヘスターと日暮れを待つ
goal-fair = 井戸のヘスターのところへ行く
goal-none = 好きなだけ村で過ごす

## Help

help-help = 操作説明
help-walk = 歩く
help-drag = ドラッグで歩く
help-arrows = 矢印
help-look = 見回す
help-talk = 話す
help-settings = 設定
help-backlog = ログ
help-hurry = 時間を早送り
help-rain = 雨
help-editor = エディター
help-stages = ステージの切り替え
help-gizmos = ステージを表示
help-save = セーブ
help-load = ロード

## Notes

note-saved = セーブしました
note-loaded = ロードしました
note-not-saved = セーブできませんでした
note-not-loaded = セーブデータを読み込めません
note-no-save = セーブデータがまだありません
note-paused = 一時停止
note-stages-on = ステージ：オン
note-stages-off = ステージ：オフ

## Themes, and their icons for screen readers

theme-plain = シンプル
theme-cinema = シネマ
theme-quest = RPG
theme-novel = ノベル
icon-penny = 硬貨

## Captions

sound-shutter = 雨戸がばたんと鳴る
sound-bell = 鐘が十回鳴る
sound-handbell = とても小さな鐘が鳴る

## The last card

ending-hester = 十の鐘
ending-pip = 両足が浮いた日
ending-nobody = たぶん、来年
ending-of-three = 三つの結末のひとつ
ending-again = もう一度遊ぶ
ending-stay = もう少し村にいる
