### Model-translated from English. No native speaker has checked it.

## Names

speaker-Player = Du
speaker-Baker = Odile
speaker-Smith = Brann
speaker-Child = Pip
speaker-Elder = Hester
speaker-Lamplighter = Corin
speaker-Innkeeper = Marlow
speaker-Pedlar = Tamsin
speaker-Wits = Dein Verstand
speaker-Tom = Toms Brief
fact-charm = Charme
fact-wits = Verstand
fact-took_bun = Duftet nach Honig

## When free talk has no answer

unanswered-Innkeeper = Das steht nicht in meinem Buch.

## What to do next

goal-baker = Frag die Bäckerin nach dem Paket
goal-smith = Lass den Schmied das Paket wiegen
goal-elder = Bring Hester den Klöppel zum Brunnen
goal-inn = Frag im Gasthaus, wer ihn bestellt hat
goal-bakehouse = Such Odile in der Backstube
goal-letter = Bring Hester Toms Brief
goal-dusk = Warte mit Hester auf die Dämmerung
goal-fair = Geh zu Hester an den Brunnen
goal-none = Bleib, solange du magst

## Help

help-help = Hilfe
help-walk = Gehen
help-drag = Zum Gehen ziehen
help-arrows = Pfeile
help-look = Umsehen
help-talk = Sprechen
help-settings = Einstellungen
help-backlog = Verlauf
help-hurry = Zeit raffen
help-rain = Regen
help-editor = Editor
help-stages = Bühnen an oder aus
help-gizmos = Bühnen zeigen
help-save = Speichern
help-load = Laden

## Notes

note-saved = Gespeichert
note-loaded = Geladen
note-not-saved = Das Spiel konnte nicht gespeichert werden
note-not-loaded = Der Spielstand ist nicht lesbar
note-no-save = Es gibt noch keinen Spielstand
note-paused = Pause
note-stages-on = Bühnen sind an
note-stages-off = Bühnen sind aus

## Themes, and their icons for screen readers

theme-plain = Schlicht
theme-cinema = Kino
theme-quest = Rollenspiel
theme-novel = Bildroman
icon-penny = Münze

## Captions

sound-shutter = Ein Fensterladen schlägt
sound-bell = Die Glocke schlägt zehnmal
sound-handbell = Eine sehr kleine Glocke bimmelt

## The last card

ending-hester = Zehn Schläge
ending-pip = Beide Füße in der Luft
ending-nobody = Ein Vielleicht
ending-of-three = Eines von drei Enden
ending-again = Noch einmal spielen
ending-stay = Noch etwas bleiben
