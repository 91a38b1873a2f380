### The words of the plain box. A story's own Fluent files can replace any of them.

greenroom-talk = Talk
greenroom-talk-to = Talk to { $name }
greenroom-dialogue = Dialogue
greenroom-says = { $name }: { $text }
greenroom-caption = [{ $text }]
greenroom-will-remember = { $name } will remember that.
greenroom-separator = {" · "}
greenroom-percent = { $number }%

## Choices

greenroom-options = Options
greenroom-choices = { $count ->
        [one] One option
       *[other] { $count } options
    }
greenroom-timed-choices = { greenroom-choices }, with a time limit
greenroom-taken = Chosen before
greenroom-weighty = Needs confirming
greenroom-confirm = Choose it again to confirm

## Typing

greenroom-typing = Your answer
greenroom-typing-done = Done
greenroom-typing-leave = Leave
greenroom-typing-space = Space
greenroom-typing-erase = Erase
greenroom-typing-more = More
greenroom-typing-wait = Waiting for an answer…
greenroom-typing-refused = That did not fit. Try other words.
greenroom-type-option = Say something else
greenroom-improvised = Improvised by a language model
# The keys on screen: pages with | between them, and rows with spaces between them.
greenroom-keyboard = ABCDEFGHIJ KLMNOPQRST UVWXYZ'-.? | abcdefghij klmnopqrst uvwxyz'-.? | 1234567890 ÀÉÍÓÚÑÇØÅ! àéíóúñçøå,

## Checks

greenroom-needs-2d6 = Needs { $total } on 2d6
greenroom-needs-d20 = Needs { $total } on a d20
greenroom-needs-advantage = { greenroom-needs-d20 }, with advantage
greenroom-needs-disadvantage = { greenroom-needs-d20 }, with disadvantage
greenroom-needs-none = Needs { $total }
greenroom-total = Total { $total }
greenroom-passed = Success
greenroom-passed-critically = Critical success
greenroom-failed = Failure
greenroom-failed-critically = Critical failure
greenroom-accept = Accept
greenroom-reroll = Roll again ({ $count } left)

## The toolbar and the backlog

greenroom-controls = Dialogue controls
greenroom-auto = Auto-advance
greenroom-skip-read = Skip read lines
greenroom-skip-to-choice = Skip to next choice
greenroom-backlog = Backlog
greenroom-backlog-empty = Nothing has been said yet.
greenroom-chose = You chose
greenroom-chose-passed = You tried, and succeeded
greenroom-chose-failed = You tried, and failed
greenroom-close = Close

## Sequences

greenroom-busy = A scene is playing
greenroom-hold-to-skip = Hold to skip
greenroom-skip-sequence = Skip the scene

## Settings

greenroom-settings = Dialogue settings
greenroom-language = Language
greenroom-theme = Style
greenroom-text-size = Text size
greenroom-background = Background opacity
greenroom-legible-font = High-legibility font
greenroom-typing-speed = Typing speed
greenroom-reading-pace = Reading pace
greenroom-timers = Time to choose
greenroom-captions = Captions for sounds
greenroom-speaker-arrow = Arrow to the speaker
greenroom-remember-notices = Hints of consequences
greenroom-moving-text = Moving text
greenroom-voice-volume = Voice volume
greenroom-effects-volume = Effects volume
greenroom-blips = Typing sounds
greenroom-on = On
greenroom-off = Off
greenroom-instant = Instant
greenroom-unlimited = Unlimited
greenroom-a-second = { $number } a second
greenroom-times = × { $number }
greenroom-language-en = English
