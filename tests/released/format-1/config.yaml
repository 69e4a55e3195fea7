# Every key, in each of the spellings that format 1 allows.
version: 1
game: Club
words: Common
dictionary: null
language: EN
min_length: "4"
max_length: 12.0
sort: " alpha "
allow_slurs: yes
ocr: builtin
region: [-5, 6, "70", 80]
monitor: 2
delay: .5
countdown: "1e1"
input: drag
submit: 100, 200
order: rate
limit: 08
seconds: 90.5
tile_delay: 0.08
watch_tiles: off
words_ahead: 2
word_delay: 1.0
cover_seconds: 0
overlay: true
keys:
  solve: Ctrl + Alt + B
  play: F2
  stop: Escape
  previous: shift+pageup
  next: super+n
games:
  Club:
    based_on: Ruzzle
    min_length: 2
    max_length: null
    q_is_qu: true
    points: {4: 1, "6": "3", 8: 10.0}
    points_step: 2
    letter_values: {AEIOU: 1, qz: 10, Ñ: 8}
    bonuses: false
    multipliers: {3: 1, 5: 1.5}
    length_power: 1.35
    words: standard
    seconds: null
    input: CLICK
    note: Tuesdays at the café
  wordhunt: {seconds: 60}
  2024:
