## Names

speaker-Player = You
speaker-Baker = Odile
speaker-Smith = Brann
speaker-Child = Pip
speaker-Elder = Hester
speaker-Lamplighter = Corin
speaker-Innkeeper = Marlow
speaker-Pedlar = Tamsin
speaker-Wits = Your wits
speaker-Tom = Tom's letter
fact-charm = Charm
fact-wits = Wits
fact-took_bun = Smells of honey

## When free talk has no answer

unanswered-Innkeeper = That's not in my ledger.

## What to do next

goal-baker = Ask the baker about the parcel
goal-smith = Have the smith weigh the parcel
goal-elder = Take the clapper to Hester, at the well
goal-inn = Ask at the inn who sent for it
goal-bakehouse = Find Odile in the bakehouse
goal-letter = Take Tom's letter to Hester
goal-dusk = Wait for dusk with Hester
goal-fair = Join Hester at the well
goal-none = Stay as long as you like

## Help

help-help = Help
help-walk = Walk
help-drag = Drag to walk
help-arrows = Arrows
help-look = Look around
help-talk = Talk
help-settings = Settings
help-backlog = Backlog
help-hurry = Hurry time
help-rain = Rain
help-editor = Editor
help-stages = Stages on or off
help-gizmos = Show stages
help-save = Save
help-load = Load

## Notes

note-saved = Saved
note-loaded = Loaded
note-not-saved = The game could not be saved
note-not-loaded = The save could not be read
note-no-save = There is no save yet
note-paused = Paused
note-stages-on = Stages are on
note-stages-off = Stages are off

## Themes, and their icons for screen readers

theme-plain = Plain
theme-cinema = Cinema
theme-quest = Quest
theme-novel = Novel
icon-penny = coin

## Captions

sound-shutter = A shutter bangs
sound-bell = The bell rings ten times
sound-handbell = A very small bell rings

## The last card

ending-hester = Ten Strokes
ending-pip = Both Feet off the Ground
ending-nobody = A Perhaps
ending-of-three = One of three endings
ending-again = Play again
ending-stay = Stay a while
