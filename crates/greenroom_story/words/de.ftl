### The words of the plain box. Model-translated from en.ftl.

greenroom-talk = Sprechen
greenroom-talk-to = Ansprechen: { $name }
greenroom-dialogue = Dialog
greenroom-says = { $name }: { $text }
greenroom-caption = [{ $text }]
greenroom-will-remember = { $name } wird sich das merken.
greenroom-separator = {" · "}
greenroom-percent = { $number } %

## Choices

greenroom-options = Antworten
greenroom-choices = { $count ->
        [one] Eine Antwort
       *[other] { $count } Antworten
    }
greenroom-timed-choices = { greenroom-choices }, mit Zeitlimit
greenroom-taken = Schon gewählt
greenroom-weighty = Muss bestätigt werden
greenroom-confirm = Zum Bestätigen erneut wählen

greenroom-typing = Deine Antwort
greenroom-typing-done = Fertig
greenroom-typing-leave = Verlassen
greenroom-typing-space = Leerzeichen
greenroom-typing-erase = Löschen
greenroom-typing-more = Mehr
greenroom-typing-wait = Warten auf Antwort …
greenroom-typing-refused = Das passt nicht. Versuch es anders.
greenroom-type-option = Etwas anderes sagen
greenroom-improvised = Von einem Sprachmodell improvisiert
greenroom-keyboard = ABCDEFGHIJ KLMNOPQRST UVWXYZÄÖÜ- | abcdefghij klmnopqrst uvwxyzäöüß | 1234567890 .,?!'-éèàç

## Checks

greenroom-needs-2d6 = Braucht { $total } mit 2W6
greenroom-needs-d20 = Braucht { $total } mit W20
greenroom-needs-advantage = { greenroom-needs-d20 }, mit Vorteil
greenroom-needs-disadvantage = { greenroom-needs-d20 }, mit Nachteil
greenroom-needs-none = Braucht { $total }
greenroom-total = Ergebnis { $total }
greenroom-passed = Erfolg
greenroom-passed-critically = Kritischer Erfolg
greenroom-failed = Fehlschlag
greenroom-failed-critically = Kritischer Fehlschlag
greenroom-accept = Annehmen
greenroom-reroll = Neu würfeln (noch { $count })

## The toolbar and the backlog

greenroom-controls = Dialogsteuerung
greenroom-auto = Automatisch weiter
greenroom-skip-read = Gelesenes überspringen
greenroom-skip-to-choice = Zur nächsten Wahl
greenroom-backlog = Verlauf
greenroom-backlog-empty = Noch wurde nichts gesagt.
greenroom-chose = Deine Wahl
greenroom-chose-passed = Dein Versuch gelang
greenroom-chose-failed = Dein Versuch misslang
greenroom-close = Schließen

## Sequences

greenroom-busy = Eine Szene läuft
greenroom-hold-to-skip = Zum Überspringen halten
greenroom-skip-sequence = Szene überspringen

## Settings

greenroom-settings = Dialogeinstellungen
greenroom-language = Sprache
greenroom-theme = Stil
greenroom-text-size = Textgröße
greenroom-background = Deckkraft des Hintergrunds
greenroom-legible-font = Gut lesbare Schrift
greenroom-typing-speed = Schreibtempo
greenroom-reading-pace = Lesetempo
greenroom-timers = Bedenkzeit
greenroom-captions = Untertitel für Geräusche
greenroom-speaker-arrow = Pfeil zur sprechenden Figur
greenroom-remember-notices = Hinweise auf Folgen
greenroom-moving-text = Bewegter Text
greenroom-voice-volume = Lautstärke der Stimmen
greenroom-effects-volume = Lautstärke der Effekte
greenroom-blips = Tippgeräusche
greenroom-on = An
greenroom-off = Aus
greenroom-instant = Sofort
greenroom-unlimited = Unbegrenzt
greenroom-a-second = { $number } pro Sek.
greenroom-times = × { $number }
greenroom-language-de = Deutsch
